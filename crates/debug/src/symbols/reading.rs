//! Telling which tool wrote a symbol file.

use super::lines::Sources;
use super::table::Symbols;
use super::{cdb, chunks, names, rasm_map, sld};

/// The largest symbol file that is read.
pub const MAX_FILE: usize = 64 << 20;

impl Symbols {
    /// Reads what rasm, sjasmplus, pasmo, SDCC or Caprice32 writes. Returns how many of its lines
    /// meant something.
    pub fn read_text(&mut self, text: &str, sources: &mut dyn Sources) -> usize {
        let lines = || text.split(['\n', '\r']);
        match text.trim_start() {
            start if start.starts_with("|SLD.data.version|") => sld::read(self, lines(), sources),
            start if start.starts_with("M:") => cdb::read(self, lines(), sources),
            start if chunks::is_remu(start) => chunks::read_remu(self, start),
            _ if text.contains(rasm_map::HEADING) => rasm_map::read(self, lines(), sources),
            _ => names::read(self, lines()),
        }
    }
}
