//! Finding the rows of a listing's text at which something is wrong.

use ayocpc_basic::{Dialect, Error, Listing};
use wasm_bindgen::prelude::*;

const MOST_MARKS: usize = 20;

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug, PartialEq)]
pub struct Mark {
    /// From 1. A fault of the whole text has none.
    pub row: Option<usize>,
    pub text: String,
    /// Otherwise it is only worth knowing, and the listing runs.
    #[wasm_bindgen(js_name = isMistake)]
    pub is_mistake: bool,
}

/// Reading stops at the first mistake, so that row is blanked and the text is read again.
pub fn in_listing(text: &str, dialect: Dialect) -> Vec<Mark> {
    let mut rows: Vec<&str> = text.split('\n').collect();
    let mut marks = Vec::new();
    while marks.len() < MOST_MARKS {
        let listing = Listing::from_text(rows.join("\n").as_bytes());
        let error = match listing.and_then(|listing| listing.tokenise(dialect).map(|_| listing)) {
            Ok(listing) => {
                marks.extend(listing.notes().iter().take(MOST_MARKS).map(|note| Mark {
                    row: Some(note.row),
                    text: note.text.clone(),
                    is_mistake: false,
                }));
                break;
            }
            Err(Error::NoLines) if !marks.is_empty() => break,
            Err(error) => error,
        };
        let row = row_of(&error, &rows);
        marks.push(Mark {
            row,
            text: error.to_string(),
            is_mistake: true,
        });
        match row.and_then(|row| rows.get_mut(row - 1)) {
            // Every line after the one that fills the memory would be marked too.
            Some(row) if !row.is_empty() && !matches!(error, Error::MemoryFull { .. }) => *row = "",
            _ => break,
        }
    }
    marks.sort_by_key(|mark| mark.row);
    marks
}

/// BASIC finds most mistakes only as it runs, and then prints the likes of "Type mismatch in 20".
/// That is followed by Ready, or by the line itself for editing.
pub fn on_screen(screen: &str, text: &str) -> Option<Mark> {
    let shown: Vec<&str> = screen.lines().collect();
    let rows: Vec<&str> = text.split('\n').collect();
    shown.array_windows().rev().find_map(|&[report, next]| {
        let (cause, line) = report.rsplit_once(" in ")?;
        let line = line.parse().ok()?;
        let is_report = next.starts_with("Ready") || line_number(next) == Some(line);
        (is_report && !cause.ends_with("Break")).then_some(Mark {
            row: Some(row_with(line, &rows)?),
            text: report.into(),
            is_mistake: true,
        })
    })
}

fn row_of(error: &Error, rows: &[&str]) -> Option<usize> {
    match *error {
        Error::Unnumbered { row, .. }
        | Error::MayContinue { row, .. }
        | Error::LetterInNumber { row }
        | Error::BadLineNumber { row } => Some(row),
        Error::UnknownCharacter { line, .. }
        | Error::ZeroByte { line }
        | Error::Refused { line, .. }
        | Error::MemoryFull { line } => row_with(line, rows),
        _ => None,
    }
}

/// Of two rows with one number, the later counts.
fn row_with(line: u16, rows: &[&str]) -> Option<usize> {
    let index = rows.iter().rposition(|row| line_number(row) == Some(line));
    index.map(|index| index + 1)
}

fn line_number(row: &str) -> Option<u16> {
    let mut parts = row.trim_start().split(|c: char| !c.is_ascii_digit());
    parts.next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_is_marked_at_its_row() {
        let text = "10 PRINT 漢\n\n20 END\n99999 END\n20 STOP\n";
        let marks = in_listing(text, Dialect::V1_1);
        let places: Vec<_> = marks
            .iter()
            .map(|mark| (mark.row, mark.is_mistake))
            .collect();
        assert_eq!(places, [(Some(1), true), (Some(4), true), (Some(5), false)]);
        assert_eq!(in_listing("10 END", Dialect::V1_1), []);
        assert_eq!(in_listing("Hello", Dialect::V1_1)[0].row, None);
    }

    #[test]
    fn only_a_report_of_basics_is_taken_from_the_screen() {
        let row = |screen| on_screen(screen, "10 CLS\n\n20 PRNT").and_then(|mark| mark.row);
        assert_eq!(row("Syntax error in 20\n20 PRNT\n"), Some(3));
        assert_eq!(row("Type mismatch in 10\nReady\n"), Some(1));
        for screen in [
            "Break in 20\nReady\n",
            "Launch in 10\n\n",
            "Born in 1984\nReady\n",
        ] {
            assert_eq!(row(screen), None);
        }
    }
}
