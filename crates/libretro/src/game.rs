//! A session, run one frame at a time for a libretro front end.

use std::cell::Cell;
use std::path::PathBuf;
use std::ptr::NonNull;
use std::rc::Rc;

use anyhow::{Context, Result};
use ayocpc_cpc::{FRAME_HEIGHT, FRAME_MICROS, FRAME_WIDTH, Key, MICROS_PER_SECOND, Stop};
use ayocpc_driver::SAMPLE_RATE;
use ayocpc_host::HostFiles;
use ayocpc_session::steps::Script;
use ayocpc_session::{News, Session, Setup, Writes};
use ayocpc_ui::screen_keyboard::{PadKeyboard, PadKeyboardView};
use ayocpc_ui::{tape_is_busy, visible};

use crate::abi::{AvInfo, Geometry, Timing};
use crate::controls;
use crate::front_end::{FrontEnd, Wanted};
use crate::options::Options;
use crate::state::Packer;
use crate::tray::Tray;

/// The size of a state may never grow, so it has this much to spare: enough for a 720K disc.
const SPARE_ROOM: usize = 1 << 20;
/// That of a 6128, which a restart can make of any model.
const LEAST_SHARED_RAM: usize = 128 << 10;
/// The frames that are run for each of the front end's while a tape loads.
const FAST_TAPE: u32 = 16;

pub struct Game {
    pub session: Session,
    pub tray: Tray,
    pub state_size: usize,
    pub has_stopped: bool,
    options: Options,
    keyboard: PadKeyboard,
    keyboard_view: PadKeyboardView,
    packer: Packer,
    /// What the front end reads and pokes between frames. It keeps a pointer, and the machine's
    /// own RAM moves when the model changes, so this is a copy.
    shared_ram: Vec<Cell<u8>>,
    samples: Vec<i16>,
}

pub fn av_info(options: &Options) -> AvInfo {
    let (columns, rows) = visible(options.cropped);
    AvInfo {
        geometry: Geometry {
            base_width: columns.len() as _,
            base_height: rows.len() as _,
            max_width: FRAME_WIDTH as _,
            // The on-screen keyboard needs square pixels, so under it each line is doubled.
            max_height: (FRAME_HEIGHT * 2) as _,
            aspect_ratio: columns.len() as f32 / (rows.len() * 2) as f32,
        },
        timing: Timing {
            fps: MICROS_PER_SECOND as f64 / FRAME_MICROS as f64,
            sample_rate: SAMPLE_RATE.into(),
        },
    }
}

impl Game {
    /// With no file, it is Ayo.
    pub fn load(file: Option<PathBuf>, front_end: FrontEnd) -> Result<Self> {
        let storage = HostFiles {
            data: front_end.save_folder().map(|folder| folder.join("ayocpc")),
            roms: front_end.system_folder(),
        };
        let writes = Writes {
            discarded: false,
            copied: true,
        };
        let mut session = Session::new(Rc::new(storage), writes, Script::default());
        session.cpc.media.leaves_originals_alone = true;
        let options = Options::read(front_end);
        switch_on(&mut session, &options, Some(file.into_iter().collect()))?;
        let (mut packer, keyboard) = (Packer::default(), PadKeyboard::default());
        let ram = session.machine().ram().len().max(LEAST_SHARED_RAM);
        let mut game = Self {
            state_size: packer.pack(session.machine(), &keyboard)?.len() + SPARE_ROOM,
            tray: Tray::of_game(&mut session.cpc),
            session,
            has_stopped: false,
            options,
            keyboard,
            keyboard_view: PadKeyboardView::default(),
            packer,
            shared_ram: vec![Cell::new(0); ram],
            samples: Vec::new(),
        };
        game.share_ram();
        Ok(game)
    }

    /// Starts the same files again, on the machine that the options now ask for.
    pub fn restart(&mut self, front_end: FrontEnd) -> Result<()> {
        self.follow_options(front_end);
        let started = switch_on(&mut self.session, &self.options, None);
        self.tray.follow(&self.session.cpc);
        self.share_ram();
        started
    }

    /// Stores all that is unsaved.
    pub fn stop(&mut self) -> Result<()> {
        self.has_stopped = true;
        self.session.cpc.finish()
    }

