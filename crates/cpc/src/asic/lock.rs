//! The lock that keeps programs for older CPCs from reaching the new features by accident.
//!
//! It listens to the port that selects a CRTC register. A byte that is not 0 and then a 0 line it
//! up. After the first thirteen bytes of the key, a wrong fourteenth closes it. The right one and
//! any byte more open it.

use serde::{Deserialize, Serialize};

const KEY: [u8; 14] = [
    0xFF, 0x77, 0xB3, 0x51, 0xA8, 0xD4, 0x62, 0x39, 0x9C, 0x46, 0x2B, 0x15, 0x8A, 0xCD,
];

/// The steps are numbered as in a snapshot.
const AWAITS_ANY: u8 = 0;
const AWAITS_ZERO: u8 = 1;
const AWAITS_KEY: u8 = 2;
const AWAITS_LAST: u8 = AWAITS_KEY + KEY.len() as u8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub is_open: bool,
    pub step: u8,
}

impl Lock {
    pub fn hear(&mut self, byte: u8) {
        let wanted = KEY.get(usize::from(self.step.wrapping_sub(AWAITS_KEY)));
        if wanted == Some(&byte) {
            self.step += 1;
            return;
        }
        if self.step == AWAITS_LAST || self.step == AWAITS_LAST - 1 {
            self.is_open = self.step == AWAITS_LAST;
        }
        // Further zeros do no harm, and Switchblade sends two.
        self.step = match (byte, self.step) {
            (1.., _) => AWAITS_ZERO,
            (0, AWAITS_ANY) => AWAITS_ANY,
            (0, _) => AWAITS_KEY,
        };
    }
}

/// Notices a program trying the key on a machine that has no ASIC. Only bytes that are no CRTC
/// register's number need be shown to it, so ordinary programs never reach it.
#[derive(Default)]
pub(crate) struct Knocks {
    recent: u32,
    pub heard_key: bool,
}

impl Knocks {
    #[cold]
    pub fn hear(&mut self, byte: u8) {
        const KEY_END: u32 = u32::from_be_bytes([KEY[9], KEY[10], KEY[12], KEY[13]]);
        self.recent = self.recent << 8 | u32::from(byte);
        self.heard_key |= self.recent == KEY_END;
    }
}
