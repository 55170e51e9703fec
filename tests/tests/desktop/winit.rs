//! What only the winit window can do.

use ayocpc_tests::windows_program;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::keyboard::KEY_WATCHER;
use crate::picture::{RED_BORDER_AND_WHITE_PAPER, extent, red};
use crate::window::{Desk, eventually, stop_wine};

/// Drags a file from a window of its own and lets go, as a file manager does, by XDND version 5.
fn drop_file(desk: &Desk, uri: &str) {
    let (server, screen) = x11rb::connect(Some(desk.display())).unwrap();
    let atom = |name: &str| {
        let asked = server.intern_atom(false, name.as_bytes());
        asked.unwrap().reply().unwrap().atom
    };
    let (source, root) = (
        server.generate_id().unwrap(),
        server.setup().roots[screen].root,
    );
    let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    (server.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &plain)).unwrap();
    (server.set_selection_owner(source, atom("XdndSelection"), 0u32)).unwrap();
    let target = desk.window_id();
    let tell = |name: &str, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, atom(name), [source, a, b, c, d]);
        (server.send_event(false, target, EventMask::NO_EVENT, message)).unwrap();
        server.flush().unwrap();
    };
    tell("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [0, 0, 0, atom("XdndActionCopy")]);
    let request = || match server.poll_for_event().unwrap() {
        Some(Event::SelectionRequest(request)) => Some(request),
        _ => None,
    };
    let request = eventually(request, Option::is_some).unwrap();
    let (property, kind, list) = (request.property, request.target, format!("{uri}\r\n"));
    (server.change_property8(PropMode::REPLACE, target, property, kind, list.as_bytes())).unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: request.time,
        requestor: target,
        selection: request.selection,
        target: kind,
        property,
    };
    (server.send_event(false, target, EventMask::NO_EVENT, answer)).unwrap();
    tell("XdndDrop", [0; 4]);
    server.sync().unwrap();
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn a_dropped_file_starts_and_a_bad_one_is_named() {
    let desk = Desk::at_the_prompt();
    desk.write("broken.dsk", "MV - CPCEMU Disk-File");
    desk.write("é 1.bas", "10 PRINT\"dropped\";6*7");
    let folder = format!("file://{}", desk.path("").display());
    drop_file(&desk, &format!("{folder}broken.dsk"));
    desk.expect_message("broken.dsk");
    drop_file(&desk, &format!("{folder}%C3%A9%201.bas"));
    desk.expect_output("dropped 42");
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn keys_can_go_by_their_place() {
    let mut desk = Desk::new();
    desk.tool("setxkbmap", &["fr"]);
    desk.write("test.bas", KEY_WATCHER);
    desk.start(&["test.bas"]);
    desk.expect_output("go");
    // Keys 24 and 10 type `a` and `&` here. In their places the CPC has Q (67) and 1 (64).
    desk.act("keydown 24");
    desk.expect_last_line("keys 69 joy 0");
    desk.act("keyup 24");
    desk.choose(&["controls", "position"]);
    desk.act("key F12 keydown 24 keydown 10");
    desk.expect_last_line("keys 64 67 joy 0");
}

/// A display of 144 dots to the inch, which is a scale of 150%, for as long as this is kept.
struct FineDisplay;

impl FineDisplay {
    fn on(desk: &Desk) -> Self {
        let (server, screen) = x11rb::connect(Some(desk.display())).unwrap();
        let (root, name) = (
            server.setup().roots[screen].root,
            AtomEnum::RESOURCE_MANAGER,
        );
        let setting = b"Xft.dpi:\t144\n";
        (server.change_property8(PropMode::REPLACE, root, name, AtomEnum::STRING, setting))
            .unwrap();
        server.sync().unwrap();
        Self::tell_wine("144");
        Self
    }

    fn tell_wine(dots: &str) {
        if windows_program().is_some() {
            let mut registry = std::process::Command::new("wine");
            registry.args(["reg", "add", r"HKCU\Control Panel\Desktop", "/f"]);
            registry.args(["/v", "LogPixels", "/t", "REG_DWORD", "/d", dots]);
            registry.output().unwrap();
            stop_wine();
        }
    }
}

impl Drop for FineDisplay {
    fn drop(&mut self) {
        Self::tell_wine("96");
    }
}

fn pointer_shows(desk: &Desk) -> bool {
    let (server, _) = x11rb::connect(Some(desk.display())).unwrap();
    server.xfixes_query_version(4, 0).unwrap().reply().unwrap();
    let image = server.xfixes_get_cursor_image().unwrap().reply().unwrap();
    image.cursor_image.iter().any(|pixel| pixel >> 24 != 0)
}

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn at_a_scale_of_150_percent_full_screen_fits_and_leaving_it_brings_the_pointer_back() {
    let mut desk = Desk::new();
    let _display = FineDisplay::on(&desk);
    desk.start_window_manager();
    desk.write("test.bas", RED_BORDER_AND_WHITE_PAPER);
    desk.start(&["test.bas", "--crop"]);
    let expect = |size, pointer| {
        let look = || {
            desk.act("mousemove 500 400 mousemove 501 400");
            (extent(&desk, red), pointer_shows(&desk))
        };
        eventually(look, |&seen| seen == (size, pointer));
    };
    expect((984, 624), true);
    desk.act("key F11");
    // Wine 8 races with the window manager, and sometimes pins the window to its old size.
    for _ in 0..if windows_program().is_some() { 6 } else { 0 } {
        desk.act("sleep 1");
        if extent(&desk, red) == (1024, 649) {
            break;
        }
        desk.act("key F11 sleep 1 key F11");
    }
    expect((1024, 649), false);
    desk.act("key F11");
    expect((984, 624), true);
}

/// On Linux this is the window manager's shortcut.
#[test]
#[ignore = "`cargo xtask wine` runs it"]
fn alt_f4_closes_the_window() {
    let mut desk = Desk::at_the_prompt();
    desk.act("key alt+F4");
    assert_eq!(desk.exit_code(), Some(0));
}
