//! The sessions in `sessions/`. Each starts on a fresh machine with `# title`; then `> ` is a
//! typed line, and what is indented is the answer, without blank lines and `Ready`.

use ayocpc_tests::{Firmware, Model};

use crate::terminal::Terminal;

fn replay(session: &str, model: Model, firmware: Firmware) -> String {
    let mut terminal = Terminal::new(model, firmware);
    let mut record = Vec::new();
    for line in session.lines().filter(|line| !line.starts_with(' ')) {
        record.push(line.to_owned());
        let output = match line.strip_prefix("> ") {
            Some("ESC") => terminal.escape(),
            Some(typed) => terminal.enter(typed),
            None => continue,
        };
        let printed = output.lines().map(str::trim_end);
        let answer = printed.filter(|line| !matches!(*line, "" | "Ready"));
        record.extend(answer.map(|line| format!("  {line}")));
        let offered = terminal.offered();
        if !offered.is_empty() {
            record.push(format!("  [editing] {}", offered.trim_end()));
        }
    }
    record.join("\n")
}

fn check(sessions: &str, model: Model, firmware: Firmware) {
    for session in sessions.trim_end().split("\n\n") {
        let record = replay(session, model, firmware);
        assert!(record == session, "got\n{record}\n\nfor\n{session}");
    }
}

macro_rules! session_files {
    ($($name:ident)*) => {$(
        mod $name {
            use super::*;

            const SESSIONS: &str = include_str!(concat!("sessions/", stringify!($name), ".txt"));

            #[test]
            fn builtin_464() {
                check(SESSIONS, Model::Cpc464, Firmware::Builtin);
            }

            #[test]
            fn builtin_6128() {
                check(SESSIONS, Model::Cpc6128, Firmware::Builtin);
            }

            #[test]
            #[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
            fn amstrad_6128() {
                check(SESSIONS, Model::Cpc6128, Firmware::Amstrad);
            }
        }
    )*};
}

session_files!(numbers strings printing control variables editing files machine);
