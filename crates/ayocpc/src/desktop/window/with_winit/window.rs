//! Showing the canvas in winit's window, and collecting its events as the user's inputs.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use ayocpc_ui::{Canvas, Input, Point};
use softbuffer::{SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, WindowAttributes};

use super::keys::Keys;
use crate::desktop::window::player::Size;

/// How far two fingers must slide on a touchpad to count as one notch of a wheel, in points.
const NOTCH: f64 = 24.0;

type Handle = Rc<winit::window::Window>;

pub struct Window {
    surface: Surface<Handle, Handle>,
    size: PhysicalSize<u32>,
    is_open: bool,
    /// The system has lost the picture, or has never had it.
    is_blank: bool,
    keys: Keys,
    inputs: Vec<Input>,
    dropped: Vec<PathBuf>,
    pointer: Option<Point>,
    pointer_shown: bool,
    wheel: f64,
}

/// softbuffer's errors cannot be sent between threads, as anyhow needs.
fn as_text(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw the window: {error}")
}

/// What lets the desktop show the program's own icon.
fn identified(attributes: WindowAttributes) -> WindowAttributes {
    cfg_select! {
        windows => {{
            use winit::platform::windows::IconExtWindows;
            // Only a program from a release's archive has one.
            let icon = winit::window::Icon::from_resource_name("MAINICON", None);
            attributes.with_window_icon(icon.ok())
        }}
        target_os = "macos" => { attributes }
        _ => {{
            use winit::platform::wayland::WindowAttributesExtWayland;
            // It names the `.desktop` file, under X11 too.
            attributes.with_name("ayocpc", "ayocpc")
        }}
    }
}

impl Window {
    pub const KNOWS_KEY_POSITIONS: bool = true;

    /// The size is in points, so a finer display gives it more pixels.
    pub(super) fn open(event_loop: &ActiveEventLoop, (width, height): Size) -> Result<Self> {
        let attributes = identified(WindowAttributes::default())
            .with_title("ayocpc")
            .with_inner_size(LogicalSize::new(width as u32, height as u32));
        let window = Rc::new(event_loop.create_window(attributes)?);
        let context = softbuffer::Context::new(Rc::clone(&window)).map_err(as_text)?;
        Ok(Self {
            size: window.inner_size(),
            surface: Surface::new(&context, window).map_err(as_text)?,
            is_open: true,
            is_blank: true,
            keys: Keys::default(),
            inputs: Vec::new(),
            dropped: Vec::new(),
            pointer: None,
            pointer_shown: true,
            wheel: 0.0,
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Never empty, though a minimised window can be.
    pub fn size(&self) -> Size {
        let PhysicalSize { width, height } = self.size;
        (width.max(1) as usize, height.max(1) as usize)
    }

    pub fn set_title(&mut self, title: &str) {
        self.surface.window().set_title(title);
    }

    pub fn show_pointer(&mut self, shown: bool) {
        if std::mem::replace(&mut self.pointer_shown, shown) != shown {
            self.surface.window().set_cursor_visible(shown);
        }
    }

    pub fn set_full_screen(&mut self, wanted: bool) -> Result<()> {
        let on_its_display = wanted.then_some(Fullscreen::Borderless(None));
        self.surface.window().set_fullscreen(on_its_display);
        Ok(())
    }

    /// Shows the canvas if it has `changed`, or if the host has lost it.
    pub fn show(&mut self, canvas: &Canvas, changed: bool) -> Result<()> {
        let sides = [canvas.width, canvas.height].map(|side| NonZeroU32::new(side as u32));
        if let [Some(width), Some(height)] = sides
            && (std::mem::take(&mut self.is_blank) || changed)
        {
            self.surface.resize(width, height).map_err(as_text)?;
            let mut buffer = self.surface.buffer_mut().map_err(as_text)?;
            buffer.copy_from_slice(&canvas.pixels);
            buffer.present().map_err(as_text)?;
        }
        Ok(())
    }

    /// Everything that the user did since the last call, in order.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }

    /// The files that have been dropped on the window since the last call.
    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.dropped)
    }

    pub(super) fn take_note(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_open = false,
            WindowEvent::Resized(size) => self.size = size,
            WindowEvent::RedrawRequested => self.is_blank = true,
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::Focused(false) => {
                self.keys = Keys::default();
                self.inputs.push(Input::FocusLost);
            }
            // A made-up press is of a key that was down already, like the Tab of Alt+Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.keys.translate(&event, &mut self.inputs),
            WindowEvent::CursorMoved { position, .. } => {
                let (x, y) = (position.x as i32, position.y as i32);
                if self.pointer.replace(Point { x, y }) != self.pointer {
                    self.inputs.extend(self.pointer.map(Input::PointerMoved));
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.inputs.extend(match (button, state) {
                    (MouseButton::Left, ElementState::Pressed) => {
                        self.pointer.map(Input::ButtonDown)
                    }
                    (MouseButton::Left, ElementState::Released) => Some(Input::ButtonUp),
                    (MouseButton::Right, ElementState::Pressed) => Some(Input::SecondButton),
                    (MouseButton::Right, ElementState::Released) => Some(Input::SecondButtonUp),
                    (MouseButton::Middle, state) => Some(Input::MiddleButton(state.is_pressed())),
                    _ => None,
                });
            }
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta),
            _ => {}
        }
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta) {
        self.wheel -= match delta {
            MouseScrollDelta::LineDelta(_, up) => f64::from(up),
            MouseScrollDelta::PixelDelta(pixels) => {
                pixels.y / self.surface.window().scale_factor() / NOTCH
            }
        };
        if self.wheel.abs() >= 1.0 {
            self.inputs.push(Input::Wheel(self.wheel as i32));
            self.wheel = self.wheel.fract();
        }
    }
}
