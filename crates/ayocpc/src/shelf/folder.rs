//! A host folder as a disc. Changes pass in both directions, a file at a time.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::Disc;
use ayocpc_media::amsdos::{self, Name};

use super::host_files::{self, Form};
use super::store::{self, Store};
use super::{plain, shown};

const MAX_HOST_FILES: usize = 2000;

/// Enough to tell that a host file has changed.
type Stamp = (u64, Option<SystemTime>);

pub struct Folder {
    root: PathBuf,
    dialect: Dialect,
    /// Every host file that has been looked at, whether or not it went on the disc.
    seen: BTreeMap<PathBuf, Stamp>,
    links: BTreeMap<Name, Link>,
}

/// A file that is both on the host and on the disc.
struct Link {
    path: PathBuf,
    store: Store,
    form: Form,
    /// As it was on the disc when the two last agreed.
    on_disc: Vec<u8>,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()))
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.into(),
            dialect: Dialect::V1_1,
            seen: BTreeMap::new(),
            links: BTreeMap::new(),
        }
    }

    /// Has listings tokenised for this BASIC from the next refresh on.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        if std::mem::replace(&mut self.dialect, dialect) != dialect {
            let listings = self
                .links
                .values()
                .filter(|link| link.form == Form::Listing);
            listings.for_each(|link| _ = self.seen.remove(&link.path));
        }
    }

    fn host_files(&self) -> Result<BTreeMap<PathBuf, Stamp>> {
        let entries: Vec<_> = fs::read_dir(&self.root)
            .map_err(plain)?
            .flatten()
            .take(MAX_HOST_FILES + 1)
            .collect();
        ensure!(
            entries.len() <= MAX_HOST_FILES,
            "the folder has over {MAX_HOST_FILES} files; a disc holds 64"
        );
        let visible = entries
            .iter()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let paths = visible
            .map(fs::DirEntry::path)
            .filter(|path| !store::is_backup(path));
        Ok(paths
            .filter_map(|path| Some((path.clone(), stamp(&path)?)))
            .collect())
    }

    /// Brings to the disc what has changed on the host.
    pub fn refresh(&mut self, disc: &mut Disc, notices: &mut Vec<String>) -> Result<()> {
        let found = self.host_files().with_context(|| shown(&self.root))?;
        for (name, _) in self
            .links
            .extract_if(.., |_, link| !found.contains_key(&link.path))
        {
            // The CPC may have erased it already.
            let _ = amsdos::remove(disc, &name);
        }
        let mut changed: Vec<_> = found
            .iter()
            .filter(|(path, stamp)| self.seen.get(*path) != Some(stamp))
            .collect();
        // If not everything fits, programs matter most.
        changed.sort_by_key(|(path, _)| !matches!(&*name_for(path).extension(), "BAS" | "BIN"));
        for (path, _) in changed {
            if let Err(cause) = self.bring(path, disc) {
                notices.push(format!("{} is not put on the disc: {cause:#}", shown(path)));
            }
        }
        self.seen = found;
        Ok(())
    }

    fn bring(&mut self, path: &Path, disc: &mut Disc) -> Result<()> {
        let linked = self.links.iter().find(|(_, link)| link.path == path);
        let name = linked.map_or_else(|| name_for(path), |(name, _)| *name);
        if let Some(other) = self.links.get(&name) {
            ensure!(
                other.path == path,
                "{} already has the name {name}",
                shown(&other.path)
            );
        }
        let bytes = host_files::read(path)?;
        let (file, form) = host_files::to_disc(&name, &bytes, self.dialect)?;
        amsdos::write(disc, &name, &file)?;
        let link = Link {
            path: path.into(),
            store: Store::existing(path, &bytes),
            form,
            on_disc: amsdos::read(disc, &name)?,
        };
        self.links.insert(name, link);
        Ok(())
    }

    /// Takes to the host what the CPC has written. A file that it erased stays on the host.
    pub fn save(&mut self, disc: &Disc, notices: &mut Vec<String>) -> Result<()> {
        let catalogue = amsdos::catalogue(disc).with_context(|| shown(&self.root))?;
        // AMSDOS writes under the extension $$$ and renames the file when it is whole.
        for entry in catalogue
            .files
            .iter()
            .filter(|entry| entry.name.extension() != "$$$")
        {
            let on_disc = amsdos::read(disc, &entry.name).with_context(|| shown(&self.root))?;
            let link = match self.links.entry(entry.name) {
                Slot::Occupied(known) if known.get().on_disc == on_disc => continue,
                Slot::Occupied(known) => known.into_mut(),
                Slot::Vacant(slot) => {
                    let path = store::unused_path(
                        &self
                            .root
                            .join(host_files::host_name(&entry.name.to_string())),
                    );
                    slot.insert(Link {
                        store: Store::planned(path.clone()),
                        path,
                        form: Form::Exact,
                        on_disc: Vec::new(),
                    })
                }
            };
            let file = host_files::read_trimmed(disc, entry)?;
            let clash = link
                .store
                .save(&host_files::to_host(&file, link.form, self.dialect))?;
            link.on_disc = on_disc;
            match clash {
                Some(message) => notices.push(message),
                None => self
                    .seen
                    .extend(stamp(&link.path).map(|stamp| (link.path.clone(), stamp))),
            }
        }
        Ok(())
    }
}

fn name_for(path: &Path) -> Name {
    Name::nearest(&path.file_name().unwrap_or_default().to_string_lossy())
}
