//! Gamepads on other systems than Linux, through gilrs.

use std::sync::mpsc::Sender;

use ayocpc_ui::gamepads::{Control, Event, PadId};
use gilrs::{Axis, Button, EventType, Gilrs};

/// Passes on the pads' events until the program ends.
pub fn watch(events: &Sender<(PadId, Event)>) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    let mut plugged = Vec::new();
    for (id, pad) in gilrs.gamepads() {
        plugged.push(id);
        let _ = events.send((id.into(), Event::Plugged(pad.name().to_owned())));
    }
    loop {
        let Some(gilrs::Event { id, event, .. }) = gilrs.next_event_blocking(None) else {
            continue;
        };
        let event = match event {
            EventType::Connected if !plugged.contains(&id) => {
                plugged.push(id);
                Some(Event::Plugged(gilrs.gamepad(id).name().to_owned()))
            }
            EventType::Disconnected => {
                plugged.retain(|&other| other != id);
                Some(Event::Unplugged)
            }
            EventType::ButtonPressed(button, _) => moved(button, 1.0),
            EventType::ButtonReleased(button, _) => moved(button, 0.0),
            EventType::AxisChanged(Axis::LeftStickX, right, _) => {
                Some(Event::Moved(Control::StickX, right))
            }
            EventType::AxisChanged(Axis::LeftStickY, up, _) => {
                Some(Event::Moved(Control::StickY, -up))
            }
            _ => None,
        };
        if event.is_some_and(|event| events.send((id.into(), event)).is_err()) {
            return;
        }
    }
}

fn moved(button: Button, position: f32) -> Option<Event> {
    let control = match button {
        Button::South => Control::Fire,
        Button::East => Control::SecondFire,
        Button::West => Control::West,
        Button::North => Control::North,
        Button::LeftTrigger => Control::LeftShoulder,
        Button::RightTrigger => Control::RightShoulder,
        Button::LeftTrigger2 => Control::LeftTrigger,
        Button::RightTrigger2 => Control::RightTrigger,
        Button::Select => Control::Select,
        Button::Start | Button::Mode => Control::Start,
        Button::DPadUp => Control::Up,
        Button::DPadDown => Control::Down,
        Button::DPadLeft => Control::Left,
        Button::DPadRight => Control::Right,
        _ => return None,
    };
    Some(Event::Moved(control, position))
}
