//! The menu's pages, and all that a row of one can ask for.

use std::path::PathBuf;

use ayocpc_cpc::AddOn;
use ayocpc_session::Device;

use crate::gamepads::Button;
use crate::input::System;
use crate::keyboard::{Action, Chord, Meaning};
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
    TapeBlocks,
    Machine,
    States,
    EarlierSaves,
    /// The offer to go on from where the game was left.
    CarryOn,
    Pokes,
    Roms,
    Record,
    Settings,
    Controls,
    /// All the CPC's keys, to choose one to map.
    CpcKeys,
    Shortcuts,
    /// Waits for the key or button that is to have this meaning.
    Capture(Meaning),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(Page),
    Refresh,
    Back,
    Close,
    Act(Action),
    /// One step up or down.
    Adjust(Setting, i64),
    /// Starts afresh with a model, CRTC or firmware, spelled as in the settings. The game
    /// remembers it.
    Restart(Setting, &'static str),
    /// The same with so many kilobytes of RAM, or with what the model has.
    FitRam(Option<u16>),
    /// The same with an add-on plugged in, or pulled out.
    Toggle(AddOn),
    OpenFile(PathBuf),
    Ayo,
    RestartGame,
    /// Goes on from where the game was left.
    CarryOn,
    Run(String),
    Media(Device, MediaChange),
    WindTape(u64),
    SaveSlot(u8),
    LoadSlot(u8),
    /// One of the game's own saves.
    LoadSave(PathBuf),
    /// A slot of release 0.1, which may hold any game.
    LoadSharedSlot(u8),
    /// As it was typed.
    AddPoke(String),
    TogglePoke(usize),
    /// Forgets those that are off.
    RemovePokes,
    /// Between mapping for this game and for all.
    ToggleScope,
    Unmap(Scope, HostControl),
    /// Whether games that do not remember otherwise have the joystick on the cursor keys.
    ToggleUsualJoystick,
    DownloadRoms,
    StopDownload,
    ImportRoms(PathBuf),
}

/// Which games a mapping is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    ThisGame,
    AllGames,
}

/// What the player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostControl {
    Key(Chord),
    Pad(Button),
}

impl Scope {
    pub fn label(self) -> &'static str {
        match self {
            Self::ThisGame => "this game",
            Self::AllGames => "all games",
        }
    }
}

impl HostControl {
    pub fn label(self, system: System) -> String {
        match self {
            Self::Key(chord) => chord.spelling(system),
            Self::Pad(button) => format!("Pad {}", button.name()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MediaChange {
    InsertFile(PathBuf),
    /// By its place among the open discs or tapes.
    Insert(usize),
    InsertBlank,
    Eject,
    Flip,
    Protect(bool),
}

/// What is to be done with the chosen file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Start,
    /// Put it in a drive or the tape deck of the running machine.
    Insert(Device),
    /// Take Amstrad's ROMs from it.
    Roms,
}

impl Purpose {
    /// Goes into a folder, or uses a file.
    pub fn command(self, path: PathBuf, is_folder: bool) -> Command {
        match self {
            _ if is_folder => Command::Show(Page::Browser(self, Some(path))),
            Self::Roms => Command::ImportRoms(path),
            Self::Start => Command::OpenFile(path),
            Self::Insert(device) => Command::Media(device, MediaChange::InsertFile(path)),
        }
    }
}
