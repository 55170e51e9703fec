//! Makes a wasm module ready for a page: `bindgen MODULE FOLDER`.
//!
//! It writes the module's JavaScript side, its types, and the module itself both plain and packed.
//! The first two are the work of wasm-bindgen's own tool, which is built from the lock file so that
//! nothing need be installed. This is a program apart so that no other chore waits for that.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

const PACKING_LEVEL: u32 = 6;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    bindgen.omit_default_module_path(false);
    bindgen.remove_name_section(true);
    bindgen.remove_producers_section(true).generate(folder)?;

    let name = format!("{}_bg.wasm", bindgen.stem()?);
    let plain = fs::read(folder.join(&name))?;
    let packed = BufWriter::new(File::create(folder.join(name + ".lzma"))?);
    let mut options = LzmaOptions::with_preset(PACKING_LEVEL);
    // Nothing in a module is aligned, so a byte's position says nothing about it.
    (options.pb, options.lc) = (0, 4);
    let mut packer = LzmaWriter::new_use_header(packed, &options, Some(plain.len() as u64))?;
    packer.write_all(&plain)?;
    Ok(packer.finish()?.flush()?)
}
