//! The video chips without a processor, driven to the microsecond.

use ayocpc_cpc::video::{Picture, Tube, Video};
use ayocpc_cpc::{CrtcType, FRAME_MICROS, FRAME_WIDTH, Micros};

pub const STANDARD: [u8; 14] = [63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0];
/// Where the standard screen's first pixel is in the picture.
pub const LEFT: usize = 64;
pub const TOP: usize = 40;
/// In [`Rig::pens`]: the border, and the black of a sync.
pub const BORDER: u8 = 16;
pub const BLACK: u8 = 17;
/// A different colour for each pen, the border and black.
pub const COLOURS: [u8; 18] = [
    0, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 18, 19, 21, 22, 20,
];

pub struct Rig {
    pub video: Video,
    pub ram: Box<[u8; 0x10000]>,
    pub picture: Picture,
}

/// The result of `test` on types 0 to 4.
pub fn on_each_type<T>(mut test: impl FnMut(&mut Rig) -> T) -> [T; 5] {
    [0, 1, 2, 3, 4].map(|kind| test(&mut Rig::new(kind)))
}

impl Rig {
    /// The firmware's screen in mode 1, steady, at the start of a frame.
    pub fn new(kind: u8) -> Self {
        let mut rig = Self {
            video: Video::new(CrtcType::try_from(kind).unwrap()),
            ram: Box::new([0; 0x10000]),
            picture: Picture::new(),
        };
        for (register, value) in (0..).zip(STANDARD) {
            rig.set(register, value);
        }
        for pen in 0..=BORDER {
            rig.set_ink(pen, COLOURS[usize::from(pen)]);
        }
        rig.video.gate_array_write(0x81);
        rig.run(10 * FRAME_MICROS).seek(0, 0, 0);
        rig
    }

    pub fn set(&mut self, register: u8, value: u8) -> &mut Self {
        self.video.crtc_write(0, register);
        self.video.crtc_write(1, value);
        self
    }

    pub fn get(&mut self, register: u8) -> u8 {
        self.video.crtc_write(0, register);
        self.video.crtc_read(3)
    }

    pub fn set_ink(&mut self, pen: u8, colour: u8) {
        self.video.gate_array_write(pen);
        self.video.gate_array_write(0x40 | colour);
    }

    pub fn run(&mut self, micros: Micros) -> &mut Self {
        let end = self.video.time() + micros;
        self.video.run_to(end, &mut self.ram, &mut self.picture);
        self.picture.finish();
        self
    }

    /// How long it is until `wanted` holds, if that is within six frames.
    pub fn time_until(&mut self, wanted: impl Fn(&Video) -> bool) -> Option<Micros> {
        (0..6 * FRAME_MICROS).find(|&elapsed| wanted(&self.run(elapsed.min(1)).video))
    }

    /// Runs to the start of that character.
    pub fn seek(&mut self, row: u8, raster: u8, character: u8) -> &mut Self {
        let arrived = self.time_until(|video| {
            let now = video.registers();
            (now.row, now.raster, now.character) == (row, raster, character)
        });
        assert!(arrived.is_some(), "never at {row}, {raster}, {character}");
        self
    }

    /// C4 and C9 at the start of the next line.
    pub fn next_line(&mut self) -> (u8, u8) {
        self.run(1);
        self.time_until(|video| video.registers().character == 0);
        let now = self.video.registers();
        (now.row, now.raster)
    }

    pub fn time_to_vsync(&mut self) -> Option<Micros> {
        self.time_until(Video::vsync)
    }

    pub fn vsync_length(&mut self) -> Option<Micros> {
        self.time_to_vsync()?;
        self.time_until(|video| !video.vsync())
    }

    /// From the start of one VSYNC to the start of the next.
    pub fn frame_length(&mut self) -> Option<Micros> {
        self.time_until(|video| !video.vsync())?;
        Some(self.vsync_length()? + self.time_to_vsync()?)
    }

    /// Two frames in a row, the shorter first.
    pub fn frame_lengths(&mut self) -> [Micros; 2] {
        let first = self.frame_length().unwrap();
        let second = self.vsync_length().unwrap() + self.time_to_vsync().unwrap();
        [first.min(second), first.max(second)]
    }

    pub fn hsync_length(&mut self) -> Option<Micros> {
        self.time_until(|video| video.registers().hsync_characters.is_some())?;
        self.time_until(|video| video.registers().hsync_characters.is_none())
    }

    pub fn time_to_interrupt(&mut self) -> Option<Micros> {
        self.video.acknowledge_interrupt();
        self.time_until(Video::interrupt)
    }

    /// Runs until the picture is whole; returns how long that took.
    pub fn finish_frame(&mut self) -> Micros {
        let frames = self.video.frames();
        self.time_until(|video| video.frames() != frames).unwrap()
    }

    /// A row of the picture, as indexes into [`COLOURS`].
    pub fn pens(&self, y: usize) -> Vec<u8> {
        let row = &self.picture.pixels()[y * FRAME_WIDTH..][..FRAME_WIDTH];
        let pen = |rgb: &u32| COLOURS.iter().position(|&c| Tube::Colour.rgb(c) == *rgb);
        row.iter().map(|rgb| pen(rgb).unwrap() as u8).collect()
    }

    /// Where `pen` first shows in a row, and for how many pixels.
    pub fn stretch(&self, y: usize, pen: u8) -> Option<(usize, usize)> {
        let pens = self.pens(y);
        let first = pens.iter().position(|&found| found == pen)?;
        let length = pens[first..].iter().take_while(|&&found| found == pen);
        Some((first, length.count()))
    }
}
