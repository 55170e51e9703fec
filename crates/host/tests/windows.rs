//! Files as Windows has them. `cargo xtask wine` runs these from Linux.
#![cfg(windows)]

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use ayocpc_host::HostFiles;
use ayocpc_session::storage::Storage;

const FILE_SHARE_READ: u32 = 1;

#[test]
fn an_image_that_a_scanner_has_open_is_writable_and_is_replaced_once_it_lets_go() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Été à Paris.dsk");
    fs::write(&path, "old").unwrap();
    let mut only_reading = File::options();
    only_reading.read(true).share_mode(FILE_SHARE_READ);

    let scanner = only_reading.open(&path).unwrap();
    assert!(!HostFiles::USUAL.is_read_only(&path));
    assert!(HostFiles::USUAL.replace(&path, b"new", &path).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");

    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(200));
        drop(scanner);
    });
    HostFiles::USUAL.replace(&path, b"new", &path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_resolved_path_starts_with_its_drive_letter() {
    let path = HostFiles::USUAL.resolve(".".as_ref());
    assert_eq!(path.to_string_lossy().find(":\\"), Some(1), "{path:?}");
}
