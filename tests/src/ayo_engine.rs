//! The Ayo listing's machine code, taken from its DATA lines and run on the bare Z80.

use ayocpc_z80::{Cpu, FlatBus};

/// The text of `disks/ayo.bas`.
pub const LISTING: &str = include_str!("../../disks/ayo.bas");

// The addresses that the listing uses; `disks/ayo.asm` explains them.
const CODE: usize = 0x8C00;
const TRY: u16 = 0x8C30;
const THINK: u16 = 0x8C33;
const RULES: usize = 0x9400;
const ANSWER: usize = 0x9401;
const DEPTH_DONE: usize = 0x9403;
const CHOICE_COUNT: usize = 0x9404;
const CHOICES: usize = 0x9405;
/// Where the listing puts the position before each turn.
pub const POSITION: usize = 0x94F1;
const POSITION_AFTER: usize = POSITION + 0x100;
const LEVEL: i32 = 128;

// Stand-ins for BASIC and the firmware.
const CALLER: u16 = 0x0100;
const PARAMETERS: u16 = 0x0200;
const CLOCK: u16 = 0x0300;
const STACK_TOP: u16 = 0xC000;
const TXT_OUTPUT: usize = 0xBB5A;
const KL_TIME_PLEASE: usize = 0xBD0D;
const HALT: u8 = 0x76;
const RET: u8 = 0xC9;
const CALL: u8 = 0xCD;
const LD_HL_INDIRECT: u8 = 0x2A;

/// The work that fits in a 300th of a second on a CPC, after wait states and interrupts.
const T_STATES_PER_TICK: u64 = 9_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Magazine,
    Ayoayo,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Magazine, Self::Ayoayo];

    /// How many sequences of 1 to 8 moves there are from the start.
    pub fn check_values(self) -> [u64; 8] {
        match self {
            Self::Magazine => [6, 36, 190, 1014, 5219, 27332, 139_063, 710_493],
            Self::Ayoayo => [6, 28, 132, 624, 2870, 13060, 58897, 263_827],
        }
    }
}

/// A position as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// In sowing order, the mover's row first.
    pub houses: [u8; 12],
    /// The mover's captures less the opponent's.
    pub lead: i32,
    /// Plies since the last capture.
    pub quiet: u8,
}

impl Position {
    pub const START: Self = Self::of([4; 12]);

    pub const fn of(houses: [u8; 12]) -> Self {
        Self {
            houses,
            lead: 0,
            quiet: 0,
        }
    }

    /// Reads the machine code's form from the start of `memory`.
    pub fn read(memory: &[u8]) -> Self {
        let houses = std::array::from_fn(|house| memory[3 + house]);
        Self {
            houses,
            lead: i32::from(memory[0]) - LEVEL,
            quiet: memory[1],
        }
    }

    fn write(&self, memory: &mut [u8]) {
        memory[0] = (self.lead + LEVEL) as u8;
        memory[1] = self.quiet;
        memory[3..15].copy_from_slice(&self.houses);
    }
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Empty,
    Starves,
    Endless,
}

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    pub house: u8,
    /// The value found by the last search that was not cut short, and its depth.
    pub value: i32,
    pub plies: u8,
    /// The time taken, in 300ths of a second.
    pub ticks: u16,
}

pub struct Engine {
    bus: FlatBus,
}

impl Engine {
    pub fn new(rules: Rules) -> Self {
        let mut bus = FlatBus::default();
        let code = machine_code();
        let [clock_low, clock_high] = CLOCK.to_le_bytes();
        bus.memory[CODE..][..code.len()].copy_from_slice(&code);
        bus.memory[KL_TIME_PLEASE..][..4].copy_from_slice(&[
            LD_HL_INDIRECT,
            clock_low,
            clock_high,
            RET,
        ]);
        bus.memory[TXT_OUTPUT] = RET;
        bus.memory[RULES] = (rules == Rules::Ayoayo).into();
        Self { bus }
    }

    /// Plays the mover's `house`, 0 to 5 in sowing order.
    pub fn play(&mut self, position: &Position, house: u8) -> Result<Position, Refusal> {
        position.write(&mut self.bus.memory[POSITION..]);
        self.call(TRY, &[house.into()]);
        match self.bus.memory[ANSWER] {
            0 => Ok(Position::read(&self.bus.memory[POSITION_AFTER..])),
            1 => Err(Refusal::Empty),
            2 => Err(Refusal::Starves),
            3 => Err(Refusal::Endless),
            other => panic!("the machine code gave the unknown refusal {other}"),
        }
    }

    /// Searches the legal houses `choices`, to at most `plies` and for at most `ticks`.
    pub fn think(&mut self, position: &Position, choices: &[u8], plies: u8, ticks: u16) -> Thought {
        position.write(&mut self.bus.memory[POSITION..]);
        self.bus.memory[CHOICE_COUNT] = choices.len() as u8;
        self.bus.memory[CHOICES..][..choices.len()].copy_from_slice(choices);
        let ticks = self.call(THINK, &[plies.into(), ticks]);
        let memory = &self.bus.memory;
        Thought {
            house: memory[CHOICES],
            value: i32::from(memory[ANSWER]) - LEVEL,
            plies: memory[DEPTH_DONE],
            ticks,
        }
    }

    /// The number of sequences of exactly `plies` moves from the start.
    pub fn count_sequences(&mut self, plies: usize) -> u64 {
        self.count_from(&Position::START, plies)
    }

    fn count_from(&mut self, position: &Position, plies: usize) -> u64 {
        if plies == 0 {
            return 1;
        }
        let count = |house| {
            self.play(position, house)
                .map_or(0, |next| self.count_from(&next, plies - 1))
        };
        (0..6).map(count).sum()
    }

    /// Calls a routine as BASIC's CALL does, and returns the ticks that it took.
    fn call(&mut self, address: u16, parameters: &[u16]) -> u16 {
        let [low, high] = address.to_le_bytes();
        self.bus.memory[usize::from(CALLER)..][..4].copy_from_slice(&[CALL, low, high, HALT]);
        for (slot, &parameter) in (PARAMETERS..).step_by(2).zip(parameters.iter().rev()) {
            self.put_word(slot, parameter);
        }
        let mut cpu = Cpu {
            pc: CALLER,
            sp: STACK_TOP,
            ix: PARAMETERS,
            ..Cpu::new()
        };
        for ticks in 0..u16::MAX {
            self.put_word(CLOCK, ticks);
            self.bus.run(&mut cpu, T_STATES_PER_TICK);
            if cpu.halted {
                return ticks;
            }
        }
        panic!("the routine at &{address:04X} does not return");
    }

    fn put_word(&mut self, address: u16, value: u16) {
        self.bus.memory[usize::from(address)..][..2].copy_from_slice(&value.to_le_bytes());
    }
}

/// The bytes in the DATA lines from 8000 on: decimal for the loader, then hex, each with a checksum.
pub fn machine_code() -> Vec<u8> {
    let lines = LISTING
        .lines()
        .skip_while(|line| !line.starts_with("8000 "));
    let items = lines.filter_map(|line| Some(line.split_once(" DATA ")?.1.rsplit_once(',')?.0));
    let bytes = |items: &str| -> Result<Vec<u8>, _> {
        if items.contains(',') {
            items.split(',').map(str::parse).collect()
        } else {
            (0..items.len())
                .step_by(2)
                .map(|at| u8::from_str_radix(&items[at..at + 2], 16))
                .collect()
        }
    };
    items
        .flat_map(|items| bytes(items).expect("the DATA lines hold bytes"))
        .collect()
}
