//! The foot of the window: what the emulator is doing, and the lights of the drives and the tape.

use super::{App, Pace};
use crate::keyboard::Action;
use crate::loading::{counter, tape_is_busy};
use crate::picture::colours::{ALARM, PANEL, RAISED, READING, TEXT};
use crate::picture::{Colour, Rect, Shapes};
use crate::platform::Platform;
use crate::settings::Setting;
use ayocpc_cpc::AddOn;

const HEIGHT: i32 = 20;
const GAP: i32 = 4;

impl<P: Platform> App<P> {
    pub(super) fn draw_status(&self, shapes: &mut Shapes, pace: Pace) {
        let window = shapes.bounds();
        let mut badge = |x: i32, text: &str, colour| {
            let area = Rect::new(x, window.height - HEIGHT - GAP, width(text), HEIGHT);
            shapes.fill(area, colour);
            shapes.centred_text(area, text, TEXT);
        };
        if let Some(activity) = self.activity(pace) {
            badge(GAP, &activity, PANEL);
        }
        let mut x = window.width;
        for (text, colour) in self.lights() {
            x -= width(&text) + GAP;
            badge(x, &text, colour);
        }
    }

    pub fn activity(&self, pace: Pace) -> Option<String> {
        let key = |action| self.keyboard.bindings().shortcut(action);
        Some(match pace {
            Pace::Stopped => format!(
                "Paused: {} to go on, {} for a frame",
                key(Action::Pause),
                key(Action::FrameStep)
            ),
            Pace::Backwards if self.rewound == Some(true) => "Rewind goes no further".into(),
            Pace::Backwards => format!("◀◀ {} left", counter(self.rewind.span())),
            Pace::FullSpeed if self.pasting => "Pasting: Esc cancels".into(),
            Pace::FullSpeed if self.is_held(Action::FullSpeed) => "▶▶".into(),
            Pace::FullSpeed => self.progress(),
            Pace::RealTime if self.roms.download.is_some() => self.roms.status.clone(),
            Pace::RealTime if self.settings.is_on(Setting::MenuHint) => {
                let has_mouse = self
                    .session
                    .machine()
                    .config()
                    .add_ons
                    .contains(&AddOn::AmxMouse);
                let click = if has_mouse { "" } else { " or a right click" };
                format!("{}{click} opens the menu", key(Action::Menu))
            }
            Pace::RealTime => return None,
        })
    }

    fn progress(&self) -> String {
        let machine = self.session.machine();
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
    pub fn lights(&self) -> Vec<(String, Colour)> {
        let machine = self.session.machine();
        let mut lights = Vec::new();
        if self.session.cpc.recorders.wav.path().is_some() {
            lights.push(("● WAV".into(), ALARM));
        }
        if self.session.cpc.recorders.gif.path().is_some() {
            lights.push(("● GIF".into(), ALARM));
        }
        if !self.settings.is_on(Setting::Lights) {
            return lights;
        }
        let deck = machine.peripherals().deck();
        if deck.motor_on() {
            let is_recording = deck.is_recording(machine.now());
            let colour = if is_recording { ALARM } else { READING };
            let place = counter(deck.position(machine.now()));
            lights.push((format!("Tape {place}"), colour));
        }
        if let Some(fdc) = machine.fdc().filter(|fdc| fdc.motor_on()) {
            let is_busy = self.loading.disc_is_busy();
            let drive = ["Drive A", "Drive B"][usize::from(fdc.selected_drive() % 2)];
            lights.push((drive.into(), if is_busy { READING } else { RAISED }));
        }
        for (setting, text) in [(Setting::Joystick, "Joystick"), (Setting::Mute, "Muted")] {
            if self.settings.is_on(setting) {
                lights.push((text.into(), RAISED));
            }
        }
        lights
    }
}

fn width(text: &str) -> i32 {
    Shapes::text_width(text) + 12
}
