//! Windows' console, which a terminal's user needs and a double click's does not.
//!
//! Only a console program makes a terminal wait for its output and its exit status. So ayocpc is
//! one, and gives up a console that was opened for it alone. A release's archive also has a copy
//! that is marked as a windowed program, for which Windows opens none in the first place.
#![allow(unsafe_code, reason = "these are calls of Windows' C interface")]

use std::io::{IsTerminal, stderr, stdin, stdout};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Closes the console, unless it is a terminal's.
pub fn leave_if_alone() {
    let mut users = [0; 2];
    // SAFETY: the length is that of the buffer.
    if unsafe { GetConsoleProcessList(users.as_mut_ptr(), users.len() as u32) } != 1 {
        return;
    }
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // Otherwise a message could go to a file that is later given the closed handle's number.
    for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
        // SAFETY: Rust's streams look their handle up each time, and take null for "nowhere".
        unsafe { SetStdHandle(stream, null_mut()) };
    }
    // SAFETY: nothing refers to the console any more.
    unsafe { FreeConsole() };
}

/// Shows the program's last words in a box, if standard error leads nowhere.
pub fn show_if_unread(message: &str) {
    if stderr().as_raw_handle().is_null() {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
        let (text, title) = (wide(message), wide("ayocpc"));
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}
