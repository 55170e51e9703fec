//! Making the CPU run a routine, or run as far as an address.

use ayocpc_cpc::{FRAME_MICROS, Micros, Stop};
use ayocpc_z80::Cpu;

use crate::driver::{Driver, micros};
use crate::error::Error;

/// Where a routine is made to return to: an unused byte among the restarts.
const RETURN_ADDRESS: u16 = 0x0037;
const RST_FAR_CALL: u8 = 0xDF;
const RST_RESET: u8 = 0xC7;
const RET: u8 = 0xC9;
/// As the ROM of a far call.
const NO_ROMS: u8 = 0xFF;

/// How a routine ended.
pub struct Returned {
    pub registers: Cpu,
    /// From its first instruction to the end of its RET, with any interrupts on the way.
    pub micros: Micros,
}

impl Driver {
    /// Returns whether the CPU got to one of `addresses` within `time`.
    pub(crate) fn run_to_any(&mut self, addresses: &[u16], time: Micros) -> bool {
        let traps = self.machine_mut().traps_mut();
        let added: Vec<u16> = (addresses.iter().copied())
            .filter(|&address| !traps.has_breakpoint(address))
            .collect();
        added.iter().for_each(|&a| traps.set_breakpoint(a, true));
        let end = self.machine().now() + time;
        let arrived = loop {
            match self.run(end) {
                Stop::Time => break false,
                Stop::Breakpoint if addresses.contains(&self.machine().registers().pc) => {
                    break true;
                }
                _ => {}
            }
        };
        let traps = self.machine_mut().traps_mut();
        added.iter().for_each(|&a| traps.set_breakpoint(a, false));
        arrived
    }

    /// Runs until the CPU next arrives at `address`, for at most `timeout` emulated seconds.
    pub fn run_to(&mut self, address: u16, timeout: f64) -> Result<(), Error> {
        match self.run_to_any(&[address], micros(timeout)) {
            true => Ok(()),
            false => Err(self.timeout(format!("the CPU to reach &{address:04X}"), timeout)),
        }
    }

    /// The firmware can be called only while it has its alternate registers, which is whenever
    /// interrupts are on. If they stay off for two frames, there is no firmware to mind.
    pub fn leave_interrupt_handler(&mut self) {
        let end = self.machine().now() + 2 * FRAME_MICROS;
        while !self.machine().registers().accepts_interrupt() && self.machine().now() < end {
            self.run(self.machine().now() + 1);
        }
    }

    /// Returns where the bytes now are.
    fn push(&mut self, bytes: &[u8]) -> u16 {
        let cpu = self.machine_mut().registers_mut();
        cpu.sp = cpu.sp.wrapping_sub(bytes.len() as u16);
        let sp = cpu.sp;
        self.machine_mut().poke_bytes(sp, bytes);
        sp
    }

    fn jump(&mut self, address: u16) {
        let cpu = self.machine_mut().registers_mut();
        (cpu.pc, cpu.halted, cpu.prefix) = (address, false, None);
    }

    /// Puts code on the stack that has the firmware call `address` with the ROMs off, as BASIC's
    /// CALL does, and then executes `afterwards`. Returns its address.
    fn push_far_call(&mut self, address: u16, afterwards: u8) -> u16 {
        let [low, high] = address.to_le_bytes();
        let [low, high] = self.push(&[low, high, NO_ROMS]).to_le_bytes();
        self.push(&[RST_FAR_CALL, low, high, afterwards])
    }

    /// Starts machine code in RAM from the Ready prompt. If it returns, the machine resets.
    pub fn start_at(&mut self, address: u16) {
        self.leave_interrupt_handler();
        let stub = self.push_far_call(address, RST_RESET);
        self.jump(stub);
    }

    /// Runs the routine at `address`, with the registers and the ROMs as they are, until it returns.
    /// The CPU is then back where it was, with the registers that the routine left.
    pub fn call(&mut self, address: u16, timeout: f64) -> Result<(), Error> {
        let interrupted = self.machine().registers().pc;
        self.push(&RETURN_ADDRESS.to_le_bytes());
        self.jump(address);
        if self.machine().is_about_to_execute() {
            self.record_transcript();
        }
        if !self.run_to_any(&[RETURN_ADDRESS], micros(timeout)) {
            return Err(self.timeout("the routine to return".into(), timeout));
        }
        self.jump(interrupted);
        Ok(())
    }

    /// Runs a routine in RAM with the registers that `prepare` sets, and then lets whatever was
    /// running carry on with its own.
    pub fn call_aside(
        &mut self,
        address: u16,
        timeout: f64,
        prepare: impl FnOnce(&mut Cpu),
    ) -> Result<Returned, Error> {
        let paging = self.machine().paging();
        let roms_are_on = paging.lower_rom || paging.upper_rom;
        if roms_are_on {
            self.leave_interrupt_handler();
        }
        let interrupted = self.machine().registers().clone();
        if roms_are_on {
            // The firmware must know that the ROMs are off, or its next interrupt undoes it.
            self.push(&RETURN_ADDRESS.to_le_bytes());
            let landing = self.push(&[RET]);
            let stub = self.push_far_call(landing, RET);
            self.jump(stub);
            self.run_to(landing, timeout)?;
        }
        let caller = self.machine().registers().clone();
        prepare(self.machine_mut().registers_mut());
        let began = self.machine().now();
        self.call(address, timeout)?;
        let returned = Returned {
            registers: self.machine().registers().clone(),
            micros: self.machine().now() - began,
        };
        *self.machine_mut().registers_mut() = caller;
        if roms_are_on {
            const TO_END_OF_STUB: u16 = 2 + 1 + 3 + 1;
            self.run_to(interrupted.sp.wrapping_sub(TO_END_OF_STUB), timeout)?;
        }
        *self.machine_mut().registers_mut() = interrupted;
        Ok(returned)
    }
}
