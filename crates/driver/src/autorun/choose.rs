//! Picking the program on a disc, as a person would from its catalogue.

use ayocpc_media::Disc;
use ayocpc_media::amsdos::{self, Entry, Header, Kind, Name};

/// The extensions that `RUN` tries, in its order.
const RUN_EXTENSIONS: [&str; 3] = ["", "BAS", "BIN"];
const DISC_NAMES: [&str; 3] = ["DISC", "DISK", "DISCO"];
const LOADER_NAMES: [&str; 12] = [
    "LOADER", "LOAD", "MENU", "RUNME", "RUN", "START", "BOOT", "GO", "AUTORUN", "CARGADOR",
    "CHARGEUR", "LANCE",
];
const BOOT_SECTOR: u8 = 0x41;
const SCREEN_START: u16 = 0xC000;
const SMALL_LOADER_BYTES: usize = 2048;

// What each sign is worth.
const NAMED_DISC: i32 = 120;
const NAMED_AS_LOADER: i32 = 70;
const SORTED_FIRST: i32 = 50;
const NAMED_AS_TITLE: i32 = 45;
const NAMED_LIKE_TITLE: i32 = 30;
const LOADS_OTHERS: i32 = 25;
const IS_BASIC: i32 = 20;
const NAMES_A_FAMILY: i32 = 15;
const IS_SMALL: i32 = 10;
const LOADED_BY_ANOTHER: i32 = -55;
const ODD_EXTENSION: i32 = -60;
const IS_HIDDEN: i32 = -60;
/// The best program must beat the next by this much to be evident.
const CLEAR_LEAD: i32 = 15;

/// How to start a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    Run(Name),
    /// Through its boot sector, with `|CPM`.
    Boot,
    /// It has no program, or several and none stands out.
    Unsure,
}

struct Program<'a> {
    entry: &'a Entry,
    stem: String,
    extension: String,
    /// The program in capitals, if it is BASIC.
    basic: Option<Vec<u8>>,
}

/// Chooses how to start a disc. `title` is the image's name, which often hints at the program's.
pub fn choose(disc: &Disc, title: &str) -> Choice {
    let files = amsdos::catalogue(disc)
        .map(|catalogue| catalogue.files)
        .unwrap_or_default();
    let programs = programs(disc, &files);
    let mut ranked: Vec<(i32, &Program)> = programs
        .iter()
        .map(|program| (score(program, &programs, &files, title), program))
        .collect();
    ranked.sort_by_key(|(score, _)| -score);
    let evident = match ranked[..] {
        [only] => Some(only),
        [best, next, ..] if best.0 - next.0 >= CLEAR_LEAD => Some(best),
        _ => None,
    };

    if has_boot_sector(disc) {
        let is_cpm_disc = files
            .iter()
            .any(|file| matches!(&*file.name.extension(), "COM" | "EMS"));
        let boots = match evident {
            Some((score, _)) => score < if is_cpm_disc { NAMED_DISC } else { 0 },
            // Formatting copies the stock loader to every system disc, so that one means little.
            None => {
                is_cpm_disc
                    || programs.iter().all(|program| program.entry.hidden)
                    || !has_stock_loader(disc)
            }
        };
        // Collections mark the discs that start this way.
        if boots || title.to_ascii_uppercase().contains("(CPM)") {
            return Choice::Boot;
        }
    }
    evident.map_or(Choice::Unsure, |(_, program)| {
        Choice::Run(program.entry.name)
    })
}

/// The one program on a disc that boots to the CP/M prompt.
pub(super) fn only_cpm_program(disc: &Disc) -> Option<Name> {
    let files = amsdos::catalogue(disc).ok()?.files;
    let names = files.iter().map(|file| file.name);
    let mut programs = names.filter(|name| name.extension() == "COM" && name.is_legal());
    let first = programs.next();
    first.filter(|_| programs.next().is_none() && has_stock_loader(disc))
}

fn has_boot_sector(disc: &Disc) -> bool {
    let varies = |data: &[u8]| data.iter().take(512).any(|&byte| byte != data[0]);
    let mut sectors = disc.track(0, 0).into_iter().flat_map(|t| &t.sectors);
    sectors.any(|sector| sector.id.record == BOOT_SECTOR && varies(&sector.data))
}

fn has_stock_loader(disc: &Disc) -> bool {
    let mut sectors = (0..2)
        .filter_map(|cylinder| disc.track(cylinder, 0))
        .flat_map(|track| &track.sectors);
    sectors.any(|sector| contains(&sector.data, b"CP/M"))
}

fn contains(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}

/// The files that `RUN` could start, less backups and those that a namesake would be run before.
fn programs<'a>(disc: &Disc, files: &'a [Entry]) -> Vec<Program<'a>> {
    let mut programs: Vec<Program> = files
        .iter()
        .filter_map(|entry| Program::read(disc, entry))
        .collect();
    let search_order = |program: &Program| {
        RUN_EXTENSIONS
            .iter()
            .position(|&tried| tried == program.extension)
    };
    let stems: Vec<(String, usize)> = programs
        .iter()
        .filter_map(|program| Some((program.stem.clone(), search_order(program)?)))
        .collect();
    programs.retain(|program| {
        let order = search_order(program).unwrap_or(RUN_EXTENSIONS.len());
        !stems
            .iter()
            .any(|(stem, other)| *stem == program.stem && *other < order)
    });
    programs
}

