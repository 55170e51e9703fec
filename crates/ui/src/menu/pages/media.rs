//! The pages for discs and tapes.

use ayocpc_media::Block;
use ayocpc_session::Device;

use super::facts::{Facts, link, or_say, tick};
use crate::keyboard::Action;
use crate::loading::counter;
use crate::menu::command::{Command, MediaChange, Page, Purpose};
use crate::menu::row::Row;
use crate::tape_sections::{Section, sections};

const DRIVES: [(Device, &str); 2] = [(Device::DriveA, "A"), (Device::DriveB, "B")];

impl Facts<'_> {
    pub(super) fn programs(&self) -> Vec<Row> {
        let names = self.cpc.media.catalogue().unwrap_or_default().iter();
        let rows = names.map(|name| Row::new(name, "", Command::Run(name.clone())));
        or_say(rows.collect(), "The disc has no files")
    }

    pub(super) fn discs(&self) -> Vec<Row> {
        let Some(fdc) = self.machine.fdc() else {
            return vec![
                Row::information("This machine has no disc drive", ""),
                self.action_as("Open a disc, on a machine that has one", Action::Open),
            ];
        };
        let mut rows = Vec::new();
        for (drive, letter) in DRIVES {
            let loaded = fdc.drive(drive as u8).disc().is_some();
            let name = self.cpc.media.name_in(drive);
            let name = name.unwrap_or(if loaded { "a disc" } else { "empty" });
            let command = |change| Command::Media(drive, change);
            let row = |verb, detail, change| {
                Row::new(format!("{verb} {letter}"), detail, command(change))
            };
            rows.push(Row::heading(format!("Drive {letter}"), name));
            rows.extend(self.others_to_insert(drive, &format!("in {letter}")));
            if loaded {
                rows.push(row("Flip", "next side or disc", MediaChange::Flip));
                rows.push(row("Eject", "", MediaChange::Eject));
                let is_protected = fdc.drive(drive as u8).is_write_protected();
                let switch = if is_protected { "on" } else { "off" };
                rows.push(row(
                    "Write-protect",
                    switch,
                    MediaChange::Protect(!is_protected),
                ));
            }
            rows.push(row("New blank disc in", "", MediaChange::InsertBlank));
        }
        rows
    }

    /// The open discs or tapes that are not in `device`, and then the way to any file.
    fn others_to_insert(&self, device: Device, place: &str) -> Vec<Row> {
        let names = self.cpc.media.names(device).into_iter().enumerate();
        let mut others: Vec<_> = names.collect();
        others.retain(|(index, _)| Some(*index) != self.cpc.media.index_in(device));
        // Those that were opened last are the likeliest to be this game's.
        others.reverse();
        let rows = others.into_iter().map(|(index, name)| {
            let command = Command::Media(device, MediaChange::Insert(index));
            Row::new(format!("Put {place}: {name}"), "", command)
        });
        let browser = Page::Browser(Purpose::Insert(device), None);
        rows.chain([link(&format!("Put a file {place}"), browser)])
            .collect()
    }

    pub(super) fn tape(&self) -> Vec<Row> {
        let deck = self.machine.peripherals().deck();
        let position = deck.position(self.machine.now());
        let row = |label, change| Row::new(label, "", Command::Media(Device::Deck, change));
        let mut rows = Vec::new();
        if let Some(tape) = deck.tape() {
            let place = format!("at {} of {}", counter(position), counter(tape.duration()));
            let name = self.cpc.media.name_in(Device::Deck).unwrap_or_default();
            rows.push(Row::heading("In the deck", name));
            rows.push(Row::new("Rewind", place, Command::WindTape(0)));
            rows.push(row("Next side or tape", MediaChange::Flip));
            rows.push(row("Eject", MediaChange::Eject));
        }
        rows.extend(self.others_to_insert(Device::Deck, "in"));
        rows.push(row("New blank tape", MediaChange::InsertBlank));
        if !self.blocks().is_empty() {
            rows.push(link("Every block", Page::TapeBlocks));
            rows.push(Row::heading("Wind to", ""));
            rows.extend(self.places_on_the_tape(sections(self.blocks())));
        }
        rows
    }

    pub(super) fn tape_blocks(&self) -> Vec<Row> {
        let blocks = self
            .blocks()
            .iter()
            .zip(1..)
            .map(|(block, number)| Section {
                name: format!("{number:3} {}", block.description),
                start: block.start,
            });
        self.places_on_the_tape(blocks.collect())
    }

    fn blocks(&self) -> &[Block] {
        let tape = self.machine.peripherals().deck().tape();
        tape.map(|tape| tape.blocks()).unwrap_or_default()
    }

    fn places_on_the_tape(&self, places: Vec<Section>) -> Vec<Row> {
        let position = self
            .machine
            .peripherals()
            .deck()
            .position(self.machine.now());
        let at_the_head = places.iter().rposition(|place| place.start <= position);
        let rows = places.into_iter().enumerate().map(|(index, place)| {
            let detail = format!(
                "{} {}",
                tick(at_the_head == Some(index)),
                counter(place.start)
            );
            Row::new(place.name, detail, Command::WindTape(place.start))
        });
        rows.collect()
    }
}
