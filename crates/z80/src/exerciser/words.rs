//! Reading the result of a program that is not known. Doubt is never a pass.

const GOOD: &str = "ok okay pass passed passes complete completed success successful \
    successfully succeeded operational";
const BAD: &str = "error errors err fail fails failed failing failure failures fault faults \
    faulty broken bad wrong incorrect invalid mismatch mismatches incomplete unfinished abort \
    aborted unexpected unsuccessful timeout crash crashed ko nok";
/// Those of the bad words that a number before them can only be a count of.
const PLURALS: &str = "errors fails failures faults mismatches";
/// With "t" for the end of "didn't".
const NEGATIONS: &str = "not no never none nothing cannot unable t";
const ZEROS: &str = "0 no zero none without";

/// The user's own words for a result. Either list takes the place of the usual words of its kind.
#[derive(Default)]
pub struct Wanted {
    pub pass: Vec<String>,
    pub fail: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    Good,
    Bad,
}

/// Why `output` is no pass, if it is not.
pub fn objection(output: &str, wanted: &Wanted) -> Option<String> {
    let lower = output.to_ascii_lowercase();
    let is_printed = |text: &&String| holds(&lower, &text.to_ascii_lowercase());
    if let Some(text) = wanted.fail.iter().find(is_printed) {
        return Some(format!("printed {text:?}"));
    }
    if let Some(first) = wanted.pass.first() {
        let has_passed = wanted.pass.iter().any(|text| is_printed(&text));
        return (!has_passed).then(|| format!("never printed {first:?}"));
    }
    let says = |line: &&str, sense| senses(line).contains(&sense);
    match output.lines().find(|line| says(line, Sense::Bad)) {
        Some(line) if wanted.fail.is_empty() => Some(format!("printed {:?}", line.trim())),
        _ if output.lines().any(|line| says(&line, Sense::Good)) => None,
        _ => Some("ended without a verdict; give its words with --pass and --fail".into()),
    }
}

/// Whether `text` is in `output`, other than as part of a longer word.
fn holds(output: &str, text: &str) -> bool {
    let in_word = |character: char| character.is_ascii_alphanumeric();
    output.match_indices(text).any(|(at, _)| {
        let runs_back = text.starts_with(in_word) && output[..at].ends_with(in_word);
        let runs_on = text.ends_with(in_word) && output[at + text.len()..].starts_with(in_word);
        !runs_back && !runs_on
    })
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

fn senses(line: &str) -> Vec<Sense> {
    let line = line.to_ascii_lowercase().replace('/', " of ");
    let mut senses = Vec::new();
    for clause in line.split([',', ';']) {
        let words = clause.split(|character: char| !character.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        senses.extend((0..words.len()).filter_map(|at| sense(&words, at)));
    }
    senses
}

/// What the word at `at` says, in its clause.
fn sense(words: &[&str], at: usize) -> Option<Sense> {
    // Words further off than this have no bearing on it.
    const REACH: usize = 5;
    let (before, word) = (&words[at.saturating_sub(REACH)..at], words[at]);
    let after = &words[at + 1..words.len().min(at + REACH)];
    let is_zero = |word: Option<&&str>| word.is_some_and(|word| is_among(ZEROS, word));
    let is_number = |word: Option<&&str>| word.is_some_and(|word| word.parse::<u64>().is_ok());
    let counted = |before: &[&str]| matches!(before, [.., "test" | "tests"] | [_, "of", _]);
    // "Test 0 failed" names a test, where "0 tests failed" and "failed: 0" count them.
    let names_a_test = is_number(before.last()) && !matches!(before, [.., "passed", _]);
    let counts_none = at <= REACH && is_zero(before.first()) && (at == 1 || counted(before))
        || matches!(before, [.., "passed" | "and" | "with", "0"])
        || is_among(PLURALS, word) && is_zero(before.last())
        || after.first() == Some(&"0") && !names_a_test && word != "error";
    if is_among(BAD, word) {
        return Some(if counts_none { Sense::Good } else { Sense::Bad });
    }
    let is_short = |words: &[&str]| {
        let counts: Vec<&str> = words
            .iter()
            .copied()
            .filter(|&word| word != "out")
            .collect();
        (counts.array_windows()).any(|[part, of, whole]| {
            *of == "of" && matches!((part.parse::<u64>(), whole.parse()), (Ok(a), Ok(b)) if a < b)
        })
    };
    let is_denied = before.iter().any(|word| is_among(NEGATIONS, word))
        && !before.iter().any(|word| is_among(PLURALS, word));
    // "Test 3 of 12: OK" only says how far it has got.
    let is_partial = word == "passed"
        && before.first() != Some(&"test")
        && (is_short(before) || is_short(after));
    is_among(GOOD, word).then_some(
        match is_denied || is_partial || word == "passed" && counts_none {
            true => Sense::Bad,
            false => Sense::Good,
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_decide_and_doubt_is_no_pass() {
        let passes = [
            "12 tests, 0 errors",
            "CPU TESTS OK",
            "8080 Preliminary tests complete",
            "No errors",
            "0 tests failed",
            "0 of 12 tests failed",
            "12 passed 0 failed",
            "Passed: 12 Failed: 0",
            "12/12 passed",
            "test 0 ok\ntest 1 of 2 passed",
            "terror mode: ok",
        ];
        for output in passes {
            assert_eq!(objection(output, &Wanted::default()), None, "{output}");
        }
        let failures = [
            "CPU is broken",
            "add: not ok",
            "Tests incomplete",
            "sub ok\nadd didn't pass",
            "Take a look",
            "",
            "ok\n12 tests, 10 errors",
            "ok\ntest 0 failed",
            "ok\nerror 0",
            "0 passed",
            "No tests passed",
            "11 of 12 passed",
            "passed 11/12",
            "Passed: 0 Failed: 12",
            "3 failed 0 skipped\nTests complete",
        ];
        for output in failures {
            assert!(objection(output, &Wanted::default()).is_some(), "{output}");
        }
    }

    #[test]
    fn the_users_words_overrule_the_usual_ones() {
        let wanted = Wanted {
            pass: vec!["Fertig".into()],
            fail: vec!["kaputt!".into()],
        };
        assert_eq!(objection("error flags tried; FERTIG.", &wanted), None);
        for output in ["ok", "unfertig", "fertig, kaputt!"] {
            assert!(objection(output, &wanted).is_some(), "{output}");
        }
    }
}
