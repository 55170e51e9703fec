//! What a screen shows, wherever in memory it lies and however far it has scrolled.

use ayocpc_cpc::Machine;
use serde::{Deserialize, Serialize};

/// The CRTC's address wraps round within a block, and each line of a row lies in the next block.
const BLOCK: usize = 0x800;
const PAGE_BITS: usize = 0xC000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    mode: u8,
    width: u8,
    /// The colours of the pens that the mode has.
    pub inks: Vec<u8>,
    /// The top line of every row, then the second line of every row, and so on.
    bytes: Vec<u8>,
}

impl View {
    pub fn of(machine: &Machine) -> Self {
        let registers = machine.video().registers();
        let crtc = registers.crtc.map(usize::from);
        let mode = machine.video().mode();
        let start = (crtc[12] << 8 | crtc[13]) * 2;
        let length = crtc[1].min(crtc[0] + 1) * 2 * crtc[6].min(crtc[4] + 1);
        let mut bytes = Vec::with_capacity(length * 8);
        for line in 0..=crtc[9].min(7) {
            let mut position = start;
            while position < start + length {
                let run = (BLOCK - position % BLOCK).min(start + length - position);
                let address = (position << 1 & PAGE_BITS) + line * BLOCK + position % BLOCK;
                bytes.extend_from_slice(&machine.ram()[address..address + run]);
                position += run;
            }
        }
        let pens = [16, 4, 2, 4][usize::from(mode & 3)];
        Self {
            mode,
            width: registers.crtc[1],
            inks: registers.inks[..pens].to_vec(),
            bytes,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.bytes.windows(2).all(|pair| pair[0] == pair[1])
    }

    pub fn is_hidden(&self) -> bool {
        self.inks.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// How many bytes differ, counted no further than just past `limit`.
    pub fn distance(&self, other: &Self, limit: usize) -> usize {
        let shape = |view: &Self| (view.mode, view.width, view.bytes.len());
        if shape(self) != shape(other) {
            return self.bytes.len().max(other.bytes.len()).max(1);
        }
        let mut distance = 0;
        for (ours, theirs) in self.bytes.chunks(64).zip(other.bytes.chunks(64)) {
            if ours != theirs {
                distance += ours.iter().zip(theirs).filter(|(a, b)| a != b).count();
                if distance > limit {
                    break;
                }
            }
        }
        distance
    }
}
