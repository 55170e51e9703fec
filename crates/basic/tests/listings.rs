//! Listings as people save and paste them.

use ayocpc_basic::{Dialect, Error, Listing, MAX_TEXT_BYTES, unprotect};

const CLEAN: &str = "10 PRINT \"Cost: £\";2^3-1\n20 ' it's done\n30 GOTO 10\n";

fn read(text: impl AsRef<[u8]>) -> Listing {
    Listing::from_text(text.as_ref()).unwrap()
}

fn notes(listing: &Listing) -> Vec<String> {
    listing.notes().iter().map(ToString::to_string).collect()
}

fn failure(text: impl AsRef<[u8]>) -> String {
    let program =
        Listing::from_text(text.as_ref()).and_then(|listing| listing.tokenise(Dialect::V1_1));
    program.unwrap_err().to_string()
}

#[track_caller]
fn assert_reads_as_clean(text: impl AsRef<[u8]>) {
    assert_eq!(read(text).to_string(), CLEAN);
}

#[test]
fn any_line_ending() {
    for ending in ["\n", "\r\n", "\r", "\r\r\n", "\n\r"] {
        assert_reads_as_clean(CLEAN.replace('\n', ending));
    }
    assert_reads_as_clean(CLEAN.replacen('\n', "\r\n", 1));
}

#[test]
fn no_final_newline() {
    assert_reads_as_clean(CLEAN.trim_end());
}

#[test]
fn junk_after_ctrl_z_and_zero_padding() {
    let saved = read(CLEAN).to_ascii_file();
    assert_reads_as_clean([&saved[..], b"\x1A\xE5\xE5\0\r\n20 PRINT \"old\"\r\n"].concat());
    assert_reads_as_clean([CLEAN.as_bytes(), b"\x1A\xE5\xFF"].concat());
    assert_reads_as_clean([&saved[..], &[0; 50]].concat());
}

#[test]
fn unclosed_quotes_end_with_their_line() {
    let text = "10 PRINT \"one\n20 PRINT \"two\n30 RUN\"\n";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(read(text.replace('\n', ending)).to_string(), text);
    }
    assert_eq!(read(text.replacen('\n', "\r\n", 1)).to_string(), text);
}

#[test]
fn blank_lines_and_indented_numbers() {
    let listing = read(format!("\n \n\t{}", CLEAN.replace('\n', "\n\n  ")));
    assert_eq!(listing.to_string(), CLEAN);
    assert!(listing.notes().is_empty());
}

#[test]
fn a_title_above_and_a_command_below_are_skipped_with_a_note() {
    for title in [
        "My game",
        "3D Maze",
        "1985 Computing with the Amstrad",
        "12/03/1985",
        "```basic",
    ] {
        let listing = read(format!("{title}\n\n{CLEAN}RUN\n"));
        assert_eq!(listing.to_string(), CLEAN);
        let skipped = [1, 6]
            .map(|row| format!("text line {row}: skipped, as it is not a numbered BASIC line"));
        assert_eq!(notes(&listing), skipped);
    }
}

#[test]
fn an_unnumbered_line_within_the_program_is_named_unless_it_is_a_comment() {
    assert_eq!(
        failure("10 PRINT 1:\nPRINT 2\n20 END"),
        "text line 2 has no line number; if it continues line 10, join the two"
    );
    assert_reads_as_clean(CLEAN.replace("\n30", "\nrem the loop\n30"));
    assert_eq!(Listing::from_text(b"PRINT 1\n"), Err(Error::NoLines));
    assert_eq!(Listing::from_text(b""), Err(Error::NoLines));
}

#[test]
fn lines_are_sorted_and_the_last_of_a_number_wins() {
    let listing = read(format!("30 STOP\n40 END\n{CLEAN}40\n"));
    assert_eq!(listing.to_string(), CLEAN);
    assert_eq!(
        notes(&listing)[1],
        "text line 5: replaces the earlier line 30"
    );
}

#[test]
fn line_numbers_out_of_range_are_named() {
    assert_eq!(
        failure("10 CLS\n65536 END"),
        "text line 2: line numbers run from 1 to 65535"
    );
    assert_eq!(
        failure("0 END"),
        "text line 1: line numbers run from 1 to 65535"
    );
}

#[test]
fn raw_control_codes_stay_in_strings() {
    let codes: Vec<u8> = (1..32).collect();
    let saved = [b"10 PRINT \"", &codes[..], b"\"\r\n20 END\r\n"].concat();
    let listing = read(&saved);
    assert_eq!(listing.to_ascii_file(), saved);
    assert!(!listing.to_string().contains('\x1B'));
    assert_eq!(read(listing.to_string()), listing);
    assert_eq!(
        failure("10 PRINT \"\0\"\n"),
        "line 10: a zero byte cannot be part of a line; use CHR$(0)"
    );
}

