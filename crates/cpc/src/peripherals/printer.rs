//! The printer port: a latch with seven data bits and the strobe in bit 7.

use serde::{Deserialize, Serialize};

const STROBE: u8 = 0x80;

/// Like a real printer, this one reports busy once its buffer is full.
const BUFFER_SIZE: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Printer {
    latch: u8,
    #[serde(with = "serde_bytes")]
    printed: Vec<u8>,
}

impl Printer {
    pub fn write(&mut self, value: u8, eighth_bit: bool) {
        if value & !self.latch & STROBE != 0 && !self.busy() {
            self.printed
                .push(value & !STROBE | u8::from(eighth_bit) << 7);
        }
        self.latch = value;
    }

    /// Sets the latch without printing.
    pub fn restore(&mut self, latch: u8) {
        self.latch = latch;
    }

    pub fn latch(&self) -> u8 {
        self.latch
    }

    pub fn busy(&self) -> bool {
        self.printed.len() >= BUFFER_SIZE
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.printed)
    }
}
