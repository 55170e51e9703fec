//! Reading a script: an instruction to a line, with comments after a semicolon.

use std::path::Path;

use anyhow::{Result, anyhow};
use ayocpc_cpc::{CrtcType, Micros, Model};

use super::files::Folder;
use super::keys::{self, Stroke};
use crate::notation;
use crate::open_media::Device;
use crate::steps::awaited::Awaited;
use crate::steps::step::Step;
use crate::storage::Storage;
use crate::text::shown;

/// The size limit for a script, and for a file that it types.
const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// A day.
const LONGEST_WAIT: Micros = 86_400_000_000;
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
const DOUBLE_QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KeyDelays {
    pub held: Micros,
    pub gap: Micros,
    pub after_return: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Export {
    Screenshot,
    Snapshot,
}

/// What is to be done with a file.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// Fit it in an upper ROM slot, or with `None` in place of the lower ROM.
    Rom(Option<u8>),
    Insert(Device),
    LoadSnapshot,
    Type,
    Include,
}

#[derive(Clone)]
pub(super) enum Command {
    Step(Step),
    /// Switch off and on again, keeping the media.
    PowerCycle,
    Crtc(CrtcType),
    Model(Model),
    /// In kilobytes, in all.
    Ram(u16),
    /// With its name as the script spells it.
    File(Purpose, String),
    /// From now on, this goes before the names of such files.
    Folder(Folder, String),
    KeyDelays(KeyDelays),
    Keys(Vec<Stroke>),
    Name(Export, String),
    Export(Export),
}

pub(super) struct Line {
    /// The script, the line's number and its first word, for messages.
    pub place: String,
    pub command: Command,
}

/// A script's lines, if every one makes sense.
pub(super) fn read(storage: &dyn Storage, path: &Path) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(read_text(storage, path)?.lines()) {
        let line = line.trim_start();
        let (word, rest) = line.split_at(line.find(ends_word).unwrap_or(line.len()));
        let instruction: String = word.to_ascii_lowercase().chars().take(40).collect();
        let (script, first_word) = (shown(path), instruction.escape_debug());
        let place = format!("{script}, line {number}: {first_word}");
        let commands = Arguments::split(rest).and_then(|a| commands(&instruction, &a));
        for command in commands.map_err(|reason| anyhow!("{place}: {reason}"))? {
            let place = place.clone();
            lines.push(Line { place, command });
        }
    }
    Ok(lines)
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || ends_words(character)
}

fn ends_words(character: char) -> bool {
    character == ';' || SINGLE_QUOTES.contains(&character) || DOUBLE_QUOTES.contains(&character)
}

/// Text with any kind of line end, and perhaps a CP/M end of file.
pub(super) fn read_text(storage: &dyn Storage, path: &Path) -> Result<String> {
    let text = storage.read_text(path, MAX_SCRIPT_BYTES)?;
    let text = text.split('\x1A').next().unwrap_or_default();
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Bare words, then perhaps one quoted text.
struct Arguments<'a> {
    words: Vec<String>,
    text: Option<&'a str>,
}

impl<'a> Arguments<'a> {
    fn split(line: &'a str) -> Result<Self, String> {
        let end = line.find(ends_words);
        let (words, rest) = line.split_at(end.unwrap_or(line.len()));
        let words = words.split_whitespace().map(str::to_ascii_uppercase);
        let single = rest.strip_prefix(SINGLE_QUOTES).map(|text| {
            let mut quotes = text
                .match_indices(SINGLE_QUOTES)
                .map(|(place, _)| &text[..place]);
            quotes.find(|inside| !inside.ends_with("\\("))
        });
        // No escape stands for a double quote, and `RUN"` needs one.
        let double = rest.strip_prefix(DOUBLE_QUOTES).map(|text| {
            text.match_indices(DOUBLE_QUOTES)
                .find_map(|(place, quote)| {
                    let after = text[place + quote.len()..].trim_start();
                    (after.is_empty() || after.starts_with(';')).then_some(&text[..place])
                })
        });
        let text = single
            .or(double)
            .map(|text| text.ok_or("a quote is never closed"));
        Ok(Self {
            words: words.collect(),
            text: text.transpose()?,
        })
    }

    fn text(&self) -> Result<String, String> {
        Ok(self.text.ok_or("expected a text in quotes")?.into())
    }
}

fn number(word: &str) -> Result<u64, String> {
    let number = word.parse().ok().filter(|&number| number <= LONGEST_WAIT);
    number.ok_or_else(|| format!("{word:?} is not a number from 0 to {LONGEST_WAIT}"))
}

