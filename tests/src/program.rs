//! Running the real program.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::amstrad_roms_folder;

/// The `ayocpc` that was built beside the running test or tool.
pub fn program_path() -> PathBuf {
    let this = env::current_exe().expect("the test's own path");
    let name = format!("ayocpc{}", env::consts::EXE_SUFFIX);
    let mut places = this.ancestors().skip(1).map(|folder| folder.join(&name));
    (places.find(|place| place.is_file())).expect("no ayocpc here yet: run `cargo build` first")
}

/// The Windows build that `cargo xtask wine` wants tested in place of the usual program.
pub fn windows_program() -> Option<PathBuf> {
    env::var_os("AYOCPC_TEST_UNDER_WINE").map(PathBuf::from)
}

/// The program, in an empty home folder that it must not write to. It finds Amstrad's ROMs if the
/// tests have them.
pub fn program() -> Command {
    program_at(&program_path().with_file_name("empty-home"))
}

/// The program, with its data under `home/data` and its settings under `home/config`.
pub fn program_at(home: &Path) -> Command {
    let under_wine = windows_program();
    let runner = under_wine
        .as_ref()
        .map_or_else(program_path, |_| "wine".into());
    let mut command = Command::new(runner);
    command.args(&under_wine);
    // Only on Linux do the variables below move all of the user's folders.
    if under_wine.is_some() || !cfg!(target_os = "linux") {
        command.env("AYOCPC_HOME", home);
    } else {
        command.env_remove("AYOCPC_HOME");
    }
    command.env("HOME", home);
    command.env("XDG_DATA_HOME", home.join("data"));
    command.env("XDG_CONFIG_HOME", home.join("config"));
    command.env("AYOCPC_ROMS", amstrad_roms_folder());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}
