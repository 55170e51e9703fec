//! Bringing along what the user saved on the Ayo disc or tape of an earlier release.
//!
//! A copy in the data folder is named by the hash of the image that it was made from, so a new Ayo
//! does not find the old one's copy. That file is only read: the first write makes a new copy.

use anyhow::{Context, Result, bail, ensure};
use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Tape};

use super::device::Medium;
use super::item::{Home, Item};
use crate::files;
use crate::guarded_file::hash;
use crate::storage::Storage;
use crate::text::shown;

/// The hashes of a release's Ayo.
struct Release {
    disc: &'static str,
    /// `AYO.BAS` on that disc, in whole records.
    program: &'static str,
    tape: &'static str,
    tape_bytes: usize,
}

/// Every release whose Ayo differs from today's, the newest first.
const RELEASES: [Release; 1] = [
    // 0.1
    Release {
        disc: "6f040d97df16d41af118402f6782095427a0ba53",
        program: "abf29c3edf213a6716148998b42d9ae0be27ec2f",
        tape: "5da83da3f57ace5dd7ba7990f3d7a84da0e5b8ac",
        tape_bytes: 17_680,
    },
];

/// Gives the built-in disc or tape the files of an earlier one's copy, unless it has a copy of its own.
pub fn bring_saves(item: &mut Item, storage: &dyn Storage, notices: &mut Vec<String>) {
    let own_copy = match &item.home {
        Home::File(file) if !file.is_made() => file.path(),
        _ => return,
    };
    let copy_of = |release: &'static Release| {
        let name = match item.medium {
            Medium::Disc(_) => release.disc,
            Medium::Tape(_) => release.tape,
        };
        let path = own_copy.with_file_name(format!("{name}.{}", item.medium.extension()));
        storage.exists(&path).then_some((release, path))
    };
    let Some((release, path)) = RELEASES.iter().find_map(copy_of) else {
        return;
    };
    let mut remarks = Vec::new();
    let merged = files::open(storage, &path).and_then(|copy| {
        Ok(match (Medium::of(copy.content), &item.medium) {
            (Some(Medium::Disc(old)), Medium::Disc(new)) => {
                Medium::Disc(release.renew_disc(old, new, &mut remarks)?)
            }
            (Some(Medium::Tape(old)), Medium::Tape(new)) => {
                Medium::Tape(release.renew_tape(&old, new)?)
            }
            _ => bail!("it is not a copy of {}", item.name),
        })
    });
    let (name, place) = (&item.name, shown(&path));
    match merged {
        Ok(medium) => {
            item.medium = medium;
            notices.push(format!("{name}: with your saves from {place}"));
            notices.extend(remarks.iter().map(|remark| format!("{name}: {remark}")));
        }
        Err(cause) => notices.push(format!(
            "{name}: your earlier saves are not on it ({cause:#}); they are still in {place}"
        )),
    }
}

impl Release {
    /// The user's disc with the new program on it. Their own `AYO.BAS` gets another name.
    fn renew_disc(&self, mut disc: Disc, new: &Disc, remarks: &mut Vec<String>) -> Result<Disc> {
        let ayo = Name::nearest("AYO.BAS");
        let files = amsdos::catalogue(&disc)?.files;
        let is_there = |name: &Name| files.iter().any(|file| file.name == *name);
        if is_there(&ayo) {
            let program = amsdos::read(&disc, &ayo)?;
            if hash(&program) != self.program {
                let mut names = (1..).map(|number| Name::nearest(&format!("MYAYO{number}.BAS")));
                let spare = names.find(|name| !is_there(name)).context("no free name")?;
                amsdos::remove(&mut disc, &ayo)?;
                amsdos::write(&mut disc, &spare, &program)?;
                remarks.push(format!("the {ayo} that you saved is now {spare}"));
            }
        }
        amsdos::write(&mut disc, &ayo, &amsdos::read(new, &ayo)?)?;
        Ok(disc)
    }

    /// The new tape, followed by the user's recordings, which were added at the end of the old one.
    fn renew_tape(&self, old: &Tape, new: &Tape) -> Result<Tape> {
        let image = old.to_cdt();
        let (ayo, recordings) = image.split_at(self.tape_bytes.min(image.len()));
        ensure!(hash(ayo) == self.tape, "that tape does not start with Ayo");
        Ok(Tape::from_bytes(&[&new.to_cdt(), recordings].concat())?)
    }
}
