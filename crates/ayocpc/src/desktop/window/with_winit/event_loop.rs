//! Fitting the player's turns into the system's own loop.

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::window::Window;
use crate::desktop::window::player::{NO_WINDOW, Player, Size};
use crate::terminal;

/// Opens a window, gives it to `start`, and runs the player that comes back until it has finished.
pub fn run<P: Player<Window>>(size: Size, start: impl FnOnce(Window) -> P) -> Result<()> {
    let event_loop = EventLoop::new().map_err(only_the_cause);
    let mut handler = Handler {
        size,
        start: Some(start),
        player: None,
        due: Instant::now(),
        outcome: Ok(()),
    };
    let ran = event_loop.context(NO_WINDOW)?.run_app(&mut handler);
    handler.finish();
    terminal::first_failure(handler.outcome, ran.map_err(only_the_cause))
}

/// winit starts a system's error with the place in its own source that met it.
fn only_the_cause(error: winit::error::EventLoopError) -> anyhow::Error {
    let text = error.to_string();
    anyhow!("{}", text.split_once(": ").map_or(&*text, |(_, cause)| cause))
}

struct Handler<Start, P> {
    size: Size,
    start: Option<Start>,
    player: Option<P>,
    due: Instant,
    outcome: Result<()>,
}

impl<Start, P: Player<Window>> Handler<Start, P> {
    fn finish(&mut self) {
        if let Some(player) = self.player.take() {
            self.outcome = player.finish(std::mem::replace(&mut self.outcome, Ok(())));
        }
    }
}

impl<Start: FnOnce(Window) -> P, P: Player<Window>> ApplicationHandler for Handler<Start, P> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(start) = self.start.take() else {
            return;
        };
        match Window::open(event_loop, self.size).context(NO_WINDOW) {
            Ok(window) => self.player = Some(start(window)),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(player) = &mut self.player {
            player.window().take_note(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(player) = &mut self.player
            && Instant::now() >= self.due
            && !event_loop.exiting()
        {
            match player.turn() {
                Ok(Some(due)) => self.due = due,
                ended => {
                    self.outcome = ended.map(drop);
                    event_loop.exit();
                }
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    /// After Cmd+Q or the Dock's Quit, macOS ends the process as soon as this returns.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.finish();
        if let Err(error) = &self.outcome
            && cfg!(target_os = "macos")
            && !event_loop.exiting()
        {
            terminal::say(&format!("{error:#}"));
        }
    }
}
