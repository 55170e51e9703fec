//! A file's user number, name and extension.

use std::fmt;
use std::str::FromStr;

use crate::{Error, printable};

const STEM_BYTES: usize = 8;
const EXTENSION_BYTES: usize = 3;
const MAX_USER: u8 = 15;
const PUNCTUATION: &[u8] = b"!\"#$&'+-@^`{}~";

/// A name in a catalogue. It displays as `GAME.BAS`, or as `3:GAME.BAS` outside user 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    user: u8,
    padded: [u8; STEM_BYTES + EXTENSION_BYTES],
}

fn is_legal(byte: u8) -> bool {
    byte.is_ascii_uppercase() || byte.is_ascii_digit() || PUNCTUATION.contains(&byte)
}

fn without_padding(part: &[u8]) -> &[u8] {
    let spaces = part.iter().rev().take_while(|&&byte| byte == b' ').count();
    &part[..part.len() - spaces]
}

impl Name {
    /// The name in a directory entry, whose top bits are attributes.
    pub(super) fn from_entry(entry: &[u8]) -> Option<Self> {
        let padded = std::array::from_fn(|index| entry[1 + index] & 0x7F);
        (entry[0] <= MAX_USER).then_some(Self {
            user: entry[0],
            padded,
        })
    }

    /// The nearest legal name to a host file's: capitals, cut to 8 and 3, `-` for what is illegal.
    pub fn nearest(host_name: &str) -> Self {
        let (stem, extension) = match host_name.rsplit_once('.') {
            Some((stem, extension)) if !stem.is_empty() => (stem, extension),
            _ => (host_name, ""),
        };
        let mut padded = [b' '; STEM_BYTES + EXTENSION_BYTES];
        padded[0] = b'-';
        let (stem_field, extension_field) = padded.split_at_mut(STEM_BYTES);
        for (field, part) in [(stem_field, stem), (extension_field, extension)] {
            for (slot, character) in field.iter_mut().zip(part.chars()) {
                let byte = u8::try_from(character.to_ascii_uppercase()).ok();
                *slot = byte
                    .filter(|&byte| is_legal(byte) && byte != b'"')
                    .unwrap_or(b'-');
            }
        }
        Self { user: 0, padded }
    }

    pub fn user(&self) -> u8 {
        self.user
    }

    /// The part before the dot, as printable text.
    pub fn stem(&self) -> String {
        printable(without_padding(&self.padded[..STEM_BYTES]))
    }

    /// The part after the dot, as printable text.
    pub fn extension(&self) -> String {
        printable(without_padding(&self.padded[STEM_BYTES..]))
    }

    /// Whether AMSDOS would take this name from the keyboard. Decorative entries are not legal.
    pub fn is_legal(&self) -> bool {
        let (stem, extension) = self.padded.split_at(STEM_BYTES);
        let (stem, extension) = (without_padding(stem), without_padding(extension));
        !stem.is_empty() && stem.iter().chain(extension).all(|&byte| is_legal(byte))
    }

    /// AMSDOS writes a file under the extension `$$$`, and renames it when it is whole.
    pub fn is_temporary(&self) -> bool {
        self.padded.ends_with(b"$$$")
    }

    pub(super) fn padded(&self) -> &[u8; STEM_BYTES + EXTENSION_BYTES] {
        &self.padded
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.stem();
        if self.user != 0 {
            text = format!("{}:{text}", self.user);
        }
        let extension = self.extension();
        if !extension.is_empty() {
            text = format!("{text}.{extension}");
        }
        formatter.pad(&text)
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let illegal = || {
            Error::new(format!(
                "\"{}\" is not an AMSDOS name: use up to 8 letters or digits, a dot and up to 3 more",
                printable(text.as_bytes())
            ))
        };
        let capitals = text.to_ascii_uppercase();
        let (user, rest) = capitals.split_once(':').unwrap_or(("0", &capitals));
        let user = user.parse().ok().filter(|&user| user <= MAX_USER);
        let user = user.ok_or_else(illegal)?;
        let (stem, extension) = rest.split_once('.').unwrap_or((rest, ""));
        if stem.len() > STEM_BYTES || extension.len() > EXTENSION_BYTES {
            return Err(illegal());
        }
        let mut padded = [b' '; STEM_BYTES + EXTENSION_BYTES];
        padded[..stem.len()].copy_from_slice(stem.as_bytes());
        padded[STEM_BYTES..][..extension.len()].copy_from_slice(extension.as_bytes());
        Some(Self { user, padded })
            .filter(Self::is_legal)
            .ok_or_else(illegal)
    }
}
