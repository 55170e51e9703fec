//! The window on minifb, for X11.

mod keys;
mod x11;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use ayocpc_ui::{Canvas, Input, Point};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

use self::keys::Report;
use super::player::{NO_WINDOW, Player, Size};

/// How often an unchanged picture is sent again, in case the host lost it without saying so.
const REPAINT_INTERVAL: Duration = Duration::from_secs(5);

/// Opens a window, gives it to `start`, and runs the player that comes back until it has finished.
pub fn run<P: Player<Window>>(size: Size, start: impl FnOnce(Window) -> P) -> Result<()> {
    let mut player = start(Window::open("ayocpc", size).context(NO_WINDOW)?);
    loop {
        player.window().poll();
        match player.turn() {
            Ok(Some(due)) => std::thread::sleep(due.saturating_duration_since(Instant::now())),
            ended => return player.finish(ended.map(drop)),
        }
    }
}

struct Reports(Rc<RefCell<Vec<Report>>>);

impl InputCallback for Reports {
    fn add_char(&mut self, code: u32) {
        self.0
            .borrow_mut()
            .extend(char::from_u32(code).map(Report::Character));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        self.0.borrow_mut().push(Report::Key(key, down));
    }
}

pub struct Window {
    window: minifb::Window,
    server: Option<x11::Server>,
    reports: Rc<RefCell<Vec<Report>>>,
    inputs: Vec<Input>,
    title: String,
    /// The size to go back to, while a borderless window stands in for a full screen.
    framed_size: Option<Size>,
    painted: Option<Instant>,
    focused: bool,
    pointer: Option<Point>,
    pointer_shown: bool,
    button_down: bool,
    second_button_down: bool,
    middle_button_down: bool,
    wheel: f32,
}

impl Window {
    pub const KNOWS_KEY_POSITIONS: bool = false;

    fn open(title: &str, size: Size) -> Result<Self> {
        Self::create(title, size, false)
    }

    fn create(title: &str, (width, height): Size, borderless: bool) -> Result<Self> {
        let options = WindowOptions {
            borderless,
            title: !borderless,
            topmost: borderless,
            resize: !borderless,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(title, width, height, options)
            .map_err(|error| anyhow!("{error:?}"))?;
        window.set_target_fps(0);
        // A round trip to the server, after which another connection can refer to the window.
        window.update();
        let reports = Rc::default();
        window.set_input_callback(Box::new(Reports(Rc::clone(&reports))));
        Ok(Self {
            server: x11::Server::watch(&window).ok(),
            window,
            reports,
            inputs: Vec::new(),
            title: title.to_owned(),
            framed_size: None,
            painted: None,
            focused: false,
            pointer: None,
            pointer_shown: true,
            button_down: false,
            second_button_down: false,
middle_button_down: false,
            wheel: 0.0,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Never empty, though a minimised window can be.
    pub fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            title.clone_into(&mut self.title);
            self.window.set_title(title);
        }
    }

    pub fn show_pointer(&mut self, shown: bool) {
        if std::mem::replace(&mut self.pointer_shown, shown) != shown {
            self.window.set_cursor_visibility(shown);
        }
    }

    pub fn set_full_screen(&mut self, wanted: bool) -> Result<()> {
        if let (Some(server), None) = (&self.server, self.framed_size)
            && server.request_full_screen(wanted)?
        {
            return Ok(());
        }
        // minifb cannot change a window's frame, so another window takes its place.
        match (wanted, self.framed_size) {
            (true, None) => {
                let framed_size = Some(self.size());
                *self = Self::create(&self.title, self.screen_size()?, true)?;
                self.framed_size = framed_size;
                self.window.set_position(0, 0);
            }
            (false, Some(size)) => *self = Self::open(&self.title, size)?,
            _ => return Ok(()),
        }
        self.inputs.push(Input::FocusLost);
        Ok(())
    }

    /// Shows the canvas if it has `changed`, or if the host has lost it.
    pub fn show(&mut self, canvas: &Canvas, changed: bool) -> Result<()> {
        let is_old = |painted: Instant| painted.elapsed() > REPAINT_INTERVAL;
        if changed || self.painted.is_none_or(is_old) {
            self.window
                .update_with_buffer(&canvas.pixels, canvas.width, canvas.height)
                .map_err(|error| anyhow!("cannot draw the window: {error:?}"))?;
            self.painted = Some(Instant::now());
            self.read_mouse_buttons();
        }
        Ok(())
    }

    /// Everything that the user did since the last call, in order.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }

    fn poll(&mut self) {
        // Asked first and placed last, so that a loss of focus follows every press before it.
        let from_server = self.poll_server();
        self.window.update();
        self.read_keys();
        let pointer = self.window.get_mouse_pos(MouseMode::Discard);
        let pointer = pointer.map(|(x, y)| Point {
            x: x as i32,
            y: y as i32,
        });
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            self.inputs.extend(pointer.map(Input::PointerMoved));
        }
        self.read_mouse_buttons();
        self.inputs.extend(from_server);
        let focused = self.window.is_active();
        if std::mem::replace(&mut self.focused, focused) && !focused {
            self.inputs.push(Input::FocusLost);
        }
    }

    /// minifb takes no dropped files.
    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn read_mouse_buttons(&mut self) {
        let down = self.window.get_mouse_down(MouseButton::Left);
        match (std::mem::replace(&mut self.button_down, down), down) {
            (false, true) => self.inputs.extend(self.pointer.map(Input::ButtonDown)),
            (true, false) => self.inputs.push(Input::ButtonUp),
            _ => {}
        }
        let down = self.window.get_mouse_down(MouseButton::Right);
        match (std::mem::replace(&mut self.second_button_down, down), down) {
            (false, true) => self.inputs.push(Input::SecondButton),
            (true, false) => self.inputs.push(Input::SecondButtonUp),
            _ => {}
        }
        let down = self.window.get_mouse_down(MouseButton::Middle);
        if std::mem::replace(&mut self.middle_button_down, down) != down {
            self.inputs.push(Input::MiddleButton(down));
        }
        self.wheel -= self
            .window
            .get_scroll_wheel()
            .map_or(0.0, |(_, up)| up.clamp(-1.0, 1.0));
        if self.wheel.abs() >= 1.0 {
            self.inputs.push(Input::Wheel(self.wheel as i32));
            self.wheel = self.wheel.fract();
        }
    }

    fn poll_server(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let server = self.server.as_mut();
        if server.is_some_and(|server| server.poll(&mut inputs)) {
            self.painted = None;
        }
        inputs
    }

    fn read_keys(&mut self) {
        if let Some(server) = &mut self.server {
            server.collect_releases(&mut self.inputs);
        }
        let holder = |character| self.server.as_mut()?.holder(character);
        keys::join_reports(&self.reports.take(), holder, &mut self.inputs);
    }

    fn screen_size(&self) -> Result<Size> {
        self.server
            .as_ref()
            .context("the size of the screen is unknown")?
            .screen_size()
    }
}
