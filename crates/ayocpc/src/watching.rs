//! Telling when files have been rebuilt, and the build has finished with them.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// How often the files are looked at.
pub const PERIOD: Duration = Duration::from_millis(100);
/// A build writes several files, and must have left them all alone for so long.
const QUIET: Duration = Duration::from_millis(300);

/// Some files, with the size and the time of each that is there.
#[derive(Clone, PartialEq)]
pub struct Stamps(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

impl Stamps {
    /// A folder stands for the files in it.
    pub fn of(paths: &[PathBuf]) -> Self {
        let in_folders = paths.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files = Vec::from_iter(in_folders.map(|entry| entry.path()));
        files.extend(paths.iter().filter(|path| !path.is_dir()).cloned());
        files.sort();
        let stamp = |path: PathBuf| {
            let stamp = fs::metadata(&path).and_then(|it| Ok((it.len(), it.modified()?)));
            (path, stamp.ok())
        };
        Self(files.into_iter().map(stamp).collect())
    }
}

pub struct Watch {
    /// As they were when last used.
    used: Stamps,
    latest: Stamps,
    changed_at: Instant,
    looked_at: Instant,
}

impl Watch {
    pub fn new(used: Stamps) -> Self {
        Self {
            latest: used.clone(),
            used,
            changed_at: Instant::now(),
            looked_at: Instant::now(),
        }
    }

    /// True once for each change. It can be called as often as is handy.
    pub fn is_rebuilt(&mut self, look: impl Fn() -> Stamps) -> bool {
        if self.looked_at.elapsed() < PERIOD {
            return false;
        }
        self.looked_at = Instant::now();
        let stamps = look();
        if stamps != self.latest {
            (self.latest, self.changed_at) = (stamps, Instant::now());
        }
        let is_ready = self.latest != self.used
            && self.changed_at.elapsed() >= QUIET
            && !is_being_written(&Vec::from_iter(self.latest.0.iter().map(|it| it.0.clone())));
        if is_ready {
            self.used = self.latest.clone();
        }
        is_ready
    }
}

/// Whether any program has one of them open for writing, which the mode of its link shows.
#[cfg(target_os = "linux")]
fn is_being_written(files: &[PathBuf]) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let files = Vec::from_iter(files.iter().flat_map(fs::canonicalize));
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut handles =
        entries("/proc".into()).flat_map(|process| entries(process.path().join("fd")));
    handles.any(|handle| {
        fs::read_link(handle.path()).is_ok_and(|file| files.contains(&file))
            && (handle.metadata()).is_ok_and(|link| link.permissions().mode() & 0o200 != 0)
    })
}

/// A file cannot be opened with only reading shared while another program can write to it.
#[cfg(windows)]
fn is_being_written(files: &[PathBuf]) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    const SHARING_VIOLATION: i32 = 32;
    files.iter().any(|file| {
        let opened = fs::File::options()
            .read(true)
            .share_mode(SHARE_READ)
            .open(file);
        opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
    })
}

#[cfg(not(any(target_os = "linux", windows)))]
fn is_being_written(_: &[PathBuf]) -> bool {
    false
}
