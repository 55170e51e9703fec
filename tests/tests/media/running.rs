//! An emulator that runs beside a test.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Stdio};

use crate::scratch::Scratch;

/// BASIC that fills the printer's pipe, which holds the emulator until the test reads on.
pub const HOLD: &str = "FOR i=1 TO 400:PRINT#8,SPACE$(250):NEXT";

/// It is killed when it is dropped.
pub struct Running(Child, BufReader<ChildStdout>);

impl Running {
    /// It goes on until killed, printing to the test through the printer port.
    pub fn start(scratch: &Scratch, files: &[&str]) -> Self {
        let mut command =
            scratch.headless(&[files, &["--printer", "-", "--wait", "20000"]].concat());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    #[track_caller]
    pub fn next_line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.1.read_line(&mut line).unwrap() > 0, "it has ended");
        line.trim().into()
    }

    #[track_caller]
    pub fn read_until(&mut self, line: &str) {
        while self.next_line() != line {}
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}
