//! Which game the open files are.

use super::device::{Device, Medium};
use super::item::Home;
use super::{OpenMedia, Plan};
use crate::games::fingerprint::{self, AYO, BASIC, Contents, OtherSide};
use crate::guarded_file::hash;
use crate::setup::Start;
use crate::sides::is_named_as_a_side;

fn fingerprint(medium: &Medium) -> Option<String> {
    match medium {
        Medium::Disc(disc) => fingerprint::of_disc(disc),
        Medium::Tape(tape) => fingerprint::of_tape(tape),
    }
}

impl OpenMedia {
    /// The game is the first file that was opened, with its other sides.
    pub(crate) fn contents(&mut self, start: &Start) -> Contents {
        let named = |name: &str, first: &str| Contents {
            name: name.into(),
            first: first.into(),
            ..Contents::default()
        };
        self.plan.watched.clear();
        // Beside a disc or a tape, a cartridge is only the firmware.
        let cartridge = (self.plan.cartridge_file.as_ref()).filter(|_| self.plan.media.is_empty());
        if let Some((name, fingerprint)) = self.plan.program_file.as_ref().or(cartridge) {
            return named(name, fingerprint);
        }
        let Some(&opened) = self.plan.media.first() else {
            return match start {
                Start::Prompt => named("BASIC", BASIC),
                _ => named("Ayo", AYO),
            };
        };
        let set = self.set_of(opened).filter(|set| set.is_one_game);
        let sides = set.map_or(vec![opened], |set| set.items.clone());
        let first = &self.items[sides[0]];
        let is_folder = matches!(first.home, Home::Folder(_));
        // A folder keeps changing and a blank holds nothing, so each is known by where it is.
        let place = || {
            let path = self.storage.resolve(self.origins.get(&sides[0])?);
            Some(hash(path.as_os_str().as_encoded_bytes()))
        };
        let own = fingerprint(&first.medium).filter(|_| !is_folder);
        let others = sides[1..].iter().filter_map(|&side| {
            Some(OtherSide {
                fingerprint: fingerprint(&self.items[side].medium)?,
                is_named: is_named_as_a_side(&self.items[side].name),
            })
        });
        let contents = Contents {
            name: first.name.clone(),
            first: own.or_else(place).unwrap_or(BASIC.into()),
            others: others.collect(),
            tracks: match &first.medium {
                Medium::Disc(disc) if !is_folder => fingerprint::tracks(disc),
                _ => Vec::new(),
            },
            is_folder,
        };
        let watch = |side: usize| (side, self.items[side].medium.clone());
        self.plan.watched = sides
            .into_iter()
            .filter(|_| !is_folder)
            .map(watch)
            .collect();
        contents
    }

    /// Takes what a saved state has brought into the machine for the files that were opened.
    pub(crate) fn adopt_inserted(&mut self) {
        let inserted = Device::ALL.map(|device| self.devices[device as usize].item);
        self.plan = Plan {
            media: inserted.into_iter().flatten().collect(),
            ..Plan::default()
        };
    }

    /// The new fingerprints of the game's sides that have been written to since the last call.
    pub(crate) fn rewritten_sides(&mut self) -> Vec<String> {
        let mut fingerprints = Vec::new();
        for (side, last_seen) in &mut self.plan.watched {
            // Media that have not changed share their storage, so comparing them is quick.
            if *last_seen != self.items[*side].medium {
                *last_seen = self.items[*side].medium.clone();
                fingerprints.extend(fingerprint(last_seen));
            }
        }
        fingerprints
    }
}
