//! Jumps, calls and interrupts.

use super::Engine;
use super::dispatch::{Next, Table};
use super::registers::Half::High;
use super::registers::Pair::BC;
use super::registers::pair;
use crate::bus::Bus;
use crate::flags::PARITY;

const MODE_1_HANDLER: u16 = 0x0038;
const NMI_HANDLER: u16 = 0x0066;

impl<B: Bus> Engine<B> {
    #[inline(always)]
    pub(super) fn is(&self, flag: u8) -> bool {
        self.cpu().f & flag != 0
    }

    #[inline(always)]
    fn go_to(&mut self, address: u16) {
        self.set_pc(address);
        self.cpu_mut().memptr = address;
    }

    #[inline(always)]
    pub(super) fn jump_if(&mut self, condition: bool) -> Next {
        let address = self.immediate_word();
        self.cpu_mut().memptr = address;
        if condition {
            self.bus.note_jump(self.pc().wrapping_sub(3), address);
            self.set_pc(address);
            return Next::Branched;
        }
        Next::Instruction
    }

    #[inline(always)]
    pub(super) fn jump_relative_if(&mut self, condition: bool) -> Next {
        let offset = self.immediate().cast_signed();
        if condition {
            self.bus.idle(5);
            self.cpu_mut().memptr = self.pc().wrapping_add_signed(offset.into());
            self.pc = self.bus.pc_moved_by(self.pc, offset);
            return Next::Branched;
        }
        Next::Instruction
    }

    #[inline(always)]
    pub(super) fn djnz(&mut self) -> Next {
        self.bus.idle(1);
        let b = self.half(BC, High).wrapping_sub(1);
        self.set_half(BC, High, b);
        self.jump_relative_if(b != 0)
    }

    #[inline(always)]
    pub(super) fn call_if(&mut self, condition: bool) -> Next {
        let address = self.immediate_word();
        self.cpu_mut().memptr = address;
        if condition {
            self.bus.note_jump(self.pc().wrapping_sub(3), address);
            self.call(address);
            return Next::Branched;
        }
        Next::Instruction
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, address: u16) {
        self.bus.note_jump(self.pc().wrapping_sub(1), address);
        self.call(address);
    }

    #[inline(always)]
    fn call(&mut self, address: u16) {
        self.push(self.pc());
        self.go_to(address);
    }

    #[inline(always)]
    pub(super) fn ret(&mut self) {
        let address = self.pop();
        self.go_to(address);
    }

    #[inline(always)]
    pub(super) fn ret_if(&mut self, condition: bool) -> Next {
        self.bus.idle(1);
        if condition {
            self.ret();
            return Next::Branched;
        }
        Next::Instruction
    }

    /// RETN and RETI. IFF1 is restored too late for an interrupt straight afterwards.
    #[inline(always)]
    pub(super) fn return_from_interrupt(&mut self) {
        self.ret();
        if self.cpu().iff2 && !self.cpu().iff1 {
            self.enable_interrupts();
        }
        self.cpu_mut().iff1 = self.cpu().iff2;
    }

    #[inline(always)]
    pub(super) fn halt(&mut self) {
        self.cpu_mut().halted = true;
        self.bus.end_run();
    }

    #[inline(always)]
    pub(super) fn disable_interrupts(&mut self) {
        let cpu = self.cpu_mut();
        (cpu.iff1, cpu.iff2) = (false, false);
    }

    #[inline(always)]
    pub(super) fn enable_interrupts(&mut self) {
        let cpu = self.cpu_mut();
        (cpu.iff1, cpu.iff2) = (true, true);
        self.cpu_mut().scratch.ei_stamp = self.bus.fetches();
        // Interrupts are taken only at the start of a run.
        if self.bus.interrupt_line() {
            self.bus.end_run();
        }
    }

    #[inline(always)]
    pub(super) fn take_nmi(&mut self) {
        let cpu = self.cpu_mut();
        (cpu.nmi_pending, cpu.halted, cpu.iff1) = (false, false, false);
        self.bus.fetch(self.pc());
        self.call(NMI_HANDLER);
    }

    /// In mode 0, the device supplies an opcode.
    #[inline(always)]
    pub(super) fn take_interrupt(&mut self) -> Next {
        self.cpu_mut().halted = false;
        self.disable_interrupts();
        if self.cpu().after_iff2_read {
            self.cpu_mut().f &= !PARITY;
        }
        let data = self.bus.acknowledge_interrupt(self.pc());
        match self.cpu().interrupt_mode {
            0 => return Next::Opcode(Table::Unprefixed, data),
            1 => self.call(MODE_1_HANDLER),
            _ => {
                self.push(self.pc());
                let handler = self.bus.read_word(pair(self.cpu().i, data));
                self.go_to(handler);
            }
        }
        Next::Instruction
    }
}
