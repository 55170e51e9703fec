//! Deciding whom a gamepad's button is for, so that a pad alone can do everything.

use std::time::Duration;

use super::App;
use crate::gamepads::{Button, Change, Event, PadId};
use crate::input::{HostKey, Input};
use crate::keyboard::{Action, Meaning};
use crate::menu::HostControl;
use crate::platform::Platform;

const FIRST_REPEAT: Duration = Duration::from_millis(350);
const REPEAT: Duration = Duration::from_millis(60);

/// The key that a button stands for on the menu.
fn key_for(button: Button) -> Option<HostKey> {
    Some(match button {
        Button::Up => HostKey::Up,
        Button::Down => HostKey::Down,
        Button::Left => HostKey::Left,
        Button::Right => HostKey::Right,
        Button::South => HostKey::Enter,
        Button::East => HostKey::Escape,
        Button::LeftShoulder => HostKey::PageUp,
        Button::RightShoulder => HostKey::PageDown,
        _ => return None,
    })
}

impl<P: Platform> App<P> {
    pub fn handle_gamepad(&mut self, id: PadId, event: Event) {
        for change in self.gamepads.handle(id, event) {
            match change {
                Change::Notice(notice) => self.notices.tell(notice),
                Change::Pressed(button) => {
                    if self.press_button(button) {
                        self.gamepads.claim(id, button);
                    }
                }
                Change::Released(button) => {
                    self.repeating
                        .take_if(|(key, _)| Some(*key) == key_for(button));
                    if button == Button::South {
                        self.pass_to_overlay(Input::KeyUp(HostKey::Enter));
                    }
                }
            }
        }
    }

    /// Returns whether the press is spent, and so must not reach the CPC.
    fn press_button(&mut self, button: Button) -> bool {
        if let Some(meaning) = self.menu.capturing() {
            self.capture(HostControl::Pad(button), meaning);
            return true;
        }
        let in_the_menu = self.menu.is_open();
        let on_the_keyboard = !in_the_menu && self.screen_keyboard.is_some();
        match (key_for(button), self.pad.meaning(button)) {
            (Some(HostKey::Escape), _) if on_the_keyboard => self.act(Action::ScreenKeyboard),
            (Some(HostKey::PageUp | HostKey::PageDown), _) if on_the_keyboard => {
                self.act(Action::MoveKeyboard);
            }
            (Some(key), _) if in_the_menu || on_the_keyboard => {
                let repeats = !matches!(key, HostKey::Enter | HostKey::Escape);
                self.repeating = repeats.then_some((key, self.notices.now + FIRST_REPEAT));
                self.pass_to_overlay(Input::KeyDown(key, None));
            }
            (_, Meaning::Action(action)) if !in_the_menu || action == Action::Menu => {
                self.act(action);
                return false;
            }
            _ => return in_the_menu,
        }
        true
    }

    /// A direction that is held goes on moving, as a key would.
    pub(super) fn repeat_button(&mut self, now: Duration) {
        if let Some((key, due)) = self.repeating
            && now >= due
        {
            self.repeating = Some((key, now + REPEAT));
            self.pass_to_overlay(Input::KeyDown(key, None));
        }
    }
}
