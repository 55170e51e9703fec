//! The machine's clock.

/// Emulated microseconds since power-on. One is four T-states, and one CRTC character.
pub type Micros = u64;

pub(crate) const NEVER: Micros = Micros::MAX;
pub const MICROS_PER_SECOND: Micros = 1_000_000;

/// A standard frame: 312 lines of 64 microseconds.
pub const FRAME_MICROS: Micros = 312 * 64;

/// The first microsecond to start at or after `t_states`.
pub(crate) fn micros(t_states: u64) -> Micros {
    t_states.div_ceil(4)
}
