//! The host's pointer as the AMX mouse.

use ayocpc_cpc::{FRAME_WIDTH, Key};

use super::App;
use crate::input::{Input, Point};
use crate::platform::Platform;

/// A step is a pixel of mode 1, which is how far most programs move their pointer for one.
const STEPS_ACROSS: i32 = FRAME_WIDTH as i32 / 2;

impl<P: Platform> App<P> {
    /// Returns false if the CPC has no mouse.
    pub(super) fn pass_to_mouse(&mut self, input: Input) -> bool {
        let Some(mouse) = self.session.machine_mut().peripherals_mut().mouse_mut() else {
            return false;
        };
        match input {
            Input::PointerMoved(pixel) => {
                let width = (self.platform.window_size().0 as i32).max(1);
                let [x, y] = [pixel.x, pixel.y].map(|it| it * STEPS_ACROSS / width);
                if let Some(before) = self.mouse_at.replace(Point { x, y }) {
                    mouse.roll(x - before.x, y - before.y);
                }
            }
            Input::ButtonDown(_) | Input::ButtonUp => {
                self.set_key(Key::Joy0Fire, input != Input::ButtonUp);
            }
            Input::SecondButton | Input::SecondButtonUp => {
                self.set_key(Key::Joy0Fire2, input == Input::SecondButton);
            }
            Input::MiddleButton(is_down) => self.set_key(Key::Joy0Fire3, is_down),
            _ => {}
        }
        true
    }
}
