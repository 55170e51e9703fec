//! `ayocpc basic`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ayocpc_basic::{Dialect, Listing, to_unicode};
use ayocpc_driver::autorun::Program;
use ayocpc_media::amsdos::{self, Header, Kind};
use ayocpc_media::{Disc, Tape};
use ayocpc_session::files::content::{self, Content};
use ayocpc_session::files::conversion::disc_name;
use ayocpc_session::text::shown;
use serde_json::{Value, json};

use super::common::{open_first, print_json, write_new};
use crate::terminal;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a program as LIST would, even a protected one
    List {
        /// A program, or a disc, tape or zip that holds one
        file: PathBuf,
        /// The program on the disc or tape; not needed if it has only one
        name: Option<String>,
        /// The version of BASIC: 1.0 is the 464's
        #[arg(long, value_enum, default_value = "1.1")]
        basic: Version,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Turn a listing into a file that BASIC can LOAD
    #[command(alias = "tokenize")]
    Tokenise {
        listing: PathBuf,
        /// The file to write, or - for standard output
        #[arg(long, short, value_name = "FILE", default_value = "-")]
        output: PathBuf,
        /// The version of BASIC: 1.0 is the 464's
        #[arg(long, value_enum, default_value = "1.1")]
        basic: Version,
        /// Leave out the AMSDOS header
        #[arg(long)]
        no_header: bool,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Version {
    #[value(name = "1.0")]
    V1_0,
    #[value(name = "1.1")]
    V1_1,
}

impl From<Version> for Dialect {
    fn from(version: Version) -> Self {
        match version {
            Version::V1_0 => Self::V1_0,
            Version::V1_1 => Self::V1_1,
        }
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::List {
                file,
                name,
                basic,
                json,
            } => {
                let tokens = tokens(&file, name.as_deref(), basic.into())?;
                let listing =
                    Listing::from_tokens(&tokens, basic.into()).with_context(|| shown(&file))?;
                if json {
                    print_json(&lines_json(&listing))
                } else {
                    terminal::write(listing.to_string().as_bytes())
                }
            }
            Self::Tokenise {
                listing,
                output,
                basic,
                no_header,
                force,
            } => {
                let mut file = tokens(&listing, None, basic.into())?;
                if !no_header {
                    let is_stdout = output == Path::new("-");
                    let named_after = if is_stdout { &listing } else { &output };
                    file = Header::BASIC.wrap(&disc_name(named_after), &file);
                }
                write_new(&output, &file, force)
            }
        }
    }
}

fn lines_json(listing: &Listing) -> Value {
    let text = |codes: &[u8]| String::from_iter(codes.iter().copied().map(to_unicode));
    let line = |(number, codes)| json!({ "number": number, "text": text(codes) });
    let lines: Value = listing.lines().map(line).collect();
    json!({ "lines": lines })
}

fn tokens(path: &Path, name: Option<&str>, dialect: Dialect) -> Result<Vec<u8>> {
    let content = open_first(path)?;
    let tokens = || match program(content, name)? {
        Program::Tokens(tokens) => Ok(tokens),
        Program::Listing(listing) => {
            listing
                .notes()
                .iter()
                .for_each(|note| terminal::say(&format!("{}: {note}", shown(path))));
            Ok(listing.tokenise(dialect)?)
        }
        Program::Binary(..) | Program::Linked { .. } => bail!("this is a binary file, not BASIC"),
    };
    tokens().with_context(|| shown(path))
}

fn program(content: Content, name: Option<&str>) -> Result<Program> {
    match content {
        Content::Disc(disc) => program_on_disc(&disc, name),
        Content::Tape(tape) => program_on_tape(&tape, name),
        Content::Program(program) if name.is_none() => Ok(program),
        _ => bail!(
            "not a disc or a tape{}",
            if name.is_none() { " or a program" } else { "" }
        ),
    }
}

fn program_on_disc(disc: &Disc, name: Option<&str>) -> Result<Program> {
    disc.known_format()?;
    let files = amsdos::catalogue(disc)?.files;
    let file = match name {
        Some(name) => {
            let spellings =
                ["", ".BAS", ".BIN"].map(|end| format!("{}{end}", name.trim_end_matches('.')));
            let found = spellings.iter().find_map(|spelling| {
                (files.iter()).find(|file| file.name.to_string().eq_ignore_ascii_case(spelling))
            });
            found.with_context(|| format!("{} is not on the disc", shown(name)))?
        }
        None => {
            let is_basic = |file: &&amsdos::Entry| match file.header {
                Some(header) => header.kind() == Kind::Basic && file.name.extension() != "BAK",
                None => file.name.extension() == "BAS",
            };
            let programs = files.iter().filter(is_basic);
            the_only(programs.map(|file| (file.name.to_string(), file)))?
        }
    };
    content::program(&amsdos::read(disc, &file.name)?).with_context(|| file.name)
}

fn program_on_tape(tape: &Tape, name: Option<&str>) -> Result<Program> {
    let files = tape.files();
    let file = match name {
        // A name can be saved many times, and the last is the newest.
        Some(name) => (files
            .iter()
            .rfind(|file| file.name.eq_ignore_ascii_case(name)))
        .with_context(|| format!("{} is not on the tape", shown(name)))?,
        None => {
            let programs = files
                .iter()
                .filter(|file| matches!(file.header.kind(), Kind::Basic | Kind::Text));
            the_only(programs.map(|file| (file.name.clone(), file)))?
        }
    };
    let name = &file.name;
    ensure!(file.complete, "part of {name} is missing from the tape");
    content::program_with_header(file.header, &file.contents)
}

fn the_only<T>(programs: impl Iterator<Item = (String, T)>) -> Result<T> {
    let (names, mut programs): (Vec<String>, Vec<T>) = programs.unzip();
    let listed = names.join(", ");
    ensure!(names.len() <= 1, "name one of its programs: {listed}");
    programs.pop().context("it holds no BASIC program")
}
