//! Starting and leaving games, and what each of them keeps: its place, its slots and its POKEs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ayocpc_cpc::{AddOn, FRAME_MICROS, Micros, State};
use ayocpc_session::games::{Game, Poke, Record, Replaced, Slot};
use ayocpc_session::{Device, MachineChoice, Setup, Start, roms};

use super::App;
use crate::folders::{self, SLOTS};
use crate::keyboard::{Action, Keys};
use crate::loading::Loading;
use crate::menu::Page;
use crate::platform::Platform;
use crate::settings::{self, Setting};

/// A game that has run for fewer frames than this is still being typed in or loaded.
const FRAMES_WORTH_KEEPING: u32 = 100;

/// The machine that a restart or a loaded state took the place of, for rewinding to go back to.
pub(super) struct Superseded {
    state: State,
    /// The time of the first moment that was kept of its successor.
    pub first_moment: Option<Micros>,
}

impl<P: Platform> App<P> {
    pub(super) fn game(&mut self) -> &mut Game {
        self.session.cpc.game()
    }

    pub(super) fn remember(&mut self, change: impl Fn(&mut Record)) -> Result<()> {
        let notice = self.game().remember(change);
        let notice = notice.context("It holds for now, but is not saved")?;
        notice
            .into_iter()
            .for_each(|notice| self.notices.tell(notice));
        Ok(())
    }

    /// Starts the machine afresh with these files, or with Ayo if there are none. The game that was
    /// running keeps its place.
    pub fn open(&mut self, files: Vec<PathBuf>) -> Result<()> {
        let mut setup = self.setup.clone();
        (setup.files, setup.start) = (Some(files), Start::Program);
        self.keep_place_or_say();
        self.power_on(&setup)?;
        self.has_steps &= !self.session.steps.is_done();
        (self.setup.start, self.paused) = (Start::Program, false);
        self.offers_place = !self.session.cpc.is_from_a_state;
        Ok(())
    }

    pub(super) fn restart(&mut self, setup: &Setup) -> Result<()> {
        self.keep_place_or_say();
        self.power_on(setup)?;
        self.paused = false;
        Ok(())
    }

    /// Opens the files of `rebuilt` again, on the machine that the player has chosen.
    pub fn start_rebuilt(&mut self, rebuilt: &Setup) -> Result<()> {
        self.power_on(&Setup {
            machine: self.setup.machine.clone(),
            recordings: Default::default(),
            ..rebuilt.clone()
        })?;
        (self.paused, self.offers_place) = (false, false);
        self.notices.confirm("Rebuilt, and started again");
        Ok(())
    }

    pub(super) fn restart_game(&mut self) -> Result<()> {
        self.restart(&self.setup.clone())?;
        let rewind = self.keyboard.bindings().shortcut(Action::Rewind);
        (self.notices).confirm(format!("Started afresh. To undo it, hold {rewind}"));
        Ok(())
    }

    /// The notice passes, since many programs only want to know which model they are on.
    pub(super) fn offer_plus(&mut self) {
        if !std::mem::replace(&mut self.looks_for_plus, true) {
            let place = match P::HAS_OWN_CONTROLS {
                true => "Machine".into(),
                false => format!(
                    "The menu ({})",
                    self.keyboard.bindings().shortcut(Action::Menu)
                ),
            };
            let notice =
                format!("This program looks for a CPC Plus. {place} can restart it as one");
            self.notices.confirm(notice);
        }
    }

    pub(super) fn restart_with(&mut self, setting: Setting, word: &str) -> Result<()> {
        let choose = |machine: &mut MachineChoice, word| settings::choose(machine, setting, word);
        let mut machine = self.setup.machine.clone();
        choose(&mut machine, word);
        let change = |record: &mut Record| {
            let field = match setting {
                Setting::Model => &mut record.model,
                Setting::Crtc => &mut record.crtc,
                Setting::Keyboard => &mut record.keyboard,
                _ => &mut record.firmware,
            };
            *field = (word != "auto").then(|| word.to_owned());
        };
        // The empty word is no choice.
        self.restart_on(machine, change, |flags| choose(flags, ""))
    }

    pub(super) fn fit_ram(&mut self, ram_kb: Option<u16>) -> Result<()> {
        let machine = MachineChoice {
            ram_kb,
            ..self.setup.machine.clone()
        };
        self.restart_on(
            machine,
            |record| record.ram = ram_kb,
            |flags| flags.ram_kb = None,
        )
    }

