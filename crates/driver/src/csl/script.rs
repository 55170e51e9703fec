//! Reading a script: an instruction to a line, with comments after a semicolon.

use ayocpc_cpc::{CrtcType, Micros, Model};

use super::keys::{self, Stroke};

/// The size limit for a script, and for a file that it types.
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// A day.
const LONGEST_WAIT: Micros = 86_400_000_000;
const QUOTES: [char; 3] = ['\'', '‘', '’'];

/// A line that cannot be understood or carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{script}, line {line}: {instruction}: {reason}")]
#[non_exhaustive]
pub struct Error {
    /// The script's name.
    pub script: String,
    /// Counted from 1.
    pub line: usize,
    /// The first word of the line.
    pub instruction: String,
    /// What is wrong.
    pub reason: String,
}

/// A kind of file for which a script can name a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Folder {
    /// `disk_dir`.
    Discs,
    /// `tape_dir`.
    Tapes,
    /// `rom_dir`.
    Roms,
    /// `snapshot_dir`.
    Snapshots,
    /// `screenshot_dir`.
    Screenshots,
}

/// What a script asks of whoever holds the files and builds the machine. Names are as the script
/// spells them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Switch off and on again, keeping the media.
    PowerCycle,
    /// Fit this CRTC.
    Crtc(CrtcType),
    /// Change to this model.
    Model(Model),
    /// Fit this much RAM in all, in kilobytes.
    Ram(u16),
    /// Put this file in an upper ROM slot, or with `None` in place of the lower ROM.
    Rom(Option<u8>, String),
    /// From now on, this goes before the names of such files.
    Folder(Folder, String),
    /// Put this disc in drive 0 or 1.
    InsertDisc(u8, String),
    /// Put this tape in the deck.
    InsertTape(String),
    /// Load this snapshot.
    LoadSnapshot(String),
    /// Read this file and give it to [`Player::type_text`](super::Player::type_text).
    TypeFile(String),
    /// Read this script and give it to [`Player::include`](super::Player::include).
    Include(String),
    /// Save the picture as it stands, under this name without its extension.
    SaveScreenshot(String),
    /// Save a snapshot likewise.
    SaveSnapshot(String),
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Ask(Request),
    Reset,
    RewindTape,
    KeyDelays(KeyDelays),
    Keys(Vec<Stroke>),
    Wait(Micros),
    WaitForDrive(u64),
    WaitForVsync,
    WaitForMarker,
    Name(Export, String),
    Export(Export),
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    pub instruction: String,
    pub command: Command,
}

/// A script in which every line makes sense.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) name: String,
    pub(super) lines: Vec<Line>,
}

impl Script {
    /// Reads a file in UTF-8 or Windows' Latin encoding. `name` is for messages.
    pub fn parse(name: &str, file: &[u8]) -> Result<Self, Error> {
        let mut lines = Vec::new();
        let text = decode(file);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.trim_start();
            let (word, rest) = line.split_at(line.find(ends_word).unwrap_or(line.len()));
            let instruction: String = word.to_ascii_lowercase().chars().take(40).collect();
            let commands = Arguments::split(rest).and_then(|a| commands(&instruction, &a));
            let commands = commands.map_err(|reason| Error {
                script: name.to_owned(),
                line: number,
                instruction: instruction.escape_debug().to_string(),
                reason,
            })?;
            lines.extend(commands.into_iter().map(|command| Line {
                number,
                instruction: instruction.clone(),
                command,
            }));
        }
        let name = name.to_owned();
        Ok(Self { name, lines })
    }
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || character == ';' || QUOTES.contains(&character)
}

/// Text with any kind of line end, and perhaps a byte order mark or a CP/M end of file.
pub(super) fn decode(file: &[u8]) -> String {
    let file = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
    let file = file.split(|&byte| byte == 0x1A).next().unwrap_or(file);
    let latin = |&byte: &u8| match byte {
        0x91 | 0x92 => '\'',
        _ => char::from(byte),
    };
    let text = str::from_utf8(file).map_or_else(|_| file.iter().map(latin).collect(), String::from);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Bare words, then perhaps one quoted text.
struct Arguments<'a> {
    words: Vec<String>,
    text: Option<&'a str>,
}

impl<'a> Arguments<'a> {
    fn split(line: &'a str) -> Result<Self, String> {
        let end = line.find(|c| c == ';' || QUOTES.contains(&c));
        let (words, rest) = line.split_at(end.unwrap_or(line.len()));
        let words = words.split_whitespace().map(str::to_ascii_uppercase);
        let text = rest.strip_prefix(QUOTES).map(|text| {
            let mut quotes = text.match_indices(QUOTES).map(|(place, _)| place);
            let closing = quotes.find(|&place| !text[..place].ends_with("\\("));
            closing
                .map(|place| &text[..place])
                .ok_or("a quote is never closed")
        });
        Ok(Self {
            words: words.collect(),
            text: text.transpose()?,
        })
    }

