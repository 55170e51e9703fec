//! What minifb leaves out on X11, asked of the server over a second connection.
//!
//! minifb does not pass on exposure, loses clicks and changes of focus that are shorter than a
//! frame, never reports the release of a key that it cannot name, and has no full-screen mode.

use std::time::{Duration, Instant};

use anyhow::Result;
use ayocpc_ui::{HostKey, Input, Point};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    NotifyDetail, Window,
};
use x11rb::rust_connection::RustConnection;

/// A character that comes again sooner than this is a second tap, not auto-repeat.
const SHORTEST_REPEAT_DELAY: Duration = Duration::from_millis(120);

pub struct Server {
    connection: RustConnection,
    root: Window,
    window: Window,
    held: Vec<(u8, Instant)>,
}

impl Server {
    pub fn watch(window: &minifb::Window) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let window = u32::try_from(window.get_window_handle().addr())?;
        let events = EventMask::EXPOSURE | EventMask::FOCUS_CHANGE;
        connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?
            .check()?;
        // Only one client can have the core button events, and XInput 2 comes before them.
        connection.xinput_xi_query_version(2, 0)?.reply()?;
        let buttons = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE],
        };
        connection
            .xinput_xi_select_events(window, &[buttons])?
            .check()?;
        Ok(Self {
            connection,
            root,
            window,
            held: Vec::new(),
        })
    }

    /// Collects buttons and loss of focus, and says whether the window must be painted again.
    pub fn poll(&mut self, inputs: &mut Vec<Input>) -> bool {
        let mut exposed = false;
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                Event::Expose(_) => exposed = true,
                // A window that had the keyboard only through the pointer is told this as it gains it.
                Event::FocusOut(focus) if focus.detail == NotifyDetail::POINTER => {}
                Event::FocusOut(_) => inputs.push(Input::FocusLost),
                Event::XinputButtonPress(button) => inputs.extend(match button.detail {
                    1 => Some(Input::ButtonDown(Point {
                        x: button.event_x >> 16,
                        y: button.event_y >> 16,
                    })),
                    2 => Some(Input::MiddleButton(true)),
                    3 => Some(Input::SecondButton),
                    4 => Some(Input::Wheel(-1)),
                    5 => Some(Input::Wheel(1)),
                    _ => None,
                }),
                Event::XinputButtonRelease(button) => inputs.extend(match button.detail {
                    1 => Some(Input::ButtonUp),
                    2 => Some(Input::MiddleButton(false)),
                    3 => Some(Input::SecondButtonUp),
                    _ => None,
                }),
                _ => {}
            }
        }
        exposed
    }

    /// The key that makes `character`, if it is still down.
    pub fn holder(&mut self, character: char) -> Option<u16> {
        let down = self.keys_down();
        let code = down.into_iter().find(|&code| self.makes(code, character))?;
        match self.held.iter().find(|(held, _)| *held == code) {
            Some((_, since)) if since.elapsed() < SHORTEST_REPEAT_DELAY => return None,
            Some(_) => {}
            None => self.held.push((code, Instant::now())),
        }
        Some(code.into())
    }

    /// Reports the keys given out by [`Server::holder`] that have come up since.
    pub fn collect_releases(&mut self, inputs: &mut Vec<Input>) {
        if !self.held.is_empty() {
            let down = self.keys_down();
            let released = self.held.extract_if(.., |(code, _)| !down.contains(code));
            inputs.extend(released.map(|(code, _)| Input::KeyUp(HostKey::Numbered(code.into()))));
        }
    }

    pub fn screen_size(&self) -> Result<(usize, usize)> {
        let screen = self.connection.get_geometry(self.root)?.reply()?;
        Ok((screen.width.into(), screen.height.into()))
    }

    /// Asks the window manager to fill the screen or to stop. False if there is none that can.
    pub fn request_full_screen(&self, wanted: bool) -> Result<bool> {
        let full_screen = self.atom("_NET_WM_STATE_FULLSCREEN")?;
        let list = self.atom("_NET_SUPPORTED")?;
        let asked = (self.connection).get_property(false, self.root, list, AtomEnum::ATOM, 0, 4096);
        let supported = asked?.reply()?;
        let mut atoms = supported.value32().into_iter().flatten();
        if !atoms.any(|atom| atom == full_screen) {
            return Ok(false);
        }
        const FROM_AN_APPLICATION: u32 = 1;
        let data = [wanted.into(), full_screen, 0, FROM_AN_APPLICATION, 0];
        let request = ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, data);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection
            .send_event(false, self.root, manager, request)?
            .check()?;
        Ok(true)
    }

    fn atom(&self, name: &str) -> Result<Atom> {
        let asked = self.connection.intern_atom(false, name.as_bytes())?;
        Ok(asked.reply()?.atom)
    }

    fn keys_down(&self) -> Vec<u8> {
        let asked = self.connection.query_keymap().ok();
        let reply = asked.and_then(|asked| asked.reply().ok());
        let bits = reply.map_or([0; 32], |reply| reply.keys);
        (0..=u8::MAX)
            .filter(|&code| bits[usize::from(code / 8)] >> (code % 8) & 1 != 0)
            .collect()
    }

    /// The keysyms of Latin-1, which has all that a CPC can type, are its code points.
    fn makes(&self, code: u8, character: char) -> bool {
        let mapping = self.connection.get_keyboard_mapping(code, 1).ok();
        mapping
            .and_then(|asked| asked.reply().ok())
            .is_some_and(|mapping| mapping.keysyms.contains(&character.into()))
    }
}
