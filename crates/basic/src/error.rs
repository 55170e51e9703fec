//! Why a listing or a tokenised program cannot be used.

/// The largest text that is read as a listing.
pub const MAX_TEXT_BYTES: usize = 1024 * 1024;

/// A fault in a listing or a tokenised program. The message names the line, but not the file.
///
/// `row` counts the lines of a text file from 1; `line` is a BASIC line number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the text is over {} KB, more than any CPC listing", MAX_TEXT_BYTES / 1024)]
    TextTooLarge,
    #[error("no line starts with a line number, so this is not a BASIC listing")]
    NoLines,
    #[error("text line {row} has no line number; if it continues line {after}, join the two")]
    Unnumbered { row: usize, after: u16 },
    #[error("text line {row} may be the rest of line {after}; join the two, or mend its start")]
    MayContinue { row: usize, after: u16 },
    #[error("text line {row} has a letter in its line number")]
    LetterInNumber { row: usize },
    #[error("text line {row}: line numbers run from 1 to 65535")]
    BadLineNumber { row: usize },
    #[error("line {line}: the CPC has no character U+{:04X}", u32::from(*character))]
    UnknownCharacter { line: u16, character: char },
    #[error("line {line}: a zero byte cannot be part of a line; use CHR$(0)")]
    ZeroByte { line: u16 },
    #[error("line {line}: {cause}")]
    Refused { line: u16, cause: &'static str },
    #[error("line {line}: the program does not fit in the CPC's memory")]
    MemoryFull { line: u16 },
    #[error("the tokenised program is damaged or cut short at byte {offset}")]
    Damaged { offset: usize },
}
