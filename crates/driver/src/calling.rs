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

/// An address that the CPU is waited for at.
#[derive(Clone)]
pub struct Destination {
    pub address: u16,
    /// What to say was waited for, if it never gets there.
    pub awaited: String,
}

impl Destination {
    pub fn at(address: u16) -> Self {
        let awaited = format!("the CPU to reach &{address:04X}");
        Self { address, awaited }
    }
}

/// A call of a routine in RAM, after which whatever was running carries on with its own registers.
///
/// It never runs the machine for long. It names each place that the CPU must be run to instead.
pub struct Call {
    address: u16,
    /// What lies on the stack above the return address.
    arguments: Vec<u8>,
    stage: Stage,
    interrupted: Cpu,
    /// The firmware must know that the ROMs are off, or its next interrupt would put them back. So
    /// a call from ROM goes by way of the firmware's own far call.
    is_from_rom: bool,
    /// The registers that the routine returned.
    pub registers: Cpu,
    /// From its first instruction to the end of its RET, with any interrupts on the way.
    pub micros: Micros,
}

enum Stage {
    Starting,
    RomsAreOff,
    InRoutine { caller: Cpu, began: Micros },
    Leaving,
}

impl Call {
    pub fn new(address: u16, arguments: Vec<u8>, driver: &mut Driver) -> Self {
        let paging = driver.machine().paging();
        let is_from_rom = paging.lower_rom || paging.upper_rom;
        if is_from_rom {
            driver.leave_interrupt_handler();
        }
        Self {
            address,
            arguments,
            stage: Stage::Starting,
            interrupted: driver.machine().registers().clone(),
            is_from_rom,
            registers: Cpu::new(),
            micros: 0,
        }
    }

    /// Call at first, and again at each destination, until there is none. `set` sets the
    /// registers that the routine starts with.
    pub fn proceed(&mut self, driver: &mut Driver, set: impl Fn(&mut Cpu)) -> Option<Destination> {
        const TO_END_OF_STUB: u16 = 2 + 1 + 3 + 1;
        match std::mem::replace(&mut self.stage, Stage::Leaving) {
            Stage::Starting if self.is_from_rom => {
                driver.push(&RETURN_ADDRESS.to_le_bytes());
                let landing = driver.push(&[RET]);
                let stub = driver.push_far_call(landing, RET);
                driver.jump(stub);
                self.stage = Stage::RomsAreOff;
                return Some(Destination::at(landing));
            }
            Stage::Starting | Stage::RomsAreOff => {
                let (caller, began) =
                    (driver.machine().registers().clone(), driver.machine().now());
                self.stage = Stage::InRoutine { caller, began };
                set(driver.machine_mut().registers_mut());
                driver.push(&self.arguments);
                return Some(driver.enter(self.address));
            }
            Stage::InRoutine { caller, began } => {
                driver.jump(caller.pc);
                self.registers = std::mem::replace(driver.machine_mut().registers_mut(), caller);
                self.micros = driver.machine().now() - began;
                if self.is_from_rom {
                    return Some(Destination::at(
                        self.interrupted.sp.wrapping_sub(TO_END_OF_STUB),
                    ));
                }
            }
            Stage::Leaving => {}
        }
        *driver.machine_mut().registers_mut() = self.interrupted.clone();
        None
    }
}

impl Driver {
    /// Returns whether the CPU got to one of `addresses` within `time`.
    pub(crate) fn run_to_any(&mut self, addresses: &[u16], time: Micros) -> bool {
        self.stop_at(addresses);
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
        self.stop_at(&[]);
        arrived
    }

    /// Runs until the CPU next arrives there, for at most `timeout` emulated seconds.
    pub fn reach(&mut self, destination: Destination, timeout: f64) -> Result<(), Error> {
        match self.run_to_any(&[destination.address], micros(timeout)) {
            true => Ok(()),
            false => Err(self.timeout(destination.awaited, timeout)),
        }
    }

    pub fn run_to(&mut self, address: u16, timeout: f64) -> Result<(), Error> {
        self.reach(Destination::at(address), timeout)
    }

    /// The firmware can be called only while it has its alternate registers, which is whenever
    /// interrupts are on. They are also on while its handler runs events, on a stack among its own
    /// variables. If neither has passed within two frames, there is no firmware to mind.
    pub fn leave_interrupt_handler(&mut self) {
        const FIRMWARE_VARIABLES: std::ops::Range<u16> = 0xB100..0xBB00;
        let is_busy = |cpu: &Cpu| !cpu.accepts_interrupt() || FIRMWARE_VARIABLES.contains(&cpu.sp);
        let end = self.machine().now() + 2 * FRAME_MICROS;
        while is_busy(self.machine().registers()) && self.machine().now() < end {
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

    fn enter(&mut self, routine: u16) -> Destination {
        self.push(&RETURN_ADDRESS.to_le_bytes());
        self.jump(routine);
        if self.machine().is_about_to_execute() {
            self.record_transcript();
        }
        Destination {
            address: RETURN_ADDRESS,
            awaited: "the routine to return".into(),
        }
    }

    /// Runs the routine at `address`, with the registers and the ROMs as they are, until it returns.
    /// The CPU is then back where it was, with the registers that the routine left.
    pub fn call(&mut self, address: u16, timeout: f64) -> Result<(), Error> {
        let interrupted = self.machine().registers().pc;
        let end = self.enter(address);
        self.reach(end, timeout)?;
        self.jump(interrupted);
        Ok(())
    }
}
