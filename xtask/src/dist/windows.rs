//! The program as Windows' users get it.

use anyhow::Result;
use editpe::Image;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;

use super::folder::Folder;

/// It is made from `ayocpc.svg`.
const ICON: &[u8] = include_bytes!("../../dist/ayocpc.ico");

/// Windows opens a console for a console program, and a terminal waits for no other kind. So there
/// is one for terminals in `bin`, and at the top the same one marked as windowed, to double-click.
pub fn add_programs(folder: &Folder, program: &[u8]) -> Result<()> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ICON)?;
    image.set_resource_directory(resources)?;
    folder.add("bin/ayocpc.exe", image.data())?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    folder.add("ayocpc.exe", image.data())
}
