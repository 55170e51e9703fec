//! All that a run can be told to do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ayocpc_cpc::Key;
use ayocpc_debug::registers::Register;
use serde::Deserialize;

use super::awaited::Awaited;
use super::values::{Frames, List, Seconds, Sum, Typable, Value};
use crate::open_media::Device;
use crate::overwriting::Kind;
use crate::setup::Setup;

pub type Registers = BTreeMap<Value<Register>, Value<Sum>>;

/// Each is spelt as in a case. The last few have no spelling: they are what the lines of a CSL
/// script and Caprice32's keywords become.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Step {
    Type(Value<Typable>),
    Wait(Value<Seconds>),
    Frames(Value<Frames>),
    Until(String),
    UntilTrue(String),
    ScreenText(bool),
    Peek {
        at: Value<Sum>,
        length: Option<Value<Sum>>,
    },
    Registers(bool),
    Screenshot(PathBuf),
    DumpRam(PathBuf),
    Snapshot(PathBuf),
    SaveState(PathBuf),
    LoadState(PathBuf),
    StartProfile(bool),
    Csl(PathBuf),
    Autocmd(String),
    Reset(bool),
    Press(List<Key>),
    Hold(List<Key>),
    Release(List<Key>),
    /// Rolls the mouse so many steps to the right and down.
    Mouse {
        #[serde(default)]
        x: i16,
        #[serde(default)]
        y: i16,
    },
    Poke {
        at: Value<Sum>,
        bytes: List<Sum>,
    },
    Load {
        file: PathBuf,
        at: Value<Sum>,
    },
    Set(Registers),
    Start(Value<Sum>),
    RunTo(Value<Sum>),
    Call {
        at: Value<Sum>,
        #[serde(default)]
        with: Registers,
        #[serde(default)]
        returns: Registers,
        /// Arguments, in the order in which C has them.
        stack: Option<List<Sum>>,
        max_micros: Option<u64>,
    },
    ExpectScreen(String),
    ExpectNotScreen(String),
    ExpectTranscript(String),
    ExpectPrinter(String),
    ExpectMemory {
        at: Value<Sum>,
        bytes: List<Sum>,
    },
    ExpectRegisters(Registers),
    ExpectPicture(PathBuf),
    ExpectTone {
        hz: f64,
        percent: Option<f64>,
        seconds: Option<Value<Seconds>>,
    },
    ExpectSilence(Value<Seconds>),
    ExpectTime {
        from: Value<Sum>,
        to: Value<Sum>,
        max_micros: u64,
    },
    #[serde(skip)]
    Await(Awaited),
    /// Types one key as the machine runs on.
    #[serde(skip)]
    Tap(Key),
    #[serde(skip)]
    StopTyping,
    /// Saves the picture as far as it is drawn. With no path, it gets the next number.
    #[serde(skip)]
    SavePicture(Option<PathBuf>),
    /// Resets the machine, and does not wait for it to boot.
    #[serde(skip)]
    SoftReset,
    #[serde(skip)]
    PowerOn(Box<Setup>),
    #[serde(skip)]
    Insert(Device, PathBuf),
    #[serde(skip)]
    RewindTape,
    /// Ends the run, in a window too.
    #[serde(skip)]
    Exit,
}

impl Step {
    pub fn wait(seconds: f64) -> Self {
        Self::Wait(Value(Seconds(seconds)))
    }

    /// The file that it reads, as it is written in the step.
    pub fn input(&self) -> Option<&Path> {
        match self {
            Self::Load { file, .. } | Self::Csl(file) => Some(file),
            _ => None,
        }
    }

    /// The file that it writes, as it is written in the step.
    pub(crate) fn output(&self) -> Option<(&Path, Kind)> {
        match self {
            Self::Screenshot(file) => Some((file, Kind::Picture)),
            Self::DumpRam(file) => Some((file, Kind::Ram)),
            Self::Snapshot(file) => Some((file, Kind::Snapshot)),
            Self::SaveState(file) => Some((file, Kind::State)),
            _ => None,
        }
    }

    /// A program may reach an address before the line that starts it is quite typed.
    pub(super) fn overlaps_typing(&self) -> bool {
        matches!(
            self,
            Self::RunTo(_) | Self::ExpectTime { .. } | Self::StopTyping
        )
    }

    pub(super) fn needs_picture(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Screenshot(_) | ExpectPicture(_) | SavePicture(_) | Csl(_) | Autocmd(_)
        )
    }
}
