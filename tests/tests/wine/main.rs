//! The Windows program beside the Linux one. `cargo xtask wine` runs these.
#![cfg(target_os = "linux")]

use std::process::Command;

use ayocpc_tests::{Folder, Ran, program_path, windows_program};

fn on_linux(folder: &Folder, arguments: &[&str]) -> Ran {
    let mut program = Command::new(program_path());
    program
        .env("AYOCPC_HOME", folder.path(""))
        .current_dir(folder.path(""));
    Ran::of(program.args(arguments), "")
}

fn on_windows(folder: &Folder, arguments: &[&str]) -> Ran {
    assert!(windows_program().is_some(), "run `cargo xtask wine`");
    folder.run(arguments)
}

#[test]
#[ignore = "`cargo xtask wine` runs it"]
fn both_write_the_same_bytes() {
    const FILES: [&str; 7] = [
        "a.dsk", "a.wav", "a.gif", "a.png", "a.state", "a.sna", "ram",
    ];
    let [linux, windows] = [on_linux, on_windows].map(|run| {
        let folder = Folder::default();
        folder.write(
            "a.bas",
            "10 SAVE\"b\":FOR n=1 TO 50:DRAW RND*640,RND*400,n MOD 4:SOUND 7,n*9,4:NEXT:?\"end\"",
        );
        run(&folder, &["disc", "new", "a.dsk"]).expect(0, &[]);
        run(&folder, &["disc", "put", "a.dsk", "a.bas"]).expect(0, &[]);
        let flags = "--headless --firmware builtin a.dsk --wav a.wav --gif a.gif --until end \
            --screenshot a.png --save-state a.state --snapshot a.sna --dump-ram ram --screen-text";
        let ran = run(&folder, &flags.split(' ').collect::<Vec<_>>()).expect(0, &["end"]);
        (ran.stdout, FILES.map(|name| folder.read(name)))
    });
    assert_eq!(linux.0, windows.0);
    for ((name, linux), windows) in FILES.iter().zip(linux.1).zip(windows.1) {
        assert!(linux == windows, "{name}");
    }
}

#[test]
#[ignore = "`cargo xtask wine` runs it"]
fn a_path_may_have_a_drive_letter_spaces_and_accents() {
    let folder = Folder::default();
    folder.write("Mes jeux/readme", "");
    let disc =
        format!("Z:{}", folder.path("Mes jeux/Été à Paris.dsk").display()).replace('/', "\\");
    on_windows(&folder, &["disc", "new", &disc]).expect(0, &[]);
    let saving = [
        "--headless",
        &disc,
        "--type",
        r#"save"kept":?6*7\n"#,
        "--until",
        " 42",
    ];
    on_windows(&folder, &saving).expect(0, &[]);
    on_linux(&folder, &["disc", "ls", "Mes jeux/Été à Paris.dsk"]).expect(0, &["KEPT"]);
    on_windows(&folder, &["--headless", &disc.replace("Paris", "Nice")])
        .expect(2, &["Été à Nice.dsk"]);
}