    fn text(&self) -> Result<String, String> {
        Ok(self.text.ok_or("expected a text in single quotes")?.into())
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
    let command = match (instruction, &words[..]) {
        // One gate array and one snapshot version are made, and PLAY is always down.
        ("" | "tape_play" | "tape_stop", [])
        | ("csl_version", [_])
        | ("gate_array", ["40007" | "40008" | "40010"])
        | ("snapshot_version", ["1" | "2" | "3"]) => return Ok(Vec::new()),
        ("reset", ["SOFT"]) => Command::Reset,
        ("tape_rewind", []) => Command::RewindTape,
        ("key_delay", _) => Command::KeyDelays(key_delays(&words)?),
        ("key_output", []) => Command::Keys(keys::strokes(&arguments.text()?)?),
        ("wait", [time]) => Command::Wait(number(time)?),
        ("wait_driveonoff", []) => Command::WaitForDrive(1),
        ("wait_driveonoff", [count]) => Command::WaitForDrive(number(count)?),
        ("wait_vsyncoffon", []) => Command::WaitForVsync,
        ("wait_ssm0000", []) => Command::WaitForMarker,
        ("screenshot_name" | "snapshot_name", []) => Command::Name(export, arguments.text()?),
        ("screenshot" | "snapshot", []) => Command::Export(export),
        ("screenshot" | "snapshot", ["VSYNC"]) => {
            return Ok(vec![Command::WaitForVsync, Command::Export(export)]);
        }
        _ => Command::Ask(request(instruction, &words, arguments)?),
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

fn request(instruction: &str, words: &[&str], arguments: &Arguments) -> Result<Request, String> {
    let folder = |folder| Ok(Request::Folder(folder, arguments.text()?));
    match (instruction, words) {
        ("reset", [] | ["HARD"]) => Ok(Request::PowerCycle),
        ("crtc_select", ["1A" | "1B"]) => Ok(Request::Crtc(CrtcType::Type1)),
        ("crtc_select", [word]) => {
            let crtc = word.parse::<u8>().ok().and_then(|n| n.try_into().ok());
            Ok(Request::Crtc(crtc.ok_or("the CRTC types are 0 to 4")?))
        }
        ("cpc_model", ["0"]) => Ok(Request::Model(Model::Cpc464)),
        ("cpc_model", ["1"]) => Ok(Request::Model(Model::Cpc664)),
        ("cpc_model", ["2"]) => Ok(Request::Model(Model::Cpc6128)),
        ("cpc_model", _) => Err("the models are 0 (464), 1 (664) and 2 (6128)".into()),
        ("memory_exp", ["0"]) => Ok(Request::Ram(128)),
        ("memory_exp", ["1"]) => Ok(Request::Ram(320)),
        ("memory_exp", ["2" | "4"]) => Ok(Request::Ram(576)),
        ("memory_exp", _) => Err("the expansions are 0, 1, 2 and 4".into()),
        ("rom_config", ["L", _]) => Ok(Request::Rom(None, arguments.text()?)),
        ("rom_config", ["U", slot]) => {
            let slot = slot.parse().map_err(|_| "the slots are 0 to 255")?;
            Ok(Request::Rom(Some(slot), arguments.text()?))
        }
        ("rom_config", _) => Err("expected L 0 or U and a slot, then a name".into()),
        ("disk_insert", [] | ["A"]) => Ok(Request::InsertDisc(0, arguments.text()?)),
        ("disk_insert", ["B"]) => Ok(Request::InsertDisc(1, arguments.text()?)),
        ("tape_insert", []) => Ok(Request::InsertTape(arguments.text()?)),
        ("snapshot_load", []) => Ok(Request::LoadSnapshot(arguments.text()?)),
        ("key_from_file", []) => Ok(Request::TypeFile(arguments.text()?)),
        ("csl_load", []) => Ok(Request::Include(arguments.text()?)),
        ("disk_dir", []) => folder(Folder::Discs),
        ("tape_dir", []) => folder(Folder::Tapes),
        ("rom_dir", []) => folder(Folder::Roms),
        ("snapshot_dir", []) => folder(Folder::Snapshots),
        ("screenshot_dir", []) => folder(Folder::Screenshots),
        _ => Err("CSL 1.1 has no such instruction, or not with these arguments".into()),
    }
}
