//! The discs or tapes that belong together, and going from one to the next.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::Machine;

use super::device::{Device, Medium};
use super::{OpenMedia, Plan, Set};
use crate::sides::{self, playlist};
use crate::text::shown;

impl OpenMedia {
    /// Opens all that a playlist names. Only the first goes in the machine.
    pub(super) fn add_playlist(&mut self, path: &Path, plan: &mut Plan) -> Result<()> {
        let mut items = Vec::new();
        for file in playlist::read(&*self.storage, path)? {
            items.extend(self.add_side(&file).with_context(|| shown(path))?);
        }
        plan.media.extend(items.first());
        self.join(items, true);
        Ok(())
    }

    fn add_side(&mut self, path: &Path) -> Result<Vec<usize>> {
        let mut plan = Plan::default();
        self.add_file(path, &mut plan)?;
        ensure!(
            !plan.media.is_empty(),
            "{}: not a disc or a tape",
            shown(path)
        );
        Ok(plan.media)
    }

    /// Makes a set of these items, in place of any that they were in.
    pub(super) fn join(&mut self, all: Vec<usize>, is_one_game: bool) {
        let mut items = Vec::new();
        for item in all {
            if !items.contains(&item) {
                items.push(item);
            }
        }
        if items.len() > 1 {
            (self.sets).retain(|set| !set.items.iter().any(|item| items.contains(item)));
            self.sets.push(Set { items, is_one_game });
        }
    }

    /// The set that an item is in. If it has none yet, its other sides are looked for and opened.
    /// That waits until they are asked for, so that a run that changes no disc reads no other file.
    pub(super) fn set_of(&mut self, item: usize) -> Option<&Set> {
        let is_in = |set: &Set| set.items.contains(&item);
        if let Some(path) = self.origins.get(&item).cloned()
            && !self.sets.iter().any(is_in)
        {
            let mut items = Vec::new();
            for side in sides::beside(&*self.storage, &path) {
                let known = self.origins.iter().find(|(_, known)| **known == side);
                let opened = match known {
                    _ if side == path => Ok(vec![item]),
                    Some((&known, _)) => Ok(vec![known]),
                    None => self.add_side(&side),
                };
                match opened {
                    Ok(opened) => items.extend(opened),
                    Err(error) => self.notices.push(format!("{error:#}")),
                }
            }
            self.join(items, true);
        }
        self.sets.iter().find(|set| is_in(set))
    }

    /// What flipping goes through in a device: the set of what is in it, or else what was opened.
    fn side_items(&mut self, device: Device) -> Vec<usize> {
        let takes = |media: &Self, item: usize| {
            media.items[item].medium.is_disc() == (device != Device::Deck)
        };
        let opened = self.plan.media.clone();
        let first = opened.iter().copied().find(|&item| takes(self, item));
        let inside = self.devices[device as usize].item;
        // A blank disc or a copy has no file, and leads back to the game.
        let own = inside.filter(|item| self.origins.contains_key(item));
        let Some(item) = own.or(first).or(inside) else {
            return Vec::new();
        };
        let mut items = match self.set_of(item) {
            Some(set) => set.items.clone(),
            None if opened.contains(&item) => opened,
            None => vec![item],
        };
        items.retain(|&item| takes(self, item));
        items
    }

    /// The sides that go with what is in a device, in order, as indexes of `names`.
    pub fn sides(&mut self, device: Device) -> Vec<usize> {
        let items = self.side_items(device);
        let index = |item| self.items_for(device).position(|other| other == item);
        items.into_iter().filter_map(index).collect()
    }

    /// The device that the game was started from.
    pub fn main_device(&self) -> Device {
        let is_in = |device: Device| self.devices[device as usize].item.is_some();
        match self.plan.media.first() {
            Some(&first) if !self.items[first].medium.is_disc() => Device::Deck,
            None if is_in(Device::Deck) && !is_in(Device::DriveA) => Device::Deck,
            _ => Device::DriveA,
        }
    }

    /// Turns a double-sided image over; otherwise, or after that, goes on to the next disc or tape
    /// of its set. A notice says what is in.
    pub fn flip_disc(&mut self, device: Device, machine: &mut Machine) -> Result<()> {
        let occupant = self.devices[device as usize];
        let place = ["Drive A", "Drive B", "Tape deck"][device as usize];
        if matches!(device.medium(machine), Some(Medium::Disc(disc)) if disc.sides() == 2)
            && !occupant.turned_over
        {
            let name = self.name_in(device).unwrap_or_default();
            (self.notices).push(format!("{place}: {name}, turned over"));
            return self.change(device, occupant.item, true, machine);
        }
        let sides = self.side_items(device);
        let original = self
            .name_in(device)
            .and_then(|name| name.strip_prefix("copy of "));
        let is_in =
            |&item: &usize| occupant.item == Some(item) || original == Some(&self.items[item].name);
        let next = sides.iter().position(is_in).map_or(0, |index| index + 1);
        let has_another = sides.len() > next.min(1) || occupant.turned_over && next > 0;
        ensure!(has_another, "there is no other side, disc or tape");
        let (next, count) = (next % sides.len(), sides.len());
        self.change(device, Some(sides[next]), false, machine)?;
        let (name, number) = (&self.items[sides[next]].name, next + 1);
        (self.notices).push(format!("{place}, {number} of {count}: {name}"));
        Ok(())
    }
}
