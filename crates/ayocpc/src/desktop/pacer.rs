//! Keeps emulated time level with the host's clock.
//!
//! Each frame is due exactly one frame of emulated time after the one before, however late the
//! host woke for that one, so errors do not add up.

use std::time::{Duration, Instant};

/// After a longer stall the lost time is given up, rather than made good in a rush.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(120);

pub struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// How long ago the present frame was due.
    pub fn lateness(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.due)
    }

    /// Ends a frame of the given length, and says how long it is until the next.
    pub fn finish_frame(&mut self, length: Duration, now: Instant) -> Duration {
        self.due += length;
        if self.lateness(now) > LONGEST_CATCH_UP {
            self.due = now;
        }
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(19_968);

    #[test]
    fn oversleeping_does_not_add_up() {
        let mut random = fastrand::Rng::with_seed(1);
        let start = Instant::now();
        let (mut pacer, mut now) = (Pacer::new(start), start);
        for _ in 0..30_000 {
            now += Duration::from_micros(random.u64(0..25_000));
            now += pacer.finish_frame(FRAME, now);
        }
        assert!((now - start).abs_diff(FRAME * 30_000) < FRAME * 2);
    }

    #[test]
    fn a_long_stall_is_not_made_good() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let woken = start + Duration::from_secs(5);
        assert_eq!(pacer.finish_frame(FRAME, woken), Duration::ZERO);
        assert_eq!(pacer.finish_frame(FRAME, woken), FRAME);
    }
}
