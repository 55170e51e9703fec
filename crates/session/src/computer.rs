//! A CPC with its open media and its recorders, and the one way to switch it on.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_cpc::{Config, DISC_ROM_SLOT, Machine, Micros, Model, State, snapshot};
use ayocpc_debug::symbols::{OwnRoms, Symbols};
use ayocpc_debug::{Location, Prefer, Scope};
use ayocpc_driver::failure::Failure;
use ayocpc_driver::{Driver, firmware};

use crate::games::{Game, Poke};
use crate::open_media::{OpenMedia, Writes};
use crate::recorders::{Recorders, Recordings};
use crate::roms::HOW_TO_GET;
use crate::setup::{Setup, Start};
use crate::storage::Storage;
use crate::text::shown;
use crate::{state_file, symbol_files};

/// A browser's page has no way to ask for symbols, traces or a debugger. Saying so here lets the
/// compiler leave their code out of its download.
pub(crate) const HAS_DEVELOPER_TOOLS: bool = !cfg!(target_family = "wasm");

/// Something for the front end to pass on.
pub enum News {
    /// What the user should be told, on one line.
    Notice(String),
    /// The program has failed for want of Amstrad's ROMs, or may do so. A window offers to start it
    /// again with them.
    NeedsAmstradRoms {
        /// What happened, as a clause with no advice.
        cause: String,
        /// The same with advice, as a terminal shows it.
        notice: String,
    },
    /// The program has tried to unlock the ASIC of a Plus, on another model. Some only want to know
    /// which they are on, so it is worth an offer and no more.
    LooksForPlus,
    Reading(Reading),
    /// CPC characters from the printer or the transcript, where those are recorded to `-`.
    Characters(Vec<u8>),
}

/// What a step has asked to be shown. It displays as a terminal should have it.
pub enum Reading {
    ScreenText(String),
    Bytes(Vec<u8>),
    Registers(Vec<(String, u16)>),
}

impl std::fmt::Display for Reading {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words: Vec<String> = match self {
            Self::ScreenText(text) => return out.write_str(text),
            Self::Bytes(bytes) => bytes.iter().map(|byte| format!("{byte:02X}")).collect(),
            Self::Registers(all) => {
                (all.iter().map(|(name, it)| format!("{name}={it:04X}"))).collect()
            }
        };
        writeln!(out, "{}", words.join(" "))
    }
}

pub struct Computer {
    pub driver: Driver,
    pub media: OpenMedia,
    pub recorders: Recorders,
    pub symbols: Symbols,
    /// They are read afresh whenever files are opened, since the program may have been rebuilt.
    symbol_files: Vec<PathBuf>,
    pub storage: Rc<dyn Storage>,
    /// Set before `power_on` by a front end with a player, so that each game starts on the machine
    /// that it remembers. Without it nothing of any game's is read or written.
    pub knows_games: bool,
    pub game: Option<Game>,
    /// The last `power_on` carried on from a saved state.
    pub is_from_a_state: bool,
    news: Vec<News>,
}

impl Computer {
    /// Its machine only holds the place until `power_on`.
    pub(crate) fn new(storage: Rc<dyn Storage>, writes: Writes) -> Self {
        let config = Config::new(Model::Cpc464, firmware::built_in(Model::Cpc464, false));
        Self {
            driver: Driver::new(Machine::new(config).expect("each model can be built")),
            media: OpenMedia::new(Rc::clone(&storage), writes),
            recorders: Recorders::default(),
            symbols: Symbols::default(),
            symbol_files: Vec::new(),
            storage,
            knows_games: false,
            game: None,
            is_from_a_state: false,
            news: Vec::new(),
        }
    }

