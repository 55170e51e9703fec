//! Which of the CPU's writes video may have to be told of.

use crate::address_space::QUARTER;
use crate::memory::Memory;
use crate::video::{Forecast, Slices};

/// For each quarter of the CPU's address space, the RAM there that video may be showing.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Watch {
    slices: [Slices; 4],
    /// The top two address bits in which the CPU's address differs from video's.
    displacements: [u16; 4],
}

impl Watch {
    pub const EVERYTHING: Self = Self {
        slices: [Slices::ALL; 4],
        displacements: [0; 4],
    };

    pub fn new(memory: &Memory, forecast: &Forecast) -> Self {
        let mut watch = Self::default();
        for quarter in 0..4 {
            let page = memory.ram_page((quarter * QUARTER) as u16);
            if forecast.banks.unbounded_shr(page.into()) & 1 != 0 {
                watch.slices[quarter] = forecast.slices;
            }
            watch.displacements[quarter] = (page ^ quarter as u16) << 14;
        }
        watch
    }

    #[inline(always)]
    pub fn includes(&self, address: u16) -> bool {
        self.slices[usize::from(address) / QUARTER].include(address)
    }

    #[inline(always)]
    pub fn includes_quarter_of(&self, address: u16) -> bool {
        self.slices[usize::from(address) / QUARTER] != Slices::NONE
    }

    /// Where in the base 64K a watched address lies.
    #[inline(always)]
    pub fn base_address(&self, address: u16) -> u16 {
        address ^ self.displacements[usize::from(address) / QUARTER]
    }
}
