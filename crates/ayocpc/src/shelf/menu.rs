//! What the window's menu does with the shelf. Indexes count within `discs` or `tapes`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::Machine;
use ayocpc_media::{Disc, Format, Tape};

use super::bay::Bay;
use super::item::Medium;
use super::{Plan, Shelf};

impl Shelf {
    /// Makes a file the one that `wants` and `start` are about. Flush the old machine first.
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        let mut plan = Plan::default();
        self.add(path, &mut plan)?;
        self.open_built_in();
        self.plan = plan;
        Ok(())
    }

    /// Like `open_file`, for the built-in Ayo.
    pub fn open_built_in(&mut self) {
        self.plan = Plan::default();
        self.options.run = None;
        self.options.no_autorun = false;
    }

    /// The names on the disc that autorun could not choose among.
    pub fn catalogue(&self) -> Option<&[String]> {
        self.catalogue.as_deref()
    }

    pub fn discs(&self) -> Vec<&str> {
        self.names(Bay::DriveA)
    }

    pub fn tapes(&self) -> Vec<&str> {
        self.names(Bay::Deck)
    }

    pub fn disc_in(&self, drive: usize) -> Option<usize> {
        self.index_in(Bay::drive(drive))
    }

    pub fn tape_in(&self) -> Option<usize> {
        self.index_in(Bay::Deck)
    }

    /// If the disc is in the other drive, the two drives swap discs.
    pub fn insert_disc(&mut self, index: usize, drive: usize, machine: &mut Machine) -> Result<()> {
        self.insert(Bay::drive(drive), index, machine)
    }

    pub fn insert_tape(&mut self, index: usize, machine: &mut Machine) -> Result<()> {
        self.insert(Bay::Deck, index, machine)
    }

    pub fn eject_disc(&mut self, drive: usize, machine: &mut Machine) -> Result<()> {
        self.change(Bay::drive(drive), None, false, machine)
    }

    pub fn eject_tape(&mut self, machine: &mut Machine) -> Result<()> {
        self.change(Bay::Deck, None, false, machine)
    }

    /// Turns a double-sided image over; otherwise, or after that, goes on to the next disc.
    pub fn flip_disc(&mut self, drive: usize, machine: &mut Machine) -> Result<()> {
        let bay = Bay::drive(drive);
        let occupant = self.bays[bay as usize];
        if matches!(bay.medium(machine), Some(Medium::Disc(disc)) if disc.sides() == 2)
            && !occupant.turned_over
        {
            return self.change(bay, occupant.item, true, machine);
        }
        let count = self.discs().len();
        ensure!(
            count > 1 || occupant.turned_over,
            "there is no other side or disc"
        );
        self.insert(
            bay,
            self.index_in(bay).map_or(0, |index| (index + 1) % count),
            machine,
        )
    }

    /// Its file is made in the data folder at the first write, and a notice then says where.
    pub fn new_disc(&mut self, drive: usize, machine: &mut Machine) -> Result<()> {
        let item = self
            .shelve(self.loose_item("new disc".into(), Medium::Disc(Disc::blank(Format::Data))));
        self.change(Bay::drive(drive), Some(item), false, machine)
    }

    /// Like `new_disc`.
    pub fn new_tape(&mut self, machine: &mut Machine) -> Result<()> {
        let item = self.shelve(self.loose_item("new tape".into(), Medium::Tape(Tape::default())));
        self.change(Bay::Deck, Some(item), false, machine)
    }

    fn items_for(&self, bay: Bay) -> impl Iterator<Item = usize> {
        (0..self.items.len())
            .filter(move |&item| self.items[item].medium.is_disc() == (bay != Bay::Deck))
    }

    fn names(&self, bay: Bay) -> Vec<&str> {
        self.items_for(bay)
            .map(|item| &*self.items[item].name)
            .collect()
    }

    fn index_in(&self, bay: Bay) -> Option<usize> {
        self.items_for(bay)
            .position(|item| self.bays[bay as usize].item == Some(item))
    }

    fn insert(&mut self, bay: Bay, index: usize, machine: &mut Machine) -> Result<()> {
        let item = self
            .items_for(bay)
            .nth(index)
            .context("there is no such disc or tape")?;
        self.change(bay, Some(item), false, machine)
    }
}
