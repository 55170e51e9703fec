//! Watching the machine's media, and sending home what is written to them.

use anyhow::Result;
use ayocpc_cpc::Machine;
use ayocpc_media::amsdos::{self, Progress};

use super::device::{Device, Medium};
use super::item::Home;
use super::{Occupant, OpenMedia};

/// So long a rest from writing means that a save is over. It outlasts a seek and a turn of the
/// disc, and leaves time for the file to be written within half a second.
const RESTING_FRAMES: u64 = 18;
/// After so long, even a file that has been left open is sent home.
const LONGEST_REST: u64 = 500;
const FRAMES_BETWEEN_FOLDER_CHECKS: u64 = 25;

impl OpenMedia {
    /// Call once a frame.
    pub fn poll(&mut self, machine: &mut Machine) {
        self.frames += 1;
        for device in Device::ALL {
            self.send_finished_writes(device, 0, machine);
            if self.frames.is_multiple_of(FRAMES_BETWEEN_FOLDER_CHECKS) && !device.motor_on(machine)
            {
                self.refresh_folder(device, machine);
            }
        }
        // One burst of writing can fail many times, and is reported when it is over.
        let is_still = Device::ALL.iter().all(|device| !device.motor_on(machine));
        if is_still || self.frames.is_multiple_of(LONGEST_REST) {
            self.tell_failures();
        }
    }

    /// Call in place of `poll` while the machine is paused, so that a save is not kept waiting.
    pub fn rest(&mut self, machine: &mut Machine) {
        for device in Device::ALL {
            if self.devices[device as usize].written_at.is_some() {
                self.send_finished_writes(device, RESTING_FRAMES, machine);
            }
        }
        self.tell_failures();
    }

    fn tell_failures(&mut self) {
        let failures = self.items.iter_mut();
        (self.notices).extend(failures.filter_map(|item| item.untold_failure.take()));
    }

    /// `credit` is a number of frames to count as rest, besides those that have been.
    fn send_finished_writes(&mut self, device: Device, credit: u64, machine: &Machine) {
        let occupant = &mut self.devices[device as usize];
        let changes = device.changes(machine);
        if std::mem::replace(&mut occupant.changes_seen, changes) != changes {
            occupant.written_at = Some(self.frames);
        }
        let Some(rest) = occupant
            .written_at
            .map(|frame| self.frames - frame + credit)
        else {
            return;
        };
        let is_finished = !device.motor_on(machine)
            || rest >= LONGEST_REST
            || (rest == 0 || rest >= RESTING_FRAMES)
                && match self.progress(device, machine) {
                    Progress::FileOpen => false,
                    Progress::FileClosed => true,
                    Progress::Unknown => rest >= RESTING_FRAMES,
                };
        if is_finished
            && let Some(item) = self.collect(device, machine)
            && let Err(error) = self.save(item)
        {
            self.items[item].untold_failure = Some(format!("{error:#}"));
        }
    }

    /// What a disc's catalogue shows of the writes since it was last sent home.
    fn progress(&self, device: Device, machine: &Machine) -> Progress {
        let occupant = self.devices[device as usize];
        let before = occupant.item.map(|item| self.items[item].medium.clone());
        let before = before.map(|medium| turned(medium, occupant.turned_over));
        match (before, device.medium(machine)) {
            (Some(Medium::Disc(before)), Some(Medium::Disc(now))) => {
                amsdos::progress(&before, &now)
            }
            _ => Progress::Unknown,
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
        let item = &mut self.items[item];
        self.saves_to_folders += u64::from(item.unsaved && matches!(item.home, Home::Folder(_)));
        item.save(&*self.storage, &mut self.notices)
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