#[test]
fn a_line_feed_in_a_string_of_an_lf_file_is_kept_with_a_note() {
    let listing = read("10 PRINT \"one\n\ntwo\"\n20 CLS\n20 END\n");
    assert_eq!(listing.to_string(), "10 PRINT \"one␊␊two\"\n20 END\n");
    assert!(notes(&listing)[0].starts_with("text line 1: a string in line 10 runs on"));
    assert!(notes(&listing)[1].starts_with("text line 5:"));
}

#[test]
fn the_cpcs_own_graphics_survive_in_both_encodings() {
    let graphics: Vec<u8> = (0x80..=0xFF).collect();
    let saved = [b"10 PRINT \"", &graphics[..], b"\"\r\n20 REM \x93\xA0\r\n"].concat();
    assert_eq!(read(&saved).to_ascii_file(), saved);
    assert_eq!(read(read(&saved).to_string()).to_ascii_file(), saved);
}

#[test]
fn byte_order_marks_and_utf16() {
    let marked = format!("\u{FEFF}{CLEAN}");
    assert_reads_as_clean(&marked);
    for text in [CLEAN, &marked] {
        assert_reads_as_clean(
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
        assert_reads_as_clean(
            text.encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect::<Vec<_>>(),
        );
    }
}

#[test]
fn typographic_characters_from_the_web() {
    assert_reads_as_clean(
        "10\u{A0}PRINT\u{A0}“Cost: £”;2↑3–1\n20 ‘ it’s done\n\u{200B}30 GOTO 10\n",
    );
    assert_reads_as_clean(
        b"10 PRINT \x93Cost: \xA3\x94;2^3\x961\r\n20 \x91 it\x92s done\r\n30\xA0GOTO 10",
    );
    assert_eq!(
        read("10 PRINT \"a “b”…\"").to_string(),
        "10 PRINT \"a 'b'...\"\n"
    );
}

#[test]
fn characters_that_the_cpc_lacks() {
    let listing = read("10 PRINT \"Café 5€\"");
    assert_eq!(listing.to_string(), "10 PRINT \"Cafe 5?\"\n");
    assert!(notes(&listing)[0].contains("U+00E9; line 10"));
    assert_eq!(
        failure("10 café=1"),
        "line 10: the CPC has no character U+00E9"
    );
}

#[test]
fn a_line_over_255_characters_is_kept_whole_with_a_note() {
    let text = format!("10 CLS{}\n", ":PRINT 1".repeat(40));
    let listing = read(&text);
    assert!(notes(&listing)[0].contains("line 10 is over 255 characters"));
    let program = listing.tokenise(Dialect::V1_1).unwrap();
    assert_eq!(
        Listing::from_tokens(&program, Dialect::V1_1)
            .unwrap()
            .to_string(),
        text
    );
}

#[test]
fn size_limits() {
    assert_eq!(
        Listing::from_text(&vec![b' '; MAX_TEXT_BYTES + 1]),
        Err(Error::TextTooLarge)
    );
    let text: String = (1..500)
        .map(|number| format!("{number} REM{:94}\n", " x"))
        .collect();
    assert_eq!(
        failure(text),
        "line 436: the program does not fit in the CPC's memory"
    );
}

#[test]
fn mutated_text_and_tokens_never_panic() {
    let text = format!(
        "{CLEAN}40 IF a$=\"x\" THEN 10 ELSE |DISC,&FF,&X1,1.5E-9:DATA 1,\"b\":ON ERROR GOTO 0\r\n"
    );
    let program = read(&text).tokenise(Dialect::V1_1).unwrap();
    let mut random = fastrand::Rng::with_seed(464);
    let mut listed = 0;
    for round in 0..4000 {
        let mut bytes = if round % 2 == 0 {
            text.clone().into_bytes()
        } else {
            program.clone()
        };
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..bytes.len());
            match random.u8(..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, random.u8(..)),
                _ => bytes[at] = random.u8(..),
            }
        }
        let dialect = [Dialect::V1_0, Dialect::V1_1][random.usize(..2)];
        for listing in [
            Listing::from_text(&bytes),
            Listing::from_tokens(&bytes, dialect),
        ]
        .iter()
        .flatten()
        {
            assert!(
                listing
                    .to_string()
                    .chars()
                    .all(|shown| shown == '\n' || !shown.is_control())
            );
            if let Ok(tokens) = listing.tokenise(dialect) {
                let again = Listing::from_tokens(&tokens, dialect).unwrap();
                assert_eq!(again.lines().count(), listing.lines().count());
                listed += 1;
            }
        }
        assert_eq!(unprotect(&unprotect(&bytes)), bytes);
    }
    assert!(listed > 1000);
}