    /// If a file cannot be opened or the new machine cannot be built, the old one stays.
    pub(crate) fn power_on(&mut self, setup: &Setup) -> Result<()> {
        self.media.flush(self.driver.machine_mut())?;
        self.follow_writes();
        let saved = self.open_files(setup)?;
        self.is_from_a_state = saved.is_some();
        // A cold start is no concern of the files that were opened before it.
        let uses_files = setup.start != Start::Cold || setup.files.is_some();
        let opens_a_game = self.knows_games && setup.files.is_some() && setup.start != Start::Cold;
        if let Some((name, state)) = saved {
            state.check().with_context(|| name)?;
            self.start_recording(&setup.recordings)?;
            // The state's discs can be tied to their files only if those are open.
            let has_files = opens_a_game && self.media.has_opened_files();
            let game = has_files.then(|| self.find_game(&setup.start));
            self.restore(&state)?;
            if opens_a_game {
                self.game = game.or_else(|| {
                    self.media.adopt_inserted();
                    Some(self.find_game(&Start::Prompt))
                });
            }
        } else {
            let game = opens_a_game.then(|| self.find_game(&setup.start));
            let machine = self.build(setup, game.as_ref(), uses_files);
            let machine = machine.inspect_err(|_| {
                if setup.files.is_some() {
                    self.media.undo_open();
                }
            })?;
            self.start_recording(&setup.recordings)?;
            self.game = game.or(self.game.take());
            let driver = &mut self.driver;
            driver.restore(&machine.state())?;
            if setup.start != Start::Cold {
                driver.watch_for_failure();
                self.media.start(&setup.start, driver)?;
            } else {
                self.media.carry_over(driver.machine_mut());
                if uses_files {
                    let saved = self.media.snapshot().context("not a snapshot")?;
                    snapshot::restore(driver.machine_mut(), saved)?;
                }
            }
        }
        if let Some((path, address)) = &setup.inject {
            self.driver.leave_interrupt_handler();
            self.load_bytes(path, Location::anywhere(*address))?;
            self.driver.start_at(*address);
        }
        if !HAS_DEVELOPER_TOOLS {
            return Ok(());
        }
        let (storage, driver) = (&*self.storage, &mut self.driver);
        (self.recorders).observe(&setup.recordings, &self.symbols, storage, driver)
    }

    /// `game` is the one that is about to start, if that is not the one that is running.
    fn build(&mut self, setup: &Setup, game: Option<&Game>, uses_files: bool) -> Result<Machine> {
        let game = game.or(self.game.as_ref());
        let game = game.filter(|_| setup.start != Start::Cold);
        let own = game.map(|game| game.record.machine()).transpose()?;
        let mut choice = setup.machine.preferring(own.unwrap_or_default());
        let wants = if uses_files {
            self.media.wants()
        } else {
            Default::default()
        };
        // A player's choice of model was made for other files than one that needs a Plus.
        if self.knows_games && wants.model.is_some_and(Model::is_plus) {
            choice.model = choice.model.filter(|model| model.is_plus());
        }
        let config = choice.config(&wants, &*self.storage)?;
        if let Some(crtc) = setup.machine.crtc.filter(|&crtc| crtc != config.crtc) {
            let (model, asked) = (config.model, crtc.number());
            let notice = format!("a {model} has its own CRTC, which is type 3, not {asked}");
            self.news.push(News::Notice(notice));
        }
        let has_own_dos = choice
            .roms
            .iter()
            .any(|&(slot, _)| slot == Some(DISC_ROM_SLOT));
        let is_swapped =
            !has_own_dos && !firmware::is_built_in(&config.roms) && wants.cartridge.is_none();
        if let Some(format) = wants.big_format.filter(|_| is_swapped) {
            let name = format.name();
            let notice =
                format!("AMSDOS cannot read a {name} disc, so the built-in disc ROM is fitted");
            self.news.push(News::Notice(notice));
        }
        Ok(Machine::new(config)?)
    }

