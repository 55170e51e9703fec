//! A tiny wasm module that unpacks the emulator's.
//!
//! A static host offers gzip at best, and LZMA makes the emulator a quarter smaller than that.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;

/// Several times what the build's own packing needs.
const MEMORY_LIMIT_KB: u32 = 64 * 1024;

/// Gives nothing for a damaged file.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut reader = LzmaReader::new_mem_limit(packed, MEMORY_LIMIT_KB, None).ok()?;
    let mut module = Vec::new();
    reader.read_to_end(&mut module).ok()?;
    Some(module)
}
