//! The one game that is loaded, and the guard that keeps a panic from unwinding into C.
#![allow(unsafe_code, reason = "libretro is a C interface")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, TryLockError};

use anyhow::{Result, anyhow};

use crate::front_end::FrontEnd;
use crate::game::Game;

struct Slot(Option<Game>);

// SAFETY: a game is kept from other threads only by its `Rc`s. Every clone of those is inside it,
// so they all move together. A front end need not make its calls from one thread.
unsafe impl Send for Slot {}

static SLOT: Mutex<Slot> = Mutex::new(Slot(None));

/// Runs `action` on the place for the game. If that fails, the user is told and C gets a zero or
/// `false`. After a panic the game's saves are stored and it is closed.
pub fn with_slot<T: Default>(action: impl FnOnce(&mut Option<Game>, FrontEnd) -> Result<T>) -> T {
    let front_end = FrontEnd::get();
    let mut slot = match SLOT.try_lock() {
        Ok(slot) => slot,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        // The front end has called in from one of its own callbacks. Waiting would hang it.
        Err(TryLockError::WouldBlock) => return T::default(),
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| action(&mut slot.0, front_end)));
    let has_panicked = outcome.is_err();
    if has_panicked && let Some(game) = &mut slot.0 {
        // It stays in its place until it is unloaded, since the front end points into its RAM.
        let _ = catch_unwind(AssertUnwindSafe(|| game.stop()));
    }
    drop(slot);
    let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("stopped by a fault in ayocpc")));
    let answer = outcome.inspect_err(|error| front_end.complain(error));
    if has_panicked {
        front_end.shut_down();
    }
    answer.unwrap_or_default()
}

/// The same for an action that needs a game to be running.
pub fn with_game<T: Default>(action: impl FnOnce(&mut Game, FrontEnd) -> Result<T>) -> T {
    with_slot(|slot, front_end| match slot {
        Some(game) if !game.has_stopped => action(game, front_end),
        _ => Ok(T::default()),
    })
}

#[test]
fn a_panic_or_a_call_from_a_callback_gives_false_and_later_calls_work() {
    assert!(!with_slot::<bool>(|_, _| panic!("on purpose")));
    assert!(!with_slot(|_, _| Ok(with_slot(|_, _| Ok(true)))));
    assert!(with_slot(|_, _| Ok(true)));
}
