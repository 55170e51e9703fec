//! Host keys by their place, for games whose controls are laid out by the shape of a hand.

use ayocpc_cpc::Key;

/// The CPC's key in the place where an American keyboard has `legend`.
pub fn key_in_place_of(legend: char) -> Option<Key> {
    Some(match legend {
        'a'..='z' | '0'..='9' | '-' | ',' | '.' | '/' => ayocpc_driver::keys_for(legend)?.key,
        '=' => Key::Caret,
        '[' => Key::At,
        ']' => Key::LeftBracket,
        ';' => Key::Colon,
        '\'' => Key::Semicolon,
        '\\' => Key::RightBracket,
        // The CPC has one key more in its bottom row, and the host one more in its top row.
        '`' => Key::Backslash,
        _ => return None,
    })
}

#[test]
fn each_place_has_a_key_of_its_own() {
    let legends = ('a'..='z').chain("0123456789-=[];'\\,./`".chars());
    let keys: std::collections::HashSet<_> = legends.flat_map(key_in_place_of).collect();
    assert_eq!(keys.len(), 47);
}
