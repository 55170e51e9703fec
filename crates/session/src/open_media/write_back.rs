//! Watching the machine's media, and sending home what is written to them.

use anyhow::Result;
use ayocpc_cpc::Machine;

use super::device::{Device, Medium};
use super::item::Home;
use super::{Occupant, OpenMedia};

/// Some programs never stop the motor, so this long a rest from writing counts as well.
const RESTING_FRAMES: u64 = 500;
const FRAMES_BETWEEN_FOLDER_CHECKS: u64 = 25;

impl OpenMedia {
    /// Call once a frame.
    pub fn poll(&mut self, machine: &mut Machine) {
        self.frames += 1;
        for device in Device::ALL {
            let occupant = &mut self.devices[device as usize];
            let changes = device.changes(machine);
            if std::mem::replace(&mut occupant.changes_seen, changes) != changes {
                occupant.written_at = Some(self.frames);
            }
            let outcome = match occupant.written_at {
                Some(frame)
                    if !device.motor_on(machine) || self.frames - frame >= RESTING_FRAMES =>
                {
                    self.collect(device, machine)
                        .map_or(Ok(()), |item| self.save(item))
                }
                None if self.frames.is_multiple_of(FRAMES_BETWEEN_FOLDER_CHECKS)
                    && !device.motor_on(machine) =>
                {
                    self.refresh_folder(device, machine);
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
        for device in Device::ALL {
            self.collect(device, machine);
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
        self.catalogue = None;
        let before = std::mem::take(&mut self.devices);
        for device in Device::ALL {
            self.devices[device as usize].changes_seen = device.changes(machine);
            let Some(medium) = device.medium(machine) else {
                continue;
            };
            let (item, turned_over) = self.identify(medium, before[device as usize]);
            let occupant = &mut self.devices[device as usize];
            (occupant.item, occupant.turned_over) = (Some(item), turned_over);
        }
    }

    /// Puts what was in the last machine into one that has just been switched on.
    pub(crate) fn carry_over(&mut self, machine: &mut Machine) {
        for (device, occupant) in Device::ALL.into_iter().zip(self.devices) {
            self.put(device, occupant.item, occupant.turned_over, machine);
        }
    }

    /// The item that a restored medium is, or a new one for it, and whether it is turned over.
    fn identify(&mut self, medium: Medium, previous: Occupant) -> (usize, bool) {
        let is_free = |item: &usize| self.devices.iter().all(|device| device.item != Some(*item));
        let candidates = previous.item.into_iter().chain(0..self.items.len());
        let candidates = candidates.filter(is_free);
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
                (self.add_loose(name, medium), false)
            }
        }
    }

    /// Brings the open item up to date with what is in a device, and returns it.
    fn collect(&mut self, device: Device, machine: &Machine) -> Option<usize> {
        let occupant = &mut self.devices[device as usize];
        occupant.written_at = None;
        let medium = turned(device.medium(machine)?, occupant.turned_over);
        let item = match occupant.item {
            Some(item) => item,
            None if device == Device::Deck => {
                self.add_loose("tape".into(), Medium::Tape(Default::default()))
            }
            None => return None,
        };
        self.devices[device as usize].item = Some(item);
        self.items[item].update(medium);
        Some(item)
    }

    fn save(&mut self, item: usize) -> Result<()> {
        if self.writes.discarded {
            return Ok(());
        }
        self.items[item].save(&*self.storage, &mut self.notices)
    }

    /// Puts an item in a device, or empties it. What was there must have been collected.
    pub(super) fn put(
        &mut self,
        device: Device,
        item: Option<usize>,
        turned_over: bool,
        machine: &mut Machine,
    ) {
        let medium = item.map(|item| turned(self.items[item].medium.clone(), turned_over));
        device.set(
            machine,
            medium,
            item.is_some_and(|item| self.items[item].write_protected),
        );
        self.devices[device as usize] = Occupant {
            item,
            turned_over,
            changes_seen: device.changes(machine),
            written_at: None,
        };
    }

    fn refresh_folder(&mut self, device: Device, machine: &mut Machine) {
        let Some(item) = self.devices[device as usize].item else {
            return;
        };
        if self.items[item].refresh(&*self.storage, &mut self.notices) {
            self.put(device, Some(item), false, machine);
        }
    }
}

fn turned(medium: Medium, turned_over: bool) -> Medium {
    match medium {
        Medium::Disc(disc) if turned_over => Medium::Disc(disc.turned_over()),
        medium => medium,
    }
}
