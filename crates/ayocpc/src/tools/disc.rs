//! `ayocpc disc`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::amsdos::{self, Entry, Header, Name};
use ayocpc_media::{Disc, FileKind, Format};
use ayocpc_session::files::conversion::{self, Form};
use ayocpc_session::files::{self, content::Content};
use ayocpc_session::guarded_file::GuardedFile;
use ayocpc_session::notation::address;
use ayocpc_session::overwriting::Kind;
use ayocpc_session::storage::Storage;
use ayocpc_session::text::{has_extension, plain, shown};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};
use wildmatch::WildMatch;

use super::common::{
    FILES, file_columns, file_json, open_first, print_json, print_lines, write_new,
};
use crate::terminal;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the files, hidden ones too, one to a line
    Ls {
        #[command(flatten)]
        image: Image,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Copy files out of the image, with their AMSDOS headers
    Get(Get),
    /// Copy files into the image. A .bas listing is tokenised, and text gets CR LF line ends
    Put(Put),
    /// Erase files
    Rm {
        #[command(flatten)]
        image: Image,
        /// Names as `ls` shows them; * and ? are wildcards
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Make a formatted, empty disc: an HFE if its name ends so, and otherwise a DSK
    New {
        image: PathBuf,
        #[arg(long, value_parser = format(), default_value = "data")]
        format: Format,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Make a DSK or an HFE of a DSK, an HFE or an IPF, and say what it cannot hold
    Convert {
        #[arg(value_name = "IN")]
        from: PathBuf,
        /// Its extension chooses the kind
        #[arg(value_name = "OUT")]
        to: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct Get {
    #[command(flatten)]
    image: Image,
    /// Names as `ls` shows them; * and ? are wildcards. All files if none is given
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder to put them in, or - for standard output
    #[arg(long, short = 'o', value_name = "FOLDER", default_value = ".")]
    to: PathBuf,
    /// Leave out the AMSDOS header
    #[arg(long)]
    no_header: bool,
    /// Copy whole records, with whatever pads the last one
    #[arg(long, conflicts_with = "no_header")]
    raw: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Debug, clap::Args)]
pub struct Put {
    #[command(flatten)]
    image: Image,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The name on the disc, for one file; 3:NAME is user 3's
    #[arg(long)]
    name: Option<Name>,
    /// Add a binary's header with this load address, such as '&4000', 0x4000 or 16384
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    load: Option<u16>,
    /// The address at which RUN starts the binary
    #[arg(long, value_name = "ADDRESS", value_parser = address, requires = "load")]
    entry: Option<u16>,
    /// Copy the bytes exactly as they are
    #[arg(long, conflicts_with = "load")]
    raw: bool,
    /// Replace files of the same name
    #[arg(long)]
    force: bool,
}

#[derive(Debug, clap::Args)]
pub struct Image {
    #[arg(value_name = "IMAGE")]
    path: PathBuf,
    /// The disc's format, where it does not tell: an empty romdos-d1 is like an empty vortex
    #[arg(long, value_parser = format(), hide_possible_values = true)]
    format: Option<Format>,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| {
        Format::ALL
            .into_iter()
            .find(|it| it.name() == name)
            .ok_or("no such format")
    };
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(named)
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Ls { image, json } => list(&image, json),
            Self::Get(get) => get.run(),
            Self::Put(put) => put.image.edit(|disc| put.copy_into(disc)),
            Self::Rm { image, names } => image.edit(|disc| {
                let files = select(disc, &names).with_context(|| image.name())?;
                let removed = (files.iter()).try_for_each(|file| amsdos::remove(disc, &file.name));
                removed.with_context(|| image.name())
            }),
            Self::New {
                image,
                format,
                force,
            } => {
                let disc = Disc::blank(format);
                let bytes = if has_extension(&image, &["hfe"]) {
                    disc.to_hfe()
                } else {
                    disc.to_dsk()
                };
                write_new(&image, &bytes, force)
            }
            Self::Convert { from, to, force } => convert(&from, &to, force),
        }
    }
}

fn open(path: &Path) -> Result<Disc> {
    match open_first(path)? {
        Content::Disc(disc) => Ok(disc),
        _ => bail!("{}: not a disc image", shown(path)),
    }
}

fn convert(from: &Path, to: &Path, force: bool) -> Result<()> {
    let name = shown(to);
    ensure!(
        has_extension(to, &["dsk", "hfe"]),
        "{name}: its name must end in .dsk or .hfe"
    );
    ensure!(
        FILES.resolve(from) != FILES.resolve(to),
        "{name}: it is the disc to be converted"
    );
    FILES.check_output(to, Kind::Disc)?;
    let converted = open(from)?.convert(has_extension(to, &["hfe"]));
    let (image, losses) = converted.with_context(|| shown(from))?;
    write_new(to, &image, force)?;
    (losses.iter()).for_each(|loss| terminal::say(&format!("{name} cannot hold {loss}")));
    Ok(())
}

impl Image {
    fn name(&self) -> String {
        shown(&self.path)
    }

    fn with_format(&self, mut disc: Disc) -> Result<Disc> {
        let known = match self.format {
            Some(format) => disc.assume_format(format),
            None => disc.known_format().map(drop),
        };
        known.with_context(|| self.name()).map(|()| disc)
    }

    fn open(&self) -> Result<Disc> {
        self.with_format(open(&self.path)?)
    }

    /// Makes every change or none.
    fn edit(&self, change: impl FnOnce(&mut Disc) -> Result<()>) -> Result<()> {
        let opened = files::open(FILES, &self.path)?;
        let (Content::Disc(disc), FileKind::Dsk | FileKind::Hfe) = (opened.content, opened.kind)
        else {
            bail!("{}: only a DSK file can be changed, or an HFE", self.name());
        };
        ensure!(
            !disc.is_write_protected(),
            "{}: its header protects it from writing",
            self.name()
        );
        let mut disc = self.with_format(disc)?;
        change(&mut disc)?;
        match GuardedFile::existing(FILES, &self.path, &opened.bytes)
            .save(FILES, &disc.to_image())?
        {
            Some(clash) => bail!(clash),
            None => Ok(()),
        }
    }
}

fn list(image: &Image, json: bool) -> Result<()> {
    let mut catalogue = amsdos::catalogue(&image.open()?).with_context(|| image.name())?;
    catalogue.files.sort_by_key(|file| file.name);
    if json {
        let files: Vec<Value> = catalogue.files.iter().map(entry_json).collect();
        return print_json(
            &json!({ "format": catalogue.format.name(), "free_kb": catalogue.free_kb, "files": files }),
        );
    }
    print_lines(catalogue.files.iter().map(|file| {
        let flags = [(file.read_only, "read-only "), (file.hidden, "hidden")];
        let flags: String = (flags.iter().filter_map(|&(set, word)| set.then_some(word))).collect();
        let columns = file_columns(file.header, file.length);
        format!("{:<15} {:>3}K  {columns} {flags}", file.name, file.size_kb)
    }))
}

fn entry_json(file: &Entry) -> Value {
    let mut value = file_json(&file.name.to_string(), file.header, file.length);
    value["user"] = file.name.user().into();
    value["size_kb"] = file.size_kb.into();
    value["read_only"] = file.read_only.into();
    value["hidden"] = file.hidden.into();
    value
}

/// The files that the patterns name; all of them if there is no pattern.
fn select(disc: &Disc, patterns: &[String]) -> Result<Vec<Entry>> {
    let mut files = amsdos::catalogue(disc)?.files;
    let named = |pattern: &str, file: &Entry| {
        let (name, pattern) = (
            file.name.to_string(),
            WildMatch::new_case_insensitive(pattern),
        );
        pattern.matches(&name)
            || file.name.extension().is_empty() && pattern.matches(&format!("{name}."))
    };
    for pattern in patterns {
        let is_there = files.iter().any(|file| named(pattern, file));
        ensure!(is_there, "{} is not on the disc", shown(pattern));
    }
    files.retain(|file| patterns.is_empty() || patterns.iter().any(|pattern| named(pattern, file)));
    Ok(files)
}

impl Get {
    fn run(&self) -> Result<()> {
        let disc = self.image.open()?;
        let files = select(&disc, &self.names).with_context(|| self.image.name())?;
        let to_stdout = self.to == Path::new("-");
        if !to_stdout {
            FILES
                .make_folder(&self.to)
                .map_err(plain)
                .with_context(|| shown(&self.to))?;
        }
        let mut errors = Vec::new();
        for file in &files {
            let path = match to_stdout {
                true => self.to.clone(),
                false => self.to.join(conversion::host_name(&file.name.to_string())),
            };
            ensure!(
                to_stdout || !path.is_symlink(),
                "{}: it is a link, which could lead out of the folder",
                shown(&path)
            );
            let bytes = self
                .contents(&disc, file)
                .with_context(|| self.image.name());
            errors.extend(
                bytes
                    .and_then(|bytes| write_new(&path, &bytes, self.force))
                    .err(),
            );
        }
        let last = errors.pop();
        errors
            .iter()
            .for_each(|error| terminal::say(&format!("{error:#}")));
        last.map_or(Ok(()), Err)
    }

    fn contents(&self, disc: &Disc, file: &Entry) -> Result<Vec<u8>> {
        if self.raw {
            return Ok(amsdos::read(disc, &file.name)?);
        }
        let bytes = conversion::read_trimmed(disc, file)?;
        Ok(match Header::split(&bytes) {
            Some((_, contents)) if self.no_header => contents.to_vec(),
            _ => bytes,
        })
    }
}

impl Put {
    fn copy_into(&self, disc: &mut Disc) -> Result<()> {
        ensure!(
            self.name.is_none() || self.files.len() == 1,
            "--name goes with one FILE"
        );
        let mut added = Vec::new();
        for path in &self.files {
            let name = self.name.unwrap_or_else(|| conversion::disc_name(path));
            let (file, form) = self.file(path, &name).with_context(|| shown(path))?;
            ensure!(
                added.iter().all(|(other, _, _)| *other != name),
                "{}: another FILE is also called {name} on a disc",
                shown(path)
            );
            let catalogue = amsdos::catalogue(disc).with_context(|| self.image.name())?;
            let exists = catalogue.files.iter().any(|file| file.name == name);
            ensure!(
                self.force || !exists,
                "{}: {name} is there already; --force replaces it",
                self.image.name()
            );
            amsdos::write(disc, &name, &file).with_context(|| self.image.name())?;
            added.push((name, path, form));
        }
        print_lines(added.into_iter().map(|(name, path, form)| {
            let change = match form {
                Form::Exact => "",
                Form::Listing => ", tokenised",
                Form::UnixText => ", with CR LF line ends",
            };
            format!("{} is {name}{change}", shown(path))
        }))
    }

    fn file(&self, path: &Path, name: &Name) -> Result<(Vec<u8>, Form)> {
        let bytes = conversion::read(FILES, path, conversion::BIG_DISC_BYTES)?;
        match self.load {
            Some(load) => {
                let contents = Header::split(&bytes).map_or(&bytes[..], |(_, contents)| contents);
                let fits = usize::from(load) + contents.len() <= 0x10000;
                ensure!(fits, "at &{load:04X} it would pass the end of memory");
                let header = Header::binary(load, self.entry.unwrap_or(0));
                Ok((header.wrap(name, contents), Form::Exact))
            }
            None if self.raw => Ok((bytes, Form::Exact)),
            None => conversion::to_disc(name, &bytes, Dialect::V1_1),
        }
    }
}
