//! Finding the values that SHAKER prints beside what a real machine gives.
//!
//! They take three forms: `#0004 (exp:#0004)` in many spellings; `#59 (CRTC 3+4:#58/ OTHERS:#59)`
//! with a value for each type, or a few that are all right; and a bare verdict such as `: OK`.

use crate::run::Shot;

pub struct Value {
    pub screen: String,
    pub line: String,
    pub agrees: bool,
}

pub fn on_screens(shots: &[Shot]) -> Vec<Value> {
    let mut values = Vec::new();
    for shot in shots {
        for line in shot.text.lines() {
            values.extend(verdicts(line, shot.crtc).into_iter().map(|agrees| Value {
                screen: shot.name.clone(),
                line: line.split_whitespace().collect::<Vec<_>>().join(" "),
                agrees,
            }));
        }
    }
    values
}

fn verdicts(line: &str, crtc: u8) -> Vec<bool> {
    let line = line.to_ascii_uppercase();
    if let Some(verdicts) = instruction_table(&line) {
        return verdicts;
    }
    let brackets = line.match_indices('(').filter_map(|(place, _)| {
        let note = line[place + 1..].split(')').next()?;
        let measured = measured_at_end(&line[..place])?;
        let expected = expectations(note, crtc)?;
        Some(
            expected
                .iter()
                .any(|expected| agrees(measured, expected, note)),
        )
    });
    let verdicts: Vec<bool> = brackets.collect();
    let says = |words: &[&str]| words.iter().any(|word| line.contains(word));
    let is_verdict = says(&["STATUS 1 BIT", "STATUS 2 BIT", "'CONDITION", "RES: #"]);
    match () {
        () if !verdicts.is_empty() => verdicts,
        () if (is_verdict || line.contains('#')) && says(&["WRONG", "BOUUU"]) => vec![false],
        () if is_verdict && says(&[" OK", "GOOD"]) => vec![true],
        () => Vec::new(),
    }
}

/// Two instructions to a line, each `:#CC` and followed by a complaint only if that is wrong.
fn instruction_table(line: &str) -> Option<Vec<bool>> {
    let (opcodes, _) = line.split_once(":#C")?;
    let is_byte = |word: &str| word.len() == 2 && is_hex(word);
    let entries = line.split(":#C").skip(1);
    (opcodes.split_whitespace().all(is_byte))
        .then(|| entries.map(|entry| !entry.contains("WRONG")).collect())
}

fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn leading_digits(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_hexdigit() && c != 'X');
    &text[..end.unwrap_or(text.len())]
}

/// The number that `text` ends with, give or take a unit or a complaint.
fn measured_at_end(text: &str) -> Option<&str> {
    let (_, last) = text.rsplit_once('#')?;
    let number = leading_digits(last);
    let rest = last[number.len()..].trim();
    (is_hex(number) && matches!(rest, "" | "USEC" | "WRONG")).then_some(number)
}

/// The values that a note in brackets allows on this type, if it gives any.
fn expectations(note: &str, crtc: u8) -> Option<Vec<&str>> {
    if note.contains("CRTC ") && note.contains(':') {
        return for_type(note, crtc).map(|value| vec![value]);
    }
    if note.contains(" OR ") {
        let choices = note
            .split(" OR ")
            .map(|choice| choice.trim_start_matches('#'));
        return Some(choices.map(leading_digits).collect());
    }
    let (before, after) = note.split_once("EXP")?;
    let number = |text| leading_digits(str::trim_start_matches(text, [' ', ':', '#']));
    let value = [number(after), number(before)];
    let value = value
        .into_iter()
        .find(|value| value.len() >= 2 && *value != "EC");
    value.map(|value| vec![value])
}

/// Picks from such as `CRTC 0.3.4:3F2/CRTC 1.2:1F4` and `EXP:CRTC 0:#34 OTHERS:#FF`.
fn for_type(note: &str, crtc: u8) -> Option<&str> {
    let mut parts = note.trim_start_matches("EXP:").split(':');
    let mut types = parts.next()?;
    for part in parts {
        let part = part.trim_start_matches('#');
        let value = leading_digits(part);
        if types.contains("OTHERS") || types.contains(char::from(b'0' + crtc)) {
            return Some(value);
        }
        types = &part[value.len()..];
    }
    None
}

/// Of the 8255's port B only VSYNC counts: the rest tells of the printer and the brand.
fn agrees(measured: &str, expected: &str, note: &str) -> bool {
    let is_port_b = expected.starts_with('X') || note.contains("=VS O");
    let number = |text: &str| u32::from_str_radix(text.trim_start_matches('X'), 16).ok();
    let mask = if is_port_b { 1 } else { u32::MAX };
    number(measured)
        .is_some_and(|measured| Some(measured & mask) == number(expected).map(|n| n & mask))
}

#[cfg(test)]
mod tests {
    use super::verdicts;

    #[test]
    fn each_form_of_expectation_is_read() {
        let cases: [(&str, u8, &[bool]); 10] = [
            ("TIME:#0060 (#0080 expected)", 1, &[false]),
            ("C0io=#3F, TIME TO C4=#27:#0001 (exp:#0001)", 0, &[true]),
            ("A #00 (Exp#00), B:#0E17 (Exp#0E18)", 0, &[true, false]),
            ("PORT=#1F (Exp xE)", 0, &[false]),
            ("PORT=#1F (EXP:#5F=VS ON)", 0, &[true]),
            ("DELAY=#01F4 (CRTC 0.3.4:3F2/CRTC 1.2:1F4)", 2, &[true]),
            (
                "COUNT=#34 (Exp:CRTC 0:#34 OTHERS:#FF)(REF #0168)",
                1,
                &[false],
            ),
            ("08 :#C4 >WRONG (Exp #CC)  ED 57 :#C4", 0, &[false, true]),
            ("STATUS 2 BIT 1 : OK", 3, &[true]),
            ("OUT R8,#10 (8 us) FROM C0=#37 (R0=R1=63)", 0, &[]),
        ];
        for (line, crtc, expected) in cases {
            assert_eq!(verdicts(line, crtc), expected, "{line}");
        }
    }
}
