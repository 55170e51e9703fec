//! Gamepads, and what their buttons mean. The first to be plugged in is joystick 0.

use ayocpc_cpc::peripherals::Key;

use super::keyboard::{Action, Keys, Meaning};

/// How far a stick must lean, of its whole travel, to close a switch.
const LEAN: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// From -1 at the left to 1 at the right.
    StickX,
    /// From -1 at the top to 1 at the bottom.
    StickY,
    HatX,
    HatY,
    Up,
    Down,
    Left,
    Right,
    /// The bottom one of the four face buttons.
    Fire,
    /// The right one.
    SecondFire,
    /// The left one.
    West,
    /// The top one.
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Plugged(String),
    Unplugged,
    /// A button is at 0 or 1.
    Moved(Control, f32),
}

/// Tells pads apart for as long as they stay plugged in.
pub type PadId = usize;

macro_rules! buttons {
    ($($button:ident $name:literal $usual:expr,)*) => {
        /// What can be given a meaning. The stick and the direction pad are the same four.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Button { $($button),* }

        impl Button {
            pub const ALL: [Self; BUTTONS] = [$(Self::$button),*];

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$button => $name),* }
            }
        }

        impl PadBindings {
            pub fn usual() -> Self {
                Self([$($usual),*])
            }
        }
    };
}

const BUTTONS: usize = 14;

buttons! {
    Up "up" Meaning::Key(Key::Joy0Up),
    Down "down" Meaning::Key(Key::Joy0Down),
    Left "left" Meaning::Key(Key::Joy0Left),
    Right "right" Meaning::Key(Key::Joy0Right),
    South "south" Meaning::Key(Key::Joy0Fire),
    East "east" Meaning::Key(Key::Joy0Fire2),
    West "west" Meaning::Key(Key::Space),
    North "north" Meaning::Key(Key::Return),
    LeftShoulder "left-shoulder" Meaning::Action(Action::Rewind),
    RightShoulder "right-shoulder" Meaning::Action(Action::FullSpeed),
    LeftTrigger "left-trigger" Meaning::Nothing,
    RightTrigger "right-trigger" Meaning::Nothing,
    Select "select" Meaning::Action(Action::ScreenKeyboard),
    Start "start" Meaning::Action(Action::Menu),
}

impl Button {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut all = Self::ALL.into_iter();
        (all.find(|button| button.name().eq_ignore_ascii_case(text))).ok_or(format!(
            "{text:?} is not a gamepad's button, such as \"south\" or \"left-shoulder\""
        ))
    }
}

/// The meaning of each [`Button`]. On the second pad, joystick 0 stands for joystick 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PadBindings([Meaning; BUTTONS]);

impl PadBindings {
    pub fn bind(&mut self, button: Button, meaning: Meaning) {
        self.0[button as usize] = meaning;
    }

    pub fn meaning(&self, button: Button) -> Meaning {
        self.0[button as usize]
    }

    pub fn buttons(&self, meaning: Meaning) -> impl Iterator<Item = Button> {
        (Button::ALL.into_iter()).filter(move |&button| self.meaning(button) == meaning)
    }
}

#[derive(Default)]
struct Pad {
    id: PadId,
    name: String,
    positions: [f32; Control::Start as usize + 1],
    /// Buttons that went down since the last frame, so that a short tap is not lost.
    tapped: [bool; BUTTONS],
    /// Buttons whose press was the menu's or the on-screen keyboard's.
    claimed: [bool; BUTTONS],
}

impl Pad {
    /// In the order of [`Button::ALL`].
    fn buttons(&self) -> [bool; BUTTONS] {
        use Control::*;
        let at = |control: Control| self.positions[control as usize];
        let x = at(StickX) + at(HatX) + at(Right) - at(Left);
        let y = at(StickY) + at(HatY) + at(Down) - at(Up);
        let others = &self.positions[Fire as usize..];
        let mut positions = [-y, y, -x, x].into_iter().chain(others.iter().copied());
        [(); BUTTONS].map(|()| positions.next().is_some_and(|position| position > LEAN))
    }

    /// Those that are down for the CPC or a shortcut.
    fn held(&self) -> impl Iterator<Item = Button> {
        let down = self.buttons();
        (Button::ALL.into_iter()).filter(move |&at| down[at as usize] && !self.claimed[at as usize])
    }
}

/// What an event comes to.
#[derive(Debug, PartialEq)]
pub(crate) enum Change {
    Notice(String),
    Pressed(Button),
    Released(Button),
}

#[derive(Default)]
pub(crate) struct Gamepads {
    ports: [Option<Pad>; 2],
    /// Further pads, which take a port when one is free.
    spare: Vec<Pad>,
}

