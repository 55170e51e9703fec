//! The steps of a command line, in the order given.

use std::path::PathBuf;

use anyhow::Result;
use ayocpc_cpc::Key;
use ayocpc_driver::keys_for;
use clap::builder::{PathBufValueParser, StringValueParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::{caprice, spelling};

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
    // The rest come from `--autocmd`.
    Press(Key),
    UntilAddressZero,
    NumberedScreenshot,
    Reset,
    Exit,
}

impl Step {
    /// Refusing now saves taking the earlier steps in vain.
    pub fn typing(text: String) -> Result<Self> {
        match text.chars().find(|&c| keys_for(c).is_none()) {
            Some(character) => Err(ayocpc_driver::Error::Untypable(character).into()),
            None => Ok(Self::Type(text)),
        }
    }
}

#[derive(Clone, Default)]
pub struct Steps {
    pub list: Vec<Step>,
    /// Some are from `--autocmd`, whose scripts start their programs themselves.
    pub has_autocmd: bool,
}

fn arguments() -> [Arg; 10] {
    let file =
        |step: fn(PathBuf) -> Step| PathBufValueParser::new().map(move |path| vec![step(path)]);
    let text = |steps: fn(&str) -> Result<Vec<Step>>| {
        StringValueParser::new()
            .try_map(move |text| steps(&text).map_err(|error| format!("{error:#}")))
    };
    let typing = text(|text| Ok(vec![Step::typing(spelling::with_line_feeds(text))?]));
    let waiting = |text: &str| spelling::seconds(text).map(|seconds| vec![Step::Wait(seconds)]);
    [
        step("type", "TEXT", typing)
            .allow_hyphen_values(true)
            .help(r"Press keys through the keyboard matrix; the two characters \n mean Return"),
        step("wait", "S", waiting).help("Run on"),
        step(
            "until",
            "TEXT",
            text(|text| Ok(vec![Step::Until(spelling::with_line_feeds(text))])),
        )
        .allow_hyphen_values(true)
        .help("Run until TEXT is on the screen"),
        step("screen-text", "", text(|_| Ok(vec![Step::ScreenText])))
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
        step("autocmd", "COMMAND", text(caprice::autocmd))
            .short('a')
            .help("Type a line as Caprice32 does, with its keywords such as CAP32_WAITBREAK"),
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
            placed.extend(places.zip(matches.get_many::<Vec<Step>>(name).into_iter().flatten()));
        }
        placed.sort_by_key(|&(place, _)| place);
        Ok(Self {
            list: placed
                .into_iter()
                .flat_map(|(_, steps)| steps.clone())
                .collect(),
            has_autocmd: matches.contains_id("autocmd"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
