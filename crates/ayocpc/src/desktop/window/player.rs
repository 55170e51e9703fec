//! What a window's loop keeps going. The loop is the back end's, since macOS insists on owning it.

use std::time::Instant;

use anyhow::Result;

pub const NO_WINDOW: &str = "cannot open a window; to run without one, add --headless";

pub type Size = (usize, usize);

pub trait Player<Window> {
    fn window(&mut self) -> &mut Window;

    /// Does one frame's work, and says when the next is due. `None` ends the loop.
    fn turn(&mut self) -> Result<Option<Instant>>;

    /// Stores all that is unsaved, however the loop has ended.
    fn finish(self, outcome: Result<()>) -> Result<()>;
}
