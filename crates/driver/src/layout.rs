//! The national models: which keys type which character, and what each code looks like.

use std::str::FromStr;

use ayocpc_cpc::{Key, ROM_SIZE, Rom};
use ayocpc_roms::{CHARACTER_SET, builtin};

/// What the 80 keys give alone, with Shift and with Control.
const KEY_TABLES: usize = 3 * Key::ALL.len();
const MODIFIERS: [Option<Key>; 3] = [None, Some(Key::Shift), Some(Key::Control)];

/// A key, and the modifier to hold with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    /// `Key::Shift` or `Key::Control`.
    pub modifier: Option<Key>,
}

/// The hardware is the same in each country: only the lower ROM and the caps of the keys differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    English,
    French,
    Spanish,
    Danish,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::English, Self::French, Self::Spanish, Self::Danish];

    /// As `--keyboard` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "uk",
            Self::French => "fr",
            Self::Spanish => "es",
            Self::Danish => "dk",
        }
    }

    /// Any operating system has a table of its keys, so this holds for altered ROMs too.
    pub fn of(lower_rom: &Rom) -> Self {
        let mut layouts = Self::ALL.into_iter();
        (layouts.find(|layout| layout.place_of_keys(lower_rom.bytes()).is_some()))
            .unwrap_or_default()
    }

    /// The one whose unshifted keys `table` starts with.
    pub(crate) fn with_keys(table: &[u8]) -> Self {
        let mut layouts = Self::ALL.into_iter();
        (layouts.find(|layout| table.starts_with(layout.unshifted_keys()))).unwrap_or_default()
    }

    fn unshifted_keys(self) -> &'static [u8] {
        &self.overlay()[..Key::ALL.len()]
    }

    /// The key tables, and then a code and eight rows for each character that is redrawn.
    fn overlay(self) -> &'static [u8] {
        match self {
            Self::English => builtin::ENGLISH,
            Self::French => builtin::FRENCH,
            Self::Spanish => builtin::SPANISH,
            Self::Danish => builtin::DANISH,
        }
    }

    fn place_of_keys(self, rom: &[u8]) -> Option<usize> {
        let unshifted = self.unshifted_keys();
        (rom.windows(unshifted.len())).position(|here| here[0] == unshifted[0] && here == unshifted)
    }

    /// The built-in operating system as this model has it.
    pub(crate) fn applied_to(self, english: &[u8; ROM_SIZE]) -> Rom {
        let mut rom = *english;
        let (keys, characters) = self.overlay().split_at(KEY_TABLES);
        let place = (Self::English.place_of_keys(english)).expect("it is built with these keys");
        rom[place..][..KEY_TABLES].copy_from_slice(keys);
        for [code, matrix @ ..] in characters.as_chunks::<9>().0 {
            rom[CHARACTER_SET + usize::from(*code) * 8..][..8].copy_from_slice(matrix);
        }
        Rom::new(&rom)
    }

    fn own_characters(self) -> &'static [(u8, char)] {
        match self {
            Self::English => &[],
            Self::French => &[
                (b'@', 'à'),
                (b'\\', 'ç'),
                (b'{', 'é'),
                (b'|', 'ù'),
                (b'}', 'è'),
                (0xA2, '°'),
            ],
            Self::Spanish => &[(0xA1, 'Ñ'), (0xA3, '₧'), (0xAB, 'ñ')],
            Self::Danish => &[
                (b'[', 'Æ'),
                (b'\\', 'Ø'),
                (b']', 'Å'),
                (b'{', 'æ'),
                (b'|', 'ø'),
                (b'}', 'å'),
            ],
        }
    }

    /// The character that this model shows for a code.
    pub fn character(self, code: u8) -> char {
        let own = self.own_characters().iter().find(|own| own.0 == code);
        own.map_or_else(|| ayocpc_basic::to_unicode(code), |own| own.1)
    }

    /// The English character stands for its code too, so `|CPM` works where it is shown as `ùCPM`.
    pub fn code(self, character: char) -> Option<u8> {
        let own = self.own_characters().iter().find(|own| own.1 == character);
        (own.map(|own| own.0)).or_else(|| ayocpc_basic::from_unicode(character))
    }

    /// The character on a key's cap, where that is not the one on an English CPC's.
    pub fn own_legend(self, key: Key, shifted: bool) -> Option<char> {
        let place = usize::from(shifted) * Key::ALL.len() + usize::from(key.number());
        let [own, english] = [self, Self::English].map(|it| it.character(it.overlay()[place]));
        (own != english).then_some(own.to_ascii_uppercase())
    }

    /// How to type `character`, if it can be typed.
    pub fn keys_for(self, character: char) -> Option<Chord> {
        let code = match self.code(character)? {
            b'\n' => b'\r',
            // These keys give commands for the firmware, and not the characters of those codes.
            0x80..=0x9F | 0xE0.. => return None,
            code => code,
        };
        let tables = self.overlay().chunks(Key::ALL.len()).zip(MODIFIERS);
        let mut chords = tables.flat_map(|(table, modifier)| {
            let keys = Key::ALL.into_iter().zip(table);
            keys.map(move |(key, &given)| (Chord { key, modifier }, given))
        });
        let is_for_typing = |key: Key| key != Key::Clr && !key.name().starts_with("Joy");
        let found = chords.find(|&(chord, given)| given == code && is_for_typing(chord.key));
        found.map(|(chord, _)| chord)
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = Self::ALL.into_iter();
        (all.find(|layout| layout.name() == text)).ok_or("expected uk, fr, es or dk")
    }
}

/// How to type `character` on an English CPC, if it can be typed.
pub fn keys_for(character: char) -> Option<Chord> {
    Layout::English.keys_for(character)
}
