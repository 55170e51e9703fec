//! Deciding whom the user's input is for: a shortcut, the menu, the on-screen keyboard or the CPC.

use super::App;
use crate::input::{HostKey, Input};
use crate::keyboard::{Action, Outcome};
use crate::menu::HostControl;
use crate::picture::Shapes;
use crate::platform::Platform;
use crate::screen_keyboard::ScreenKeyboard;

impl<P: Platform> App<P> {
    /// Holds one of the CPC's own keys down, or lets it go, whatever the bindings say.
    pub fn set_key(&mut self, key: ayocpc_cpc::Key, down: bool) {
        self.keyboard.set_screen_key(key, down);
    }

    pub fn handle(&mut self, input: Input) {
        if let (Some(meaning), Input::KeyDown(host, character)) = (self.menu.capturing(), input)
            && host != HostKey::Escape
        {
            if let Some(chord) = self.keyboard.capture(host, character) {
                self.capture(HostControl::Key(chord), meaning);
            }
            return;
        }
        match input {
            Input::KeyDown(HostKey::Escape, _) if self.pasting && !self.menu.is_open() => {
                self.keyboard.key_down(HostKey::Escape, None, true);
                self.session.cpc.driver.cancel_typing();
                return self.notices.confirm("Pasting cancelled");
            }
            Input::KeyDown(host, character) => {
                let claimed = self.menu.is_open()
                    || self.screen_keyboard.is_some() && ScreenKeyboard::claims(host);
                self.keyboard.layout = self.session.cpc.driver.layout();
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
        self.pass_to_overlay(input);
    }

    pub(super) fn pass_to_overlay(&mut self, input: Input) {
        if P::HAS_OWN_CONTROLS {
            return;
        }
        let window = Shapes::new(self.platform.window_size());
        if self.menu.is_open() {
            if let Some(command) = self.menu.handle(input, &window, &*self.session.cpc.storage) {
                self.obey(command);
            }
        } else if let Some(screen_keyboard) = &mut self.screen_keyboard {
            if !screen_keyboard.handle(input, &window, &mut self.keyboard) {
                self.act(Action::ScreenKeyboard);
            }
        } else if !self.pass_to_mouse(input) && input == Input::SecondButton {
            self.act(Action::Menu);
        }
    }
}
