//! The call stack as a programmer thinks of it: routines, BASIC's subroutines, and the firmware as
//! one thing.

use ayocpc_cpc::Machine;

use crate::basic::{self, ProgramLine};
use crate::calls::Calls;
use crate::location::Location;
use crate::symbols::{Line, Symbols};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Code(Location),
    Firmware(Location),
    Basic(u16),
    /// Callers that cannot be known, and why.
    Unknown(&'static str),
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub place: Place,
    pub line: Option<Line>,
    /// An interrupt came here, and the frame before this one is its handler.
    pub is_interrupted: bool,
    /// The stack still holds the way back to it.
    pub is_sure: bool,
}

impl Frame {
    fn new(place: Place, line: Option<Line>) -> Self {
        Self {
            place,
            line,
            is_interrupted: false,
            is_sure: true,
        }
    }

    fn at(at: Location, symbols: &Symbols, machine: &Machine) -> Self {
        let line = symbols.lines.at(at);
        match symbols.is_firmware(at, machine) {
            true => Self::new(Place::Firmware(at), None),
            false => Self::new(Place::Code(at), line),
        }
    }

    fn is_firmware(&self) -> bool {
        matches!(self.place, Place::Firmware(_))
    }

    /// Such as `draw+3`, `line 100` or `firmware`, with anything that should be said of it.
    pub fn title(&self, symbols: &Symbols) -> String {
        let name = match self.place {
            Place::Code(at) => symbols.name(at).unwrap_or_else(|| at.to_string()),
            Place::Firmware(_) => "firmware".into(),
            Place::Basic(number) => format!("line {number}"),
            Place::Unknown(why) => format!("({why})"),
        };
        name + &self.remarks()
    }

    pub fn remarks(&self) -> String {
        let interrupted = if self.is_interrupted {
            ", interrupted"
        } else {
            ""
        };
        let doubt = if self.is_sure { "" } else { " (unsure)" };
        format!("{interrupted}{doubt}")
    }
}

/// From where the CPU is outwards.
pub(crate) fn frames(calls: &Calls, symbols: &Symbols, machine: &Machine) -> Vec<Frame> {
    let mut frames = vec![Frame::at(Location::of_pc(machine), symbols, machine)];
    for (call, is_sure) in calls.checked(machine) {
        let frame = Frame {
            is_interrupted: call.is_interrupt,
            is_sure,
            ..Frame::at(call.from, symbols, machine)
        };
        if !(frame.is_firmware() && frames.last().is_some_and(Frame::is_firmware)) {
            frames.push(frame);
        }
    }
    let outermost = frames.last().expect("it has the CPU's own").clone();
    match basic::line(machine).filter(|_| outermost.is_firmware() && outermost.is_sure) {
        Some(running) => {
            frames.pop();
            let frame = |line: ProgramLine| {
                Frame::new(Place::Basic(line.number), symbols.lines.of_basic(line))
            };
            frames.push(frame(running));
            match basic::callers(machine) {
                Some(callers) => frames.extend(callers.into_iter().map(frame)),
                None => frames.push(Frame::new(Place::Unknown("BASIC's stack is unclear"), None)),
            }
        }
        // The firmware started the program, and has no more to do with it.
        None if outermost.is_firmware() && frames.len() > 1 => _ = frames.pop(),
        None if outermost.is_firmware() || calls.has_seen_start => {}
        None => frames.push(Frame::new(Place::Unknown("no earlier call was seen"), None)),
    }
    frames
}
