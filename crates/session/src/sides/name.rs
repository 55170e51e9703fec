//! What a file's name says of the game and the side that it holds.
//!
//! A name is a title with remarks in brackets. One or more marks among them give the side, as in
//! `Reef (UK) (Face 1A) (1987) [Original].dsk` or `REEF_B.DSK`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a built-in pattern")
}

/// `Face A`, `Disk 1 of 2`, `side1` or `SideB`, at the start of a word; and `(Part 2)`.
static WORDED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?: (?:^|[^A-Za-z]) (?i:face|side|cara|lado|lato|seite|dis[ck]o?|disque|tape|cinta)
                 | Face | Side | Cara | Dis[ck] | \( (?i:parte?) )
               [\x20_.\-]? (?P<label> (?i: \d{1,2}[a-h]? | [a-h] ) )
               (?i: [\x20_]? (?:of|de|sur|von) [\x20_]? \d{1,2} )? (?: [\x20_.\-)\]] | \b )",
    )
});
/// `[A]`, `[1B]` or `(B)`. In collections `[a]` is another dump, `(D)` a language and `(2)` a copy.
static BRACKETED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\[|\()(?P<label>\d[A-D]|[AB])(?:\]|\))|\[(?P<late>[CD])\]"));
/// `(01. Level 1)`: a part of a split tape, or a game of a compilation.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\((?P<label>\d{1,3})\. [^)]*\)"));
/// `_B`, or `2B` where 2 is the number of a sequel or an issue and not of a version.
static BARE_LETTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)(?:[ _-]|(?:^|[^v\d.])\d+)(?P<label>[a-d])(?: *[(\[].*[)\]])?$")
});
static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\((?:19|20)\d\d\)"));

pub struct SideName {
    /// All that the sides of one game have in common, with its kind of file last.
    game: Vec<String>,
    /// Disc and side, counted from 1.
    pub position: Vec<u32>,
    /// The words after the mark, which often differ from side to side.
    remarks: BTreeSet<String>,
    pub is_bare_letter: bool,
}

impl SideName {
    pub fn parse(name: &str) -> Option<Self> {
        let (stem, extension) = split_extension(name);
        let is_compilation = stem.to_lowercase().contains("compilation");
        let mut marks = find(&WORDED, stem);
        if marks.is_empty() {
            marks = find(&BRACKETED, stem);
        }
        if marks.is_empty() && !is_compilation {
            marks = find(&NUMBERED, stem);
        }
        let is_bare_letter = marks.is_empty();
        if is_bare_letter {
            let label = BARE_LETTER.captures(stem)?.name("label")?;
            marks.push((label.range(), label.as_str()));
        }
        let (before, after) = (&stem[..marks[0].0.start], &stem[marks.last()?.0.end..]);
        let title = words(before).collect::<String>();
        // Where the title does not say which game this is, the remarks must.
        let entry = match NUMBERED.captures(after) {
            Some(numbered) if is_compilation => numbered["label"].to_owned(),
            _ if is_compilation || title.is_empty() => words(after).collect(),
            _ => String::new(),
        };
        let year = YEAR.find(after).map_or("", |year| year.as_str());
        let labels = marks.iter().map(|(_, label)| *label);
        // Sides 1 and 2 do not go with sides A and B.
        let style = labels
            .clone()
            .map(|label| label.starts_with(char::is_numeric));
        let style = style.map(|is_number| if is_number { '1' } else { 'A' });
        Some(Self {
            game: vec![title, entry, year.into(), style.collect(), extension],
            position: labels.flat_map(position).collect(),
            remarks: words(after).collect(),
            is_bare_letter,
        })
    }

    /// A quick test, which spares a large folder from being parsed.
    pub fn may_go_with(&self, name: &str) -> bool {
        let mut letters = name.chars().filter(|letter| letter.is_alphanumeric());
        let mut title = self.game[0].chars().take_while(char::is_ascii);
        title.all(|own| {
            letters
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case(&own))
        })
    }

    pub fn goes_with(&self, other: &Self) -> bool {
        self.game == other.game && self.is_bare_letter == other.is_bare_letter
    }

    /// How many words of their remarks two names do not share. A version counts for most.
    pub fn distance(&self, other: &Self) -> usize {
        let is_version = |word: &str| {
            (word.strip_prefix('v')).is_some_and(|number| number.parse::<u8>().is_ok())
        };
        let unshared = self.remarks.symmetric_difference(&other.remarks);
        (unshared.map(|word| if is_version(word) { 100 } else { 1 })).sum()
    }
}

/// The extension of `a.dsk.gz` is both parts.
fn split_extension(name: &str) -> (&str, String) {
    let (stem, last) = name.rsplit_once('.').unwrap_or((name, ""));
    let stem = match stem.rsplit_once('.') {
        Some((inner, _)) if last.eq_ignore_ascii_case("gz") => inner,
        _ => stem,
    };
    (stem, name[stem.len()..].to_lowercase())
}

/// Where each mark is, and its label.
fn find<'a>(pattern: &Regex, stem: &'a str) -> Vec<(Range<usize>, &'a str)> {
    let mut marks = Vec::new();
    let mut from = 0;
    while let Some(found) = pattern.captures_at(stem, from) {
        let whole = found.get(0).expect("the whole match");
        let label = (found.name("label").or(found.name("late"))).expect("each mark has a label");
        // The character before a word belongs to the title, where it may be a sequel's number.
        let lead = whole.as_str().find(|at: char| !at.is_numeric());
        from = label.end();
        if !stem[..from].to_lowercase().ends_with("sided") {
            marks.push((
                whole.start() + lead.unwrap_or(0)..whole.end(),
                label.as_str(),
            ));
        }
    }
    marks
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// `2B` is 2 and then 2.
fn position(label: &str) -> impl Iterator<Item = u32> {
    let digits = label.trim_end_matches(char::is_alphabetic);
    let letter = label[digits.len()..].bytes().next();
    let letter = letter.map(|letter| u32::from(letter.to_ascii_lowercase() - b'a') + 1);
    digits.parse().into_iter().chain(letter)
}
