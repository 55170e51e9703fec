//! Judging an exerciser by what it printed, which is the only way in which one gives its result.

use super::words::{self, Wanted};

/// One of a known exerciser's result lines.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    /// What was printed in place of OK.
    pub failure: Option<String>,
}

#[derive(Debug)]
pub struct Verdict {
    /// Empty for a program that is not known.
    pub groups: Vec<Group>,
    /// Why the run fails, whatever its groups say.
    pub trouble: Option<String>,
}

/// How a program came to an end.
#[derive(Debug, PartialEq, Eq)]
pub enum End {
    Exit,
    Halt(u16),
    /// It was stopped, for this reason.
    Stopped(String),
}

impl End {
    fn description(&self) -> String {
        match self {
            Self::Exit => "ended".into(),
            Self::Halt(address) => format!("halted at &{address:04X}"),
            Self::Stopped(reason) => reason.clone(),
        }
    }
}

/// A family of exercisers that print alike.
struct Family {
    /// Part of the first line, in lower case.
    banner: &'static str,
    /// Splits a result line into its group's name and the rest.
    split: fn(&str) -> Option<(&str, &str)>,
    /// The last line, after a run with no failure.
    success: &'static str,
    /// How the last line starts, after any whole run.
    summary: &'static str,
}

const FAMILIES: [Family; 2] = [
    // ZEXDOC, ZEXALL and their versions for the 8080.
    Family {
        banner: "instruction exerciser",
        split: |line| {
            let (name, rest) = line.split_once("  ").unwrap_or((line, ""));
            name.ends_with('.')
                .then(|| (name.trim_end_matches('.'), rest))
        },
        success: "Tests complete",
        summary: "Tests complete",
    },
    // z80test.
    Family {
        banner: "raxoft",
        split: |line| {
            let is_numbered = line.split(' ').next()?.parse::<u16>().is_ok();
            let mut results = [" OK", " FAILED", " Skipped"].into_iter();
            let result = results.find(|result| line.ends_with(result)).unwrap_or("");
            is_numbered.then(|| line.split_at(line.len() - result.len()))
        },
        success: "Result: all tests passed.",
        summary: "Result:",
    },
];

impl Family {
    fn judge(&self, lines: &[&str], end: &End) -> Verdict {
        let mut groups = Vec::new();
        let mut unfinished = None;
        for (name, result) in lines.iter().filter_map(|line| (self.split)(line)) {
            let (name, result) = (name.trim().to_owned(), result.trim());
            let failure = match result {
                "OK" | "Skipped" => None,
                _ if result.starts_with("PASS!") => None,
                "" => {
                    unfinished = Some(name.clone());
                    Some("no result".into())
                }
                _ => Some(result.to_owned()),
            };
            groups.push(Group { name, failure });
        }
        let (last, how) = (lines.last().copied().unwrap_or_default(), end.description());
        let has_failures = groups.iter().any(|group| group.failure.is_some());
        let trouble = match (groups.last(), unfinished) {
            (None, _) => Some(format!("{how} before its first group")),
            (_, Some(name)) => Some(format!("{how} in {name}")),
            (Some(group), _) if *end != End::Exit || !last.starts_with(self.summary) => {
                Some(format!("{how} after {}, without finishing", group.name))
            }
            _ => (!has_failures && last != self.success).then(|| format!("printed {last:?}")),
        };
        Verdict { groups, trouble }
    }
}

impl Verdict {
    pub fn of(output: &str, end: &End, wanted: &Wanted) -> Self {
        let lines = output.lines().map(str::trim);
        let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        let banner = lines.first().copied().unwrap_or_default().to_lowercase();
        let mut known = FAMILIES.iter().filter(|it| banner.contains(it.banner));
        if let Some(family) = known.next() {
            return family.judge(&lines[1..], end);
        }
        let trouble = match end {
            End::Exit => words::objection(output, wanted),
            // Many a bare test ends so. Only its author's word makes that a pass.
            End::Halt(_) if !wanted.pass.is_empty() => words::objection(output, wanted),
            _ => Some(end.description()),
        };
        let groups = Vec::new();
        Self { groups, trouble }
    }

    /// Why it is no pass, in a line.
    pub fn failure(&self) -> Option<String> {
        let failed = self.groups.iter().filter(|group| group.failure.is_some());
        let names: Vec<&str> = failed.map(|group| &*group.name).collect();
        let (count, total) = (names.len(), self.groups.len());
        let groups = format!("{count} of {total} groups failed: {}", names.join("; "));
        let parts = self
            .trouble
            .clone()
            .into_iter()
            .chain((count > 0).then_some(groups));
        parts.reduce(|trouble, groups| format!("{trouble}; {groups}"))
    }
}
