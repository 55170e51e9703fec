//! The menu's pages, and all that a row of one can ask for.

use std::path::PathBuf;

use ayocpc_session::Device;

use crate::keyboard::Action;
use crate::settings::Setting;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Main,
    /// With no folder, that of the last file opened.
    Browser(Purpose, Option<PathBuf>),
    Recent,
    Programs,
    Discs,
    Tape,
    Machine,
    States,
    Record,
    Settings,
    Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(Page),
    Refresh,
    Close,
    Act(Action),
    /// One step up or down.
    Adjust(Setting, i64),
    /// Starts afresh with a model, CRTC or firmware, spelled as in the settings.
    Restart(Setting, &'static str),
    OpenFile(PathBuf),
    Ayo,
    Run(String),
    Media(Device, MediaChange),
    WindTape(u64),
    SaveSlot(u8),
    LoadSlot(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub enum MediaChange {
    InsertFile(PathBuf),
    /// By its place among the open discs or tapes.
    Insert(usize),
    InsertBlank,
    Eject,
    Flip,
}

/// What is to be done with the chosen file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Start,
    /// Put it in a drive or the tape deck of the running machine.
    Insert(Device),
}

impl Purpose {
    /// Goes into a folder, or uses a file.
    pub fn command(self, path: PathBuf, is_folder: bool) -> Command {
        match self {
            _ if is_folder => Command::Show(Page::Browser(self, Some(path))),
            Self::Start => Command::OpenFile(path),
            Self::Insert(device) => Command::Media(device, MediaChange::InsertFile(path)),
        }
    }
}
