//! A program as numbered lines of text.

mod characters;
mod page;
mod roles;
mod rows;
mod shape;
mod wrapping;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use self::rows::MAX_TYPED_LENGTH;
pub use self::rows::{from_utf_16, is_text};
use self::shape::split_number;
use self::wrapping::Line;
use crate::{Dialect, Error, MAX_TEXT_BYTES, list, to_unicode, tokenise};

/// The memory that BASIC has free on a 464 without a disc interface, the most of any model.
const MAX_PROGRAM_BYTES: usize = 43_533;
/// Far more text than would fit there. A longer line is refused without being read.
const MAX_LINE_BYTES: usize = 4 * MAX_PROGRAM_BYTES;

/// A BASIC program as numbered lines of text, in the CPC's character set.
///
/// It displays as Unicode without control characters, which [`Listing::from_text`] reads back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    lines: Vec<(u16, Vec<u8>)>,
    notes: Vec<Note>,
}

/// Something in a text file that was skipped or changed, which its owner may want to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub row: usize,
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "text line {}: {}", self.row, self.text)
    }
}

impl Listing {
    /// Reads a text file: saved by a CPC with `,A`, or UTF-8, UTF-16 or Windows-1252 from an editor
    /// or a web page, with any line endings.
    ///
    /// As when typing, lines are sorted, the last of two with one number wins, and a bare number
    /// deletes its line. Text above and below the program is skipped with a [`Note`]. Lines that
    /// were cut to a screen's or a page's width are joined again, where that is certain.
    pub fn from_text(bytes: &[u8]) -> Result<Self, Error> {
        Self::with_rows(bytes).map(|(listing, _)| listing)
    }

    /// The same, with the row of the text, from 1, at which each of its lines begins.
    pub fn with_rows(bytes: &[u8]) -> Result<(Self, Vec<usize>), Error> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLarge);
        }
        let has_line_feeds = !bytes.contains(&b'\r');
        let (rows, first, joined) = whole_lines(bytes, has_line_feeds)?;
        let last = rows
            .iter()
            .rposition(|(_, text)| split_number(text).is_some());

        let mut lines = BTreeMap::new();
        let mut notes = Vec::from_iter(joined);
        let mut previous = 0;
        for (index, &(row, ref text)) in rows.iter().enumerate() {
            if text.trim().is_empty() {
                continue;
            } else if shape::has_letter_in_number(text) {
                return Err(Error::LetterInNumber { row });
            }
            let mut note = |text| notes.push(Note { row, text });
            let Some((digits, statements)) = split_number(text).filter(|_| index >= first) else {
                if index >= first && Some(index) < last && !shape::is_comment(text) {
                    return Err(Error::Unnumbered {
                        row,
                        after: previous,
                    });
                }
                note("skipped, as it is not a numbered BASIC line".into());
                continue;
            };
            let number = digits.parse().ok().filter(|&number| number != 0);
            let number = number.ok_or(Error::BadLineNumber { row })?;
            if statements.len() > MAX_LINE_BYTES {
                return Err(Error::MemoryFull { line: number });
            }
            let statements = characters::to_cpc(statements, number, &mut note)?;
            if digits.len() + 1 + statements.len() > MAX_TYPED_LENGTH {
                note(format!(
                    "line {number} is over 255 characters: it runs, but a CPC cannot edit it"
                ));
            }
            if has_line_feeds && text.contains('\n') {
                note(format!(
                    "a string in line {number} runs on, so it has a line feed in it"
                ));
            }
            let is_bare = statements.trim_ascii().is_empty();
            let earlier = if is_bare {
                lines.remove(&number)
            } else {
                lines.insert(number, (statements, row))
            };
            if earlier.is_some() {
                note(format!("replaces the earlier line {number}"));
            } else if is_bare {
                note(format!("skipped, as nothing follows the number {number}"));
            } else if number < previous {
                note(format!(
                    "line {number} comes after line {previous}, and is put in order"
                ));
            }
            previous = number;
        }
        if lines.is_empty() {
            return Err(Error::NoLines);
        }
        let each = lines.into_iter();
        let (lines, rows) = (each.map(|(number, (text, row))| ((number, text), row))).unzip();
        Ok((Self { lines, notes }, rows))
    }

    /// Lists a tokenised program: the body of a `.BAS` file, or memory from
    /// [`PROGRAM_START`](crate::PROGRAM_START) on.
    pub fn from_tokens(program: &[u8], dialect: Dialect) -> Result<Self, Error> {
        Ok(Self {
            lines: list::program(program, dialect)?,
            notes: Vec::new(),
        })
    }

    /// The program as BASIC stores and saves it, with the two zeros that end it.
    pub fn tokenise(&self, dialect: Dialect) -> Result<Vec<u8>, Error> {
        let mut program = Vec::new();
        for (line, text) in self.lines() {
            let tokens =
                tokenise::line(text, dialect).map_err(|cause| Error::Refused { line, cause })?;
            let length = tokens.len() + list::LINE_OVERHEAD;
            if program.len() + length > MAX_PROGRAM_BYTES {
                return Err(Error::MemoryFull { line });
            }
            program.extend((length as u16).to_le_bytes());
            program.extend(line.to_le_bytes());
            program.extend(tokens);
            program.push(0);
        }
        program.extend([0, 0]);
        Ok(program)
    }

    /// Each line's number and the text after it.
    pub fn lines(&self) -> impl Iterator<Item = (u16, &[u8])> {
        self.lines
            .iter()
            .map(|(number, text)| (*number, text.as_slice()))
    }

    /// What [`Listing::from_text`] skipped or changed.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The text as `SAVE "NAME",A` writes it: the CPC's characters, with CR LF after each line.
    pub fn to_ascii_file(&self) -> Vec<u8> {
        let line = |(number, text)| [format!("{number} ").as_bytes(), text, b"\r\n"].concat();
        self.lines().flat_map(line).collect()
    }
}

/// The lines of a text, the index of the program's first, and a note if any had to be joined.
fn whole_lines(
    bytes: &[u8],
    has_line_feeds: bool,
) -> Result<(Vec<Line>, usize, Option<Note>), Error> {
    let (mut lines, mut place) = (Vec::new(), 1);
    for text in rows::split(bytes) {
        let height = 1 + usize::from(has_line_feeds) * text.matches('\n').count();
        lines.push((place, text));
        place += height;
    }
    let is_line = |(_, text): &Line| split_number(text).is_some() && !shape::is_title(text);
    let first = lines.iter().position(is_line).ok_or(Error::NoLines)?;
    let Some((whole, note)) = wrapping::rejoin(&lines[first..], has_line_feeds)? else {
        return Ok((lines, first, None));
    };
    lines.splice(first.., whole);
    Ok((lines, first, Some(note)))
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, text) in self.lines() {
            write!(out, "{number} ")?;
            text.iter()
                .try_for_each(|&code| out.write_char(to_unicode(code)))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}
