//! From the pads and the keyboard, as they are at this frame, to the CPC's keys.

use std::ffi::{CStr, c_uint};

use ayocpc_cpc::Key;
use ayocpc_ui::screen_keyboard::{PadKeyboard, Thumb};
use ayocpc_ui::{Keys, key_in_place_of};

use crate::abi::*;
use crate::front_end::FrontEnd;

/// In the order of [`Key::JOYSTICK_0`].
const JOYSTICK: [(c_uint, &CStr); 6] = [
    (DEVICE_ID_JOYPAD_UP, c"Up"),
    (DEVICE_ID_JOYPAD_DOWN, c"Down"),
    (DEVICE_ID_JOYPAD_LEFT, c"Left"),
    (DEVICE_ID_JOYPAD_RIGHT, c"Right"),
    (DEVICE_ID_JOYPAD_B, c"Fire"),
    (DEVICE_ID_JOYPAD_A, c"Second fire"),
];

/// The keys that most games' menus ask for.
const MENU_KEYS: [(c_uint, &CStr, Key); 6] = [
    (DEVICE_ID_JOYPAD_Y, c"Space", Key::Space),
    (DEVICE_ID_JOYPAD_X, c"Return", Key::Return),
    (DEVICE_ID_JOYPAD_START, c"Key 0", Key::Digit0),
    (DEVICE_ID_JOYPAD_L, c"Key 1", Key::Digit1),
    (DEVICE_ID_JOYPAD_R, c"Key 2", Key::Digit2),
    (DEVICE_ID_JOYPAD_L2, c"Esc", Key::Esc),
];

/// By libretro's numbers. Those that type a character are numbered in ASCII, and go by position.
#[rustfmt::skip]
const NAMED_KEYS: &[(Key, &[c_uint])] = &[
    (Key::Del, &[8]), (Key::Tab, &[9]), (Key::Return, &[13]), (Key::Esc, &[27]), (Key::Space, &[32]),
    (Key::Clr, &[127]), (Key::FDot, &[266]), (Key::Enter, &[271]), (Key::CapsLock, &[301]),
    (Key::Up, &[273]), (Key::Down, &[274]), (Key::Right, &[275]), (Key::Left, &[276]),
    // Insert and End; the two Shifts; the two Ctrls; and the extra key of a European keyboard.
    (Key::Copy, &[277, 279]), (Key::Shift, &[303, 304]), (Key::Control, &[305, 306]),
    (Key::Backslash, &[323]),
    // The keypad only, since front ends keep the top row's function keys for themselves.
    (Key::F0, &[256]), (Key::F1, &[257]), (Key::F2, &[258]), (Key::F3, &[259]), (Key::F4, &[260]),
    (Key::F5, &[261]), (Key::F6, &[262]), (Key::F7, &[263]), (Key::F8, &[264]), (Key::F9, &[265]),
];

/// How far a stick must lean, of 32,767, to close a switch.
const LEAN: i32 = 15_000;

/// The port, the number and the name of each button that does something.
pub fn button_names() -> impl Iterator<Item = (c_uint, c_uint, &'static CStr)> {
    let joysticks = [0, 1].map(|port| JOYSTICK.map(|(id, name)| (port, id, name)));
    let others = MENU_KEYS.map(|(id, name, _)| (0, id, name));
    let select = (0, DEVICE_ID_JOYPAD_SELECT, c"On-screen keyboard");
    joysticks
        .into_iter()
        .flatten()
        .chain(others)
        .chain([select])
}

fn is_down(front_end: FrontEnd, port: c_uint, button: c_uint) -> bool {
    front_end.input(port, DEVICE_JOYPAD, 0, button) != 0
}

/// In the order of [`Key::JOYSTICK_0`].
fn switches(front_end: FrontEnd, port: c_uint) -> [bool; 6] {
    let lean =
        |axis| i32::from(front_end.input(port, DEVICE_ANALOG, DEVICE_INDEX_ANALOG_LEFT, axis));
    let (x, y) = (lean(DEVICE_ID_ANALOG_X), lean(DEVICE_ID_ANALOG_Y));
    let leans = [-y, y, -x, x, 0, 0];
    std::array::from_fn(|index| leans[index] > LEAN || is_down(front_end, port, JOYSTICK[index].0))
}

fn closed(joystick: [Key; 6], switches: [bool; 6]) -> Keys {
    let pairs = joystick.into_iter().zip(switches);
    pairs
        .filter_map(|(key, is_closed)| is_closed.then_some(key))
        .collect()
}

fn typed(front_end: FrontEnd) -> Keys {
    let is_down = |number| front_end.input(0, DEVICE_KEYBOARD, 0, number) != 0;
    let named = (NAMED_KEYS.iter()).filter(|(_, numbers)| numbers.iter().copied().any(is_down));
    let legends = ('a'..='z').chain("0123456789-=[];'\\,./`".chars());
    let placed = legends
        .filter(|&legend| is_down(legend.into()))
        .flat_map(key_in_place_of);
    named.map(|&(key, _)| key).chain(placed).collect()
}

/// The keys to hold during this frame. The first pad works the on-screen keyboard while it is open.
pub fn read(front_end: FrontEnd, on_screen: &mut PadKeyboard) -> Keys {
    let first @ [up, down, left, right, press, aside] = switches(front_end, 0);
    let thumb = Thumb {
        directions: [up, down, left, right],
        press,
        move_aside: aside,
        open_or_close: is_down(front_end, 0, DEVICE_ID_JOYPAD_SELECT),
    };
    let pressed = on_screen.next_frame(thumb);
    let menu_keys = (MENU_KEYS.into_iter()).filter(|&(id, ..)| is_down(front_end, 0, id));
    (pressed.unwrap_or(closed(Key::JOYSTICK_0, first)))
        .union(menu_keys.map(|(.., key)| key).collect())
        .union(closed(Key::JOYSTICK_1, switches(front_end, 1)))
        .union(typed(front_end))
}
