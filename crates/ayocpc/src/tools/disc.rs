//! `ayocpc disc`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::amsdos::{self, Entry, Header, Name};
use ayocpc_media::{Disc, Format};
use ayocpc_session::files::conversion::{self, Form};
use ayocpc_session::files::{self, content::Content};
use ayocpc_session::guarded_file::GuardedFile;
use ayocpc_session::notation::address;
use ayocpc_session::storage::Storage;
use ayocpc_session::text::{plain, shown};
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
        image: PathBuf,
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
        image: PathBuf,
        /// Names as `ls` shows them; * and ? are wildcards
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Make a formatted, empty disc
    New {
        image: PathBuf,
        #[arg(long, value_enum, default_value_t = Layout::Data)]
        format: Layout,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct Get {
    image: PathBuf,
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
    image: PathBuf,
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

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Layout {
    /// 178K
    Data,
    /// 169K, with two empty tracks for CP/M
    System,
    /// 154K
    Ibm,
}

pub fn format_name(format: Format) -> &'static str {
    match format {
        Format::Data => "data",
        Format::System => "system",
        _ => "ibm",
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Ls { image, json } => list(&image, json),
            Self::Get(get) => get.run(),
            Self::Put(put) => edit(&put.image, |disc| put.copy_into(disc)),
            Self::Rm { image, names } => edit(&image, |disc| {
                let files = select(disc, &names).with_context(|| shown(&image))?;
                let removed = (files.iter()).try_for_each(|file| amsdos::remove(disc, &file.name));
                removed.with_context(|| shown(&image))
            }),
            Self::New {
                image,
                format,
                force,
            } => {
                let format = match format {
                    Layout::Data => Format::Data,
                    Layout::System => Format::System,
                    Layout::Ibm => Format::Ibm,
                };
                write_new(&image, &Disc::blank(format).to_dsk(), force)
            }
        }
    }
}

fn open(image: &Path) -> Result<Disc> {
    match open_first(image)? {
        Content::Disc(disc) => {
            disc.known_format().with_context(|| shown(image))?;
            Ok(disc)
        }
        _ => bail!("{}: not a disc image", shown(image)),
    }
}

/// Makes every change or none.
fn edit(image: &Path, change: impl FnOnce(&mut Disc) -> Result<()>) -> Result<()> {
    let opened = files::open(FILES, image)?;
    let Content::Disc(mut disc) = opened.content else {
        bail!("{}: only a DSK file can be changed", shown(image));
    };
    disc.known_format().with_context(|| shown(image))?;
    change(&mut disc)?;
    match GuardedFile::existing(FILES, image, &opened.bytes).save(FILES, &disc.to_dsk())? {
        Some(clash) => bail!(clash),
        None => Ok(()),
    }
}

fn list(image: &Path, json: bool) -> Result<()> {
    let mut catalogue = amsdos::catalogue(&open(image)?).with_context(|| shown(image))?;
    catalogue.files.sort_by_key(|file| file.name);
    if json {
        let files: Vec<Value> = catalogue.files.iter().map(entry_json).collect();
        return print_json(
            &json!({ "format": format_name(catalogue.format), "free_kb": catalogue.free_kb, "files": files }),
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
        let disc = open(&self.image)?;
        let files = select(&disc, &self.names).with_context(|| shown(&self.image))?;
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
                .with_context(|| shown(&self.image));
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
            let catalogue = amsdos::catalogue(disc).with_context(|| shown(&self.image))?;
            let exists = catalogue.files.iter().any(|file| file.name == name);
            ensure!(
                self.force || !exists,
                "{}: {name} is there already; --force replaces it",
                shown(&self.image)
            );
            amsdos::write(disc, &name, &file).with_context(|| shown(&self.image))?;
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
        let bytes = conversion::read(FILES, path)?;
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
