//! Gives a wasm module its JavaScript side: `bindgen MODULE FOLDER`.
//!
//! This is wasm-bindgen's own tool, built from the lock file so that nothing need be installed. It
//! is a program apart so that no other chore waits for it to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    bindgen.omit_default_module_path(false);
    bindgen.remove_name_section(true);
    bindgen.remove_producers_section(true).generate(folder)
}
