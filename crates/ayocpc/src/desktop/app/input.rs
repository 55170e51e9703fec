//! Deciding whom the user's input is for: a shortcut, the menu, the on-screen keyboard or the CPC.

use minifb::Key;

use super::App;
use crate::desktop::keyboard::{Action, Outcome};
use crate::desktop::picture::Shapes;
use crate::desktop::screen_keyboard::ScreenKeyboard;
use crate::desktop::window::{HostKey, Input};

impl App {
    pub(super) fn handle(&mut self, input: Input) {
        match input {
            Input::KeyDown(HostKey::Named(Key::Escape), _)
                if self.pasting && !self.menu.is_open() =>
            {
                self.keyboard
                    .key_down(HostKey::Named(Key::Escape), None, true);
                self.session.driver.cancel_typing();
                return self.notices.confirm("Pasting cancelled");
            }
            Input::KeyDown(host, character) => {
                let claimed = self.menu.is_open()
                    || self.screen_keyboard.is_some() && ScreenKeyboard::claims(host);
                match self.keyboard.key_down(host, character, claimed) {
                    Outcome::Claimed => {}
                    Outcome::Nothing => return,
                    Outcome::Action(action) => return self.act(action),
                    Outcome::NotOnTheCpc(character) => {
                        let code = u32::from(character);
                        return self
                            .notices
                            .confirm(format!("No CPC key types that character (U+{code:04X})"));
                    }
                }
            }
            Input::KeyUp(host) => self.keyboard.key_up(host),
            Input::FocusLost => self.keyboard.release_all(),
            _ => {}
        }
        let window = Shapes::new(self.window.size());
        if self.menu.is_open() {
            if let Some(command) = self.menu.handle(input, &window) {
                self.obey(command);
            }
        } else if let Some(screen_keyboard) = &mut self.screen_keyboard {
            if !screen_keyboard.handle(input, &window, &mut self.keyboard) {
                self.act(Action::ScreenKeyboard);
            }
        } else if input == Input::SecondButton {
            self.act(Action::Menu);
        }
    }
}
