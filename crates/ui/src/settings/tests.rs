use std::fs;

use ayocpc_cpc::peripherals::Key;
use ayocpc_host::HostFiles;

use super::*;
use crate::keyboard::Action;

fn file_at(path: PathBuf) -> SettingsFile {
    let storage = Rc::new(HostFiles::USUAL);
    SettingsFile { path, storage }
}

fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, SettingsFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, bytes).unwrap();
    (folder, file_at(path))
}

#[test]
fn a_first_run_writes_every_setting_with_working_examples() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_at(folder.path().join("new/settings.toml"));
    let (settings, mistakes) = file.load();
    assert!(mistakes.is_empty());
    assert_eq!(settings.values.len(), Setting::ALL.len());
    let examples = fs::read_to_string(&file.path)
        .unwrap()
        .replace("\n# \"home", "\n\"home");
    let examples = examples
        .replace("\n# \"alt+z", "\n\"alt+z")
        .replace("\n# \"w\"", "\n\"w\"");
    assert_eq!(Settings::default().read(&examples), [""; 0]);
}

/// The file was written for release 0.1 and must never change: it stands for users' own.
#[test]
fn settings_of_the_first_release_open_whole() {
    let mut settings = Settings::default();
    assert_eq!(settings.read(include_str!("release-0.1.toml")), [""; 0]);
    let values = Setting::ALL
        .iter()
        .filter(|setting| {
            include_str!("release-0.1.toml").contains(&format!("\n{} =", setting.name()))
        })
        .map(|&setting| settings.get(setting).to_string());
    assert_eq!(
        values.collect::<Vec<_>>().join(" "),
        "664 1 builtin green on on on 150 off 30 on 100 off on ~/CPC off"
    );
    let meaning = |bindings: &Bindings, chord| bindings.meaning(Chord::parse(chord).unwrap());
    assert_eq!(
        meaning(&settings.keys, "home"),
        Some(Meaning::Key(Key::Copy))
    );
    assert_eq!(meaning(&settings.keys, "ö"), Some(Meaning::Key(Key::At)));
    assert_eq!(
        meaning(&settings.keys, "alt+z"),
        Some(Meaning::Action(Action::Rewind))
    );
    assert_eq!(meaning(&settings.keys, "alt+q"), Some(Meaning::Nothing));
    assert_eq!(
        meaning(&settings.joystick_keys, "w"),
        Some(Meaning::Key(Key::Digit6))
    );
}

#[test]
fn each_mistake_is_reported_with_its_line_and_the_rest_is_used() {
    let text =
        "volume = 300\ncrop = true\nvolumme = 3\n[keys]\nhoem = 'Copy'\nend = 'Cpy'\nmute = true\n";
    let (_folder, file) = file_with(text);
    let (settings, mistakes) = file.load();
    assert!(settings.is_on(Setting::Crop));
    let expected = [
        "1: volume must",
        "3: there is no",
        "5: \"hoem\"",
        "6: \"Cpy\"",
        "7: mute belongs",
    ];
    assert_eq!(mistakes.len(), expected.len());
    for (mistake, expected) in mistakes.iter().zip(expected) {
        assert!(
            mistake.contains(&format!("settings.toml: line {expected}")),
            "{mistake}"
        );
    }
}

#[test]
fn a_file_with_a_mistake_is_never_overwritten() {
    for bytes in [
        &b"crop = true\nvolume = = 3\n"[..],
        b"\nvolume = 300",
        b"\ncaf\xe9 = 1\n",
    ] {
        let (_folder, file) = file_with(bytes);
        assert!(file.load().1[0].contains("line 2"));
        let error = file.store(Setting::Mute, &Value::Switch(true)).unwrap_err();
        assert!(format!("{error:#}").contains("line 2"));
        assert_eq!(fs::read(&file.path).unwrap(), bytes);
    }
}

#[test]
fn a_change_keeps_comments_and_line_ends() {
    let (_folder, file) =
        file_with("# mine\r\nvolume   = 20 # quiet\r\n[keys]\r\nhome = 'Copy'\r\n");
    file.store(Setting::Volume, &Value::Number(30)).unwrap();
    file.store(Setting::Mute, &Value::Switch(true)).unwrap();
    assert_eq!(
        fs::read_to_string(&file.path).unwrap(),
        "# mine\r\nvolume   = 30 # quiet\r\nmute = true\r\n[keys]\r\nhome = 'Copy'\r\n"
    );
}

#[test]
fn files_as_editors_save_them_are_read() {
    let text = "\u{feff}model = 464\r\nmonitor = 'Color'";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (_folder, file) = file_with(bytes);
        let (settings, mistakes) = file.load();
        assert_eq!(mistakes, [""; 0]);
        assert_eq!(settings.text(Setting::Model), "464");
    }
}
