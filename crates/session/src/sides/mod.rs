//! Finding the other sides and discs of a game: beside its file, or in a playlist.

mod name;
pub mod playlist;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::name::SideName;
use crate::storage::{Storage, folder_of, is_hidden};

/// A tape that is split by level can have over a hundred parts.
pub const MOST_SIDES: usize = 200;
const MOST_FILES_LOOKED_AT: usize = 200_000;

/// Whether a file's name says that it is one side of several.
pub fn is_named_as_a_side(name: &str) -> bool {
    SideName::parse(name).is_some()
}

/// All the sides of the game in `path`, in order. That is `path` alone if it has no others.
pub fn beside(storage: &dyn Storage, path: &Path) -> Vec<PathBuf> {
    let name = path.file_name().and_then(|name| name.to_str());
    let Some(name) = name.filter(|name| is_named_as_a_side(name)) else {
        return vec![path.to_owned()];
    };
    let files = storage.list(folder_of(path), MOST_FILES_LOOKED_AT);
    let files = files.unwrap_or_default();
    let visible = files.iter().filter(|file| !is_hidden(file));
    let names = visible.filter_map(|file| file.file_name()?.to_str());
    let sides = among(name, names).into_iter();
    sides.map(|side| path.with_file_name(side)).collect()
}

/// The sides that go with `name`, itself included, in order. Of several versions of one side, that
/// whose name is most like `name` is taken.
pub fn among<'a>(name: &'a str, others: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let Some(own) = SideName::parse(name) else {
        return vec![name];
    };
    let mut sides = BTreeMap::new();
    for other in others.into_iter().filter(|other| own.may_go_with(other)) {
        if let Some(side) = SideName::parse(other).filter(|side| own.goes_with(side)) {
            let candidate = (own.distance(&side), other);
            let best = sides.entry(side.position).or_insert(candidate);
            *best = candidate.min(*best);
        }
    }
    sides.insert(own.position.clone(), (0, name));
    // A bare letter can mean other things, so it counts only in a set that starts at A.
    if own.is_bare_letter && !sides.contains_key(&[1][..]) {
        return vec![name];
    }
    let sides = sides.into_values().map(|(_, name)| name);
    let sides: Vec<&str> = sides.collect();
    if sides.len() > MOST_SIDES {
        return vec![name];
    }
    sides
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is a game, with its sides in order.
    const FOLDER: &str = "\
Reef (UK) (Face A) (1987) [Original] (GAPS).dsk|Reef (UK) (Face B) (1987) [Original].dsk
Reef (UK) (Face A) (1987) (v2) [Original].dsk|Reef (UK) (Face B) (1987) (v2) [Original].dsk
Reef (UK) (Face A) (1990).dsk
Reef (F) (Face B) (1987).dsk
Reef (UK) (Face B) (1987).cdt
Reef (UK) (Face B) (1987) [Original].dsk.bak
Reef 2 (1988)(Kola)(Disk 1 of 2)[a].dsk|Reef 2 (1988)(Kola)(Disk 2 of 2)(6128 version).dsk
Yam (Face 1A).dsk|Yam (Face 1B).dsk|Yam (Face 2A).dsk|Yam (Face 10A).dsk
Kite (Disk 1 of 2)(Side A).zip|Kite (Disk 1 of 2)(Side B).zip|Kite (Disk 2 of 2)(Side A).zip
Río - Cara A.cdt|RÍO - cara b.CDT
drum_side1.dsk|drum_side2.dsk
DrumsSideA.dsk|DrumsSideB.dsk
Okra [1A][Original].dsk|Okra [1B][Original].dsk
single_sided_a.dsk|single_sided_b.dsk
mask_a.dsk|mask_B.dsk
mask_a.dsk.gz|mask_b.dsk.gz
MAG-1A.DSK|MAG-1B.DSK|MAG-1C.DSK
MAG-2A.DSK|MAG-2B.DSK
MAG-3.DSK
MAG-4.DSK
NEWSDISC_1_-_A.DSK|NEWSDISC_1_-_B.DSK
NEWSDISC_2_-_A.DSK
Side A.dsk|Side B.dsk
Disk 1 - Chess.dsk
Disk 2 - Darts.dsk
Ant (00. Code) (Version Split).cdt|Ant (01. Level 1) (Version Split).cdt
Hits (Face 1) (1. Chess) [COMPILATION].cdt|Hits (Face 2) (1. Chess - Data) [COMPILATION].cdt
Hits (Face 3) (2. Darts) [COMPILATION].cdt
Gem (1986)[a].dsk
Gem (1986)[b].dsk
Gem (1).dsk
Gem (2).dsk
Gem (D).dsk
Gem (A).dsk|Gem (B).dsk
tool_v2a.dsk
tool_v2b.dsk
plan_b.dsk
plan_c.dsk";

    #[test]
    fn each_side_leads_to_its_own_game_and_no_other() {
        let all: Vec<&str> = FOLDER.split(['\n', '|']).collect();
        for game in FOLDER.lines() {
            let sides: Vec<&str> = game.split('|').collect();
            for side in &sides {
                assert_eq!(among(side, all.iter().copied()), sides, "from {side}");
            }
        }
    }
}
