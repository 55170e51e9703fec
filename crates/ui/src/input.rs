//! What the user does, in the same terms on every platform.

/// Whose habits the keyboard has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

macro_rules! host_keys {
    ($($key:ident $name:literal)*) => {
        /// A key of the host's keyboard, as far as it can be told from the others.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum HostKey {
            $($key,)*
            LeftAlt,
            RightAlt,
            LeftSuper,
            RightSuper,
            /// One of the top row, from 0 to 9.
            Digit(u8),
            /// Another that types a character, by what an American keyboard has in its place.
            Placed(char),
            /// Any other, by a number of the front end's choosing.
            Numbered(u16),
            /// Whatever made a composed character.
            Unknown,
        }

        /// The keys that are bound by name. The others go by the character that they type.
        pub const KEY_NAMES: &[(HostKey, &str)] = &[$((HostKey::$key, $name)),*];
    };
}

host_keys! {
    F1 "F1" F2 "F2" F3 "F3" F4 "F4" F5 "F5" F6 "F6" F7 "F7" F8 "F8" F9 "F9" F10 "F10"
    F11 "F11" F12 "F12" Up "Up" Down "Down" Left "Left" Right "Right"
    Escape "Escape" Tab "Tab" Space "Space" Enter "Enter" Backspace "Backspace"
    Insert "Insert" Delete "Delete" Home "Home" End "End" PageUp "Page-Up" PageDown "Page-Down"
    Pause "Pause" Menu "Menu" CapsLock "Caps-Lock" ScrollLock "Scroll-Lock"
    LeftShift "Left-Shift" RightShift "Right-Shift" LeftCtrl "Left-Ctrl" RightCtrl "Right-Ctrl"
    NumPad0 "Keypad-0" NumPad1 "Keypad-1" NumPad2 "Keypad-2" NumPad3 "Keypad-3"
    NumPad4 "Keypad-4" NumPad5 "Keypad-5" NumPad6 "Keypad-6" NumPad7 "Keypad-7"
    NumPad8 "Keypad-8" NumPad9 "Keypad-9" NumPadDot "Keypad-Dot" NumPadEnter "Keypad-Enter"
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A press or its auto-repeat, with the character that the host's layout makes of it.
    KeyDown(HostKey, Option<char>),
    KeyUp(HostKey),
    FocusLost,
    PointerMoved(Point),
    ButtonDown(Point),
    ButtonUp,
    /// A press of the right button.
    SecondButton,
    SecondButtonUp,
    /// Whether it is now down.
    MiddleButton(bool),
    /// Notches of the wheel; positive is towards the user.
    Wheel(i32),
}
