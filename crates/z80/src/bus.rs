//! What the CPU is plugged into.

use crate::cpu::Cpu;

/// The T-states after which a bus must end a run. It bounds the stack even if the calls from one
/// opcode to the next, which should become jumps, do not.
pub const LONGEST_RUN: u64 = 16_384;

/// The most bytes of program taken between two calls of [`Bus::run_is_over`], as by DD ED 43 n n.
pub const LONGEST_INSTRUCTION: usize = 5;

/// Memory, ports and the clock, and the CPU itself, so that one pointer reaches them all. Each cycle
/// takes the T-states given here, plus any wait states.
///
/// For speed, inline its methods.
pub trait Bus: Sized {
    /// The bus as it passes from one opcode to the next. If it is two words, a reference and a clock,
    /// it stays in host registers.
    type Packed;

    /// What a run returns. Make it one number: on Windows anything larger is taken apart after each
    /// opcode's call to the next, which then cannot become a jump.
    type Time;

    /// The program counter during a run: an address, or something quicker, such as a host pointer.
    /// The CPU uses only the one that it made last, and makes a new one after each port access.
    type Pc: Copy;

    fn cpu(&self) -> &Cpu;

    fn cpu_mut(&mut self) -> &mut Cpu;

    /// A count of opcode fetches and interrupt acknowledges, from any start.
    fn fetches(&self) -> u16;

    /// Packs the bus just after an opcode fetch, when the clock is simplest to describe.
    fn pack_after_opcode(self) -> Self::Packed;

    /// The opposite of [`Bus::pack_after_opcode`].
    fn unpack_after_opcode(packed: Self::Packed) -> Self;

    #[inline(always)]
    fn pack_after_run(self) -> Self::Packed {
        self.pack_after_opcode()
    }

    #[inline(always)]
    fn unpack_after_run(packed: Self::Packed) -> Self {
        Self::unpack_after_opcode(packed)
    }

    fn time(&self) -> Self::Time;

    fn pc_at(&mut self, address: u16) -> Self::Pc;

    fn address_of(&self, pc: Self::Pc) -> u16;

    #[inline(always)]
    fn pc_moved_by(&mut self, pc: Self::Pc, offset: i8) -> Self::Pc {
        self.pc_at(self.address_of(pc).wrapping_add_signed(offset.into()))
    }

    /// The bytes from `pc` on with the first lowest, if looking is free and has no effect.
    #[inline(always)]
    fn look_ahead(&self, _pc: Self::Pc) -> Option<u64> {
        None
    }

    /// Called just after a NOP. It may execute some of the NOPs that follow, within the run.
    #[inline(always)]
    fn pass_nops(&mut self, _pc: &mut Self::Pc) {}

    /// [`Bus::fetch`], moving `pc` on.
    #[inline(always)]
    fn next_opcode(&mut self, pc: &mut Self::Pc) -> u8 {
        let address = self.address_of(*pc);
        *pc = self.pc_at(address.wrapping_add(1));
        self.fetch(address)
    }

    /// `N` of [`Bus::read`], moving `pc` on.
    #[inline(always)]
    fn next_operands<const N: usize>(&mut self, pc: &mut Self::Pc) -> [u8; N] {
        let address = self.address_of(*pc);
        *pc = self.pc_at(address.wrapping_add(N as u16));
        std::array::from_fn(|offset| self.read(address.wrapping_add(offset as u16)))
    }

    /// An opcode fetch: 4 T-states.
    fn fetch(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// Two reads, low byte first.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Two writes, high byte first.
    #[inline(always)]
    fn push_word(&mut self, address: u16, word: u16) {
        self.write(address.wrapping_add(1), (word >> 8) as u8);
        self.write(address, word as u8);
    }

    /// 4 T-states. The instruction's last byte is what a bus that nothing drives may still hold.
    fn input(&mut self, port: u16, last_of_instruction: u8) -> u8;

    /// 4 T-states. Returns whether other memory may now lie under the program counter.
    fn output(&mut self, port: u16, value: u8) -> bool;

    /// The CPU works without the bus.
    fn idle(&mut self, t_states: u8);

    /// The JP, CALL or RST at `from` is going to the address written in it. It takes no time.
    #[inline(always)]
    fn note_jump(&mut self, _from: u16, _to: u16) {}

    /// The program is reading or setting R. It takes no time.
    #[inline(always)]
    fn note_use_of_r(&mut self) {}

    /// Whether /INT is low. The bus must end the run when this may have become true.
    fn interrupt_line(&self) -> bool;

    /// 6 T-states, with `pc` on the address bus; returns what is on the data bus.
    fn acknowledge_interrupt(&mut self, pc: u16) -> u8;

    /// Asked after each instruction, with the place of the next.
    fn run_is_over(&mut self, pc: Self::Pc) -> bool;

    /// Asked instead after a branch that was taken, which is where a loop comes round.
    #[inline(always)]
    fn run_is_over_after_branch(&mut self, pc: Self::Pc) -> bool {
        self.run_is_over(pc)
    }

    /// Makes [`Bus::run_is_over`] true.
    fn end_run(&mut self);

    /// Repeats the fetch of a halted CPU, until the run is over at most.
    #[inline(always)]
    fn halt(&mut self, pc: u16) {
        self.fetch(pc);
    }
}
