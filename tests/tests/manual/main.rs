//! The manual is true: its commands run, and its links and paths lead somewhere.
#![cfg(unix)]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use ayocpc_tests::{Folder, Ran, program_path, root};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| root().join(name)));
    let paths = paths.filter(|path| path.extension() == Some("md".as_ref()));
    paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Runs a script in which `ayocpc` is the program, and a window is never opened.
fn shell(folder: &Folder, script: &str) -> Ran {
    let function = r#"ayocpc() {
        case $1 in
            disc|tape|basic|info|test|roms|bench|cpu-test|man|completions|--help) "$PROGRAM" "$@" ;;
            *) case " $* " in *" --headless "*) "$PROGRAM" "$@" ;; *) "$PROGRAM" --headless "$@" ;; esac ;;
        esac
    }"#;
    let model = folder.command(&[]);
    let mut shell = Command::new("sh");
    shell.envs(
        model
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell
        .env("PROGRAM", program_path())
        .current_dir(folder.path(""));
    Ran::of(shell.args(["-ec", &format!("{function}\n{script}")]), "")
}

/// The files that the manual's commands speak of.
fn sample_files() -> Folder {
    let folder = Folder::default();
    folder.copy_from(&root().join("docs/example"), ".");
    for (name, source) in [
        ("game.dsk", "dsk"),
        ("other.dsk", "dsk"),
        ("game.cdt", "cdt"),
        ("game.bas", "bas"),
    ] {
        folder.write(
            name,
            fs::read(root().join("disks/ayo").with_extension(source)).unwrap(),
        );
    }
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path("game.zip")).unwrap());
    zip.start_file("game.dsk", zip::write::SimpleFileOptions::default())
        .unwrap();
    std::io::Write::write_all(&mut zip, &folder.read("game.dsk")).unwrap();
    zip.finish().unwrap();
    let script = "pasmo --amsdos sprite.asm sprite.bin sprite.sym; ayocpc --until 'START GAME' --snapshot game.sna";
    shell(&folder, script).expect(0, &[]);
    folder
}

#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn every_command_runs() {
    let (samples, mut count) = (sample_files(), 0);
    for (path, page) in pages() {
        let scripts = blocks(&page, "sh").into_iter().map(String::from);
        let cases = blocks(&page, "toml")
            .into_iter()
            .filter(|text| text.contains("steps"));
        let cases = cases
            .map(|case| format!("cat >tests/a.toml <<'END'\n{case}END\nayocpc test tests/a.toml"));
        // Cargo's own commands are what CI runs, or take outside files: see the next test.
        for script in scripts
            .chain(cases)
            .filter(|script| !script.contains("cargo "))
        {
            let folder = Folder::default();
            folder.copy_from(&samples.path(""), ".");
            let ran = shell(&folder, &script);
            assert_eq!(
                ran.status,
                Some(0),
                "{}:\n{script}\n{}",
                path.display(),
                ran.stderr
            );
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn every_xtask_that_is_named_exists() {
    let source = fs::read_to_string(root().join("xtask/src/main.rs"))
        .unwrap()
        .to_lowercase();
    for (path, page) in pages() {
        for rest in page.split("cargo xtask ").skip(1) {
            let name: String = rest.chars().take_while(char::is_ascii_lowercase).collect();
            assert!(
                source.contains(&format!("task::{name}")),
                "{}: {name}",
                path.display()
            );
        }
    }
}

#[test]
fn every_link_and_path_leads_somewhere() {
    for (path, page) in pages() {
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        let links = links
            .filter(|link| !link.contains("://"))
            .map(|link| path.with_file_name(link));
        let quoted = page
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|text| !text.contains([' ', '*', '{', '\n']));
        let tops = [
            "crates/",
            "roms/",
            "disks/",
            "xtask/",
            "tests/tests/",
            "tests/src/",
            "tests/data/",
        ];
        let named = quoted.filter(|text| tops.iter().any(|top| text.starts_with(top)));
        for target in links.chain(named.map(|text| root().join(text))) {
            assert!(target.exists(), "{}: {}", path.display(), target.display());
        }
    }
}
