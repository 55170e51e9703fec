//! Gamepads as the CPC's two joysticks. The first to be plugged in is joystick 0.

use ayocpc_cpc::peripherals::Key;

use super::keyboard::Keys;

/// How far a stick must lean, of its whole travel, to close a switch.
const LEAN: f32 = 0.45;
const JOYSTICKS: [[Key; 6]; 2] = [Key::JOYSTICK_0, Key::JOYSTICK_1];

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

struct Pad {
    id: PadId,
    name: String,
    positions: [f32; Control::Start as usize + 1],
    /// Switches that closed since the last frame, so that a short tap is not lost.
    tapped: [bool; 6],
}

impl Pad {
    /// In the order of [`Key::JOYSTICK_0`].
    fn switches(&self) -> [bool; 6] {
        use Control::*;
        let at = |control: Control| self.positions[control as usize];
        let x = at(StickX) + at(HatX) + at(Right) - at(Left);
        let y = at(StickY) + at(HatY) + at(Down) - at(Up);
        [-y, y, -x, x, at(Fire), at(SecondFire)].map(|position| position > LEAN)
    }
}

#[derive(Default)]
pub(crate) struct Gamepads {
    ports: [Option<Pad>; 2],
    /// Further pads, which take a port when one is free.
    spare: Vec<Pad>,
}

impl Gamepads {
    /// Returns what the user should be told of the event.
    pub fn handle(&mut self, id: PadId, event: Event) -> Vec<String> {
        let mut notices = Vec::new();
        match event {
            Event::Plugged(name) => self.spare.push(Pad {
                id,
                name,
                positions: Default::default(),
                tapped: Default::default(),
            }),
            Event::Unplugged => {
                self.spare.retain(|pad| pad.id != id);
                let gone = self
                    .ports
                    .iter_mut()
                    .find_map(|port| port.take_if(|pad| pad.id == id));
                notices.extend(gone.map(|pad| format!("{} was unplugged", pad.name)));
            }
            Event::Moved(control, position) => {
                if let Some(pad) = self.ports.iter_mut().flatten().find(|pad| pad.id == id) {
                    let before = pad.switches();
                    pad.positions[control as usize] = position;
                    let after = pad.switches();
                    for (index, tapped) in pad.tapped.iter_mut().enumerate() {
                        *tapped |= after[index] && !before[index];
                    }
                }
            }
        }
        for (number, port) in self.ports.iter_mut().enumerate() {
            if port.is_none() && !self.spare.is_empty() {
                let pad = port.insert(self.spare.remove(0));
                notices.push(format!("{} is joystick {number}", pad.name));
            }
        }
        notices
    }

    /// The switches that are closed during the next frame.
    pub fn next_frame(&mut self) -> Keys {
        let mut keys = Keys::default();
        for (port, joystick) in self.ports.iter_mut().zip(JOYSTICKS) {
            let Some(pad) = port else { continue };
            let tapped = std::mem::take(&mut pad.tapped);
            for ((key, closed), tapped) in joystick.into_iter().zip(pad.switches()).zip(tapped) {
                keys.set(key, closed || tapped);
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
            self.0.handle(id, event)
        }

        fn expect(&mut self, keys: &[Key]) {
            assert_eq!(self.0.next_frame(), keys.iter().copied().collect());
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
