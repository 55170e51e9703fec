//! What the program says about itself. Having a test here also makes `cargo test` build the
//! program, which most of the workspace's tests run.

use std::process::Command;

fn printed(arguments: &[&str]) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_ayocpc"));
    let output = program.args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_help_has_examples() {
    assert!(printed(&["--help"]).contains("Examples:\n  ayocpc"));
}

#[test]
fn the_manual_page_and_the_completions_know_the_steps() {
    assert!(printed(&["man"]).contains(r"screen\-text"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(printed(&["completions", shell]).contains("screen-text"));
    }
}
