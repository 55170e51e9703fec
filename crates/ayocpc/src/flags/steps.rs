//! The steps of a command line, in the order given.

use std::path::PathBuf;

use ayocpc_host::HostFiles;
use ayocpc_session::notation::with_line_feeds;
use ayocpc_session::steps::{Script, Step, caprice};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use toml::Value;

const HEADING: &str =
    "Steps, run in the order given (times are emulated seconds, and a TABLE is as in a test case)";

pub struct Steps {
    pub list: Vec<Step>,
    /// Some are from `--autocmd`, whose scripts start their programs themselves.
    pub has_autocmd: bool,
}

/// How a step's value is written. Most become the value that a test case would have.
#[derive(Clone, Copy)]
enum Form {
    Nothing,
    Word,
    /// The two characters `\n` in it are a line feed.
    Text,
    Keys,
    Table,
    File(fn(PathBuf) -> Step),
    Autocmd,
}

#[rustfmt::skip]
const STEPS: &[(&str, &str, Form, &str)] = &[
    ("type", "TEXT", Form::Text, r"Press keys through the keyboard matrix; the two characters \n mean Return"),
    ("press", "KEYS", Form::Keys, "Press and release each key in turn, such as Up,Joy0Fire"),
    ("hold", "KEYS", Form::Keys, "Hold keys down"),
    ("release", "KEYS", Form::Keys, "Let keys go"),
    ("wait", "S", Form::Word, "Run on"),
    ("frames", "N", Form::Word, "Run on to the end of the Nth frame"),
    ("until-true", "CONDITION", Form::Word, "Run until a condition holds, such as '[lives]==0'"),
    ("until", "TEXT", Form::Text, "Run until TEXT is on the screen"),
    ("run-to", "ADDRESS", Form::Word, "Run until the CPU gets there"),
    ("reset", "", Form::Nothing, "Reset the machine, and wait for it to boot"),
    ("screen-text", "", Form::Nothing, "Print the screen as text, a line per row"),
    ("peek", "TABLE", Form::Table, "Print bytes of memory: 'at=0x4000, length=2'"),
    ("registers", "", Form::Nothing, "Print the registers"),
    ("screenshot", "F.png", Form::File(Step::Screenshot), "Save the picture"),
    ("dump-ram", "F", Form::File(Step::DumpRam), "Save RAM: the base 64K, then any further banks"),
    ("snapshot", "F.sna", Form::File(Step::Snapshot), "Save a version 3 snapshot"),
    ("save-state", "F", Form::File(Step::SaveState), "Save the whole machine with its media, for --load-state"),
    ("start-profile", "", Form::Nothing, "Leave all that has come before out of the profile"),
    ("csl", "F", Form::File(Step::Csl), "Run a CSL script, and save the screenshots that it asks for"),
    ("autocmd", "COMMAND", Form::Autocmd, "Type a line as Caprice32 does, with its keywords such as CAP32_WAITBREAK"),
    ("mouse", "TABLE", Form::Table, "Roll the AMX mouse right and down: 'x=10, y=-4'"),
    ("poke", "TABLE", Form::Table, "Change RAM: 'at=0x4000, bytes=[1, 2]'"),
    ("load", "TABLE", Form::Table, r#"Put a file in memory: 'file="code.bin", at=0x4000'"#),
    ("set", "TABLE", Form::Table, "Change registers: 'a=1, hl=0x4000'"),
    ("start", "ADDRESS", Form::Word, "Start machine code from the Ready prompt"),
    ("call", "TABLE", Form::Table, "Call a routine: 'at=0x4000, with={a=1}, stack=[7], returns={a=2}, max-micros=100'"),
    ("expect-screen", "TEXT", Form::Text, "Fail unless TEXT is on the screen"),
    ("expect-not-screen", "TEXT", Form::Text, "Fail if TEXT is on the screen"),
    ("expect-transcript", "TEXT", Form::Text, "Fail unless TEXT has been sent to TXT OUTPUT"),
    ("expect-printer", "TEXT", Form::Text, "Fail unless TEXT has been printed"),
    ("expect-memory", "TABLE", Form::Table, "Check RAM: 'at=0x4000, bytes=[1, 2]'"),
    ("expect-registers", "TABLE", Form::Table, "Check registers: 'a=1, carry=true'"),
    ("expect-picture", "F.png", Form::File(Step::ExpectPicture), "Compare the picture with a stored one"),
    ("expect-tone", "TABLE", Form::Table, "Listen for a pitch: 'hz=440, percent=1, seconds=0.1'"),
    ("expect-silence", "S", Form::Word, "Fail if there is sound in that time"),
    ("expect-time", "TABLE", Form::Table, "Time a stretch of code: 'from=0x4000, to=0x4010, max-micros=100'"),
];

fn parse(name: &str, form: Form, text: &str) -> Result<Vec<Step>, String> {
    let cause = |error: toml::de::Error| error.message().trim_end().to_owned();
    let value = match form {
        Form::Autocmd => {
            let steps = caprice::steps(text, &Script::default(), &HostFiles::USUAL);
            return steps.map_err(|error| format!("{error:#}"));
        }
        Form::Nothing => true.into(),
        Form::Word | Form::File(_) => text.into(),
        Form::Text => with_line_feeds(text).into(),
        Form::Keys => Vec::from_iter(text.split(',').map(str::trim)).into(),
        Form::Table if text.trim_start().starts_with('{') => text.trim().parse().map_err(cause)?,
        Form::Table => format!("{{{text}}}").parse().map_err(cause)?,
    };
    let step = Value::Table([(name.to_owned(), value)].into_iter().collect());
    Ok(vec![step.try_into().map_err(cause)?])
}

fn argument(&(name, value, form, help): &(&'static str, &'static str, Form, &'static str)) -> Arg {
    let argument = Arg::new(name).long(name).value_name(value).help(help);
    let argument = argument.action(ArgAction::Append).help_heading(HEADING);
    let argument = argument.value_parser(move |text: &str| parse(name, form, text));
    match form {
        Form::Nothing => argument
            .value_name(None)
            .num_args(0)
            .default_missing_value(""),
        Form::Text => argument.allow_hyphen_values(true),
        Form::Autocmd => argument.short('a'),
        // A path need not be Unicode, as all of TOML must.
        Form::File(step) => {
            argument.value_parser(PathBufValueParser::new().map(move |path| vec![step(path)]))
        }
        _ => argument,
    }
}

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        command.args(STEPS.iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut placed = Vec::new();
        for &(name, ..) in STEPS {
            let places = matches.indices_of(name).into_iter().flatten();
            placed.extend(places.zip(matches.get_many::<Vec<Step>>(name).into_iter().flatten()));
        }
        placed.sort_by_key(|&(place, _)| place);
        let list = placed.into_iter().flat_map(|(_, steps)| steps.clone());
        Ok(Self {
            list: list.collect(),
            has_autocmd: matches.contains_id("autocmd"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A case that names an unknown step is told all the known ones.
    #[test]
    fn the_command_line_and_cases_have_the_same_steps() {
        let refusal = parse("?", Form::Nothing, "").err().unwrap();
        let mut in_cases: Vec<&str> = refusal.split('`').skip(3).step_by(2).collect();
        let mut flags: Vec<&str> = STEPS.iter().map(|&(name, ..)| name).collect();
        // On the command line it is part of the set-up, wherever it stands.
        flags.push("load-state");
        in_cases.sort();
        flags.sort();
        assert_eq!(flags, in_cases);
    }
}
