//! The CPU's state between instructions.

use serde::{Deserialize, Serialize};

/// The order of the fields matters to speed. The host stalls on a load that is wider than the store
/// before it, and the compiler widens loads from multiples of four. So the registers that stay here
/// during a run lie between those places.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C, align(4))]
pub struct Cpu {
    pub a: u8,
    pub f: u8,
    pub sp: u16,
    pub bc: u16,
    pub bc_alt: u16,
    pub de: u16,
    pub de_alt: u16,
    pub hl: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub af_alt: u16,
    pub iy: u16,
    /// The internal address latch, which shows in the flags of `BIT n,(HL)`.
    pub memptr: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    /// `pc` is then the address after the HALT.
    pub halted: bool,
    /// Set it to pull /NMI low; it clears when the CPU responds.
    pub nmi_pending: bool,
    /// The last instruction set the flags (the Q latch), which shows in SCF and CCF.
    pub after_flags: bool,
    /// The last instruction was EI, so an interrupt must wait.
    pub after_ei: bool,
    /// The last instruction copied IFF2 to P/V, which an interrupt now would still clear.
    pub after_iff2_read: bool,
    /// An index prefix that was fetched before the run ended. Memory full of them never ends an
    /// instruction, so a run must be able to stop between two.
    pub prefix: Option<u8>,
    #[serde(skip)]
    pub scratch: Scratch,
}

impl Cpu {
    /// The state at power-on.
    pub fn new() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            sp: 0xFFFF,
            ..Self::default()
        }
    }

    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    pub fn set_af(&mut self, af: u16) {
        [self.a, self.f] = af.to_be_bytes();
    }

    /// Whether a low /INT would be taken before the next instruction.
    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !self.after_ei && self.prefix.is_none()
    }
}

/// What the engine keeps in memory during a run, and means nothing outside one.
///
/// A stamp is the count of opcode fetches at which something last happened. If it equals the
/// present count, the last instruction did it. That saves every instruction clearing a latch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Scratch {
    pub(crate) bc: Halves,
    /// IX and IY.
    pub(crate) indexes: [Halves; 2],
    pub(crate) flags_stamp: u16,
    pub(crate) ei_stamp: u16,
    pub(crate) iff2_read_stamp: u16,
    /// How far R is ahead of the count of fetches.
    pub(crate) refresh_lead: u8,
    /// Which prefix the indexed instruction in hand has.
    pub(crate) index_is_iy: bool,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Scratch {}

/// The high and the low byte of a pair, each as wide as the compiler may care to load it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Halves(pub [u32; 2]);
