//! Text from users' files, and making it safe to show.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use anyhow::anyhow;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text in a file, in whichever encoding an editor or a shell saved it.
pub fn decode(file: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    // The country only settles doubt, in favour of western Europe, where the CPC was sold.
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    encoding.decode(file).0.into_owned()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|one| own.eq_ignore_ascii_case(one))
}

/// A name or path that is safe to print, with its control characters spelt out.
pub fn shown(name: impl AsRef<OsStr>) -> String {
    let reorders_text =
        |character| matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::new();
    for character in name.as_ref().to_string_lossy().chars() {
        if character.is_control() || reorders_text(character) {
            safe += &format!("%{:02X}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Text in which no control code but a line feed is left, and nothing else that XML forbids.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\n' => c,
        _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// The CPC's output as text, with pictures for its control codes.
pub fn readable(bytes: &[u8]) -> String {
    let shown = bytes.iter().filter_map(|&byte| match byte {
        b'\r' => None,
        b'\n' => Some('\n'),
        _ => Some(ayocpc_basic::to_unicode(byte)),
    });
    shown.collect()
}

/// An error from the host, without its number.
pub fn plain(error: io::Error) -> anyhow::Error {
    let text = error.to_string();
    anyhow!(shown(text.split(" (os error").next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_as_editors_and_shells_save_it() {
        let files: [(&[u8], &str); 8] = [
            ("type = \"£5 ö\"".as_bytes(), "type = \"£5 ö\""),
            (b"\xEF\xBB\xBFwait 1", "wait 1"),
            (b"\xFF\xFEa\0\xA3\0", "a£"),
            (b"\xFE\xFF\0a\0\xA3", "a£"),
            (b"type = \"PRINT \xA35\"", "type = \"PRINT £5\""),
            (b"\"\xF6\" = \"At\"", "\"ö\" = \"At\""),
            (b"# caf\xE9\n", "# café\n"),
            (b"disk_insert \x91a.dsk\x92", "disk_insert ‘a.dsk’"),
        ];
        for (file, text) in files {
            assert_eq!(decode(file), text);
        }
    }
}