    pub(super) fn toggle_add_on(&mut self, add_on: AddOn) -> Result<()> {
        let add_ons = Some(&self.session.machine().config().add_ons ^ &[add_on].into());
        let machine = MachineChoice {
            add_ons: add_ons.clone(),
            ..self.setup.machine.clone()
        };
        let change = |record: &mut Record| record.add_ons = add_ons.clone();
        self.restart_on(machine, change, |flags| flags.add_ons = None)
    }

    /// The game remembers the choice, which takes the place of any flag.
    fn restart_on(
        &mut self,
        machine: MachineChoice,
        change: impl Fn(&mut Record),
        drop_flag: impl FnOnce(&mut MachineChoice),
    ) -> Result<()> {
        let (setup, before) = (
            Setup {
                machine,
                ..self.setup.clone()
            },
            self.game().record.clone(),
        );
        change(&mut self.game().record);
        self.restart(&setup)
            .inspect_err(|_| self.game().record = before)?;
        drop_flag(&mut self.setup.machine);
        self.remember(change)
    }

    /// A start can fail after the new machine has taken the old one's place.
    pub(super) fn power_on(&mut self, setup: &Setup) -> Result<()> {
        let (state, game) = (self.session.machine().state(), self.game().id().to_owned());
        // What was waiting to be typed is no part of a state, so that one would lead nowhere.
        let was_starting = self.session.cpc.driver.is_typing();
        let started = self.session.power_on(setup);
        if started.is_ok() || self.session.machine().now() != state.now() {
            self.adopt_machine();
            let first_moment = None;
            if self.game().id() == game {
                self.superseded = (!was_starting).then_some(Superseded {
                    state,
                    first_moment,
                });
            } else {
                self.slot = 1;
                self.adopt_game();
            }
        }
        started
    }

    /// Goes back across the last restart or load, if rewinding has got that far.
    pub(super) fn rewind_past_the_start(&mut self) -> Result<bool> {
        let now = self.session.machine().now();
        let is_reached = |superseded: &mut Superseded| {
            (superseded.first_moment).is_none_or(|first| now <= first + 2 * FRAME_MICROS)
        };
        let Some(superseded) = self.superseded.take_if(is_reached) else {
            return Ok(false);
        };
        self.session.cpc.restore(&superseded.state)?;
        self.adopt_machine();
        self.session.cpc.driver.run_frame();
        Ok(true)
    }

    /// Forgets what was known of the machine before this one.
    pub(super) fn adopt_machine(&mut self) {
        self.rewind.clear();
        self.keys_down = Keys::default();
        self.loading = Loading::default();
        (self.paints, self.is_ahead, self.superseded) = (None, false, None);
        (self.frames_played, self.needs_roms, self.notices.offer) = (0, false, None);
        self.looks_for_plus = false;
        self.protect_discs_again();
        self.apply_monitor();
        self.retitle();
    }

    /// A state brings its own drives, which may be from before a disc was protected.
    fn protect_discs_again(&mut self) {
        for drive in [Device::DriveA, Device::DriveB] {
            let cpc = &mut self.session.cpc;
            let is_open =
                |fdc: &ayocpc_cpc::floppy::Fdc| !fdc.drive(drive as u8).is_write_protected();
            if cpc.media.is_protected(drive)
                && cpc.driver.machine().fdc().is_some_and(is_open)
                && let Err(error) = cpc.media.protect(drive, true, cpc.driver.machine_mut())
            {
                self.report(&error);
            }
        }
    }

    pub(super) fn retitle(&mut self) {
        let (config, media) = (self.session.machine().config(), &self.session.cpc.media);
        let name = media
            .name_in(Device::DriveA)
            .or(media.name_in(Device::Deck));
        let name = name.map(|name| format!("{name} - ")).unwrap_or_default();
        let firmware = roms::describe(&config.roms);
        let title = format!("{name}CPC {}, {firmware} - ayocpc", config.model);
        self.platform
            .set_title(&title.replace(char::is_control, " "));
    }

    /// Whether the game that was just opened has a place that it is safe to go on from.
    pub fn can_carry_on(&mut self) -> bool {
        let game = self.game();
        game.is_unchanged && game.newest(Slot::Place).is_some()
    }

    /// Where autorun could not tell what to start, the user can; and a game that was left can be
    /// carried on. Neither is asked where steps or a debugger are in charge.
    pub(super) fn offer_programs(&mut self) {
        let offers_place = std::mem::take(&mut self.offers_place);
        if self.has_steps || P::HAS_OWN_CONTROLS {
            return;
        }
        if !self
            .session
            .cpc
            .media
            .catalogue()
            .unwrap_or_default()
            .is_empty()
        {
            self.show_page(Page::Programs);
        }
        if offers_place && self.session.debugger.is_none() && self.can_carry_on() {
            self.show_page(Page::CarryOn);
        }
        self.refresh_menu();
    }

