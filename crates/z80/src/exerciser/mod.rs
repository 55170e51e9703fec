//! Running a Z80 exerciser on the bare CPU, with just enough of CP/M or of a Spectrum around it.

mod verdict;
mod words;

use std::collections::VecDeque;

pub use self::verdict::{End, Verdict};
pub use self::words::Wanted;
use crate::cpu::Cpu;
use crate::flat_bus::FlatBus;

/// 64K of code, and a tape's other blocks.
pub const MAX_FILE: usize = 128 * 1024;

const HALT: u8 = 0x76;
const RET: u8 = 0xC9;
const JP: u8 = 0xC3;
const EXIT: u16 = 0x0000;

const BDOS_VECTOR: u16 = 0x0005;
const BDOS: u16 = 0xFF00;
const CPM_START: u16 = 0x0100;

const SPECTRUM_PRINT: u16 = 0x0010;
const SPECTRUM_OPEN_CHANNEL: u16 = 0x1601;
const SPECTRUM_START: u16 = 0x8000;
const SPECTRUM_TAB: u8 = 23;
/// What a Spectrum's keyboard port reads with no key down, which z80test's IN tests expect.
const SPECTRUM_IDLE_PORT: u8 = 0xBF;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the tape is cut short, or has no code block")]
    Tape,
    #[error("the program does not fit in memory")]
    TooLong,
    #[error("neither a CP/M exerciser nor z80test")]
    Unrecognised,
}

pub struct Exerciser {
    cpu: Cpu,
    bus: FlatBus,
    /// Printable ASCII and line feeds.
    output: String,
    keys: VecDeque<u8>,
    /// How often it has been given Return, for want of keys.
    returns_made_up: u32,
    /// How often it has looked for a key since it last printed.
    idle_looks: u32,
    operands_to_skip: u8,
}

/// The load address and the bytes of the first code block of a Spectrum tape.
fn code_on_tape(mut tape: &[u8]) -> Option<(u16, &[u8])> {
    let mut address = None;
    loop {
        let (length, rest) = tape.split_first_chunk()?;
        let block;
        (block, tape) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        match (block, address) {
            ([0x00, 3, .., low, high, _, _, _], _) => address = Some([*low, *high]),
            ([0xFF, code @ .., _], Some(address)) => {
                return Some((u16::from_le_bytes(address), code));
            }
            _ => {}
        }
    }
}

impl Exerciser {
    pub fn load(file: &[u8]) -> Result<Self, LoadError> {
        let refers_to = |address: u16| file.windows(2).any(|pair| pair == address.to_le_bytes());
        let calls_bdos = (file.windows(3)).any(|code| matches!(code, [0xCD | JP, 0x05, 0x00]));
        let mut bus = FlatBus::default();
        let mut place = |address: u16, bytes: &[u8]| {
            let room = bus.memory[address.into()..].get_mut(..bytes.len());
            room.map(|room| room.copy_from_slice(bytes))
                .ok_or(LoadError::TooLong)
        };
        let (start, code) = if file.starts_with(&[19, 0, 0]) {
            code_on_tape(file).ok_or(LoadError::Tape)?
        } else if file.first() == Some(&0xF3) && refers_to(SPECTRUM_OPEN_CHANNEL) {
            (SPECTRUM_START, file)
        } else if calls_bdos {
            (CPM_START, file)
        } else {
            return Err(LoadError::Unrecognised);
        };
        place(start, code)?;
        // Each service is a HALT, which hands control to `serve`.
        place(EXIT, &[HALT])?;
        let [low, high] = BDOS.to_le_bytes();
        if start == CPM_START {
            place(BDOS_VECTOR, &[JP, low, high])?;
            place(BDOS, &[HALT, RET])?;
        } else {
            place(SPECTRUM_PRINT, &[HALT, RET])?;
            place(SPECTRUM_OPEN_CHANNEL, &[RET])?;
        }
        bus.input = SPECTRUM_IDLE_PORT;
        let mut cpu = Cpu::new();
        // Memory is clear, so a final RET goes to `EXIT`.
        (cpu.pc, cpu.sp) = (start, BDOS - 2);
        Ok(Self {
            cpu,
            bus,
            output: String::new(),
            keys: VecDeque::new(),
            returns_made_up: 0,
            idle_looks: 0,
            operands_to_skip: 0,
        })
    }

