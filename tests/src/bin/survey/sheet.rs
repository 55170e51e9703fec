//! Contact sheets: screenshots at a quarter size, each with a caption.

use std::fs::File;
use std::io::{BufWriter, Cursor};
use std::path::{Path, PathBuf};

use anyhow::Result;

const COLUMNS: usize = 8;
const ROWS: usize = 8;
const THUMB_WIDTH: usize = 192;
const THUMB_HEIGHT: usize = 136;
const CELL_WIDTH: usize = THUMB_WIDTH + 4;
const CELL_HEIGHT: usize = THUMB_HEIGHT + 14;
const WIDTH: usize = COLUMNS * CELL_WIDTH;
const HEIGHT: usize = ROWS * CELL_HEIGHT;
const FONT_AT: usize = 0x3800;
const OS_ROM: &[u8] = include_bytes!("../../../../roms/images/os6128.rom");

type Colour = [u8; 3];
const BACKGROUND: Colour = [48; 3];

pub struct Sheets {
    folder: PathBuf,
    pixels: Vec<Colour>,
    added: usize,
}

impl Sheets {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            pixels: vec![BACKGROUND; WIDTH * HEIGHT],
            added: 0,
        }
    }

    /// The caption is red unless all looks well.
    pub fn add(&mut self, screenshot: &[u8], caption: &str, looks_well: bool) -> Result<()> {
        let cell = self.added % (COLUMNS * ROWS);
        let corner = cell / COLUMNS * CELL_HEIGHT * WIDTH + cell % COLUMNS * CELL_WIDTH;
        self.draw_thumbnail(corner, screenshot)?;
        let colour = if looks_well { [255; 3] } else { [255, 96, 96] };
        self.draw_text(corner + (THUMB_HEIGHT + 2) * WIDTH, caption, colour);
        self.added += 1;
        if cell + 1 == COLUMNS * ROWS {
            self.write()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if self.added.is_multiple_of(COLUMNS * ROWS) {
            Ok(())
        } else {
            self.write()
        }
    }

    fn draw_thumbnail(&mut self, corner: usize, screenshot: &[u8]) -> Result<()> {
        let mut decoder = png::Decoder::new(Cursor::new(screenshot));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples)?;
        let (across, down) = (
            frame.width as usize / THUMB_WIDTH,
            frame.height as usize / THUMB_HEIGHT,
        );
        let sample = |x: usize, y: usize, channel: usize| {
            usize::from(samples[y * frame.line_size + x * frame.color_type.samples() + channel])
        };
        for y in 0..THUMB_HEIGHT {
            for x in 0..THUMB_WIDTH {
                self.pixels[corner + y * WIDTH + x] = std::array::from_fn(|channel| {
                    let area = (0..across * down).map(|at| {
                        sample(x * across + at % across, y * down + at / across, channel)
                    });
                    (area.sum::<usize>() / (across * down)) as u8
                });
            }
        }
        Ok(())
    }

    fn draw_text(&mut self, corner: usize, text: &str, colour: Colour) {
        for (column, code) in text.bytes().take(THUMB_WIDTH / 8).enumerate() {
            for (y, bits) in OS_ROM[FONT_AT + 8 * usize::from(code)..][..8]
                .iter()
                .enumerate()
            {
                for x in (0..8).filter(|x| bits << x & 0x80 != 0) {
                    self.pixels[corner + y * WIDTH + 8 * column + x] = colour;
                }
            }
        }
    }

    fn write(&mut self) -> Result<()> {
        let path = self.folder.join(format!(
            "sheet-{:02}.png",
            self.added.div_ceil(COLUMNS * ROWS)
        ));
        let mut encoder = png::Encoder::new(
            BufWriter::new(File::create(path)?),
            WIDTH as u32,
            HEIGHT as u32,
        );
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        self.pixels.fill(BACKGROUND);
        Ok(())
    }
}
