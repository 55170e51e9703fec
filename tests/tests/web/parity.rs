//! The same file and keys give the same picture, sound and machine in wasm as natively.

use ayocpc_session::state_file;
use ayocpc_tests::{Folder, root};
use ayocpc_web::{Batch, Emulator, Files};

use crate::node;

/// The frame, the CPC's key, and whether it goes down.
type KeyChange = (u32, &'static str, bool);

/// Does natively what `replay.js` does in the browser, and compares.
fn compare(folder: &Folder, file: &str, frames: u32, keys: &[KeyChange]) {
    let scenario = serde_json::json!({ "file": file, "frames": frames, "keys": keys });
    folder.write("scenario.json", scenario.to_string());
    node(["replay.js".as_ref(), folder.path("").as_os_str()]);

    let (files, mut batch, mut sound) = (Files::new(), Batch::new(), Vec::new());
    let mut emulator = Emulator::new(&files, "Linux");
    batch.add(file, folder.read(file));
    assert!(emulator.open(batch));
    for frame in 0..frames {
        for &(_, key, down) in keys.iter().filter(|change| change.0 == frame) {
            emulator.set_key(key, down);
        }
        emulator.tick(f64::from(frame * 20), Some(48_000.0));
        sound.extend(emulator.take_samples());
    }
    emulator.save_slot(1);

    let picture = emulator.take_picture().into_iter();
    assert!(
        picture
            .flat_map(u32::to_le_bytes)
            .eq(folder.read("wasm.picture")),
        "{file}: picture"
    );
    assert!(sound.iter().any(|&level| level > 0.01), "{file}: silence");
    let sound = sound.into_iter().flat_map(f32::to_le_bytes);
    assert!(sound.eq(folder.read("wasm.sound")), "{file}: sound");
    // A state has the RAM and every chip. Only its packing may differ.
    let unpacked = |file: &[u8]| rmp_serde::to_vec(&state_file::decode(file).unwrap()).unwrap();
    let state = files.get(&emulator.slot_paths()[0]).unwrap();
    assert!(
        unpacked(&state) == unpacked(&folder.read("wasm.state")),
        "{file}: state"
    );
}

#[test]
#[cfg_attr(not(browser), ignore = "needs the site, Node and Chromium")]
fn a_move_of_ayo_from_disc_is_the_same() {
    let folder = Folder::default();
    folder.write("ayo.dsk", ayocpc_disks::AYO_DSK);
    compare(
        &folder,
        "ayo.dsk",
        1500,
        &[(900, "Digit3", true), (905, "Digit3", false)],
    );
}

#[test]
#[cfg_attr(not(browser), ignore = "needs the site, Node and Chromium")]
fn a_state_from_either_carries_on_in_the_other() {
    let folder = Folder::default();
    folder.write(
        "busy.bas",
        std::fs::read(root().join("tests/data/workloads/basic.bas")).unwrap(),
    );
    let save = [
        "--headless",
        "busy.bas",
        "--wait",
        "3",
        "--save-state",
        "native.state",
    ];
    folder.run(&save).expect(0, &[]);
    let escape = |frame| [(frame, "Esc", true), (frame + 20, "Esc", false)];
    compare(
        &folder,
        "native.state",
        400,
        [escape(200), escape(260)].as_flattened(),
    );
    let resume = [
        "--headless",
        "wasm.state",
        "--type",
        "PRINT 6*7\n",
        "--until",
        " 42\n",
    ];
    folder
        .run(&[&resume[..], &["--screen-text"]].concat())
        .expect(0, &["Break in"]);
}