fn commands(instruction: &str, arguments: &Arguments) -> Result<Vec<Command>, String> {
    let words: Vec<&str> = arguments.words.iter().map(String::as_str).collect();
    let export = match instruction.starts_with("snap") {
        true => Export::Snapshot,
        false => Export::Screenshot,
    };
    let awaiting = |awaited| Command::Step(Step::Await(awaited));
    let was_on = false;
    let motor_stops = |left| awaiting(Awaited::MotorStops { left, was_on });
    let vsync = awaiting(Awaited::Vsync { was_on: true });
    let file = |purpose| arguments.text().map(|name| Command::File(purpose, name));
    let folder = |folder| arguments.text().map(|name| Command::Folder(folder, name));
    let command = match (instruction, &words[..]) {
        // One gate array and one snapshot version are made, and PLAY is always down.
        ("" | "tape_play" | "tape_stop", [])
        | ("csl_version", [_])
        | ("gate_array", ["40007" | "40008" | "40010"])
        | ("snapshot_version", ["1" | "2" | "3"]) => return Ok(Vec::new()),
        ("reset", ["SOFT"]) => Command::Step(Step::SoftReset),
        ("reset", [] | ["HARD"]) => Command::PowerCycle,
        ("tape_rewind", []) => Command::Step(Step::RewindTape),
        ("key_delay", _) => Command::KeyDelays(key_delays(&words)?),
        ("key_output", []) => Command::Keys(keys::strokes(&arguments.text()?)?),
        ("wait", [time]) => Command::Step(Step::wait(number(time)? as f64 / 1e6)),
        ("wait_driveonoff", []) => motor_stops(1),
        ("wait_driveonoff", [count]) => motor_stops(number(count)?),
        ("wait_vsyncoffon", []) => vsync,
        ("wait_ssm0000", []) => awaiting(Awaited::Marker),
        ("screenshot_name" | "snapshot_name", []) => Command::Name(export, arguments.text()?),
        ("screenshot" | "snapshot", []) => Command::Export(export),
        ("screenshot" | "snapshot", ["VSYNC"]) => return Ok(vec![vsync, Command::Export(export)]),
        ("crtc_select", ["1A" | "1B"]) => Command::Crtc(CrtcType::Type1),
        ("crtc_select", [word]) => Command::Crtc(notation::crtc_type(word)?),
        ("cpc_model", ["0"]) => Command::Model(Model::Cpc464),
        ("cpc_model", ["1"]) => Command::Model(Model::Cpc664),
        ("cpc_model", ["2"]) => Command::Model(Model::Cpc6128),
        ("cpc_model", ["4"]) => Command::Model(Model::Cpc6128Plus),
        ("cpc_model", ["5"]) => Command::Model(Model::Cpc464Plus),
        ("cpc_model", ["6"]) => Command::Model(Model::Gx4000),
        ("cpc_model", _) => {
            return Err("the models are 0 (464), 1 (664), 2 (6128), 4 (6128 Plus), 5 (464 Plus) and 6 (GX4000)".into());
        }
        ("memory_exp", ["0"]) => Command::Ram(128),
        ("memory_exp", ["1"]) => Command::Ram(320),
        ("memory_exp", ["2" | "4"]) => Command::Ram(576),
        ("memory_exp", _) => return Err("the expansions are 0, 1, 2 and 4".into()),
        ("rom_config", ["L", _]) => file(Purpose::Rom(None))?,
        ("rom_config", ["U", slot]) => {
            let slot = slot.parse().map_err(|_| "the slots are 0 to 255")?;
            file(Purpose::Rom(Some(slot)))?
        }
        ("rom_config", _) => return Err("expected L 0 or U and a slot, then a name".into()),
        ("disk_insert", [] | ["A"]) => file(Purpose::Insert(Device::DriveA))?,
        ("disk_insert", ["B"]) => file(Purpose::Insert(Device::DriveB))?,
        ("tape_insert", []) => file(Purpose::Insert(Device::Deck))?,
        ("snapshot_load", []) => file(Purpose::LoadSnapshot)?,
        ("key_from_file", []) => file(Purpose::Type)?,
        ("csl_load", []) => file(Purpose::Include)?,
        ("disk_dir", []) => folder(Folder::Discs)?,
        ("tape_dir", []) => folder(Folder::Tapes)?,
        ("rom_dir", []) => folder(Folder::Roms)?,
        ("snapshot_dir", []) => folder(Folder::Snapshots)?,
        ("screenshot_dir", []) => folder(Folder::Screenshots)?,
        _ => return Err("CSL 1.1 has no such instruction, or not with these arguments".into()),
    };
    Ok(vec![command])
}

/// The standard gives two values; SHAKER's scripts put the time that a key is held before them.
fn key_delays(words: &[&str]) -> Result<KeyDelays, String> {
    let (held, gap, after_return) = match *words {
        [all] => (all, all, all),
        [gap, after_return] => (gap, gap, after_return),
        [held, gap, after_return] => (held, gap, after_return),
        _ => return Err("expected one to three times".into()),
    };
    Ok(KeyDelays {
        held: number(held)?,
        gap: number(gap)?,
        after_return: number(after_return)?,
    })
}
