//! The session's files, in memory. The page fills them from the browser's storage, and asks which
//! have changed so that it can put them back.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ayocpc_basic::from_utf_16;
use ayocpc_media::amsdos;
use ayocpc_session::files::{self, content::Content};
use ayocpc_session::guarded_file::{is_backup, unused_path};
use ayocpc_session::storage::{Entry, Place, Sink, Source, Storage};
use wasm_bindgen::prelude::*;
use yore::code_pages::CP1252;

#[derive(Default)]
struct Tree {
    files: BTreeMap<PathBuf, Rc<[u8]>>,
    written: BTreeSet<PathBuf>,
}

/// Clones share their files. A folder exists for as long as it has a file in it.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Files(Rc<RefCell<Tree>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, which does not count as written.
    pub fn put(&self, path: &str, bytes: &[u8]) {
        self.0.borrow_mut().files.insert(path.into(), bytes.into());
    }

    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.0.borrow().files.get(Path::new(path))?.to_vec())
    }

    pub fn forget(&self, path: &str) {
        self.0.borrow_mut().files.remove(Path::new(path));
    }

    /// The path itself if it is free, or else one beside it.
    #[wasm_bindgen(js_name = unusedPath)]
    pub fn unused_path(&self, path: &str) -> String {
        spelling(&unused_path(self, Path::new(path)))
    }

    /// The files that the session has written or removed since the last call. A backup is left
    /// out, since the user still has the file that they opened. So is the place at which a game
    /// was left, which the page does not offer to go on from.
    #[wasm_bindgen(js_name = takeWritten)]
    pub fn take_written(&self) -> Vec<String> {
        let written = std::mem::take(&mut self.0.borrow_mut().written);
        let worth_keeping = written
            .iter()
            .filter(|path| !is_backup(self, path) && !is_place(path));
        worth_keeping.map(|path| spelling(path)).collect()
    }

    /// The names on a disc, to tell it from others by. Any other file has none.
    pub fn catalogue(&self, path: &str) -> Vec<String> {
        let opened = files::open(self, Path::new(path));
        let Ok(Content::Disc(disc)) = opened.map(|opened| opened.content) else {
            return Vec::new();
        };
        let entries = amsdos::catalogue(&disc).map(|catalogue| catalogue.files);
        let names = entries.into_iter().flatten().map(|entry| entry.name);
        let legal = names.filter(|name| name.is_legal());
        legal.map(|name| name.to_string()).collect()
    }
}

fn is_place(path: &Path) -> bool {
    path.starts_with("games") && path.file_prefix() == Some("place".as_ref())
}

fn spelling(path: &Path) -> String {
    path.to_string_lossy().into()
}

impl Storage for Files {
    fn place(&self, place: Place) -> Option<PathBuf> {
        match place {
            Place::Data => Some(PathBuf::new()),
            Place::Pictures => Some("captures".into()),
            _ => None,
        }
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let tree = self.0.borrow();
        // A folder sorts just before what is in it.
        let (found, bytes) = tree.files.range(path.to_owned()..).next()?;
        found.starts_with(path).then(|| Entry {
            is_file: found == path,
            is_folder: found != path,
            size: if found == path { bytes.len() as u64 } else { 0 },
            ..Entry::default()
        })
    }

    fn list(&self, folder: &Path, most: usize) -> io::Result<Vec<PathBuf>> {
        let tree = self.0.borrow();
        let name_in_folder = |path: &PathBuf| {
            let name = path.strip_prefix(folder).ok()?.components().next()?;
            Some(folder.join(name))
        };
        let paths: BTreeSet<_> = tree.files.keys().filter_map(name_in_folder).collect();
        Ok(paths.into_iter().take(most).collect())
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn is_read_only(&self, _: &Path) -> bool {
        false
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        let bytes = self.0.borrow().files.get(path).cloned();
        let absent = || io::Error::new(ErrorKind::NotFound, "no such file");
        Ok(Box::new(Cursor::new(bytes.ok_or_else(absent)?)))
    }

    fn create(&self, path: &Path) -> io::Result<Box<dyn Sink>> {
        Ok(Box::new(GrowingFile {
            files: self.clone(),
            path: path.to_owned(),
            bytes: Cursor::default(),
        }))
    }

    fn replace(&self, path: &Path, bytes: &[u8], _: &Path) -> io::Result<()> {
        let mut tree = self.0.borrow_mut();
        tree.files.insert(path.to_owned(), bytes.into());
        tree.written.insert(path.to_owned());
        Ok(())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut tree = self.0.borrow_mut();
        tree.files.remove(path);
        tree.written.insert(path.to_owned());
        Ok(())
    }

    /// The usual guess among all encodings would add a third to the page's download. Only a
    /// playlist comes here from the user, so these are the ones that Windows saves it in.
    fn read_text(&self, path: &Path, limit: usize) -> anyhow::Result<String> {
        let bytes = self.read(path, limit)?;
        let unicode = from_utf_16(&bytes).or_else(|| Some(str::from_utf8(&bytes).ok()?.into()));
        let text = unicode.unwrap_or_else(|| CP1252.decode(&bytes).into());
        Ok(text.trim_start_matches('\u{FEFF}').into())
    }

    /// Each tab has files of its own. They meet only in the browser's storage.
    fn lock(&self, _: &Path) -> Box<dyn Any> {
        Box::new(())
    }
}

/// A recording. It appears among the files once it is whole.
struct GrowingFile {
    files: Files,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Write for GrowingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for GrowingFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(position)
    }
}

impl Drop for GrowingFile {
    fn drop(&mut self) {
        let _ = (self.files).replace(&self.path, self.bytes.get_ref(), &self.path);
    }
}

#[test]
fn a_folder_is_whatever_has_files_below_it() {
    let files = Files::new();
    for path in ["roms/a.rom", "roms/old/b.rom", "roms.txt"] {
        files.put(path, b"1");
    }
    assert!(files.is_folder("roms".as_ref()) && files.is_file("roms.txt".as_ref()));
    assert!(!files.exists("rom".as_ref()));
    let listed = files.list("roms".as_ref(), 9).unwrap();
    assert_eq!(listed, ["roms/a.rom", "roms/old"].map(PathBuf::from));
}

#[test]
fn text_is_read_as_windows_saves_it() {
    let files = Files::new();
    for bytes in [
        &b"\xC3\xA9"[..],
        b"\xEF\xBB\xBF\xC3\xA9",
        b"\xFF\xFE\xE9\0",
        b"\xE9",
    ] {
        files.put("a.m3u", bytes);
        assert_eq!(files.read_text("a.m3u".as_ref(), 9).unwrap(), "é");
    }
}
