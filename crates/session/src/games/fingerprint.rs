//! Telling a game by what it holds, whatever its files are called.

use ayocpc_media::{Disc, Tape};
use sha1_smol::Sha1;

use crate::guarded_file::hash;

/// The fingerprint of the built-in game, which stays the same as its disc changes between releases.
pub const AYO: &str = "ayo";
/// That of a machine with nothing to start.
pub const BASIC: &str = "basic";
const TRACK_HASH_DIGITS: usize = 8;

/// All that says which game has been opened.
#[derive(Default)]
pub struct Contents {
    pub name: String,
    /// The fingerprint of its first side.
    pub first: String,
    pub others: Vec<OtherSide>,
    /// See [`tracks`].
    pub tracks: Vec<String>,
    pub is_folder: bool,
}

pub struct OtherSide {
    pub fingerprint: String,
    /// Its name says that it is a side. One that is only listed may be a disc that games share.
    pub is_named: bool,
}

/// The hash of each track that holds anything, with its place. How the image was made, and by which
/// tool, plays no part.
fn whole_tracks(disc: &Disc) -> Vec<String> {
    let places = (0..disc.cylinders()).flat_map(|cylinder| [(cylinder, 0), (cylinder, 1)]);
    let hashes = places.filter_map(|(cylinder, side)| {
        let mut sectors: Vec<_> = disc.track(cylinder, side)?.sectors.iter().collect();
        sectors.retain(|sector| sector.data.iter().any(|&byte| byte != sector.data[0]));
        sectors.sort_by_key(|sector| sector.id.record);
        let mut hash = Sha1::from([cylinder, side]);
        for sector in &sectors {
            hash.update(&[sector.id.record]);
            hash.update(&sector.data);
        }
        (!sectors.is_empty()).then(|| hash.digest().to_string())
    });
    hashes.collect()
}

/// Short hashes of the tracks in use, most of which outlast a save.
pub fn tracks(disc: &Disc) -> Vec<String> {
    let mut tracks = whole_tracks(disc);
    (tracks.iter_mut()).for_each(|track| track.truncate(TRACK_HASH_DIGITS));
    tracks
}

/// A blank disc has none, since it is like every other.
pub fn of_disc(disc: &Disc) -> Option<String> {
    let tracks = whole_tracks(disc);
    (!tracks.is_empty()).then(|| hash(tracks.concat().as_bytes()))
}

pub fn of_tape(tape: &Tape) -> Option<String> {
    (tape.pulse_count() > 1).then(|| hash(&tape.to_cdt()))
}
