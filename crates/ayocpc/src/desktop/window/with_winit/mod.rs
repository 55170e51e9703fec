//! The window on winit and softbuffer.

mod event_loop;
mod keys;
mod window;

pub use event_loop::run;
pub use window::Window;