    /// Notes where the game has got to, so that it can be carried on. A front end that has no
    /// chance to call `finish` calls this when it may be about to end.
    pub fn keep_place(&mut self) -> Result<()> {
        let is_starting =
            self.frames_played < FRAMES_WORTH_KEEPING && self.session.cpc.driver.is_typing();
        if self.frames_played == 0 || is_starting || self.has_steps {
            return Ok(());
        }
        let state = self.session.machine().state();
        let kept = self.game().save(Slot::Place, &state);
        if kept.context("The game's place is not kept")? == Replaced::Anothers {
            (self.notices)
                .tell("Another window left this game too. Its place is under Earlier saves");
        }
        self.frames_played = 0;
        Ok(())
    }

    /// Failing to is no reason not to go on.
    pub(super) fn keep_place_or_say(&mut self) {
        if let Err(error) = self.keep_place() {
            self.report(&error);
        }
    }

    pub(super) fn carry_on(&mut self) -> Result<()> {
        let place = self.game().newest(Slot::Place);
        self.load_save(&place.context("This game has not been left before")?.path)
    }

    /// The file that each of the game's slots now has, from slot 1 on.
    pub fn slot_files(&mut self) -> Vec<Option<PathBuf>> {
        let saves = self.game().saves();
        let newest = |slot| saves.iter().find(|save| save.slot == Slot::Numbered(slot));
        SLOTS.map(|slot| Some(newest(slot)?.path.clone())).collect()
    }

    pub(super) fn save_slot(&mut self, slot: u8) -> Result<()> {
        let state = self.session.machine().state();
        let replaced = self.game().save(Slot::Numbered(slot), &state)?;
        self.slot = slot;
        let saved = format!("Saved in slot {slot}");
        let undo = self.keyboard.bindings().shortcut(Action::UndoSave);
        match replaced {
            Replaced::Nothing => self.notices.confirm(saved),
            Replaced::Known => self.notices.confirm(format!("{saved}. {undo} undoes it")),
            Replaced::Anothers => self.notices.tell(format!(
                "{saved}. Another window had saved there: that is under Earlier saves"
            )),
        }
        Ok(())
    }

    pub(super) fn undo_save(&mut self) -> Result<()> {
        if let Slot::Numbered(slot) = self.game().undo_save()? {
            self.notices
                .confirm(format!("Slot {slot} is as it was before"));
        }
        Ok(())
    }

    pub(super) fn load_slot(&mut self, slot: u8) -> Result<()> {
        let save = self.game().newest(Slot::Numbered(slot));
        let has_old = (self.session.cpc.storage).exists(&self.shared_slot_file(slot));
        let hint = if has_old {
            " for this game. Release 0.1's is in the menu, under States"
        } else {
            ""
        };
        self.load_save(
            &save
                .with_context(|| format!("Slot {slot} is empty{hint}"))?
                .path,
        )?;
        self.slot = slot;
        self.notices.confirm(format!("Loaded slot {slot}"));
        Ok(())
    }

    pub(super) fn load_save(&mut self, path: &Path) -> Result<()> {
        self.power_on(&Setup {
            state: Some(path.to_owned()),
            ..Setup::default()
        })?;
        self.stepping = self.paused;
        Ok(())
    }

    fn shared_slot_file(&self, slot: u8) -> PathBuf {
        folders::shared_slot_file(&*self.session.cpc.storage, slot)
    }

    /// It is opened as a file is, since its discs say which game it is.
    pub(super) fn load_shared_slot(&mut self, slot: u8) -> Result<()> {
        self.open(vec![self.shared_slot_file(slot)])?;
        self.notices.confirm(format!("Loaded old slot {slot}"));
        Ok(())
    }

    pub(super) fn add_poke(&mut self, text: &str) -> Result<()> {
        let poke = Poke::parse(text, self.session.machine())?;
        self.menu.clear_search();
        self.remember(|record| record.pokes.push(poke.clone()))
    }

    pub(super) fn toggle_poke(&mut self, index: usize) -> Result<()> {
        let all = self.game().record.pokes.clone();
        let poke = all.get(index).context("There is no such POKE")?;
        if poke.on {
            poke.take_back(&all, self.session.machine_mut());
        }
        self.remember(|record| {
            let same = record
                .pokes
                .iter_mut()
                .filter(|other| other.is_same_as(poke));
            same.for_each(|other| other.on = !poke.on);
        })
    }
}
