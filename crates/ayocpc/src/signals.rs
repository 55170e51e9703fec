//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, Ordering};

static TERMINATION: AtomicBool = AtomicBool::new(false);
static KEPT_FOR_DEBUGGER: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C and its like only ask the program to stop, so that it can save first. Asking
/// again before it has noticed ends it at once.
pub fn catch_termination() {
    // This fails only if the handler is already in place.
    let _ = ctrlc::set_handler(|| {
        if TERMINATION.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub fn take_termination() -> bool {
    !KEPT_FOR_DEBUGGER.load(Ordering::Relaxed) && take_debugger_termination()
}

/// While the debugger's prompt is open, Ctrl-C breaks into it.
pub fn keep_termination_for_debugger(keep: bool) {
    KEPT_FOR_DEBUGGER.store(keep, Ordering::Relaxed);
}

pub fn take_debugger_termination() -> bool {
    TERMINATION.swap(false, Ordering::Relaxed)
}
