//! Random lines: not programs, but every kind of item next to every other.

use ayocpc_basic::{Dialect, Listing};
use fastrand::Rng;

const COMMON: [&str; 24] = [
    "GOTO", "THEN", "ELSE", "ON", "ERROR", "GO", "TO", "SUB", "BREAK", "SQ", "FN", "ERL", "DATA",
    "IF", ":", ":", ",", "(", ")", "=", "<", ">", "-", "?",
];

pub fn line(random: &mut Rng) -> String {
    let mut line = String::new();
    for _ in 0..random.usize(1..10) {
        let item = item(random);
        // BASIC stops reading a file at a name of over 40 characters.
        line += &" ".repeat(random.usize(..5) / 2 + usize::from(line.len() > 20));
        line += &if random.bool() {
            item.to_lowercase()
        } else {
            item
        };
    }
    line
}

fn item(random: &mut Rng) -> String {
    let mut text = |alphabet: &str, longest| -> String {
        (0..random.usize(1..=longest))
            .map(|_| {
                random
                    .choice(alphabet.as_bytes())
                    .map_or(' ', |&byte| byte.into())
            })
            .collect()
    };
    let (name, digits, symbol) = (
        text("ABXZ", 1) + &text("AEN19.", 3),
        text("0123456789", 4),
        text("#;@![]{}_`$%", 1),
    );
    match random.u8(..16) {
        0..3 => keyword(random),
        3..8 => COMMON[random.usize(..COMMON.len())].into(),
        8 | 9 => name + ["", "", "$", "%", "!"][random.usize(..5)],
        10 => digits,
        11 => format!("x={}", real(random)),
        12 => format!(
            "&{}",
            [
                digits,
                format!("H{:X}", random.u16(..)),
                format!("X{:b}", random.u8(..))
            ][random.usize(..3)]
        ),
        13 => format!("\"{name} {symbol}:'\""),
        14 => format!("|{name}"),
        _ => symbol,
    }
}

fn real(random: &mut Rng) -> String {
    let mut digits: String = (0..random.usize(1..=15))
        .map(|_| random.digit(10))
        .collect();
    if random.u8(..4) > 0 {
        digits.insert(random.usize(..=digits.len()), '.');
    }
    if random.u8(..3) == 0 {
        format!("{digits}E{}", random.i8(-40..26))
    } else {
        digits
    }
}

/// Whatever the lister calls a random token.
fn keyword(random: &mut Rng) -> String {
    let token = if random.bool() {
        [random.u8(0x80..0xFF), b' ']
    } else {
        [0xFF, random.u8(..0x80)]
    };
    let program = [7, 0, 1, 0, token[0], token[1], 0];
    let listing = Listing::from_tokens(&program, Dialect::V1_1)
        .unwrap()
        .to_string();
    let word = listing[2..].trim();
    if word.is_ascii() && word.len() > 1 && word.starts_with(char::is_alphabetic) {
        word.into()
    } else {
        "+".into()
    }
}
