//! `--watch`.

use std::fs::File;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::window::Desk;

#[test]
#[cfg_attr(not(xvfb), ignore = "needs Xvfb")]
fn a_rebuilt_program_starts_once_it_is_whole_and_a_broken_one_is_reported() {
    let mut desk = Desk::new();
    desk.write("a.bas", "10 PRINT \"one\"\n");
    desk.start(&["a.bas", "--watch"]);
    desk.expect_output("one");

    let mut file = File::create(desk.path("a.bas")).unwrap();
    file.write_all(b"20 PRINT \"two\";a\n").unwrap();
    sleep(Duration::from_secs(1));
    file.write_all(b"10 a=7\n").unwrap();
    drop(file);
    desk.expect_output("two 7");
    assert!(!desk.read("transcript").contains("two 0"));

    desk.write("a.bas", "1O PRINT\n");
    desk.expect_message("a.bas");
    desk.write("a.bas", "10 PRINT \"three\"\n");
    desk.expect_output("three");
}
