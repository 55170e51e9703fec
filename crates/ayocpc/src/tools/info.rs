//! `ayocpc info`.

use std::iter::once;
use std::path::Path;

use anyhow::Result;
use ayocpc_basic::{Dialect, Listing};
use ayocpc_cpc::snapshot;
use ayocpc_driver::autorun::{self, Choice, Program};
use ayocpc_media::{Disc, FileKind, Format, Sector, amsdos};
use ayocpc_session::files::content::{Content, Opened};
use ayocpc_session::text::shown;
use ayocpc_session::{files, roms};
use serde_json::{Value, json};

use super::common::{FILES, print_json, print_lines};
use super::tape::seconds;

const CRC_ERROR: u8 = 0x20;
const DELETED_MARK: u8 = 0x40;

type Sign<'a> = dyn Fn(&Sector) -> bool + 'a;
/// Keys and values in the order shown.
type Facts = Vec<(&'static str, Value)>;

pub fn run(path: &Path, json: bool) -> Result<()> {
    let opened = files::open(FILES, path)?;
    let name = shown(path.file_name().unwrap_or_default());
    let own = facts(&name, &opened);
    let members: Vec<Facts> = match &opened.content {
        Content::Zip(members) => members
            .iter()
            .map(|member| facts(&member.name, &member.opened))
            .collect(),
        _ => Vec::new(),
    };
    if json {
        let mut value = Value::from_iter(own);
        if !members.is_empty() {
            value["members"] = members.into_iter().map(Value::from_iter).collect();
        }
        return print_json(&value);
    }
    let indented =
        |member| once(String::new()).chain(lines(member).map(|line| format!("  {line}")));
    print_lines(lines(own).chain(members.into_iter().flat_map(indented)))
}

fn lines(facts: Facts) -> impl Iterator<Item = String> {
    facts.into_iter().flat_map(|(key, value)| {
        let values = match value {
            Value::Array(values) => values,
            Value::Null => Vec::new(),
            value => vec![value],
        };
        let key = key.replace('_', " ") + ":";
        values.into_iter().map(move |value| match value {
            Value::String(text) => format!("{key:<16} {text}"),
            Value::Number(address) if key.ends_with("address:") => {
                format!("{key:<16} &{:04X}", address.as_u64().unwrap_or(0))
            }
            value => format!("{key:<16} {value}"),
        })
    })
}

fn facts(name: &str, opened: &Opened) -> Facts {
    let (kind, format, details) = match &opened.content {
        Content::Disc(disc) => {
            let format = match (opened.kind, opened.bytes.first()) {
                (FileKind::Hfe, _) => "HFE",
                (FileKind::Ipf, _) => "IPF",
                (_, Some(b'E' | b'e')) => "extended DSK",
                _ => "standard DSK",
            };
            ("disc", format, disc_facts(name, disc))
        }
        Content::Tape(tape) => {
            let format = match opened.kind {
                FileKind::Wav => "WAV",
                FileKind::Csw => "CSW",
                _ => "CDT",
            };
            let details = vec![
                ("seconds", json!(seconds(tape.duration()))),
                ("blocks", json!(tape.blocks().len())),
                ("files", json!(tape.files().len())),
            ];
            ("tape", format, details)
        }
        Content::Cartridge(cartridge) => {
            let format = if opened.kind == FileKind::Cpr {
                "CPR"
            } else {
                "raw"
            };
            let pages = ("pages", json!(cartridge.pages.len()));
            (
                "cartridge",
                format,
                vec![pages, ("notes", json!(cartridge.faults))],
            )
        }
        Content::Snapshot(saved) => {
            let details = vec![
                ("version", json!(saved.version)),
                ("model", json!(snapshot::model(saved).to_string())),
                (
                    "crtc",
                    json!(snapshot::crtc_type(saved).map(|crtc| crtc.number())),
                ),
                ("ram_kb", json!(snapshot::ram_kb(saved))),
                ("pc_address", json!(saved.pc)),
            ];
            ("snapshot", "SNA", details)
        }
        Content::State(state) => {
            let config = state.config();
            let details = vec![
                ("model", json!(config.model.to_string())),
                ("crtc", json!(config.crtc.number())),
                ("ram_kb", json!(config.ram_kb)),
                ("firmware", json!(roms::describe(&config.roms))),
                ("seconds", json!(seconds(state.now()))),
            ];
            ("state", "ayocpc", details)
        }
        Content::Program(Program::Listing(listing)) => {
            let notes: Vec<String> = listing.notes().iter().map(ToString::to_string).collect();
            let lines = ("lines", json!(listing.lines().count()));
            ("basic", "text", vec![lines, ("notes", json!(notes))])
        }
        Content::Program(Program::Tokens(tokens)) => {
            let listing = Listing::from_tokens(tokens, Dialect::V1_1).ok();
            let lines = json!(listing.map(|listing| listing.lines().count()));
            let details = vec![("lines", lines), ("length", json!(tokens.len()))];
            ("basic", "tokenised", details)
        }
        Content::Program(Program::Binary(header, code)) => {
            let details = vec![
                ("length", json!(code.len())),
                ("load_address", json!(header.load_address)),
                ("entry_address", json!(header.entry_address)),
            ];
            ("binary", "AMSDOS", details)
        }
        Content::Program(Program::Linked { pieces, entry }) => {
            let length: usize = pieces.iter().map(|(_, code)| code.len()).sum();
            let details = vec![
                ("length", json!(length)),
                ("load_address", json!(pieces.first().map(|piece| piece.0))),
                ("entry_address", json!(entry)),
            ];
            ("binary", "Intel HEX", details)
        }
        Content::Zip(_) if opened.kind == FileKind::Gzip => ("archive", "gzip", Vec::new()),
        Content::Zip(_) => ("archive", "zip", Vec::new()),
    };
    let first = [("name", name), ("kind", kind), ("format", format)];
    let first = first.map(|(key, text)| (key, json!(text)));
    first.into_iter().chain(details).collect()
}

fn disc_facts(name: &str, disc: &Disc) -> Facts {
    let format = disc.known_format().ok();
    let catalogue = format.and_then(|_| amsdos::catalogue(disc).ok());
    let choice = autorun::choose(disc, name.rsplit_once('.').map_or(name, |(title, _)| title));
    let tracks = (0..disc.cylinders())
        .flat_map(|cylinder| (0..2).filter_map(move |side| disc.track(cylinder, side)));
    let sectors: Vec<&Sector> = tracks.flat_map(|track| &track.sectors).collect();
    let size = |sector: &Sector| 128_usize << sector.id.size_code.min(8);
    let is_weak = |sector: &Sector| {
        sector.data.len() > size(sector) && sector.data.len().is_multiple_of(size(sector))
    };
    let has_gap_data = |sector: &Sector| sector.data.len() > size(sector) && !is_weak(sector);
    let signs: [(&str, &Sign); 5] = [
        ("weak sectors", &is_weak),
        ("sectors with gap data", &has_gap_data),
        ("sectors that are not 512 bytes", &|s| s.id.size_code != 2),
        ("sectors with CRC errors", &|s| s.st1 & CRC_ERROR != 0),
        ("sectors with deleted marks", &|s| s.st2 & DELETED_MARK != 0),
    ];
    let counts =
        signs.map(|(sign, shows)| (sectors.iter().filter(|sector| shows(sector)).count(), sign));
    let oddities: Value = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, sign)| format!("{count} {sign}"))
        .collect();
    let catalogue = catalogue.as_ref();
    let command = (choice != Choice::Unsure).then(|| choice.command());
    vec![
        ("tracks", json!(disc.cylinders())),
        ("sides", json!(disc.sides())),
        ("sectors", json!(sectors.len())),
        ("unusual", oddities),
        ("layout", json!(format.map(Format::name))),
        ("files", json!(catalogue.map(|c| c.files.len()))),
        ("free_kb", json!(catalogue.map(|c| c.free_kb))),
        ("autorun", json!(command.as_deref().map(str::trim_end))),
    ]
}
