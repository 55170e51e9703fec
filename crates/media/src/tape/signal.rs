//! A square wave as a list of pulse lengths, and the means of building one.

use crate::Error;

const MAX_HOURS: u64 = 6;
pub(super) const MAX_SECONDS: u64 = MAX_HOURS * 3600;
/// Over two hours at the firmware's faster speed.
pub(super) const MAX_PULSES: usize = 40_000_000;
/// Bounds the time spent on loops that make little or no sound.
const MAX_WORK: usize = 2 * MAX_PULSES;
const PICOS_PER_MICRO: u64 = 1_000_000;
pub(super) const PICOS_PER_SECOND: u64 = 1_000_000 * PICOS_PER_MICRO;

/// Pulse lengths in microseconds: low, high, low and so on. Empty pulses join long ones.
#[derive(Default)]
pub(super) struct Signal {
    pulses: Vec<u16>,
    duration: u64,
}

/// Remembers the pulse that a tape was last read in. Use each with one tape only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    pulses_begun: usize,
    start: u64,
    end: u64,
}

impl Playhead {
    /// Where the pulse that was last looked at ends.
    pub fn pulse_end(&self) -> u64 {
        self.end
    }
}

impl Signal {
    pub fn duration(&self) -> u64 {
        self.duration
    }

    pub fn pulse_count(&self) -> usize {
        self.pulses.len()
    }

    #[inline]
    pub fn level_at(&self, position: u64, head: &mut Playhead) -> bool {
        if position < head.start {
            *head = Playhead::default();
        }
        while position >= head.end {
            let Some(&length) = self.pulses.get(head.pulses_begun) else {
                return false;
            };
            head.pulses_begun += 1;
            head.start = head.end;
            head.end += u64::from(length);
        }
        head.pulses_begun.is_multiple_of(2)
    }

    /// Microseconds from each edge to the next.
    pub fn pulses(&self) -> impl Iterator<Item = u32> {
        let mut rest = &self.pulses[..];
        std::iter::from_fn(move || {
            let mut length = u32::from(*rest.split_off_first()?);
            while let [0, more, after @ ..] = rest {
                length = length.saturating_add(u32::from(*more));
                rest = after;
            }
            Some(length)
        })
    }
}

/// The tape is past the limits.
pub(super) struct TooLong;

impl From<TooLong> for Error {
    fn from(_: TooLong) -> Self {
        Self::new(format!(
            "the tape loops without end, or is longer than {MAX_HOURS} hours or {} million pulses",
            MAX_PULSES / 1_000_000
        ))
    }
}

/// Builds a signal from stretches of one level. Lengths are rounded without drift.
#[derive(Default)]
pub(super) struct Builder {
    /// `None` while only measuring.
    pulses: Option<Vec<u16>>,
    count: usize,
    work: usize,
    elapsed_picos: u64,
    last_edge: u64,
    level: bool,
}

impl Builder {
    /// A builder that keeps its pulses, with room for those that `measured` counted.
    pub fn after(measured: &Self) -> Self {
        Self {
            pulses: Some(Vec::with_capacity(measured.count + 1)),
            ..Self::default()
        }
    }

    /// Microseconds so far.
    pub fn position(&self) -> u64 {
        self.elapsed_picos / PICOS_PER_MICRO
    }

    /// Whether there has been no edge yet.
    pub fn is_silent(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), TooLong> {
        self.work += work;
        (self.work <= MAX_WORK).then_some(()).ok_or(TooLong)
    }

    #[inline]
    pub fn hold(&mut self, level: bool, picos: u64) -> Result<(), TooLong> {
        if level != self.level && picos > 0 {
            self.end_pulse();
            self.level = level;
        }
        self.elapsed_picos = self.elapsed_picos.saturating_add(picos);
        if self.count > MAX_PULSES || self.elapsed_picos > MAX_SECONDS * PICOS_PER_SECOND {
            return Err(TooLong);
        }
        self.spend(1)
    }

    #[inline]
    fn end_pulse(&mut self) {
        let mut length = self.position() - self.last_edge;
        self.last_edge += length;
        while length > u64::from(u16::MAX) {
            self.push(u16::MAX);
            self.push(0);
            length -= u64::from(u16::MAX);
        }
        self.push(length as u16);
    }

    #[inline]
    fn push(&mut self, length: u16) {
        self.count += 1;
        if let Some(pulses) = &mut self.pulses {
            pulses.push(length);
        }
    }

    pub fn finish(mut self) -> Signal {
        self.end_pulse();
        Signal {
            duration: self.last_edge,
            pulses: self.pulses.unwrap_or_default(),
        }
    }
}
