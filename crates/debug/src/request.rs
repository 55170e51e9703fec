//! A breakpoint as it was asked for. It is kept so, to be placed afresh when the program is rebuilt.

use std::fmt;
use std::path::Path;

use crate::expression::{Expression, Prefer, Scope};
use crate::symbols::{Code, Line};
use crate::trigger::Trigger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestKind {
    /// `ADDRESS` or `FILE:LINE`
    Break,
    /// `NUMBER`
    Line,
    /// `LINE [µs]`
    Raster,
    /// `[r|w|rw] FROM[..TO]`
    Watch,
    /// `[r|w|rw] PORT [MASK]`
    Port,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub kind: RequestKind,
    pub place: String,
    pub condition: Option<String>,
    /// For the condition, unless it is on a line of source, which has that language's variables.
    pub prefer: Prefer,
}

pub(crate) struct Placed {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    pub line: Option<Line>,
}

impl fmt::Display for Request {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} {}",
            format!("{:?}", self.kind).to_lowercase(),
            self.place
        )?;
        (self.condition.iter()).try_for_each(|condition| write!(out, " if {condition}"))
    }
}

/// Takes a leading `r`, `w` or `rw`, and returns whether it reads and writes, and the rest.
fn direction(text: &str, default: (bool, bool)) -> ((bool, bool), &str) {
    match text.split_once(' ') {
        Some(("r", rest)) => ((true, false), rest),
        Some(("w", rest)) => ((false, true), rest),
        Some(("rw", rest)) => ((true, true), rest),
        _ => (default, text),
    }
}

/// `FILE:LINE`. A bank, which is also written before a colon, has no dot in its name.
pub fn source_line(text: &str) -> Option<(&Path, u32)> {
    let (file, number) = text.rsplit_once(':')?;
    let number = number.trim().parse().ok()?;
    file.contains(['.', '/', '\\'])
        .then(|| (file.as_ref(), number))
}

impl Request {
    /// Reads `PLACE [if CONDITION]`.
    pub fn new(kind: RequestKind, text: &str) -> Self {
        let (place, condition) = text.split_once(" if ").unzip();
        Self {
            kind,
            place: place.unwrap_or(text).trim().into(),
            condition: condition.map(Into::into),
            prefer: Prefer::Registers,
        }
    }

    /// Whether its place is the same whenever it is worked out, which `break pc+3` is not.
    pub(crate) fn is_steady(&self, scope: Scope) -> bool {
        let (_, place) = direction(&self.place, (true, true));
        let mut ends = place.split("..").filter_map(|end| scope.parse(end).ok());
        matches!(self.kind, RequestKind::Break | RequestKind::Watch)
            && ends.all(|it| it.is_constant())
    }

    pub(crate) fn place(&self, scope: Scope) -> Result<Placed, String> {
        let (trigger, line) = match source_line(&self.place) {
            Some((file, number)) if self.kind == RequestKind::Break => {
                let (line, code) = scope.symbols.lines.code(file, number)?;
                let trigger = match code {
                    Code::Machine(places) => Trigger::Execute(places),
                    Code::Basic { number, length } => Trigger::BasicLine(number, Some(length)),
                };
                (trigger, Some(line))
            }
            _ => (self.trigger(scope)?, None),
        };
        let prefer = match (&trigger, line) {
            (Trigger::BasicLine(..), _) => Prefer::Basic,
            (_, Some(_)) => Prefer::Variables,
            _ => self.prefer,
        };
        let condition = self
            .condition
            .as_ref()
            .map(|it| Scope { prefer, ..scope }.parse(it));
        Ok(Placed {
            trigger,
            condition: condition.transpose()?,
            line,
        })
    }

    fn trigger(&self, scope: Scope) -> Result<Trigger, String> {
        let pair = |text: &str, default: u16| {
            let mut words = text.split_whitespace().map(|word| scope.word(word));
            let first = words.next().ok_or("expected a value")??;
            Ok::<_, String>((first, words.next().unwrap_or(Ok(default))?))
        };
        Ok(match self.kind {
            RequestKind::Break => Trigger::Execute(vec![scope.location(&self.place)?]),
            RequestKind::Line => Trigger::BasicLine(scope.word(&self.place)?, None),
            RequestKind::Raster => match pair(&self.place, 0)? {
                (line @ 0..312, column @ 0..64) => Trigger::Beam(line, column.cast_signed()),
                _ => return Err("a frame has lines 0 to 311, of microseconds 0 to 63".into()),
            },
            RequestKind::Watch => {
                let ((reads, writes), range) = direction(&self.place, (false, true));
                Trigger::Memory {
                    region: scope.bytes(range)?,
                    reads,
                    writes,
                }
            }
            RequestKind::Port => {
                let ((reads, writes), rest) = direction(&self.place, (true, true));
                let (address, mask) = pair(rest, 0xFF00)?;
                Trigger::Port {
                    address,
                    mask,
                    reads,
                    writes,
                }
            }
        })
    }
}
