//! Gamepads on Linux, read from the kernel's event devices.

use std::collections::HashSet;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::sync::mpsc::Sender;
use std::time::Duration;

use ayocpc_ui::gamepads::{Control, Event, PadId};
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);

/// An axis with its least and greatest readings.
type Travel = (Axis, i32, i32);

/// Looks for new pads until the program ends, and reads each on a thread of its own.
pub fn watch(events: &Sender<(PadId, Event)>) {
    let mut examined = HashSet::new();
    let mut next_id = 0;
    loop {
        let nodes = std::fs::read_dir("/dev/input").into_iter().flatten();
        for entry in nodes.flatten() {
            // Replugging makes a new inode.
            let Ok(identity) = entry.metadata().map(|node| (entry.file_name(), node.ino())) else {
                continue;
            };
            if !identity.0.as_encoded_bytes().starts_with(b"event") || examined.contains(&identity)
            {
                continue;
            }
            // Permission comes a moment after the node does, so a refusal is not final.
            let Ok(device) = Device::open(entry.path()) else {
                continue;
            };
            examined.insert(identity);
            if is_a_pad(&device) {
                let (id, events) = (next_id, events.clone());
                next_id += 1;
                std::thread::spawn(move || {
                    // Reading ends in an error, which is how unplugging shows.
                    let _ = read(device, |event| drop(events.send((id, event))));
                    let _ = events.send((id, Event::Unplugged));
                });
            }
        }
        std::thread::sleep(SCAN_INTERVAL);
    }
}

fn is_a_pad(device: &Device) -> bool {
    let keys = device.supported_keys();
    keys.is_some_and(|keys| {
        keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)
    })
}

fn read(mut device: Device, send: impl Fn(Event)) -> io::Result<()> {
    let axes = device
        .get_absinfo()?
        .map(|(axis, range)| (axis, range.minimum(), range.maximum()));
    let axes: Vec<Travel> = axes.collect();
    send(Event::Plugged(
        device.name().unwrap_or("A gamepad").to_owned(),
    ));
    loop {
        device
            .fetch_events()?
            .filter_map(|event| translate(event, &axes))
            .for_each(&send);
    }
}

fn translate(event: InputEvent, axes: &[Travel]) -> Option<Event> {
    match event.destructure() {
        EventSummary::Key(_, button, value) => {
            // The second name is that of a plain joystick's button, as cheap pads number them.
            let control = match button {
                KeyCode::BTN_SOUTH | KeyCode::BTN_TRIGGER => Control::Fire,
                KeyCode::BTN_EAST | KeyCode::BTN_THUMB => Control::SecondFire,
                KeyCode::BTN_WEST | KeyCode::BTN_THUMB2 => Control::West,
                KeyCode::BTN_NORTH | KeyCode::BTN_TOP => Control::North,
                KeyCode::BTN_TL | KeyCode::BTN_TOP2 => Control::LeftShoulder,
                KeyCode::BTN_TR | KeyCode::BTN_PINKIE => Control::RightShoulder,
                KeyCode::BTN_TL2 | KeyCode::BTN_BASE => Control::LeftTrigger,
                KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => Control::RightTrigger,
                KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => Control::Select,
                KeyCode::BTN_START | KeyCode::BTN_MODE | KeyCode::BTN_BASE4 => Control::Start,
                KeyCode::BTN_DPAD_UP => Control::Up,
                KeyCode::BTN_DPAD_DOWN => Control::Down,
                KeyCode::BTN_DPAD_LEFT => Control::Left,
                KeyCode::BTN_DPAD_RIGHT => Control::Right,
                _ => return None,
            };
            Some(Event::Moved(control, f32::from(value != 0)))
        }
        EventSummary::AbsoluteAxis(_, axis, value) => {
            let control = match axis {
                Axis::ABS_X => Control::StickX,
                Axis::ABS_Y => Control::StickY,
                // Where these are a second stick instead, they rest at 0, which is not a press.
                Axis::ABS_Z => Control::LeftTrigger,
                Axis::ABS_RZ => Control::RightTrigger,
                Axis::ABS_HAT0X => Control::HatX,
                Axis::ABS_HAT0Y => Control::HatY,
                _ => return None,
            };
            let &(_, least, greatest) = axes
                .iter()
                .find(|travel| travel.0 == axis && travel.1 < travel.2)?;
            let share = (value as f32 - least as f32) / (greatest as f32 - least as f32);
            Some(Event::Moved(control, share * 2.0 - 1.0))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    #[test]
    fn axes_are_scaled_by_their_own_travel() {
        let axes = [(Axis::ABS_X, 0, 256), (Axis::ABS_HAT0Y, -1, 1)];
        let moved = |axis: Axis, value| {
            translate(InputEvent::new(EventType::ABSOLUTE.0, axis.0, value), &axes)
        };
        assert_eq!(
            moved(Axis::ABS_X, 0),
            Some(Event::Moved(Control::StickX, -1.0))
        );
        assert_eq!(
            moved(Axis::ABS_X, 128),
            Some(Event::Moved(Control::StickX, 0.0))
        );
        assert_eq!(
            moved(Axis::ABS_HAT0Y, 1),
            Some(Event::Moved(Control::HatY, 1.0))
        );
        assert_eq!(moved(Axis::ABS_RX, 9), None);
    }

    #[test]
    fn a_joystick_trigger_is_the_main_button() {
        let trigger = InputEvent::new(EventType::KEY.0, KeyCode::BTN_TRIGGER.0, 1);
        assert_eq!(
            translate(trigger, &[]),
            Some(Event::Moved(Control::Fire, 1.0))
        );
    }
}
