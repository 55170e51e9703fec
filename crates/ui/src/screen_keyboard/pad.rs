//! The on-screen keyboard for a front end that has no [`App`](crate::App), and only a pad to work
//! it with. It is plain data that moves on once a frame, so that it can be part of a saved state.

use ayocpc_cpc::Key;
use ayocpc_driver::Driver;
use serde::{Deserialize, Serialize};

use super::ScreenKeyboard;
use crate::input::HostKey;
use crate::keyboard::Keys;
use crate::picture::{Canvas, Compositor, Look, Shapes, natural_size};

/// A direction that is held repeats after so many frames, and then at every so many.
const REPEAT_DELAY: u32 = 18;
const REPEAT_INTERVAL: u32 = 4;

/// The buttons that are down.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Thumb {
    /// Up, down, left and right.
    pub directions: [bool; 4],
    pub press: bool,
    pub move_aside: bool,
    pub open_or_close: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PadKeyboard {
    is_open: bool,
    is_at_the_top: bool,
    selected: usize,
    down: Option<Key>,
    /// Shift and Control stay down until the next key has been pressed.
    latched: Vec<Key>,
    last: Thumb,
    frames_held: u32,
}

impl PadKeyboard {
    /// Returns the keys that it holds down, or `None` while it is closed.
    pub fn next_frame(&mut self, thumb: Thumb) -> Option<Keys> {
        let last = std::mem::replace(&mut self.last, thumb);
        self.is_open ^= thumb.open_or_close && !last.open_or_close;
        if !self.is_open {
            (self.down, self.latched) = (None, Vec::new());
            return None;
        }
        self.is_at_the_top ^= thumb.move_aside && !last.move_aside;
        self.steer(thumb.directions, last.directions);
        if thumb.press && !last.press {
            self.press();
        } else if !thumb.press && self.down.take().is_some() {
            self.latched.clear();
        }
        Some(self.latched.iter().copied().chain(self.down).collect())
    }

    fn steer(&mut self, directions: [bool; 4], before: [bool; 4]) {
        let is_held = directions == before && directions.contains(&true);
        self.frames_held = if is_held {
            self.frames_held.wrapping_add(1)
        } else {
            0
        };
        let repeats =
            self.frames_held >= REPEAT_DELAY && self.frames_held.is_multiple_of(REPEAT_INTERVAL);
        let arrows = [HostKey::Up, HostKey::Down, HostKey::Left, HostKey::Right];
        for (index, arrow) in arrows.into_iter().enumerate() {
            if directions[index] && (repeats || !before[index]) {
                let mut board = self.board();
                board.step(arrow);
                self.selected = board.selected;
            }
        }
    }

    fn press(&mut self) {
        let board = self.board();
        match board.caps[board.selected].key {
            key if self.latched.contains(&key) => self.latched.retain(|&other| other != key),
            key @ (Key::Shift | Key::Control) => self.latched.push(key),
            key => self.down = Some(key),
        }
    }

    fn board(&self) -> ScreenKeyboard {
        let mut board = ScreenKeyboard::new();
        // It may have come from a damaged state.
        board.selected = self.selected % board.caps.len();
        (board.down, board.latched) = (self.down, self.latched.clone());
        board.is_at_the_top = self.is_at_the_top;
        board
    }
}

#[derive(Default)]
pub struct PadKeyboardView(Compositor);

impl PadKeyboardView {
    /// The machine's picture with the keyboard over it, unless that is closed.
    pub fn over(
        &mut self,
        driver: &Driver,
        cropped: bool,
        keyboard: &PadKeyboard,
    ) -> Option<&Canvas> {
        let mut shapes = Shapes::new(natural_size(cropped));
        let board = keyboard.is_open.then(|| keyboard.board())?;
        board.draw(&mut shapes, ["A: move", "Select: close"], driver.layout());
        let look = Look {
            cropped,
            scan_lines: false,
            dimmed: false,
        };
        self.0
            .compose(driver.machine().pixels(), true, look, shapes);
        Some(self.0.canvas())
    }
}
