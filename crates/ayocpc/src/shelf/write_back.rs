//! Watching the machine's media, and sending home what is written to them.

use anyhow::Result;
use ayocpc_cpc::Machine;

use super::bay::Bay;
use super::item::{Home, Medium};
use super::{Occupant, Shelf};

/// Some programs never stop the motor, so this long a rest from writing counts as well.
const RESTING_FRAMES: u64 = 500;
const FRAMES_BETWEEN_FOLDER_CHECKS: u64 = 25;

impl Shelf {
    /// Call once a frame.
    pub fn poll(&mut self, machine: &mut Machine) {
        self.frames += 1;
        for bay in Bay::ALL {
            let occupant = &mut self.bays[bay as usize];
            let changes = bay.changes(machine);
            if std::mem::replace(&mut occupant.changes_seen, changes) != changes {
                occupant.written_at = Some(self.frames);
            }
            let outcome = match occupant.written_at {
                Some(frame) if !bay.motor_on(machine) || self.frames - frame >= RESTING_FRAMES => {
                    self.collect(bay, machine)
                        .map_or(Ok(()), |item| self.save(item))
                }
                None if self.frames.is_multiple_of(FRAMES_BETWEEN_FOLDER_CHECKS)
                    && !bay.motor_on(machine) =>
                {
                    self.refresh_folder(bay, machine);
                    Ok(())
                }
                _ => Ok(()),
            };
            self.notices
                .extend(outcome.err().map(|error| format!("{error:#}")));
        }
    }

    /// Saves everything now. Call it at exit, and before the machine is replaced or restored.
    pub fn flush(&mut self, machine: &mut Machine) -> Result<()> {
        let now = machine.now();
        machine.peripherals_mut().deck_mut().finish_recording(now);
        if let Some(fdc) = machine.fdc_mut() {
            fdc.run_to(now);
        }
        for bay in Bay::ALL {
            self.collect(bay, machine);
        }
        let mut errors: Vec<_> = (0..self.items.len())
            .filter_map(|item| self.save(item).err())
            .collect();
        let last = errors.pop();
        self.notices
            .extend(errors.iter().map(|error| format!("{error:#}")));
        last.map_or(Ok(()), Err)
    }

    /// Call after the machine has been rewound or given a saved state. A medium in it that is not
    /// as its file is gets cut loose from that file, which an older version must never replace.
    pub fn restored(&mut self, machine: &Machine) {
        let before = std::mem::take(&mut self.bays);
        for bay in Bay::ALL {
            self.bays[bay as usize].changes_seen = bay.changes(machine);
            let Some(medium) = bay.medium(machine) else {
                continue;
            };
            let (item, turned_over) = self.identify(medium, before[bay as usize]);
            let occupant = &mut self.bays[bay as usize];
            (occupant.item, occupant.turned_over) = (Some(item), turned_over);
        }
    }

    /// The item that a restored medium is, or a new one for it, and whether it is turned over.
    fn identify(&mut self, medium: Medium, previous: Occupant) -> (usize, bool) {
        let is_free = |item: &usize| self.bays.iter().all(|bay| bay.item != Some(*item));
        let candidates = previous
            .item
            .into_iter()
            .chain(0..self.items.len())
            .filter(is_free);
        let mut both_ways = candidates.flat_map(|item| [(item, false), (item, true)]);
        let same = both_ways.find(|&(item, turned_over)| {
            self.items[item].medium == turned(medium.clone(), turned_over)
        });
        let unwritten = previous
            .item
            .filter(|&item| is_free(&item) && matches!(self.items[item].home, Home::NewFile));
        drop(both_ways);
        match (same, unwritten) {
            (Some(same), _) => same,
            (None, Some(item)) => {
                self.items[item].medium = medium;
                (item, false)
            }
            (None, None) => {
                let name = previous
                    .item
                    .map_or("saved state", |item| &self.items[item].name);
                let name = format!("copy of {}", name.trim_start_matches("copy of "));
                (self.shelve(self.loose_item(name, medium)), false)
            }
        }
    }

    /// Brings the shelf's item up to date with what is in a bay, and returns it.
    pub(super) fn collect(&mut self, bay: Bay, machine: &Machine) -> Option<usize> {
        let occupant = &mut self.bays[bay as usize];
        occupant.written_at = None;
        let medium = turned(bay.medium(machine)?, occupant.turned_over);
        let item = match occupant.item {
            Some(item) => item,
            None if bay == Bay::Deck => {
                self.shelve(self.loose_item("tape".into(), Medium::Tape(Default::default())))
            }
            None => return None,
        };
        self.bays[bay as usize].item = Some(item);
        self.items[item].update(medium);
        Some(item)
    }

    pub(super) fn save(&mut self, item: usize) -> Result<()> {
        if self.options.discard_writes {
            return Ok(());
        }
        self.items[item].save(self.saves.as_deref(), &mut self.notices)
    }

    /// Puts an item in a bay, or empties it. What was there must have been collected.
    pub(super) fn put(
        &mut self,
        bay: Bay,
        item: Option<usize>,
        turned_over: bool,
        machine: &mut Machine,
    ) {
        let medium = item.map(|item| turned(self.items[item].medium.clone(), turned_over));
        bay.set(
            machine,
            medium,
            item.is_some_and(|item| self.items[item].write_protected),
        );
        self.bays[bay as usize] = Occupant {
            item,
            turned_over,
            changes_seen: bay.changes(machine),
            written_at: None,
        };
    }

    fn refresh_folder(&mut self, bay: Bay, machine: &mut Machine) {
        let Some(item) = self.bays[bay as usize].item else {
            return;
        };
        if self.items[item].refresh(&mut self.notices) {
            self.put(bay, Some(item), false, machine);
        }
    }
}

fn turned(medium: Medium, turned_over: bool) -> Medium {
    match medium {
        Medium::Disc(disc) if turned_over => Medium::Disc(disc.turned_over()),
        medium => medium,
    }
}
