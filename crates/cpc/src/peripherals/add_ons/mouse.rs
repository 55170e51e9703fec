//! The AMX mouse, which looks like a joystick that is pushed once for each step that it rolls.
//!
//! Its interface shows a step until the joystick's line is let go. Its buttons are the fire buttons.

use serde::{Deserialize, Serialize};

/// So that the pointer soon comes to rest after the host's has, in a program that looks seldom.
const MOST_STEPS: i32 = 640;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mouse {
    /// The steps to the right and down that the program has yet to see.
    waiting: [i16; 2],
    /// Those that it has seen since it selected the line.
    seen: [i16; 2],
}

impl Mouse {
    pub fn roll(&mut self, right: i32, down: i32) {
        for (waiting, more) in self.waiting.iter_mut().zip([right, down]) {
            *waiting =
                (more.saturating_add((*waiting).into())).clamp(-MOST_STEPS, MOST_STEPS) as i16;
        }
    }

    /// The joystick's columns, low for each direction of travel.
    pub(crate) fn read(&mut self) -> u8 {
        self.seen = self.waiting.map(i16::signum);
        let [x, y] = self.seen;
        !(u8::from(y < 0) | u8::from(y > 0) << 1 | u8::from(x < 0) << 2 | u8::from(x > 0) << 3)
    }

    pub(crate) fn deselect(&mut self) {
        let [x, y] = std::mem::take(&mut self.seen).map(i32::from);
        self.roll(-x, -y);
    }
}
