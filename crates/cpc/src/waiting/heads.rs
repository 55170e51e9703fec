//! The addresses at which a loop is worth trying, and when.

use crate::time::Micros;

/// How often to look at what the CPU is doing. It drifts through the frame, to see every part.
const SURVEY_INTERVAL: Micros = 52_501;
/// After a try that gained nothing, a head rests this long, and twice as long after each further one.
const FIRST_REST: Micros = 32;
const MOST_DOUBLINGS: u8 = 16;

#[derive(Clone, Copy)]
struct Head {
    address: u16,
    failures: u8,
    may_count: bool,
    rests_until: Micros,
}

/// It is no part of the machine's state.
pub struct Heads {
    /// The low bits of an address choose its place, and a newcomer takes it.
    heads: [Head; 64],
    pub next_survey: Micros,
    /// How much time has been passed in all.
    pub passed: Micros,
}

impl Heads {
    pub fn new() -> Self {
        let absent = |place| Head {
            address: !(place as u16),
            failures: 0,
            may_count: false,
            rests_until: 0,
        };
        Self {
            heads: std::array::from_fn(absent),
            next_survey: 0,
            passed: 0,
        }
    }

    #[inline(always)]
    fn place(&self, address: u16) -> usize {
        usize::from(address) % self.heads.len()
    }

    #[inline(always)]
    pub fn is_due(&self, address: u16, now: Micros) -> bool {
        let head = &self.heads[self.place(address)];
        head.address == address && {
            std::hint::cold_path();
            now >= head.rests_until
        }
    }

    pub fn may_count(&self, address: u16) -> bool {
        self.heads[self.place(address)].may_count
    }

    /// The loop changes nothing, so later tries need not step through it in search of a counter.
    pub fn note_still(&mut self, address: u16) {
        self.heads[self.place(address)].may_count = false;
    }

    /// Whether it is time for a survey. If so, the next one is set.
    pub fn take_survey(&mut self, now: Micros) -> bool {
        let is_due = now >= self.next_survey;
        if is_due {
            self.next_survey = now + SURVEY_INTERVAL;
        }
        is_due
    }

    /// Makes `address` a head that is due, and that rests for long unless this try gains something.
    pub fn propose(&mut self, address: u16) {
        let head = &mut self.heads[self.place(address)];
        if head.address != address {
            (head.address, head.failures) = (address, MOST_DOUBLINGS);
        }
        (head.may_count, head.rests_until) = (true, 0);
    }

    pub fn rest(&mut self, address: u16, until: Micros) {
        self.heads[self.place(address)].rests_until = until;
    }

    pub fn note_success(&mut self, address: u16) {
        self.heads[self.place(address)].failures = 0;
    }

    pub fn note_failure(&mut self, address: u16, now: Micros) {
        let head = &mut self.heads[self.place(address)];
        head.rests_until = now + (FIRST_REST << head.failures);
        head.failures = MOST_DOUBLINGS.min(head.failures + 1);
    }

    /// For when the clock has been set back.
    pub fn wake(&mut self, now: Micros) {
        self.next_survey = self.next_survey.min(now + SURVEY_INTERVAL);
        for head in &mut self.heads {
            head.rests_until = head.rests_until.min(now + (FIRST_REST << head.failures));
        }
    }
}
