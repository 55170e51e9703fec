//! The session's messages speak of folders and commands, which a page does not have.

use ayocpc_session::roms::HOW_TO_GET;

use crate::opening::OPENED;

const IN_A_PAGE: [(&str, &str); 8] = [
    ("Scan lines:", "CRT look:"),
    (
        HOW_TO_GET,
        "get them under Machine, or drop your copies here",
    ),
    ("choose with --run NAME", "choose one below"),
    ("; if it is a ROM, use --rom SLOT=FILE", ""),
    (", which `ayocpc info` lists", ""),
    ("from the window's menu", "under Machine"),
    ("using the copy with your saves,", "using your saves from"),
    ("captures/ayocpc/", ""),
];

pub fn for_a_page(message: &str) -> String {
    let reworded = (IN_A_PAGE.iter()).fold(message.to_owned(), |text, (old, new)| {
        text.replace(old, new)
    });
    let text = match reworded.rsplit_once(" saves/") {
        Some((start, _)) if start.ends_with(" in") || start.ends_with(" from") => {
            format!("{start} this browser")
        }
        _ => reworded,
    };
    // An opened file is in a folder of its own, whose name is a hash.
    let folder = format!("{OPENED}/");
    let mut parts = text.split(&folder);
    let start = parts.next().unwrap_or_default();
    let names = parts.map(|part| part.split_once('/').map_or(part, |(_, name)| name));
    [start].into_iter().chain(names).collect()
}

#[test]
fn messages_name_files_as_the_user_does() {
    let damaged = for_a_page("opened/0123abcd/my game.dsk: cut short");
    assert_eq!(damaged, "my game.dsk: cut short");
    let kept = for_a_page("what is saved on ayo.dsk is kept in saves/0123.dsk");
    assert_eq!(kept, "what is saved on ayo.dsk is kept in this browser");
}
