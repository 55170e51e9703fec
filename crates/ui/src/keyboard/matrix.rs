//! Spreads the host's key events over frames, so that a CPC's scan sees each, in order.
//!
//! Events pass straight through when they are as slow as fingers. They wait only where the CPC
//! would miss a tap, run two taps together, or read a key with the wrong Shift.

use std::collections::VecDeque;

use ayocpc_cpc::peripherals::Key;

use crate::input::HostKey;

/// Frames for which a tap stays down: enough for a game that looks at every third.
const TAP_FRAMES: u64 = 3;
/// The same while more keys wait behind it.
const HURRIED_TAP_FRAMES: u64 = 2;
/// The firmware believes a release only after two scans.
const RELEASE_FRAMES: u64 = 2;

/// A set of the CPC's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u128);

impl Keys {
    pub fn contains(self, key: Key) -> bool {
        self.0 >> key.number() & 1 != 0
    }

    pub fn set(&mut self, key: Key, down: bool) {
        self.0 = self.0 & !(1 << key.number()) | u128::from(down) << key.number();
    }

    /// The keys that are in one and not the other.
    pub fn differences(self, other: Self) -> impl Iterator<Item = Key> {
        let changed = Self(self.0 ^ other.0);
        (Key::ALL.into_iter()).filter(move |&key| changed.contains(key))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().fold(0, |set, key| set | 1 << key.number()))
    }
}

/// What a key does to the CPC's Shift while it is the newest one down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    AsHeld,
    /// For a letter under the host's Caps Lock.
    Inverted,
    /// For a character that is shifted on one keyboard and not on the other.
    Forced(bool),
}

impl Shift {
    fn apply(self, held: bool) -> bool {
        match self {
            Self::AsHeld => held,
            Self::Inverted => !held,
            Self::Forced(down) => down,
        }
    }
}

/// Who holds a key down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Host(HostKey),
    ScreenKeyboard(Key),
}

#[derive(Clone, Copy, Debug)]
struct Press {
    holder: Holder,
    key: Key,
    shift: Shift,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Press(Press),
    Release(Holder),
}

pub struct Matrix {
    waiting: VecDeque<Change>,
    /// Oldest first, each with the frame in which it went down.
    down: Vec<(Press, u64)>,
    /// Shift as the next press needs it, set ahead of that press.
    prepared_shift: Option<bool>,
    frame: u64,
    /// For each key, the first frame in which it may go down again.
    free_at: [u64; Key::ALL.len()],
    /// The first frame in which the CPC reads Shift and Control as they now are.
    modifiers_settled_at: u64,
    /// The first frame by which the newest character has been read.
    character_read_at: u64,
}

fn is_modifier(key: Key) -> bool {
    matches!(key, Key::Shift | Key::Control)
}

fn makes_a_character(key: Key) -> bool {
    !is_modifier(key) && !Key::JOYSTICK_0.contains(&key)
}

/// Three corners of a rectangle in the matrix make the fourth read as pressed.
fn make_a_phantom(keys: [Key; 3]) -> bool {
    let has_two_alike = |[a, b, c]: [u8; 3]| a == b || b == c || a == c;
    has_two_alike(keys.map(|key| key.number() / 8))
        && has_two_alike(keys.map(|key| key.number() % 8))
}

impl Matrix {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            down: Vec::new(),
            prepared_shift: None,
            frame: 0,
            free_at: [0; Key::ALL.len()],
            modifiers_settled_at: 0,
            character_read_at: 0,
        }
    }

    pub fn press(&mut self, holder: Holder, key: Key, shift: Shift) {
        self.waiting
            .push_back(Change::Press(Press { holder, key, shift }));
    }

    pub fn release(&mut self, holder: Holder) {
        self.waiting.push_back(Change::Release(holder));
    }

    /// The keys that are down during the next frame.
    pub fn next_frame(&mut self) -> Keys {
        self.frame += 1;
        while let Some(&change) = self.waiting.front() {
            let before = self.keys();
            let done = match change {
                Change::Press(press) => self.try_press(press),
                Change::Release(holder) => self.try_release(holder),
            };
            self.note_changes(before);
            if !done {
                break;
            }
            self.waiting.pop_front();
        }
        self.keys()
    }

    fn try_press(&mut self, press: Press) -> bool {
        let timed = makes_a_character(press.key) || is_modifier(press.key);
        if timed && self.frame < self.character_read_at {
            return false;
        }
        if makes_a_character(press.key) {
            let shift = press.shift.apply(self.held().contains(Key::Shift));
            // Two host keys can share a CPC key, as `;` and `+` do.
            let shifted_character = |other| shift && makes_a_character(other);
            let phantom = |other| make_a_phantom([Key::Shift, other, press.key]);
            let clashes = |other| other == press.key || shifted_character(other) && phantom(other);
            if let Some(&(rival, _)) = self.down.iter().find(|(other, _)| clashes(other.key)) {
                self.try_release(rival.holder);
                return false;
            }
            let shift_is_ready = self.keys().contains(Key::Shift) == shift;
            self.prepared_shift = Some(shift);
            let free_at = self.free_at[usize::from(press.key.number())];
            if !shift_is_ready || self.frame < self.modifiers_settled_at.max(free_at) {
                return false;
            }
            self.prepared_shift = None;
            self.character_read_at = self.frame + 1;
        }
        self.down.push((press, self.frame));
        true
    }

    fn try_release(&mut self, holder: Holder) -> bool {
        let mut holders = self.down.iter().map(|(press, _)| press.holder);
        let Some(index) = holders.rposition(|other| other == holder) else {
            return true;
        };
        let (press, since) = self.down[index];
        let hurried = (self.waiting.iter()).any(|change| matches!(change, Change::Press(_)));
        let mut earliest = match hurried {
            true => since + HURRIED_TAP_FRAMES,
            false => since + TAP_FRAMES,
        };
        if is_modifier(press.key) {
            earliest = earliest.max(self.character_read_at + 1);
        }
        if self.frame >= earliest {
            self.down.retain(|(press, _)| press.holder != holder);
        }
        self.frame >= earliest
    }

    fn note_changes(&mut self, before: Keys) {
        let after = self.keys();
        for key in before.differences(after) {
            let is_down = after.contains(key);
            let believed_at = self.frame + if is_down { 1 } else { RELEASE_FRAMES };
            self.free_at[usize::from(key.number())] = believed_at;
            if is_modifier(key) {
                self.modifiers_settled_at = self.modifiers_settled_at.max(believed_at);
            }
        }
    }

    fn held(&self) -> Keys {
        self.down.iter().map(|(press, _)| press.key).collect()
    }

    fn keys(&self) -> Keys {
        let mut keys = self.held();
        let newest = self
            .down
            .iter()
            .rfind(|(press, _)| makes_a_character(press.key));
        let rule = newest.map_or(Shift::AsHeld, |(press, _)| press.shift);
        let shift = self
            .prepared_shift
            .unwrap_or(rule.apply(keys.contains(Key::Shift)));
        keys.set(Key::Shift, shift);
        keys
    }
}
