//! What can be seen on the board.

use std::ops::Range;

use ayocpc_cpc::Machine;

const SCREEN: usize = 0xC000;
const BOARD_LINES: Range<usize> = 51..134;
const YELLOW: u8 = 1;
/// The middles of the score houses, player 1's first.
const SCORE_HOUSES: [(usize, usize); 2] = [(286, 89), (42, 89)];

/// The screen's memory.
pub struct Picture(Vec<u8>);

/// The middle of a house, counted in sowing order from player 1's first.
fn middle(house: usize) -> (usize, usize) {
    let y = if house < 6 { 110 } else { 72 };
    (84 + 32 * house.min(11 - house), y)
}

impl Picture {
    pub fn of(machine: &Machine) -> Self {
        Self(machine.ram()[SCREEN..0x10000].to_vec())
    }

    fn pen(&self, x: usize, y: usize) -> u8 {
        let byte = self.0[y / 8 * 80 + y % 8 * 0x800 + x / 4] << (x % 4);
        byte >> 7 | (byte >> 2 & 2)
    }

    fn has_yellow(&self, (x, y): (usize, usize), radius: usize) -> bool {
        let around = |middle: usize| middle - radius..=middle + radius;
        around(x)
            .flat_map(|across| around(y).map(move |down| (across, down)))
            .filter(|(across, down)| {
                across.abs_diff(x).pow(2) + down.abs_diff(y).pow(2) <= radius.pow(2)
            })
            .any(|(across, down)| self.pen(across, down) == YELLOW)
    }

    /// The pen of every pixel of the board.
    pub fn board(&self) -> Vec<u8> {
        let line = |y| (0..320).map(move |x| self.pen(x, y));
        BOARD_LINES.flat_map(line).collect()
    }

    pub fn houses_with_seeds(&self) -> [bool; 12] {
        std::array::from_fn(|house| self.has_yellow(middle(house), 11))
    }

    pub fn score_houses_with_seeds(&self) -> [bool; 2] {
        SCORE_HOUSES.map(|middle| self.has_yellow(middle, 20))
    }

    /// The houses whose rims shine, to show a capture.
    pub fn marked_houses(&self) -> Vec<usize> {
        let shines = |(x, y)| self.pen(x, y - 14) == YELLOW;
        (0..12).filter(|&house| shines(middle(house))).collect()
    }

    /// The house that the arrow between the rows points at, found by its broad end.
    pub fn pointed_house(&self) -> Option<usize> {
        (0..12).find(|&house| {
            let base = if house < 6 { 89 } else { 93 };
            self.pen(middle(house).0 - 4, base) == YELLOW
        })
    }
}