impl Gamepads {
    pub fn handle(&mut self, id: PadId, event: Event) -> Vec<Change> {
        let mut changes = Vec::new();
        match event {
            Event::Plugged(name) => self.spare.push(Pad {
                id,
                name,
                ..Pad::default()
            }),
            Event::Unplugged => {
                self.spare.retain(|pad| pad.id != id);
                let mut ports = self.ports.iter_mut();
                if let Some(pad) = ports.find_map(|port| port.take_if(|pad| pad.id == id)) {
                    let down = Button::ALL
                        .into_iter()
                        .filter(|&at| pad.buttons()[at as usize]);
                    changes.extend(down.map(Change::Released));
                    changes.push(Change::Notice(format!("{} was unplugged", pad.name)));
                }
            }
            Event::Moved(control, position) => {
                if let Some(pad) = self.pad(id) {
                    let before = pad.buttons();
                    pad.positions[control as usize] = position;
                    for (button, is_down) in Button::ALL.into_iter().zip(pad.buttons()) {
                        let index = button as usize;
                        match (before[index], is_down) {
                            (false, true) => {
                                (pad.tapped[index], pad.claimed[index]) = (true, false);
                                changes.push(Change::Pressed(button));
                            }
                            (true, false) => changes.push(Change::Released(button)),
                            _ => {}
                        }
                    }
                }
            }
        }
        for (number, port) in self.ports.iter_mut().enumerate() {
            if port.is_none() && !self.spare.is_empty() {
                let pad = port.insert(self.spare.remove(0));
                changes.push(Change::Notice(format!("{} is joystick {number}", pad.name)));
            }
        }
        changes
    }

    fn pad(&mut self, id: PadId) -> Option<&mut Pad> {
        self.ports.iter_mut().flatten().find(|pad| pad.id == id)
    }

    pub fn is_any_plugged(&self) -> bool {
        self.ports.iter().any(Option::is_some)
    }

    /// Keeps this press of a button from the CPC and from the shortcuts.
    pub fn claim(&mut self, id: PadId, button: Button) {
        if let Some(pad) = self.pad(id) {
            (pad.tapped[button as usize], pad.claimed[button as usize]) = (false, true);
        }
    }

    pub fn is_held(&self, action: Action, bindings: &PadBindings) -> bool {
        let mut held = self.ports.iter().flatten().flat_map(Pad::held);
        held.any(|button| bindings.meaning(button) == Meaning::Action(action))
    }

    /// Across and down for each pad that is plugged in, from -1 to 1.
    pub fn sticks(&self) -> [Option<[f32; 2]>; 2] {
        let axes = [Control::StickX, Control::StickY];
        let stick = |pad: &Pad| axes.map(|axis| pad.positions[axis as usize]);
        (self.ports.each_ref()).map(|port| port.as_ref().map(stick))
    }

    /// The CPC's keys and switches that are down during the next frame.
    pub fn next_frame(&mut self, bindings: &PadBindings) -> Keys {
        let mut keys = Keys::default();
        for (port, joystick) in (self.ports.iter_mut()).zip([Key::JOYSTICK_0, Key::JOYSTICK_1]) {
            let Some(pad) = port else { continue };
            let tapped = std::mem::take(&mut pad.tapped);
            let tapped = Button::ALL.into_iter().filter(|&at| tapped[at as usize]);
            for button in pad.held().chain(tapped) {
                if let Meaning::Key(key) = bindings.meaning(button) {
                    let switch = Key::JOYSTICK_0.iter().position(|&switch| switch == key);
                    keys.set(switch.map_or(key, |switch| joystick[switch]), true);
                }
            }
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Bench(Gamepads);

    impl Bench {
        fn with_pads(count: PadId) -> Self {
            let mut bench = Self(Gamepads::default());
            for id in 0..count {
                bench.send(id, Event::Plugged(format!("Pad {id}")));
            }
            bench
        }

        fn send(&mut self, id: PadId, event: Event) -> Vec<String> {
            let changes = self.0.handle(id, event).into_iter();
            let notices = changes.filter_map(|change| match change {
                Change::Notice(notice) => Some(notice),
                _ => None,
            });
            notices.collect()
        }

        fn expect(&mut self, keys: &[Key]) {
            assert_eq!(
                self.0.next_frame(&PadBindings::usual()),
                keys.iter().copied().collect()
            );
        }
    }

    #[test]
    fn two_pads_are_the_two_joysticks() {
        let mut bench = Bench::with_pads(2);
        bench.send(0, Event::Moved(Control::StickX, -0.9));
        bench.send(0, Event::Moved(Control::StickY, 0.2));
        bench.send(0, Event::Moved(Control::Fire, 1.0));
        bench.send(1, Event::Moved(Control::HatY, -1.0));
        bench.send(1, Event::Moved(Control::SecondFire, 1.0));
        bench.expect(&[Key::Joy0Left, Key::Joy0Fire, Key::Digit6, Key::F]);
    }

    #[test]
    fn a_tap_between_frames_lasts_one_frame() {
        let mut bench = Bench::with_pads(1);
        bench.send(0, Event::Moved(Control::Fire, 1.0));
        bench.send(0, Event::Moved(Control::Fire, 0.0));
        bench.expect(&[Key::Joy0Fire]);
        bench.expect(&[]);
    }

    #[test]
    fn unplugging_opens_the_switches_and_frees_only_that_port() {
        let mut bench = Bench::with_pads(3);
        bench.send(0, Event::Moved(Control::Up, 1.0));
        bench.send(1, Event::Moved(Control::Fire, 1.0));
        let notices = bench.send(0, Event::Unplugged);
        assert_eq!(notices, ["Pad 0 was unplugged", "Pad 2 is joystick 0"]);
        bench.expect(&[Key::G]);
        bench.send(2, Event::Moved(Control::Right, 1.0));
        bench.expect(&[Key::G, Key::Joy0Right]);
    }
}
