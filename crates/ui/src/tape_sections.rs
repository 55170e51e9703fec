//! A tape as a player thinks of it: files and sections, where its image has tones and pulses.

use ayocpc_cpc::{MICROS_PER_SECOND, Micros};
use ayocpc_media::Block;

/// Fast loaders cut one load into many short blocks, so nameless data is not split sooner than this.
const SHORTEST_SECTION: Micros = 20 * MICROS_PER_SECOND;

#[derive(Debug, PartialEq)]
pub struct Section {
    pub name: String,
    pub start: Micros,
}

enum Kind<'a> {
    /// The header of a block of this file.
    Header(&'a str),
    /// A name that the image gives to what follows.
    Title(&'a str),
    /// Tones and pulses, which belong to the data after them.
    Leader,
    Data,
    Other,
}

/// The numbers are the block IDs of the CDT specification.
fn kind(block: &Block) -> Kind<'_> {
    let after = |start| block.description.strip_prefix(start);
    if let Some((name, _)) = after("Header of \"").and_then(|rest| rest.rsplit_once('"')) {
        return Kind::Header(name);
    }
    match (block.id, after("Group: ").or(after("Text: "))) {
        (_, Some(title)) => Kind::Title(title),
        (0x12 | 0x13, _) => Kind::Leader,
        (0x10 | 0x11 | 0x14 | 0x15 | 0x18 | 0x19, _) => Kind::Data,
        _ => Kind::Other,
    }
}

pub fn sections(blocks: &[Block]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    // The file that is under way, and whether its header was the last thing played.
    let (mut file, mut follows_header) = (None, false);
    // What has come since the last data.
    let (mut title, mut lead_in) = (None, None);
    for block in blocks {
        let name = match kind(block) {
            Kind::Other => continue,
            Kind::Title(text) => {
                title = title.or(Some(text));
                continue;
            }
            Kind::Leader => {
                lead_in = lead_in.or(Some(block.start));
                continue;
            }
            Kind::Header(name) => {
                follows_header = true;
                let is_new =
                    file.replace(name) != Some(name) || block.description.ends_with("block 1");
                is_new.then(|| format!("File \"{name}\""))
            }
            Kind::Data if std::mem::take(&mut follows_header) => None,
            Kind::Data => {
                let start = lead_in.unwrap_or(block.start);
                let is_due = |last: &Section| start >= last.start + SHORTEST_SECTION;
                let is_new = file.take().is_some() || sections.last().is_none_or(is_due);
                let numbered = || format!("Section {}", sections.len() + 1);
                is_new.then(|| {
                    title.map_or_else(numbered, |title: &str| format!("{}: {title}", numbered()))
                })
            }
        };
        let start = lead_in.take().unwrap_or(block.start);
        sections.extend(name.map(|name| Section { name, start }));
        title = None;
    }
    sections
}

#[cfg(test)]
mod tests {
    use ayocpc_media::Tape;

    use super::*;

    #[test]
    fn tones_and_pulses_go_with_their_data() {
        let tone_and_pulses = [0x12, 0, 8, 0, 8, 0x13, 2, 0, 2, 0, 2];
        // Pure data of 500 bytes, with a pause of 10 seconds.
        let data = [
            &[0x14, 0, 2, 0, 4, 8, 0x10, 0x27, 0xF4, 1, 0][..],
            &[0; 500],
        ]
        .concat();
        let load = [&tone_and_pulses[..], &data].concat().repeat(2);
        let image = [
            &b"ZXTape!\x1A\x01\x14"[..],
            &load,
            b"\x30\x07Level 2",
            &load,
        ]
        .concat();
        let tape = Tape::from_bytes(&image).unwrap();
        let starts = [0, 7].map(|block| tape.blocks()[block].start);
        let found: Vec<_> = sections(tape.blocks())
            .into_iter()
            .map(|it| (it.name, it.start))
            .collect();
        assert_eq!(
            found,
            [
                ("Section 1".into(), starts[0]),
                ("Section 2: Level 2".into(), starts[1])
            ]
        );
    }
}
