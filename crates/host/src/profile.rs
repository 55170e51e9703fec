//! The user's folders. `AYOCPC_HOME` stands in for them all on any system, for a copy of ayocpc on
//! a memory stick and for tests: Windows has no variable of its own that moves them.

use std::path::PathBuf;

fn stand_in() -> Option<PathBuf> {
    let folder = std::env::var_os("AYOCPC_HOME").filter(|folder| !folder.is_empty());
    std::path::absolute(folder?).ok()
}

fn either(name: &str, usual: fn() -> Option<PathBuf>) -> Option<PathBuf> {
    stand_in().map(|home| home.join(name)).or_else(usual)
}

pub fn home_folder() -> Option<PathBuf> {
    stand_in().or_else(dirs::home_dir)
}

pub fn data_folder() -> Option<PathBuf> {
    either("data", dirs::data_dir)
}

pub fn config_folder() -> Option<PathBuf> {
    either("config", dirs::config_dir)
}

pub fn pictures_folder() -> Option<PathBuf> {
    either("Pictures", dirs::picture_dir).or_else(|| Some(home_folder()?.join("Pictures")))
}