    pub fn run_frame(&mut self, front_end: FrontEnd) -> Result<()> {
        if front_end.have_options_changed() {
            self.follow_options(front_end);
        }
        self.take_pokes();
        let keys = controls::read(front_end, &mut self.keyboard);
        for key in Key::ALL {
            self.session.cpc.driver.set_key(key, keys.contains(key));
        }
        for _ in 1..FAST_TAPE {
            if self.options.fast_tape && tape_is_busy(self.session.machine()) {
                let (picture, sound) = (false, false);
                self.advance(Wanted { picture, sound })?;
            }
        }
        self.advance(front_end.wanted())?;
        self.share_ram();
        self.show(front_end);
        self.session.cpc.driver.drain_speaker(&mut self.samples);
        front_end.play(self.samples.as_chunks().0);
        self.samples.clear();
        self.pass_on_news(front_end);
        Ok(())
    }

    fn advance(&mut self, wanted: Wanted) -> Result<()> {
        self.session.cpc.driver.set_picture_wanted(wanted.picture);
        self.session.cpc.driver.hold_speaker(!wanted.sound);
        while self.session.advance()? != Stop::Frame {}
        Ok(())
    }

    fn show(&mut self, front_end: FrontEnd) {
        let (frame, cropped) = (self.session.machine().pixels(), self.options.cropped);
        if let Some(canvas) =
            self.keyboard_view
                .over(&self.session.cpc.driver, cropped, &self.keyboard)
        {
            return front_end.show(&canvas.pixels, (canvas.width, canvas.height), canvas.width);
        }
        let (columns, rows) = visible(cropped);
        let from_the_corner = &frame[rows.start * FRAME_WIDTH + columns.start..];
        front_end.show(from_the_corner, (columns.len(), rows.len()), FRAME_WIDTH);
    }

    fn pass_on_news(&mut self, front_end: FrontEnd) {
        for news in self.session.cpc.take_news() {
            match news {
                News::Notice(notice) => front_end.tell(&notice),
                News::NeedsAmstradRoms { cause, .. } => front_end.tell(&format!(
                    "{cause}: put Amstrad's ROMs in the system folder, and restart"
                )),
                News::LooksForPlus => front_end
                    .tell("This program looks for a CPC Plus: choose that model, and restart"),
                _ => {}
            }
        }
    }

    fn follow_options(&mut self, front_end: FrontEnd) {
        self.options = Options::read(front_end);
        self.session
            .machine_mut()
            .picture_mut()
            .set_tube(self.options.tube);
        front_end.set_geometry(av_info(&self.options).geometry);
    }

    pub fn save_state(&mut self, room: &mut [u8]) -> Result<()> {
        self.take_pokes();
        let bytes = self.packer.pack(self.session.machine(), &self.keyboard)?;
        let too_large = "no state can be saved: what is in the machine has grown by over 1 MB";
        (room.get_mut(..bytes.len()).context(too_large)?).copy_from_slice(&bytes);
        Ok(())
    }

    pub fn load_state(&mut self, bytes: &[u8], front_end: FrontEnd) -> Result<()> {
        let (state, keyboard) = self.packer.unpack(bytes)?;
        let cpc = &mut self.session.cpc;
        // A disc that goes back in time is cut loose from its file, so that no save is lost. But a
        // guess that is taken back in the middle of a save has not lost the player anything.
        if front_end.is_taking_back_a_guess() {
            cpc.driver.restore(&state)?;
        } else {
            cpc.restore(&state)?;
            self.tray.follow(cpc);
        }
        self.keyboard = keyboard;
        self.share_ram();
        Ok(())
    }

    /// It stays where it is until the game is dropped.
    pub fn shared_ram(&self) -> NonNull<[u8]> {
        let cells = NonNull::from(&self.shared_ram[..]);
        NonNull::slice_from_raw_parts(cells.cast(), cells.len())
    }

    fn share_ram(&mut self) {
        let ram = self.session.machine().ram();
        std::iter::zip(&self.shared_ram, ram).for_each(|(shared, &byte)| shared.set(byte));
    }

    fn take_pokes(&mut self) {
        let ram = self.session.machine_mut().ram_mut();
        std::iter::zip(ram, &self.shared_ram).for_each(|(byte, shared)| *byte = shared.get());
    }
}

/// `None` starts the files that were last opened.
fn switch_on(session: &mut Session, options: &Options, files: Option<Vec<PathBuf>>) -> Result<()> {
    session.cpc.driver.hold_speaker(true);
    session.power_on(&Setup {
        machine: options.machine.clone(),
        files,
        ..Setup::default()
    })?;
    session.machine_mut().picture_mut().set_tube(options.tube);
    let driver = &mut session.cpc.driver;
    // What is waiting to be typed is no part of a state, so none must be left.
    driver.finish_typing();
    driver.set_speaker_rate(Some(SAMPLE_RATE.into()));
    Ok(())
}
