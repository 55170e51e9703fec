//! What a player sees and presses: keys, shortcuts, the menu, overlays and the pace of frames.
//!
//! A front end gives an [`App`] its [`Platform`], passes on each [`Input`], and calls
//! [`App::tick`] when the next frame is due. The loop and the clock are the front end's.
//!
//! This crate is a part of ayocpc, not a library of its own: use `ayocpc-driver`.
#![doc(hidden)]

mod app;
pub mod folders;
pub mod gamepads;
mod input;
mod keyboard;
mod loading;
mod menu;
mod notices;
mod pacer;
mod picture;
mod platform;
pub mod screen_keyboard;
pub mod settings;
mod tape_sections;

pub use app::{App, Pace};
pub use input::{HostKey, Input, KEY_NAMES, Point, System};
pub use keyboard::{Action, Keys, key_in_place_of};
pub use loading::tape_is_busy;
pub use menu::{Command, MediaChange};
pub use picture::{Canvas, visible};
pub use platform::{Download, Platform};
