//! `ayocpc dap`, with Microsoft's test client. Its script is in `crates/ayocpc/vscode/tests`.

use std::process::Command;

use ayocpc_tests::{Folder, Ran, program_path, root};

use crate::with_compiled_game;

#[test]
#[cfg_attr(
    not(dap_client),
    ignore = "needs Node, SDCC and the debug adapter's test client"
)]
fn an_editor_debugs_assembly_c_and_basic() {
    let folder = with_compiled_game();
    let (mut node, model) = (Command::new("node"), folder.command(&[]));
    node.envs(
        model
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    node.env("AYOCPC", program_path())
        .current_dir(folder.path(""));
    let script = root().join("crates/ayocpc/vscode/tests/adapter.test.js");
    Ran::of(node.arg("--test-reporter=spec").arg(script), "").expect(0, &["fail 0"]);
}

#[test]
fn broken_messages_end_in_an_answer_or_a_cause() {
    let framed = |text: &str| format!("Content-Length: {}\r\n\r\n{text}", text.len());
    let serve = |input: &str| Ran::of(&mut Folder::default().command(&["dap"]), input);
    let input = framed("{]") + &framed(r#"{"seq":1,"command":"next"}"#);
    serve(&input).expect(0, &["no request", "no program has been launched"]);
    serve("Content-Length: 99999999999\r\n\r\n").expect(2, &["over 16 MB"]);
    serve("hello\n").expect(2, &["no Content-Length"]);
}