    /// Carries on from a state. Any disc in it that is not as its file is becomes a copy.
    pub fn restore(&mut self, state: &State) -> Result<()> {
        self.media.flush(self.driver.machine_mut())?;
        self.driver.restore(state)?;
        self.media.restored(self.driver.machine());
        // Nobody is holding the keys that were down when it was saved.
        (self.driver.machine_mut().peripherals_mut()).release_keys();
        Ok(())
    }

    fn find_game(&mut self, start: &Start) -> Game {
        let (contents, mut notices) = (self.media.contents(start), Vec::new());
        let game = Game::find(Rc::clone(&self.storage), contents, &mut notices);
        self.news.extend(notices.into_iter().map(News::Notice));
        game
    }

    /// The game that is running. From the first call on, games are known.
    pub fn game(&mut self) -> &mut Game {
        self.knows_games = true;
        let game = (self.game.take()).unwrap_or_else(|| self.find_game(&Start::Program));
        self.game.insert(game)
    }

    /// Keeps the game known by what is written to its discs.
    fn follow_writes(&mut self) {
        if let Some(game) = &mut self.game {
            let fingerprints = self.media.rewritten_sides().into_iter();
            fingerprints.for_each(|fingerprint| game.also_known_as(Some(fingerprint)));
        }
    }

    /// Returns the state to carry on from, if there is one, with its name.
    fn open_files(&mut self, setup: &Setup) -> Result<Option<(String, Box<State>)>> {
        let among_files = setup.files.as_ref().map(|files| self.media.open(files));
        let among_files = among_files.transpose()?.flatten();
        if !HAS_DEVELOPER_TOOLS {
            self.media.choose_entries(|lowest| lowest);
        } else if setup.files.is_some() || !setup.symbols.is_empty() {
            self.read_symbols(setup)?;
        }
        let Some(path) = &setup.state else {
            return Ok(among_files);
        };
        let state = state_file::decode(&self.storage.read(path, state_file::MAX_BYTES)?);
        Ok(Some((
            shown(path),
            Box::new(state.with_context(|| shown(path))?),
        )))
    }

    fn read_symbols(&mut self, setup: &Setup) -> Result<()> {
        let snapshot = self.media.snapshot();
        let has_roms =
            !setup.machine.roms.is_empty() || snapshot.is_some_and(|it| !it.roms().is_empty());
        let mut symbols = Symbols::new(match (self.media.has_cartridge(), has_roms) {
            (true, _) => OwnRoms::Cartridge,
            (_, true) => OwnRoms::Some,
            _ => OwnRoms::None,
        });
        for path in setup.files.iter().flatten() {
            symbol_files::read_for_program(&mut symbols, path, &*self.storage)?;
        }
        let mut files = self.symbol_files.clone();
        files.retain(|path| !setup.symbols.contains(path));
        files.extend_from_slice(&setup.symbols);
        for path in &files {
            symbol_files::read(&mut symbols, path, &*self.storage)?;
        }
        if let Some(snapshot) = snapshot {
            symbols.read_chunks(snapshot.chunks());
        }
        self.media.choose_entries(|lowest| symbols.entry(lowest));
        (self.symbols, self.symbol_files) = (symbols, files);
        Ok(())
    }

    /// Adds a symbol file or a listing to those of the program that is running.
    pub fn add_symbols(&mut self, path: &Path) -> Result<()> {
        symbol_files::read(&mut self.symbols, path, &*self.storage)?;
        self.symbol_files.push(path.into());
        Ok(())
    }

