//! Putting lines together again that a screen or a page has cut into rows.
//!
//! Rows that make no sense alone show that the text was cut, and the rows above them show where.
//! Only then are rows joined, and any that could be read in two ways is an error.

use super::Note;
use super::page::{Joint, Page};
use super::roles::{self, Reading, Role, Row};
use super::shape::{Gap, Numbered, has_letter_in_number};
use crate::Error;

/// A line of text with its place in the file, from 1.
pub type Line = (usize, String);

fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

/// The rows of `lines`, without a margin that all of them have. `has_line_feeds` says that a line
/// feed in a string ended a row of the file.
fn rows_of(lines: &[Line], has_line_feeds: bool) -> Vec<Row<'_>> {
    let filled = lines.iter().filter(|(_, text)| !text.trim().is_empty());
    let margin = filled.map(|(_, text)| indent_of(text)).min().unwrap_or(0);
    let mut rows = Vec::new();
    for (place, line) in lines {
        let parts = line.split(|character| has_line_feeds && character == '\n');
        for (part, text) in parts.enumerate() {
            let text = &text[margin.min(indent_of(text))..];
            if !text.is_empty() {
                rows.push(Row {
                    place: place + part,
                    text,
                    length: text.chars().count(),
                    is_in_string: part > 0,
                    numbered: Numbered::of(text),
                });
            }
        }
    }
    rows
}

fn refusal(row: &Row, reading: &Reading) -> Error {
    let (place, after) = (row.place, reading.after);
    match row.numbered {
        _ if has_letter_in_number(row.text) => Error::LetterInNumber { row: place },
        Some(_) => Error::MayContinue { row: place, after },
        None => Error::Unnumbered { row: place, after },
    }
}

/// `lines` start with the program's first. Returns them with each line whole, and a note if any
/// were joined.
pub fn rejoin(lines: &[Line], has_line_feeds: bool) -> Result<Option<(Vec<Line>, Note)>, Error> {
    let rows = rows_of(lines, has_line_feeds);
    let readings = roles::read(&rows, |_| true);
    let Some(page) = Page::behind(&rows, &readings, has_line_feeds) else {
        return Ok(None);
    };
    let may_be_cut = |index: usize| match page.width {
        0 => readings[index].is_invited && readings[index].role == Role::Likely,
        _ => page.may_have_cut(&rows[index - 1], &rows[index]),
    };
    let readings = roles::read(&rows, may_be_cut);
    let (mut whole, mut joined) = (Vec::<Line>::new(), Vec::new());
    for (index, (below, reading)) in rows.iter().zip(&readings).enumerate() {
        let line = match (reading.role, whole.last_mut()) {
            (Role::Alone, _) | (_, None) => {
                whole.push((below.place, below.text.into()));
                continue;
            }
            (Role::Doubtful, _) => return Err(refusal(below, reading)),
            (Role::Stray | Role::Likely, Some((_, line))) => line,
        };
        let above = &rows[index - 1];
        let filling = page.filling(&Joint {
            above,
            below,
            reading,
        });
        // Only where a row is cut inside a number do such letters mean something else.
        let is_misread = has_letter_in_number(below.text) && reading.gap == Gap::Harmless;
        let filling = filling.filter(|_| !is_misread);
        *line += &filling.ok_or_else(|| refusal(below, reading))?;
        *line += &below.text[page.indent.min(below.indent())..];
        joined.push(below.place);
    }
    let Some(&row) = joined.first() else {
        return Ok(None);
    };
    let (count, width) = (joined.len(), page.width);
    let text =
        format!("joined to the line above, as the text is cut at {width} columns ({count} in all)");
    Ok(Some((whole, Note { row, text })))
}