    pub fn t_states(&self) -> u64 {
        self.bus.t_states
    }

    pub fn output(&self) -> &str {
        &self.output
    }

    /// Keys for a CP/M program to read. A line feed is Return.
    pub fn queue_keys(&mut self, text: &str) {
        self.keys.extend(text.replace('\n', "\r").bytes());
    }

    /// Runs for `t_states`, or until the program ends.
    pub fn run(&mut self, t_states: u64) -> Option<End> {
        let end = self.bus.t_states.saturating_add(t_states);
        while self.bus.t_states < end {
            self.bus.run(&mut self.cpu, end - self.bus.t_states);
            if std::mem::take(&mut self.cpu.halted)
                && let Some(outcome) = self.serve()
            {
                return Some(outcome);
            }
        }
        None
    }

    fn serve(&mut self) -> Option<End> {
        const MAX_OUTPUT: usize = 1 << 20;
        const MOST_RETURNS: u32 = 20;
        const MOST_IDLE_LOOKS: u32 = 20_000_000;
        match (self.cpu.pc.wrapping_sub(1), self.cpu.bc as u8) {
            (EXIT, _) | (BDOS, 0) => return Some(End::Exit),
            (BDOS, function) => self.serve_console(function),
            (SPECTRUM_PRINT, _) => self.print_on_spectrum(self.cpu.a),
            (address, _) => return Some(End::Halt(address)),
        }
        if self.returns_made_up > MOST_RETURNS || self.idle_looks > MOST_IDLE_LOOKS {
            return Some(End::Stopped(
                "waits for a key, which --type can give".into(),
            ));
        }
        (self.output.len() > MAX_OUTPUT).then(|| End::Stopped("printed over 1 MB".into()))
    }

    /// The functions are numbered as in CP/M 2.2.
    fn serve_console(&mut self, function: u8) {
        let result = match (function, self.cpu.de as u8) {
            (1, _) => self.read_key(),
            (6, 0xFF) => {
                self.idle_looks += 1;
                self.keys.pop_front().unwrap_or(0)
            }
            (11, _) | (6, 0xFE) => {
                self.idle_looks += 1;
                if self.keys.is_empty() { 0 } else { 0xFF }
            }
            (2 | 6, byte) => return self.print(byte),
            (9, _) => {
                let text = self.bus.memory[self.cpu.de.into()..].iter().copied();
                let text: Vec<u8> = text.take_while(|&byte| byte != b'$').collect();
                return text.into_iter().for_each(|byte| self.print(byte));
            }
            (10, _) => return self.read_line(self.cpu.de),
            _ => return,
        };
        (self.cpu.a, self.cpu.hl) = (result, result.into());
    }

    /// Once the keys have run out, Return answers any "Press a key".
    fn read_key(&mut self) -> u8 {
        self.returns_made_up += u32::from(self.keys.is_empty());
        let key = self.keys.pop_front().unwrap_or(b'\r');
        self.print(if key == b'\r' { b'\n' } else { key });
        key
    }

    /// The buffer starts with its size, and then the length of what is read.
    fn read_line(&mut self, buffer: u16) {
        let place = |offset: u8| usize::from(buffer.wrapping_add(2).wrapping_add(offset.into()));
        let mut length = 0;
        while length < self.bus.memory[usize::from(buffer)] {
            match self.read_key() {
                b'\r' => break,
                key => self.bus.memory[place(length)] = key,
            }
            length += 1;
        }
        self.bus.memory[usize::from(buffer.wrapping_add(1))] = length;
    }

    fn print(&mut self, byte: u8) {
        if matches!(byte, b'\n' | b' '..=b'~') {
            self.output.push(byte.into());
            self.idle_looks = 0;
        }
    }

    fn print_on_spectrum(&mut self, byte: u8) {
        match byte {
            _ if self.operands_to_skip > 0 => self.operands_to_skip -= 1,
            SPECTRUM_TAB => {
                self.operands_to_skip = 2;
                self.print(b' ');
            }
            b'\r' => self.print(b'\n'),
            _ => self.print(byte),
        }
    }
}
