//! Keeps emulated time level with the host's clock.
//!
//! Each frame is due exactly one frame of emulated time after the one before, however late the
//! host woke for that one, so errors do not add up.

use std::time::Duration;

/// After a longer stall the lost time is given up, rather than made good in a rush.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Pacer {
    /// When the present frame was due.
    pub due: Duration,
}

impl Pacer {
    /// Ends a frame of the given length, which began at `now`, and says when the next is due.
    pub fn finish_frame(&mut self, length: Duration, now: Duration) -> Duration {
        if now > self.due + length + LONGEST_CATCH_UP {
            self.due = now;
        }
        self.due += length;
        self.due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(19_968);

    #[test]
    fn oversleeping_does_not_add_up() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut pacer, mut now) = (Pacer::default(), Duration::ZERO);
        for _ in 0..30_000 {
            now += Duration::from_micros(random.u64(0..25_000));
            now = now.max(pacer.finish_frame(FRAME, now));
        }
        assert!(now.abs_diff(FRAME * 30_000) < FRAME * 2);
    }

    #[test]
    fn a_long_stall_is_not_made_good() {
        let (mut pacer, woken) = (Pacer::default(), Duration::from_secs(5));
        assert_eq!(pacer.finish_frame(FRAME, woken), woken + FRAME);
        assert_eq!(pacer.finish_frame(FRAME, woken + FRAME), woken + FRAME * 2);
    }
}
