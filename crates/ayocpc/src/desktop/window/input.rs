//! What the user does to the window, in the same terms on every platform.

use minifb::Key;

/// A key of the host's keyboard, as far as it can be told from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    Named(Key),
    /// A key that minifb has no name for, by the platform's number.
    Numbered(u8),
    /// Whatever made a composed character.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A press or its auto-repeat, with the character that the host's layout makes of it.
    KeyDown(HostKey, Option<char>),
    KeyUp(HostKey),
    FocusLost,
    PointerMoved(Point),
    ButtonDown(Point),
    ButtonUp,
    /// A press of the right button.
    SecondButton,
    /// Notches of the wheel; positive is towards the user.
    Wheel(i32),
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
    mut holder: impl FnMut(char) -> Option<u8>,
    inputs: &mut Vec<Input>,
) {
    let mut reports = reports.iter().copied().peekable();
    while let Some(report) = reports.next() {
        match report {
            Report::Key(key, false) => inputs.push(Input::KeyUp(HostKey::Named(key))),
            Report::Key(key, true) => {
                let mut character = None;
                if makes_characters(key)
                    && let Some(&Report::Character(made)) = reports.peek()
                {
                    character = Some(made);
                    reports.next();
                }
                inputs.push(Input::KeyDown(HostKey::Named(key), character));
            }
            Report::Character(character) if is_function_key(character) => {}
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

/// macOS gives arrows and function keys private-use characters.
fn is_function_key(character: char) -> bool {
    ('\u{f700}'..='\u{f8ff}').contains(&character)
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
                Input::KeyDown(HostKey::Named(Key::A), Some('a')),
                Input::KeyDown(HostKey::Named(Key::LeftShift), None),
                Input::KeyDown(HostKey::Numbered(11), Some('2')),
                Input::KeyDown(HostKey::Unknown, Some('^')),
                Input::KeyUp(HostKey::Unknown),
            ]
        );
    }
}
