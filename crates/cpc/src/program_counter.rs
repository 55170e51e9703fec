//! The ways in which the CPU keeps its place in a program.
//!
//! The CPU is compiled for each. The careful copy keeps an address, and looks for traps. The fast
//! copy keeps a host pointer, which saves a look-up for each byte of a program. A third is the fast
//! one for a Plus whose registers are in memory.
#![allow(unsafe_code)]

use crate::address_space::{AddressSpace, Cursor};

pub(crate) trait ProgramCounter: Copy {
    /// Whether this copy of the CPU also looks out for breakpoints and watchpoints.
    const TRAPS: bool;
    /// Whether it looks out for the page of a Plus's registers.
    const ASIC: bool;

    fn at(address: u16, space: &mut AddressSpace) -> Self;

    fn address(self, space: &AddressSpace) -> u16;

    /// Whether the instruction here must be left to the careful copy.
    fn needs_care(self) -> bool;

    fn take<const N: usize>(&mut self, space: &AddressSpace) -> [u8; N];

    /// A quick way to a place nearby, if there is one.
    #[inline(always)]
    fn moved_by(self, _offset: i8) -> Option<Self> {
        None
    }

    /// As [`ayocpc_z80::Bus::look_ahead`].
    #[inline(always)]
    fn look_ahead(self, _space: &AddressSpace) -> Option<u64> {
        None
    }
}

impl ProgramCounter for u16 {
    const TRAPS: bool = true;
    const ASIC: bool = true;

    #[inline(always)]
    fn at(address: u16, _: &mut AddressSpace) -> Self {
        address
    }

    #[inline(always)]
    fn address(self, _: &AddressSpace) -> u16 {
        self
    }

    #[inline(always)]
    fn needs_care(self) -> bool {
        false
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, space: &AddressSpace) -> [u8; N] {
        let first = std::mem::replace(self, self.wrapping_add(N as u16));
        std::array::from_fn(|offset| space.read(first.wrapping_add(offset as u16)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Fast<const ASIC: bool>(Cursor);

/// A web page would wait for a third copy, so there the careful one does its work.
#[cfg(target_family = "wasm")]
pub(crate) type BesideAsic = u16;
#[cfg(not(target_family = "wasm"))]
pub(crate) type BesideAsic = Fast<true>;

impl<const ASIC: bool> ProgramCounter for Fast<ASIC> {
    const TRAPS: bool = false;
    const ASIC: bool = ASIC;

    #[inline(always)]
    fn at(address: u16, space: &mut AddressSpace) -> Self {
        Self(space.cursor(address))
    }

    #[inline(always)]
    fn address(self, space: &AddressSpace) -> u16 {
        space.address_of(self.0)
    }

    #[inline(always)]
    fn needs_care(self) -> bool {
        self.0.is_in_margin()
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, space: &AddressSpace) -> [u8; N] {
        // SAFETY: the cursor came from this address space. The scheduler never starts this copy in
        // a margin, its run ends on reaching one, and no instruction is longer than a margin.
        unsafe { space.take(&mut self.0) }
    }

    #[inline(always)]
    fn moved_by(self, offset: i8) -> Option<Self> {
        self.0.moved_by(offset).map(Self)
    }

    #[inline(always)]
    fn look_ahead(self, space: &AddressSpace) -> Option<u64> {
        // SAFETY: the cursor came from this address space, and is outside the margins.
        (!self.0.is_in_margin()).then(|| unsafe { space.look_ahead(self.0) })
    }
}
