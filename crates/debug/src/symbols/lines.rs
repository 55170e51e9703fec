//! Which line of which source file each piece of a program came from.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use ayocpc_basic::{Dialect, Listing};

use crate::basic::ProgramLine;
use crate::location::Location;

/// The way to the source files that a symbol file names.
pub trait Sources {
    /// Where the file is that was called `name` when the program was built.
    fn find(&mut self, name: &str) -> Option<PathBuf>;
    fn text(&mut self, path: &Path) -> Option<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line {
    file: usize,
    /// From 1.
    pub number: u32,
}

/// The code that a line became, or one stretch of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub start: Location,
    /// 0 for a line with no code of its own, such as the head of a function.
    pub length: u16,
    pub line: Line,
}

/// What there is to stop at on a line.
pub(crate) enum Code {
    Machine(Vec<Location>),
    Basic { number: u16, length: u16 },
}

#[derive(Clone, Debug, Default)]
pub struct Lines {
    files: Vec<PathBuf>,
    numbers_of_files: HashMap<PathBuf, usize>,
    spans: BTreeMap<u16, Vec<Span>>,
    longest: u16,
    /// For each BASIC line number, the listings that have it, with its length in each.
    basic: BTreeMap<u16, Vec<(Line, u16)>>,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(super) fn line(&mut self, path: &Path, number: u32) -> Line {
        if !self.numbers_of_files.contains_key(path) {
            (self.numbers_of_files).insert(path.into(), self.files.len());
            self.files.push(path.into());
        }
        let file = self.numbers_of_files[path];
        Line { file, number }
    }

    /// A file that cannot be found still has its name shown.
    pub(super) fn line_in(&mut self, name: &str, number: u32, sources: &mut dyn Sources) -> Line {
        self.line(&sources.find(name).unwrap_or(name.into()), number)
    }

    pub(super) fn add(&mut self, span: Span) {
        self.longest = self.longest.max(span.length);
        self.spans.entry(span.start.address).or_default().push(span);
    }

    /// Takes an assembler's instructions in order, and joins those that are on one line. Where it
    /// gives no lengths, each can be up to `slack` bytes longer than it says.
    pub(super) fn add_instructions(&mut self, instructions: Vec<Span>, slack: u16) {
        let mut joined: Vec<Span> = Vec::new();
        for next in instructions {
            let follows = |last: &&mut Span| {
                let offset = next.start.address.wrapping_sub(last.start.address);
                (last.line, last.start.plus(offset)) == (next.line, next.start)
                    && offset
                        .checked_sub(last.length)
                        .is_some_and(|gap| gap <= slack)
            };
            match joined.last_mut().filter(follows) {
                Some(last) => {
                    let offset = next.start.address.wrapping_sub(last.start.address);
                    last.length = offset.saturating_add(next.length);
                }
                None => joined.push(next),
            }
        }
        joined.into_iter().for_each(|span| self.add(span));
    }

    /// Takes the lines of a BASIC listing, from the bytes of its file.
    pub fn add_listing(&mut self, path: &Path, file: &[u8]) -> Result<(), ayocpc_basic::Error> {
        let (listing, rows) = Listing::with_rows(file)?;
        let tokens = listing.tokenise(Dialect::V1_1)?;
        let mut rest = &tokens[..];
        for ((number, _), row) in listing.lines().zip(rows) {
            let length = u16::from_le_bytes([rest[0], rest[1]]);
            rest = &rest[length.into()..];
            let line = self.line(path, row as u32);
            let alike = self.basic.entry(number).or_default();
            alike.retain(|(known, _)| known.file != line.file);
            alike.push((line, length));
        }
        Ok(())
    }

    pub fn path(&self, line: Line) -> &Path {
        &self.files[line.file]
    }

    /// Such as `game.c:60`.
    pub fn describe(&self, line: Line) -> String {
        let name = self.path(line).file_name().unwrap_or_default();
        format!("{}:{}", name.display(), line.number)
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.spans.values().flatten()
    }

    pub(crate) fn basic_lines(&self) -> impl Iterator<Item = (ProgramLine, Line)> {
        self.basic.iter().flat_map(|(&number, alike)| {
            (alike.iter()).map(move |&(line, length)| (ProgramLine { number, length }, line))
        })
    }

    fn within(&self, at: Location, reach: u16) -> Option<Line> {
        let near = (self.spans).range(at.address.saturating_sub(reach)..=at.address);
        let mut spans = near.rev().flat_map(|(_, spans)| spans);
        let holds = |span: &&Span| {
            let offset = at.address - span.start.address;
            offset < span.length && span.start.plus(offset).covers(at)
        };
        spans.find(holds).map(|span| span.line)
    }

    pub fn at(&self, at: Location) -> Option<Line> {
        self.within(at, self.longest)
    }

    pub fn starting_at(&self, at: Location) -> Option<Line> {
        self.within(at, 0)
    }

    /// A loader can have a line of the same number as the program that it loads.
    pub fn of_basic(&self, running: ProgramLine) -> Option<Line> {
        let mut alike = self.basic.get(&running.number)?.iter();
        let found = alike.find(|&&(_, length)| length == running.length);
        found.map(|&(line, _)| line)
    }

    /// Whether any known file's path is this, or ends so.
    pub fn has_file(&self, name: &Path) -> bool {
        self.files.iter().any(|path| path.ends_with(name))
    }

    /// The first line with any code, at or after `number`, in the file whose path ends in `name`.
    pub(crate) fn code(&self, name: &Path, number: u32) -> Result<(Line, Code), String> {
        let files = self.files.iter().enumerate();
        let files = Vec::from_iter(files.filter(|(_, path)| path.ends_with(name)));
        let name = name.display();
        let file = match files[..] {
            [(file, _)] => file,
            [] if self.is_empty() => return Err("no symbol file has given source lines".into()),
            [] => return Err(format!("no code is known to come from {name}")),
            _ => return Err(format!("several files are called {name}; add its folder")),
        };
        let lines = (self.spans().map(|span| span.line)).chain(self.basic_lines().map(|it| it.1));
        let line = (lines.filter(|line| line.file == file && line.number >= number)).min();
        let line = line.ok_or_else(|| format!("{name} has no code from line {number} on"))?;
        let code = match self.basic_lines().find(|&(_, it)| it == line) {
            Some((ProgramLine { number, length }, _)) => Code::Basic { number, length },
            None => {
                let spans = self.spans().filter(|span| span.line == line);
                Code::Machine(spans.map(|span| span.start).collect())
            }
        };
        Ok((line, code))
    }
}