impl<'a> Program<'a> {
    fn read(disc: &Disc, entry: &'a Entry) -> Option<Self> {
        let (stem, extension) = (entry.name.stem(), entry.name.extension());
        let typable = entry.name.user() == 0
            && entry.name.is_legal()
            && !entry.name.to_string().contains('"');
        if !typable || entry.length == 0 || matches!(&*extension, "BAK" | "$$$") {
            return None;
        }
        let file = amsdos::read(disc, &entry.name).unwrap_or_default();
        let contents = Header::split(&file).map_or(&file[..], |(_, contents)| contents);
        let basic = match entry.header {
            Some(header) if header.kind() == Kind::Basic && header.is_protected() => {
                Some(ayocpc_basic::unprotect(contents))
            }
            Some(header) if header.kind() == Kind::Basic => Some(contents.to_vec()),
            Some(header) if is_machine_code(header, entry.length) => None,
            None if matches!(&*extension, "" | "BAS") && is_listing(contents) => {
                Some(contents.to_vec())
            }
            _ => return None,
        };
        Some(Self {
            entry,
            stem,
            extension,
            basic: basic.map(|text| text.to_ascii_uppercase()),
        })
    }

    /// Whether this is BASIC that has the file's name in quotes.
    fn names(&self, file: &Entry) -> bool {
        let Some(text) = self.basic.as_ref().filter(|_| file.name != self.entry.name) else {
            return false;
        };
        let (full_name, stem) = (file.name.to_string(), file.name.stem());
        let found_by_stem = stem != self.stem && RUN_EXTENSIONS.contains(&&*file.name.extension());
        text.split(|&byte| byte == b'"').skip(1).any(|quoted| {
            let quoted = quoted
                .split(|byte| b"\0\r".contains(byte))
                .next()
                .unwrap_or_default();
            let quoted = quoted.strip_prefix(b"!").unwrap_or(quoted).trim_ascii();
            quoted == full_name.as_bytes() || found_by_stem && quoted == stem.as_bytes()
        })
    }
}

fn is_machine_code(header: Header, length: usize) -> bool {
    let is_picture = header.load_address == SCREEN_START
        && header.entry_address == SCREEN_START
        && length > 16_000;
    header.kind() == Kind::Binary && header.entry_address != 0 && !is_picture
}

fn is_listing(text: &[u8]) -> bool {
    let mut lines = text.trim_ascii_start().split(|&byte| byte == b'\r');
    let first_line = lines.next().unwrap_or_default();
    let is_statement = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b'\'';
    first_line.first().is_some_and(u8::is_ascii_digit) && first_line.iter().any(is_statement)
}

fn letters_and_digits(text: &str) -> String {
    text.chars()
        .filter(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_ascii_uppercase()
}

fn score(program: &Program, programs: &[Program], files: &[Entry], title: &str) -> i32 {
    let Program {
        entry,
        stem,
        extension,
        basic,
    } = program;
    let (plain_stem, title) = (letters_and_digits(stem), letters_and_digits(title));
    let is_title = !title.is_empty() && plain_stem == title[..title.len().min(8)];
    let is_other = |file: &&Entry| file.name != entry.name && file.name.extension() != "BAK";
    let others = || files.iter().filter(is_other);
    let is_program = |file: &Entry| programs.iter().any(|other| other.entry.name == file.name);
    let signs = [
        (NAMED_DISC, DISC_NAMES.contains(&&*plain_stem)),
        (NAMED_AS_LOADER, LOADER_NAMES.contains(&&*plain_stem)),
        // Authors put punctuation first so that the loader heads the catalogue.
        (SORTED_FIRST, stem.starts_with(['-', '!', '#'])),
        (NAMED_AS_TITLE, is_title),
        (
            NAMED_LIKE_TITLE,
            !is_title && plain_stem.len() >= 3 && title.contains(&plain_stem),
        ),
        (LOADS_OTHERS, others().any(|file| program.names(file))),
        (IS_BASIC, basic.is_some()),
        (
            NAMES_A_FAMILY,
            others().any(|file| !is_program(file) && file.name.stem().starts_with(stem)),
        ),
        (IS_SMALL, entry.length <= SMALL_LOADER_BYTES),
        (
            LOADED_BY_ANOTHER,
            programs.iter().any(|other| other.names(entry)),
        ),
        (ODD_EXTENSION, !RUN_EXTENSIONS.contains(&&**extension)),
        (IS_HIDDEN, entry.hidden),
    ];
    let holding = signs.iter().filter(|(_, holds)| *holds);
    holding.map(|(worth, _)| worth).sum()
}
