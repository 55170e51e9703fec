//! On Windows a file cannot be replaced while another program has it open. Virus scanners and
//! indexers open each file that has just been written, and let go of it soon.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Whether opening a file failed only because another program has it open.
pub fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Tries again for a while if another program is in the way.
pub fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    // A rename onto an open file is reported as a lack of permission.
    let may_pass = |error: &io::Error| {
        is_held(error) || cfg!(windows) && error.kind() == ErrorKind::PermissionDenied
    };
    let began = Instant::now();
    loop {
        match attempt() {
            Err(error) if may_pass(&error) && began.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(20));
            }
            outcome => return outcome,
        }
    }
}
