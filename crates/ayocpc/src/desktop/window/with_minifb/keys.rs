//! From minifb's reports of keys and characters to the user's inputs.

use ayocpc_ui::{HostKey, Input};
use minifb::Key;

fn host_key(key: Key) -> HostKey {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match key {
                $(Key::$name => HostKey::$name,)*
                _ if key <= Key::Key9 => HostKey::Digit(key as u8),
                // The numbers below are the X server's.
                _ => HostKey::Numbered(0x100 + key as u16),
            }
        };
    }
    same_names! {
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Up Down Left Right Escape Tab Space Enter
        Backspace Insert Delete Home End PageUp PageDown Pause Menu CapsLock ScrollLock
        LeftShift RightShift LeftCtrl RightCtrl NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5
        NumPad6 NumPad7 NumPad8 NumPad9 NumPadDot NumPadEnter LeftAlt RightAlt LeftSuper
        RightSuper
    }
}

/// One call of minifb's `InputCallback`.
#[derive(Clone, Copy, Debug)]
pub enum Report {
    Key(Key, bool),
    Character(char),
}

/// Joins each character to the key press that made it.
///
/// A character that comes without one is a tap, unless `holder` knows a key that is still down.
pub fn join_reports(
    reports: &[Report],
    mut holder: impl FnMut(char) -> Option<u16>,
    inputs: &mut Vec<Input>,
) {
    let mut reports = reports.iter().copied().peekable();
    while let Some(report) = reports.next() {
        match report {
            Report::Key(key, false) => inputs.push(Input::KeyUp(host_key(key))),
            Report::Key(key, true) => {
                let mut character = None;
                if makes_characters(key)
                    && let Some(&Report::Character(made)) = reports.peek()
                {
                    character = Some(made);
                    reports.next();
                }
                inputs.push(Input::KeyDown(host_key(key), character));
            }
            Report::Character(character) => match holder(character) {
                Some(code) => inputs.push(Input::KeyDown(HostKey::Numbered(code), Some(character))),
                None => inputs.extend([
                    Input::KeyDown(HostKey::Unknown, Some(character)),
                    Input::KeyUp(HostKey::Unknown),
                ]),
            },
        }
    }
}

fn makes_characters(key: Key) -> bool {
    use Key::*;
    let silent = (F1..=Up).contains(&key)
        || (NumLock..=RightCtrl).contains(&key)
        || (LeftAlt..=RightSuper).contains(&key)
        || matches!(key, End | Home | Insert | Menu | PageDown | PageUp | Pause);
    !silent
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_belongs_to_the_key_before_it_unless_that_is_a_modifier() {
        let reports = [
            Report::Key(Key::A, true),
            Report::Character('a'),
            Report::Key(Key::LeftShift, true),
            Report::Character('2'),
            Report::Character('^'),
        ];
        let mut inputs = Vec::new();
        join_reports(&reports, |made| (made == '2').then_some(11), &mut inputs);
        assert_eq!(
            inputs,
            [
                Input::KeyDown(host_key(Key::A), Some('a')),
                Input::KeyDown(host_key(Key::LeftShift), None),
                Input::KeyDown(HostKey::Numbered(11), Some('2')),
                Input::KeyDown(HostKey::Unknown, Some('^')),
                Input::KeyUp(HostKey::Unknown),
            ]
        );
    }
}
