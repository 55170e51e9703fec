//! Listings that a screen or a page has cut into rows.

use ayocpc_basic::{Error, Listing};

const AYO: &str = include_str!("../../../disks/ayo.bas");

fn read(text: &str) -> Result<String, Error> {
    Listing::from_text(text.as_bytes()).map(|listing| listing.to_string())
}

/// `row_length` says how much of what is left of a line goes on its next row.
fn cut(text: &str, row_length: impl Fn(&[char]) -> usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let mut rest = &Vec::from_iter(line.chars())[..];
        while !rest.is_empty() {
            let row;
            (row, rest) = rest.split_at(row_length(rest).min(rest.len()));
            rows.push(String::from_iter(row));
        }
    }
    rows
}

fn cut_at_spaces(text: &str, width: usize) -> Vec<String> {
    cut(text, |rest| {
        let space = rest.iter().take(width).rposition(|&c| c == ' ');
        (space.filter(|_| rest.len() > width)).map_or(width, |space| space + 1)
    })
}

#[test]
fn rows_cut_at_a_character_or_after_a_space_are_joined_with_a_note() {
    let whole = read(AYO);
    for width in [20, 37, 40, 64, 80] {
        for ending in ["\n", "\r\n"] {
            let text = cut(AYO, |_| width).join(ending);
            let listing = Listing::from_text(text.as_bytes());
            assert_eq!(read(&text), whole, "{width}");
            assert!(
                listing.unwrap().notes()[0]
                    .text
                    .contains(&format!("{width} columns"))
            );
        }
    }
    for width in [40, 64, 80] {
        assert_eq!(
            read(&cut_at_spaces(AYO, width).join("\n")),
            whole,
            "{width}"
        );
    }
}

const CODE: &str = "\
10 FOR i=1 TO 10:IF i>5 AND i<8 THEN GOSUB 100 ELSE GOSUB 200:PRINT i
20 NEXT:REM all the numbers up to 10000 have been printed, 3 times over
100 LOCATE 10,20:IF INKEY(47)=0 THEN 200 ELSE IF INKEY(18)=0 THEN 10
200 RETURN
";

#[test]
fn spaces_that_were_dropped_come_back_in_code_but_not_in_a_string() {
    let trimmed =
        |rows: Vec<String>| Vec::from_iter(rows.iter().map(|row| row.trim_end())).join("\n");
    assert_eq!(read(&trimmed(cut_at_spaces(CODE, 40))).unwrap(), CODE);
    for width in 24..50 {
        let outcome = read(&trimmed(cut(CODE, |_| width)));
        assert!(outcome.is_err() || outcome.unwrap() == CODE, "{width}");
    }
    let text = format!("{CODE}210 PRINT \"one two three four five six seven\"");
    let row = cut_at_spaces(&text, 40).len();
    let outcome = read(&trimmed(cut_at_spaces(&text, 40)));
    assert_eq!(outcome, Err(Error::Unnumbered { row, after: 210 }));
}

#[test]
fn a_row_that_starts_with_a_digit_never_becomes_a_line_unnoticed() {
    let data = read(include_str!(
        "../../../tests/data/listings/wrapped-data.bas"
    ));
    assert!(data.unwrap().ends_with("106,107,108,109,110,111\n"));
    let hex = read(include_str!("../../../tests/data/listings/wrapped-hex.bas"));
    assert_eq!(hex, Err(Error::MayContinue { row: 3, after: 200 }));
    let jump = "10 PRINT 1\n100 IF INKEY$=\"\" THEN PRINT \"wait\":GOTO \n10\n110 END\n";
    assert!(read(jump).unwrap().contains("GOTO 10\n110"));
}

#[test]
fn a_letter_in_a_line_number_is_named_wherever_it_is() {
    let listing = include_str!("../../../tests/data/listings/letter-in-number.bas");
    for (text, row) in [(listing, 4), ("1O CLS\n20 END", 1), ("10 CLS\nl00 END", 2)] {
        assert_eq!(read(text), Err(Error::LetterInNumber { row }));
    }
}

#[test]
fn rows_of_a_screens_width_that_are_whole_stay_so() {
    let full = "20 PRINT \"this row has forty characters\"";
    assert_eq!(full.len(), 40);
    for next in ["5 CLS", "30 PRNT 1", "30 END", "30 'remark"] {
        let lines = read(&format!("{full}\n{next}\nRUN\n")).unwrap();
        assert_eq!(lines.lines().count(), 2, "{next}");
    }
    assert_eq!(read(&format!("{full}\nRUN\n")).unwrap().trim(), full);
}
