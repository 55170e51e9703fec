//! The text of `key_output` as keys to press.

use ayocpc_cpc::Key;
use ayocpc_driver::keys_for;

/// Keys that go down together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stroke {
    pub keys: Vec<Key>,
    /// `\(KOF)` follows: the next stroke comes without a gap.
    pub runs_on: bool,
}

const NAMED: [(&str, Key); 24] = [
    ("ESC", Key::Esc),
    ("TAB", Key::Tab),
    ("CAP", Key::CapsLock),
    ("SHI", Key::Shift),
    ("CTR", Key::Control),
    ("COP", Key::Copy),
    ("CLR", Key::Clr),
    ("DEL", Key::Del),
    ("RET", Key::Return),
    ("ENT", Key::Enter),
    ("ARL", Key::Left),
    ("ARR", Key::Right),
    ("ARU", Key::Up),
    ("ARD", Key::Down),
    ("FN0", Key::F0),
    ("FN1", Key::F1),
    ("FN2", Key::F2),
    ("FN3", Key::F3),
    ("FN4", Key::F4),
    ("FN5", Key::F5),
    ("FN6", Key::F6),
    ("FN7", Key::F7),
    ("FN8", Key::F8),
    ("FN9", Key::F9),
];

/// None for a character that the keyboard lacks, which the standard says to skip.
fn keys_of(character: char) -> Vec<Key> {
    let chord = keys_for(character).into_iter();
    chord
        .flat_map(|chord| chord.modifier.into_iter().chain([chord.key]))
        .collect()
}

/// Text with no escapes or groups, as `key_from_file` types it.
pub(super) fn literal_strokes(text: &str) -> impl Iterator<Item = Stroke> {
    let characters = text
        .chars()
        .map(|c| if "‘’".contains(c) { '\'' } else { c });
    let keys = characters.map(keys_of).filter(|keys| !keys.is_empty());
    keys.map(|keys| Stroke {
        keys,
        runs_on: false,
    })
}

pub(super) fn strokes(mut text: &str) -> Result<Vec<Stroke>, String> {
    let mut strokes: Vec<Stroke> = Vec::new();
    let mut grouping = false;
    while let Some(character) = text.chars().next() {
        let escape = text.strip_prefix("\\(");
        text = &text[character.len_utf8()..];
        let keys = match (escape, character) {
            (Some(rest), _) => {
                let name;
                (name, text) = rest.split_once(')').ok_or("a \\( is never closed")?;
                if name.eq_ignore_ascii_case("KOF") {
                    strokes.last_mut().ok_or("\\(KOF) follows no key")?.runs_on = true;
                    continue;
                }
                named_keys(name)?
            }
            (None, '{') => {
                grouping = true;
                strokes.push(Stroke::default());
                continue;
            }
            (None, '}') => {
                grouping = false;
                continue;
            }
            (None, _) => keys_of(character),
        };
        match strokes.last_mut() {
            Some(group) if grouping => group.keys.extend(keys),
            _ => strokes.push(Stroke {
                keys,
                runs_on: false,
            }),
        }
    }
    strokes.retain(|stroke| !stroke.keys.is_empty());
    Ok(strokes)
}

fn named_keys(name: &str) -> Result<Vec<Key>, String> {
    let named = NAMED.iter().find(|(n, _)| n.eq_ignore_ascii_case(name));
    match (named, name) {
        (Some(&(_, key)), _) => Ok(vec![key]),
        (None, "'" | "‘" | "’") => Ok(keys_of('\'')),
        (None, "{" | "}" | "\\") => Ok(name.chars().flat_map(keys_of).collect()),
        _ => Err(format!("there is no key called {name:?}")),
    }
}
