//! Changing discs and tapes while the machine runs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ayocpc_cpc::Machine;

use super::bay::Bay;
use super::{Plan, Shelf, shown};

impl Shelf {
    /// Puts a disc in the drive, or a tape in the deck, and starts nothing.
    pub fn insert_file(&mut self, path: &Path, drive: usize, machine: &mut Machine) -> Result<()> {
        let mut plan = Plan::default();
        self.add(path, &mut plan)?;
        let item = *plan
            .media
            .first()
            .with_context(|| format!("{}: not a disc or a tape", shown(path)))?;
        let bay = if self.items[item].medium.is_disc() {
            Bay::drive(drive)
        } else {
            Bay::Deck
        };
        self.change(bay, Some(item), false, machine)
    }

    /// A medium that cannot be saved is changed all the same: the shelf holds it and tries again.
    pub(super) fn change(
        &mut self,
        bay: Bay,
        item: Option<usize>,
        turned_over: bool,
        machine: &mut Machine,
    ) -> Result<()> {
        ensure!(
            bay == Bay::Deck || machine.fdc().is_some(),
            "this machine has no disc interface"
        );
        let saved = self.flush(machine);
        let outgoing = self.bays[bay as usize];
        let holds_it = |other: &Bay| {
            *other != bay && item.is_some() && self.bays[*other as usize].item == item
        };
        if let Some(other) = Bay::ALL.into_iter().find(holds_it) {
            self.put(other, outgoing.item, outgoing.turned_over, machine);
        }
        self.put(bay, item, turned_over, machine);
        saved
    }
}
