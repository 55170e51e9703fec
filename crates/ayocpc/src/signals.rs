//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static CTRL_C: AtomicBool = AtomicBool::new(false);
static KEPT_FOR_DEBUGGER: AtomicBool = AtomicBool::new(false);
/// Another program, or the end of the terminal, has asked this one to stop.
static TOLD_TO_END: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C and its like only ask the program to stop, so that it can save first. A
/// second Ctrl-C before it has noticed the first ends it at once.
pub fn catch_termination() {
    // This fails only if the handler is already in place.
    let _ = ctrlc::set_handler(|| {
        if CTRL_C.swap(true, Ordering::Relaxed) {
            crate::terminal::restore_modes();
            std::process::exit(130);
        }
    });
    #[cfg(unix)]
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        // `nohup` asks for a signal to be ignored, and a handler would undo that.
        if !is_ignored(signal) {
            signal_hook::flag::register(signal, Arc::clone(&TOLD_TO_END))
                .expect("these signals can be caught");
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "only the C interface tells this")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn take_termination() -> bool {
    TOLD_TO_END.load(Ordering::Relaxed)
        || !KEPT_FOR_DEBUGGER.load(Ordering::Relaxed) && take_ctrl_c()
}

/// While the debugger's prompt is open, Ctrl-C breaks into it.
pub fn keep_ctrl_c_for_debugger(keep: bool) {
    KEPT_FOR_DEBUGGER.store(keep, Ordering::Relaxed);
}

pub fn take_ctrl_c() -> bool {
    CTRL_C.swap(false, Ordering::Relaxed)
}
