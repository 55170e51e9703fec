//! The host's window: pixels out, keys and the mouse in.
//!
//! It has two back ends with the same methods. minifb is quick to build, and serves X11. winit
//! serves Windows and macOS, and with the `winit` feature X11 and Wayland too.

mod player;

cfg_select! {
    any(windows, target_os = "macos", feature = "winit") => {
        mod with_winit;
        pub use with_winit::{Window, run};
    }
    _ => {
        mod with_minifb;
        pub use with_minifb::{Window, run};
    }
}

pub use player::Player;
