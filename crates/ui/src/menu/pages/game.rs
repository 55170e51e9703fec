//! The pages for what a game keeps: its saves and its POKEs.

use std::time::{Duration, SystemTime};

use ayocpc_session::games::{Save, Slot};

use super::facts::{Facts, age, link, or_say, tick};
use crate::folders::{SLOTS, shared_slot_file};
use crate::keyboard::Action;
use crate::menu::command::{Command, Page};
use crate::menu::row::Row;

impl Facts<'_> {
    fn when(&self, made: Option<SystemTime>, since: Duration) -> String {
        made.and_then(self.date).unwrap_or_else(|| age(since))
    }

    fn save_row(&self, label: &str, save: &Save, command: Command) -> Row {
        Row::new(label, self.when(save.made, save.age), command).picturing(Some(save.path.clone()))
    }

    pub(super) fn states(&self) -> Vec<Row> {
        let saves = self.game.saves();
        let newest = |slot| saves.iter().find(|save| save.slot == Slot::Numbered(slot));
        let row = |verb: &str, slot: u8, command| {
            let label = format!("{verb} slot {slot} {}", tick(slot == self.slot));
            match newest(slot) {
                Some(save) => self.save_row(&label, save, command),
                None => Row::new(label, "empty", command),
            }
        };
        let shortcut = |action| self.keyboard.bindings().shortcut(action);
        let mut rows = vec![Row::heading("Load", shortcut(Action::LoadState))];
        let filled = SLOTS.filter(|&slot| newest(slot).is_some());
        let loads = filled.map(|slot| row("Load", slot, Command::LoadSlot(slot)));
        rows.extend(or_say(loads.collect(), "Nothing is saved yet"));
        rows.push(Row::heading("Save", shortcut(Action::SaveState)));
        rows.extend(SLOTS.map(|slot| row("Save in", slot, Command::SaveSlot(slot))));
        rows.extend(self.game.undoable().map(|_| self.action(Action::UndoSave)));
        if !self.earlier(&saves).is_empty() {
            rows.push(link("Earlier saves", Page::EarlierSaves));
        }
        let shared = self.shared_slots();
        if !shared.is_empty() {
            rows.push(Row::heading("Slots of release 0.1", "of any game"));
            rows.extend(shared);
        }
        rows
    }

    fn shared_slots(&self) -> Vec<Row> {
        let storage = &*self.cpc.storage;
        let rows = SLOTS.filter_map(|slot| {
            let path = shared_slot_file(storage, slot);
            let entry = storage.entry(&path)?;
            let (label, when) = (
                format!("Load old slot {slot}"),
                self.when(entry.modified, entry.age),
            );
            Some(Row::new(label, when, Command::LoadSharedSlot(slot)).picturing(Some(path)))
        });
        rows.collect()
    }

    /// All but what each numbered slot now holds.
    fn earlier(&self, saves: &[Save]) -> Vec<Row> {
        let rows = saves.iter().enumerate().filter_map(|(index, save)| {
            let is_newest = saves[..index].iter().all(|newer| newer.slot != save.slot);
            let name = match save.slot {
                Slot::Numbered(_) if is_newest => return None,
                Slot::Numbered(slot) => format!("Slot {slot}, before it was saved over"),
                Slot::Place => "Where the game was left".into(),
                Slot::Undone => "A save that was undone".into(),
            };
            Some(self.save_row(&name, save, Command::LoadSave(save.path.clone())))
        });
        rows.collect()
    }

    pub(super) fn earlier_saves(&self) -> Vec<Row> {
        or_say(self.earlier(&self.game.saves()), "There are none")
    }

    pub(super) fn carry_on(&self) -> Vec<Row> {
        let place = self.game.newest(Slot::Place);
        let carry_on = place.map(|place| self.save_row("Carry on from", &place, Command::CarryOn));
        let decline = Row::new("No, not now", "", Command::Back);
        carry_on.into_iter().chain([decline]).collect()
    }

    pub(super) fn pokes(&self) -> Vec<Row> {
        let pokes = &self.game.record.pokes;
        let mut rows = vec![
            Row::heading("Once the game has loaded, type a POKE and press Enter.", ""),
            Row::heading("It is made again each time that the game loads.", ""),
        ];
        let switches = pokes.iter().enumerate().map(|(index, poke)| {
            let label = format!("{} {}", poke.name, poke.spelling());
            let switch = if poke.on { "on" } else { "off" };
            Row::new(label.trim_start(), switch, Command::TogglePoke(index))
        });
        rows.extend(or_say(switches.collect(), "There are none yet"));
        if pokes.iter().any(|poke| !poke.on) {
            rows.push(Row::new(
                "Forget those that are off",
                "",
                Command::RemovePokes,
            ));
        }
        rows
    }
}
