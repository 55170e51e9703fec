//! The sound of a tape as it plays, which a 464 passes to its speaker.

use ayocpc_cpc::peripherals::Mixer;
use ayocpc_cpc::{FRAME_MICROS, Level, Machine, Micros};
use ayocpc_media::Playhead;

/// A tenth of the AY's range, since a square wave at these pitches is harsh.
const LOUDNESS: i16 = 2400;

#[derive(Default)]
pub(crate) struct TapeSound {
    head: Playhead,
    heard_until: Micros,
    mixer: Mixer<2>,
}

impl TapeSound {
    /// Adds the tape to `levels`, which run up to the machine's present.
    pub fn add_to(&mut self, levels: &mut Vec<Level>, machine: &Machine) {
        let now = machine.now();
        // The clock may have jumped either way since the last call.
        let from = std::mem::replace(&mut self.heard_until, now);
        let from = from.clamp(now.saturating_sub(2 * FRAME_MICROS), now);
        let edges = machine
            .peripherals()
            .deck()
            .edges(from, now, &mut self.head);
        let tape = Vec::from_iter(edges.into_iter().map(|(time, is_high)| {
            let [left, right] = [LOUDNESS * i16::from(is_high); 2];
            Level { time, left, right }
        }));
        self.mixer.mix([&std::mem::take(levels), &tape], 1, levels);
    }
}
