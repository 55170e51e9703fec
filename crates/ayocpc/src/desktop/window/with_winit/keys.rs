//! From winit's key events to the user's inputs.

use std::collections::HashMap;

use ayocpc_ui::{HostKey, Input};
use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, KeyLocation, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

/// What each key that is down was taken for. The layout may have changed by its release.
#[derive(Default)]
pub struct Keys(HashMap<PhysicalKey, HostKey>);

impl Keys {
    pub fn translate(&mut self, event: &KeyEvent, inputs: &mut Vec<Input>) {
        if !event.state.is_pressed() {
            inputs.extend(self.0.remove(&event.physical_key).map(Input::KeyUp));
            return;
        }
        let key = host_key(event);
        if let Some(text) = finished_accent(event, key).or(from_no_key(event)) {
            let tap = |character| {
                let unknown = HostKey::Unknown;
                [Input::KeyDown(unknown, Some(character)), Input::KeyUp(unknown)]
            };
            inputs.extend(text.chars().filter(|&typed| typed != ' ').flat_map(tap));
            return;
        }
        let key = *self.0.entry(event.physical_key).or_insert(key);
        let character = event.text.as_ref().and_then(|text| text.chars().next());
        inputs.push(Input::KeyDown(key, character));
    }
}

/// What a dead key types once it is followed by Space, or by a letter that takes no such accent.
fn finished_accent(event: &KeyEvent, key: HostKey) -> Option<&str> {
    let text = event.text_with_all_modifiers()?;
    let is_accent = match key {
        HostKey::Space => !text.trim().is_empty(),
        _ => text.chars().count() > 1,
    };
    (is_accent && !text.contains(char::is_control)).then_some(text)
}

/// Text from an input method or the like. No release of it will follow.
fn from_no_key(event: &KeyEvent) -> Option<&str> {
    let has_no_key = event.physical_key.to_scancode().unwrap_or(0) == 0
        && matches!(event.physical_key, PhysicalKey::Unidentified(_));
    event.text.as_deref().filter(|_| has_no_key)
}

fn host_key(event: &KeyEvent) -> HostKey {
    let code = match event.physical_key {
        PhysicalKey::Code(code) => Some(code),
        PhysicalKey::Unidentified(_) => None,
    };
    // Names go by the layout, so that a Caps Lock which the user has made a Ctrl is one.
    let named = match event.key_without_modifiers() {
        Key::Named(name) => named(name, event.location),
        _ => None,
    };
    let number = || event.physical_key.to_scancode().unwrap_or(0) as u16;
    (code.and_then(on_the_keypad))
        .or(named)
        .or(code.and_then(placed))
        .unwrap_or_else(|| HostKey::Numbered(number()))
}

fn named(name: NamedKey, location: KeyLocation) -> Option<HostKey> {
    let side = |left, right| match location {
        KeyLocation::Right => right,
        _ => left,
    };
    macro_rules! with_same_names {
        ($($same:ident)*) => {
            match name {
                $(NamedKey::$same => HostKey::$same,)*
                NamedKey::ArrowUp => HostKey::Up,
                NamedKey::ArrowDown => HostKey::Down,
                NamedKey::ArrowLeft => HostKey::Left,
                NamedKey::ArrowRight => HostKey::Right,
                NamedKey::ContextMenu => HostKey::Menu,
                NamedKey::Shift => side(HostKey::LeftShift, HostKey::RightShift),
                NamedKey::Control => side(HostKey::LeftCtrl, HostKey::RightCtrl),
                NamedKey::Alt => side(HostKey::LeftAlt, HostKey::RightAlt),
                NamedKey::Super => side(HostKey::LeftSuper, HostKey::RightSuper),
                // Elsewhere the right Alt makes shortcuts, which AltGr must not.
                NamedKey::AltGraph if cfg!(windows) => HostKey::RightAlt,
                _ => return None,
            }
        };
    }
    Some(with_same_names! {
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Escape Tab Space Enter Backspace Insert Delete
        Home End PageUp PageDown Pause CapsLock ScrollLock
    })
}

/// These are the CPC's function keys whether or not Num Lock is on.
fn on_the_keypad(code: KeyCode) -> Option<HostKey> {
    Some(match code {
        KeyCode::Numpad0 => HostKey::NumPad0,
        KeyCode::Numpad1 => HostKey::NumPad1,
        KeyCode::Numpad2 => HostKey::NumPad2,
        KeyCode::Numpad3 => HostKey::NumPad3,
        KeyCode::Numpad4 => HostKey::NumPad4,
        KeyCode::Numpad5 => HostKey::NumPad5,
        KeyCode::Numpad6 => HostKey::NumPad6,
        KeyCode::Numpad7 => HostKey::NumPad7,
        KeyCode::Numpad8 => HostKey::NumPad8,
        KeyCode::Numpad9 => HostKey::NumPad9,
        KeyCode::NumpadDecimal => HostKey::NumPadDot,
        KeyCode::NumpadEnter => HostKey::NumPadEnter,
        _ => return None,
    })
}

fn placed(code: KeyCode) -> Option<HostKey> {
    use KeyCode::*;
    #[rustfmt::skip]
    const ROWS: [(&[KeyCode], &str); 5] = [
        (&[Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6], "`123456"),
        (&[Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backslash], "7890-=\\"),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight], "qwertyuiop[]"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], "asdfghjkl;'"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "zxcvbnm,./"),
    ];
    let mut keys = (ROWS.iter()).flat_map(|(codes, legends)| codes.iter().zip(legends.bytes()));
    let (_, legend) = keys.find(|(known, _)| **known == code)?;
    Some(match legend {
        b'0'..=b'9' => HostKey::Digit(legend - b'0'),
        _ => HostKey::Placed(legend.into()),
    })
}
