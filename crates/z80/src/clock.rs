//! A bus's count of time and of opcode fetches, in one host register.

/// Time is in whatever unit the bus likes, and is counted from the end of the run, so it is negative
/// until the run is over. One addition then moves both counts on, and its sign says whether to stop.
#[derive(Clone, Copy)]
pub struct Clock(i64);

/// Far more than a run can fill, and few enough to leave an instruction's time a small constant.
const FETCH_BITS: u32 = 24;

impl Clock {
    #[inline(always)]
    pub fn new(overrun: i64) -> Self {
        Self(overrun << FETCH_BITS)
    }

    /// The time since the end of the run.
    #[inline(always)]
    pub fn overrun(self) -> i64 {
        self.0 >> FETCH_BITS
    }

    #[inline(always)]
    pub fn is_up(self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    pub fn fetches(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub fn add(&mut self, time: i64, fetches: i64) {
        self.0 += (time << FETCH_BITS) + fetches;
    }
}
