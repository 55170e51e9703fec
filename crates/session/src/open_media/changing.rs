//! Changing discs and tapes while the machine runs. An index counts within `names`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::Machine;
use ayocpc_media::{Disc, Format, Tape};

use super::device::{Device, Medium};
use super::item::Home;
use super::{OpenMedia, Plan};
use crate::text::shown;

impl OpenMedia {
    /// Puts a disc in the drive, or a tape in the deck, and starts nothing.
    pub fn insert_file(&mut self, path: &Path, drive: Device, machine: &mut Machine) -> Result<()> {
        let item = self.first_medium(path)?;
        let device = match (self.items[item].medium.is_disc(), drive) {
            (true, Device::DriveB) => drive,
            (true, _) => Device::DriveA,
            (false, _) => Device::Deck,
        };
        self.change(device, Some(item), false, machine)
    }

    /// Opens a disc or a tape without inserting it, and returns its device and its index.
    pub fn open_beside(&mut self, path: &Path) -> Result<(Device, usize)> {
        let item = self.first_medium(path)?;
        let device = match self.items[item].medium.is_disc() {
            true => Device::DriveA,
            false => Device::Deck,
        };
        let earlier = self.items_for(device).take_while(|&other| other != item);
        Ok((device, earlier.count()))
    }

    fn first_medium(&mut self, path: &Path) -> Result<usize> {
        let mut plan = Plan::default();
        self.add(path, &mut plan)?;
        let first = plan.media.first().copied();
        first.with_context(|| format!("{}: not a disc or a tape", shown(path)))
    }

    /// A medium that cannot be saved is changed all the same: it stays open, and is tried again.
    pub(super) fn change(
        &mut self,
        device: Device,
        item: Option<usize>,
        turned_over: bool,
        machine: &mut Machine,
    ) -> Result<()> {
        ensure!(
            device == Device::Deck || machine.fdc().is_some(),
            "this machine has no disc interface"
        );
        let saved = self.flush(machine);
        let outgoing = self.devices[device as usize];
        let holds_it = |other: &Device| {
            *other != device && item.is_some() && self.devices[*other as usize].item == item
        };
        if let Some(other) = Device::ALL.into_iter().find(holds_it) {
            self.put(other, outgoing.item, outgoing.turned_over, machine);
        }
        self.put(device, item, turned_over, machine);
        saved
    }

    /// The names on the disc that autorun could not choose among.
    pub fn catalogue(&self) -> Option<&[String]> {
        self.catalogue.as_deref()
    }

    pub fn eject(&mut self, device: Device, machine: &mut Machine) -> Result<()> {
        self.change(device, None, false, machine)
    }

    /// Sets the tab of the disc in a drive. A file that is read-only stays protected.
    pub fn protect(&mut self, drive: Device, protected: bool, machine: &mut Machine) -> Result<()> {
        let occupant = self.devices[drive as usize];
        let item = occupant.item.context("there is no disc in the drive")?;
        if let Home::File(file) = &self.items[item].home {
            let is_closed = file.is_made() && self.storage.is_read_only(file.path());
            ensure!(
                protected || self.writes.discarded || !is_closed,
                "{}: the file is read-only",
                shown(file.path())
            );
        }
        self.items[item].write_protected = protected;
        self.change(drive, Some(item), occupant.turned_over, machine)
    }

    /// Whether the disc in a drive was opened or set as write-protected.
    pub fn is_protected(&self, drive: Device) -> bool {
        (self.devices[drive as usize].item).is_some_and(|item| self.items[item].write_protected)
    }

    /// Its file is made in the data folder at the first write, and a notice then says where.
    pub fn insert_blank(&mut self, device: Device, machine: &mut Machine) -> Result<()> {
        let item = match device {
            Device::Deck => self.add_loose("new tape".into(), Medium::Tape(Tape::default())),
            _ => self.add_loose("new disc".into(), Medium::Disc(Disc::blank(Format::Data))),
        };
        self.change(device, Some(item), false, machine)
    }

    pub fn name_in(&self, device: Device) -> Option<&str> {
        Some(&self.items[self.devices[device as usize].item?].name)
    }

    pub(super) fn items_for(&self, device: Device) -> impl Iterator<Item = usize> {
        (0..self.items.len())
            .filter(move |&item| self.items[item].medium.is_disc() == (device != Device::Deck))
    }

    /// Of the discs or the tapes, whichever it takes.
    pub fn names(&self, device: Device) -> Vec<&str> {
        self.items_for(device)
            .map(|item| &*self.items[item].name)
            .collect()
    }

    pub fn index_in(&self, device: Device) -> Option<usize> {
        self.items_for(device)
            .position(|item| self.devices[device as usize].item == Some(item))
    }

    /// If a disc is in the other drive, the two drives swap discs.
    pub fn insert(&mut self, device: Device, index: usize, machine: &mut Machine) -> Result<()> {
        let item = self
            .items_for(device)
            .nth(index)
            .context("there is no such disc or tape")?;
        self.change(device, Some(item), false, machine)
    }
}
