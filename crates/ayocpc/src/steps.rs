//! The steps of a command line, in the order given.

use std::path::PathBuf;

use clap::builder::{TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::cli;

const HEADING: &str = "Steps, run in the order given (times are emulated seconds)";

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Type(String),
    Wait(f64),
    Until(String),
    ScreenText,
    Screenshot(PathBuf),
    DumpRam(PathBuf),
    Snapshot(PathBuf),
    SaveState(PathBuf),
    Csl(PathBuf),
}

#[derive(Clone, Default)]
pub struct Steps(pub Vec<Step>);

fn arguments() -> [Arg; 9] {
    let file = |step: fn(PathBuf) -> Step| clap::builder::PathBufValueParser::new().map(step);
    [
        step("type", "TEXT", |text: &str| typable(text).map(Step::Type))
            .allow_hyphen_values(true)
            .help(r"Press keys through the keyboard matrix; the two characters \n mean Return"),
        step("wait", "S", |text: &str| cli::seconds(text).map(Step::Wait)).help("Run on"),
        step(
            "until",
            "TEXT",
            clap::builder::StringValueParser::new().map(Step::Until),
        )
        .allow_hyphen_values(true)
        .help("Run until TEXT is on the screen"),
        step(
            "screen-text",
            "",
            clap::builder::StringValueParser::new().map(|_| Step::ScreenText),
        )
        .value_name(None)
        .num_args(0)
        .default_missing_value("")
        .help("Print the screen as text, a line per row"),
        step("screenshot", "F.png", file(Step::Screenshot)).help("Save the picture"),
        step("dump-ram", "F", file(Step::DumpRam))
            .help("Save RAM: the base 64K, then any further banks"),
        step("snapshot", "F.sna", file(Step::Snapshot)).help("Save a version 3 snapshot"),
        step("save-state", "F", file(Step::SaveState))
            .help("Save the whole machine with its media, for --load-state"),
        step("csl", "F", file(Step::Csl))
            .help("Run a CSL script, and save the screenshots that it asks for"),
    ]
}

fn step(name: &'static str, value: &'static str, parser: impl Into<ValueParser>) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value)
        .value_parser(parser.into())
        .action(ArgAction::Append)
        .help_heading(HEADING)
}

/// Refusing here saves running the earlier steps in vain.
fn typable(text: &str) -> Result<String, ayocpc_driver::Error> {
    let text = text.replace(r"\n", "\n");
    match text.chars().find(|&c| ayocpc_driver::keys_for(c).is_none()) {
        Some(character) => Err(ayocpc_driver::Error::Untypable(character)),
        None => Ok(text),
    }
}

impl Args for Steps {
    fn augment_args(command: Command) -> Command {
        command.args(arguments())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut placed = Vec::new();
        for argument in arguments() {
            let name = argument.get_id().as_str();
            let places = matches.indices_of(name).into_iter().flatten();
            placed.extend(places.zip(matches.get_many::<Step>(name).into_iter().flatten()));
        }
        placed.sort_by_key(|&(place, _)| place);
        Ok(Self(
            placed.into_iter().map(|(_, step)| step.clone()).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
