//! What the whole-machine tests, conformance runners and benchmarks share.
//!
//! A test that needs something from outside the project says so, and `build.rs` decides:
//! `#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]`.

pub mod ayo_engine;
pub mod cpu_suites;
mod folder;
mod machines;
mod program;

use std::path::Path;

pub use ayocpc_cpc::Model;
pub use folder::{Folder, Ran};
pub use machines::{
    Firmware, MODELS, amstrad_roms_folder, bare_machine, bare_plus, boot, config, driver,
};
pub use program::{program, program_at, program_path, windows_program};

/// The top of the project.
pub fn root() -> &'static Path {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.parent().expect("tests lies inside the project")
}

/// Outside data that may not be copied into the project.
pub fn shared_data() -> &'static Path {
    Path::new(env!("SHARED_DATA"))
}