    pub fn scope(&self, prefer: Prefer) -> Scope<'_> {
        Scope {
            symbols: &self.symbols,
            machine: self.driver.machine(),
            prefer,
        }
    }

    /// Puts a file in memory as it is.
    pub(crate) fn load_bytes(&mut self, path: &Path, at: Location) -> Result<()> {
        let bytes = self.storage.read(path, 0x10000)?;
        let (name, length) = (shown(path), bytes.len());
        let fits = usize::from(at.address) + length <= 0x10000;
        ensure!(fits, "{name}: {length} bytes do not fit at {at}");
        (at.poke_bytes(self.driver.machine_mut(), &bytes)).map_err(|cause| anyhow!(cause))
    }

    pub fn load_state(&mut self, path: &Path) -> Result<()> {
        let state = state_file::decode(&self.storage.read(path, state_file::MAX_BYTES)?);
        let state = state.with_context(|| shown(path))?;
        self.restore(&state).with_context(|| shown(path))
    }

    pub fn start_recording(&mut self, wanted: &Recordings) -> Result<()> {
        (self.recorders).start(wanted, &*self.storage, &mut self.driver)
    }

    pub fn wind_tape(&mut self, position: Micros) {
        let (now, machine) = (self.driver.machine().now(), self.driver.machine_mut());
        machine.peripherals_mut().deck_mut().seek(now, position);
    }

    pub fn save_state(&self, path: &Path) -> Result<()> {
        let file = state_file::encode(&self.driver.machine().state());
        self.storage
            .write(path, &file.with_context(|| shown(path))?)
    }

    pub fn save_snapshot(&self, path: &Path) -> Result<()> {
        let snapshot = snapshot::take(self.driver.machine());
        self.storage.write(path, &snapshot.to_sna())
    }

    /// Saves the picture as far as it is drawn, without running on.
    pub fn save_picture(&self, path: &Path) -> Result<()> {
        let png = ayocpc_driver::screenshot::png(self.driver.machine().pixels());
        self.storage.write(path, &png)
    }

    /// All that `Session::advance` does where there are no steps and no debugger.
    pub fn run_frame(&mut self) -> Result<()> {
        self.driver.run_frame();
        self.end_frame()
    }

    pub(crate) fn end_frame(&mut self) -> Result<()> {
        self.recorders.end_frame(&mut self.driver)?;
        self.media.poll(self.driver.machine_mut());
        self.follow_writes();
        if let Some(game) = &self.game {
            Poke::make_all(&game.record.pokes, self.driver.machine_mut());
        }
        Ok(())
    }

    pub(crate) fn tell(&mut self, news: News) {
        self.news = self.take_news();
        self.news.push(news);
    }

    /// All that has happened since the last call, in order.
    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = std::mem::take(&mut self.news);
        let characters = std::mem::take(&mut self.recorders.output);
        news.extend((!characters.is_empty()).then_some(News::Characters(characters)));
        news.extend(self.media.take_notices().into_iter().map(News::Notice));
        if std::mem::take(&mut self.media.has_other_roms) {
            let cause = "the snapshot was taken with other ROMs, and needs them";
            let notice = format!("{cause}; for Amstrad's: {HOW_TO_GET}");
            news.push(
                match firmware::is_built_in(&self.driver.machine().config().roms) {
                    true => News::NeedsAmstradRoms {
                        cause: cause.into(),
                        notice,
                    },
                    false => News::Notice(notice),
                },
            );
        }
        if self.driver.machine_mut().take_call_for_asic() {
            news.push(News::LooksForPlus);
        }
        if let Some(failure) = self.driver.take_failure() {
            let cause = failure.to_string();
            let needs = match failure {
                Failure::RomEntry(_) => "needs",
                Failure::Reset | Failure::Adrift => "may need",
            };
            let notice = format!("{cause}, so it {needs} Amstrad's ROMs: {HOW_TO_GET}");
            news.push(News::NeedsAmstradRoms { cause, notice });
        }
        news
    }

    /// Stores all that is unsaved. One failure does not keep the rest from being stored.
    pub fn finish(&mut self) -> Result<()> {
        let (recorders, driver) = (&mut self.recorders, &mut self.driver);
        let results = [
            self.media.flush(driver.machine_mut()),
            recorders.record(driver),
            recorders.finish_wav(),
            recorders.write_reports(&*self.storage, driver),
            recorders.finish_gif(driver),
        ];
        self.follow_writes();
        results.into_iter().collect()
    }
}
