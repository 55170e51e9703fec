//! The foot of the window: what the emulator is doing, and the lights of the drives and the tape.

use super::{App, Pace};
use crate::desktop::keyboard::Action;
use crate::desktop::loading::{counter, tape_is_busy};
use crate::desktop::picture::{Colour, Rect, Shapes, colours};
use crate::desktop::settings::Setting;

const HEIGHT: i32 = 20;
const GAP: i32 = 4;

impl App {
    pub(super) fn draw_status(&self, shapes: &mut Shapes, pace: Pace) {
        let window = shapes.bounds();
        let mut badge = |x: i32, text: &str, colour| {
            let area = Rect::new(x, window.height - HEIGHT - GAP, width(text), HEIGHT);
            shapes.fill(area, colour);
            shapes.centred_text(area, text, colours::TEXT);
        };
        if let Some(activity) = self.activity(pace) {
            badge(GAP, &activity, colours::PANEL);
        }
        let mut x = window.width;
        for (text, colour) in self.lights() {
            x -= width(&text) + GAP;
            badge(x, &text, colour);
        }
    }

    fn activity(&self, pace: Pace) -> Option<String> {
        let key = |action| self.settings.keys.shortcut(action);
        Some(match pace {
            Pace::Stopped => format!(
                "Paused: {} to go on, {} for a frame",
                key(Action::Pause),
                key(Action::FrameStep)
            ),
            Pace::Backwards if self.rewound == Some(true) => "Rewind goes no further".into(),
            Pace::Backwards => format!("◀◀ {} left", counter(self.rewind.span())),
            Pace::FullSpeed if self.pasting => "Pasting: Esc cancels".into(),
            Pace::FullSpeed if self.keyboard.is_held(Action::FullSpeed) => "▶▶".into(),
            Pace::FullSpeed => self.progress(),
            Pace::RealTime if self.settings.is_on(Setting::MenuHint) => {
                format!("{} or a right click opens the menu", key(Action::Menu))
            }
            Pace::RealTime => return None,
        })
    }

    fn progress(&self) -> String {
        let machine = self.session.driver.machine();
        let deck = machine.peripherals().deck();
        match (deck.tape(), machine.fdc()) {
            _ if deck.is_recording(machine.now()) => "▶▶ Saving to tape".into(),
            (Some(tape), _) if tape_is_busy(machine) => {
                format!(
                    "▶▶ Loading: {}%",
                    deck.position(machine.now()) * 100 / tape.duration().max(1)
                )
            }
            (_, Some(fdc)) => format!(
                "▶▶ Disc: track {}",
                fdc.drive(fdc.selected_drive()).cylinder()
            ),
            _ => "▶▶".into(),
        }
    }

    /// From right to left.
    fn lights(&self) -> Vec<(String, Colour)> {
        let machine = self.session.driver.machine();
        let mut lights = Vec::new();
        if self.wav.is_some() {
            lights.push(("● WAV".into(), colours::ALARM));
        }
        if self.session.extras.animation.is_some() {
            lights.push(("● GIF".into(), colours::ALARM));
        }
        if !self.settings.is_on(Setting::Lights) {
            return lights;
        }
        let deck = machine.peripherals().deck();
        if deck.motor_on() {
            let colour = if deck.is_recording(machine.now()) {
                colours::ALARM
            } else {
                colours::READING
            };
            lights.push((
                format!("Tape {}", counter(deck.position(machine.now()))),
                colour,
            ));
        }
        if let Some(fdc) = machine.fdc().filter(|fdc| fdc.motor_on()) {
            let colour = if self.loading.disc_is_busy() {
                colours::READING
            } else {
                colours::RAISED
            };
            lights.push((
                ["Drive A", "Drive B"][usize::from(fdc.selected_drive() % 2)].into(),
                colour,
            ));
        }
        for (setting, text) in [(Setting::Joystick, "Joystick"), (Setting::Mute, "Muted")] {
            if self.settings.is_on(setting) {
                lights.push((text.into(), colours::RAISED));
            }
        }
        lights
    }
}

fn width(text: &str) -> i32 {
    Shapes::text_width(text) + 12
}
