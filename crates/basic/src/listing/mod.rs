//! A program as numbered lines of text.

mod characters;
mod rows;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use self::rows::MAX_TYPED_LENGTH;
pub use self::rows::{from_utf_16, is_text};
use crate::{Dialect, Error, MAX_TEXT_BYTES, list, to_unicode, tokenise, tokens};

/// The memory that BASIC has free on a 464 without a disc interface, the most of any model.
const MAX_PROGRAM_BYTES: usize = 43_533;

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
    /// deletes its line. Text above and below the program is skipped with a [`Note`].
    pub fn from_text(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLarge);
        }
        let rows = rows::split(bytes);
        let numbered = |row: &String| split_number(row).is_some();
        let first = rows.iter().position(|row| numbered(row) && !is_title(row));
        let first = first.ok_or(Error::NoLines)?;
        let last = rows.iter().rposition(numbered).unwrap_or(first);

        let mut lines = BTreeMap::new();
        let mut notes = Vec::new();
        let mut previous = 0;
        let mut breaks_in_strings = 0;
        let ends_lines_with_lf = !bytes.contains(&b'\r');
        let places = rows.iter().enumerate();
        for (index, text) in places.filter(|(_, text)| !text.trim().is_empty()) {
            let row = index + 1 + breaks_in_strings;
            let mut note = |text| notes.push(Note { row, text });
            let Some((digits, statements)) = split_number(text).filter(|_| index >= first) else {
                if (first..last).contains(&index) && !is_comment(text) {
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
            let statements = characters::to_cpc(statements, number, &mut note)?;
            if digits.len() + 1 + statements.len() > MAX_TYPED_LENGTH {
                note(format!(
                    "line {number} is over 255 characters: it runs, but a CPC cannot edit it"
                ));
            }
            if ends_lines_with_lf && text.contains('\n') {
                breaks_in_strings += text.matches('\n').count();
                note(format!(
                    "a string in line {number} runs on, so it has a line feed in it"
                ));
            }
            let earlier = if statements.trim_ascii().is_empty() {
                lines.remove(&number)
            } else {
                lines.insert(number, statements)
            };
            if earlier.is_some() {
                note(format!("replaces the earlier line {number}"));
            }
            previous = number;
        }
        if lines.is_empty() {
            return Err(Error::NoLines);
        }
        Ok(Self {
            lines: lines.into_iter().collect(),
            notes,
        })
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

/// A row's line number, and what follows it and the one space after.
fn split_number(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start();
    let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix(char::is_whitespace).unwrap_or(rest);
    (!digits.is_empty()).then_some((digits, rest))
}

/// Whether a row that starts with digits is prose, such as "3D Maze" or "12/03/1985".
fn is_title(row: &str) -> bool {
    let (_, text) = split_number(row).unwrap_or_default();
    let could_be_code = text.contains(['=', '"', '“', ':', '\'', '’']);
    let line = tokenise::line(text.trim().as_bytes(), Dialect::V1_1);
    let first = line.map(|line| line.first().copied());
    !could_be_code && !matches!(first, Ok(Some(tokens::RSX | 0x80..tokens::FN)) | Err(_))
}

fn is_comment(row: &str) -> bool {
    let row = row.trim().to_ascii_uppercase();
    row == "REM"
        || ["REM ", "'", "’", "#", "//", ";", "```"]
            .iter()
            .any(|mark| row.starts_with(mark))
}
