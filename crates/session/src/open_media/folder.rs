//! A host folder as a disc. Changes pass in both directions, a file at a time.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::Disc;
use ayocpc_media::amsdos::{self, Entry, Name};

use crate::files::conversion::{self, Form, disc_name};
use crate::guarded_file::{self, GuardedFile};
use crate::storage::{Storage, is_hidden};
use crate::text::{plain, shown};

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
    file: GuardedFile,
    form: Form,
    /// As it was on the disc when the two last agreed, if they ever have.
    on_disc: Option<Vec<u8>>,
}

fn stamp(storage: &dyn Storage, path: &Path) -> Option<(PathBuf, Stamp)> {
    let entry = storage.entry(path).filter(|entry| entry.is_file)?;
    Some((path.into(), (entry.size, entry.modified)))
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

    fn host_files(&self, storage: &dyn Storage) -> Result<BTreeMap<PathBuf, Stamp>> {
        let mut paths = storage
            .list(&self.root, MAX_HOST_FILES + 1)
            .map_err(plain)?;
        ensure!(
            paths.len() <= MAX_HOST_FILES,
            "the folder has over {MAX_HOST_FILES} files; a disc holds 64"
        );
        paths.retain(|path| !is_hidden(path) && !guarded_file::is_backup(storage, path));
        Ok(paths
            .iter()
            .filter_map(|path| stamp(storage, path))
            .collect())
    }

    /// Brings to the disc what has changed on the host.
    pub fn refresh(
        &mut self,
        storage: &dyn Storage,
        disc: &mut Disc,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let found = self
            .host_files(storage)
            .with_context(|| shown(&self.root))?;
        if found == self.seen {
            return Ok(());
        }
        // What the CPC has written stays on the disc until it has reached the host.
        let unsaved = self.links.iter().filter(|(name, link)| {
            amsdos::read(disc, name).is_ok_and(|file| link.on_disc.as_ref() != Some(&file))
        });
        let unsaved: Vec<PathBuf> = unsaved.map(|(_, link)| link.path.clone()).collect();
        let is_gone =
            |link: &Link| !found.contains_key(&link.path) && !unsaved.contains(&link.path);
        for (name, _) in self.links.extract_if(.., |_, link| is_gone(link)) {
            // The CPC may have erased it already.
            let _ = amsdos::remove(disc, &name);
        }
        let mut changed: Vec<_> = found
            .iter()
            .filter(|(path, stamp)| self.seen.get(*path) != Some(stamp) && !unsaved.contains(path))
            .collect();
        changed.sort_by_key(|(path, _)| conversion::priority(&disc_name(path)));
        for (path, _) in changed {
            if let Err(cause) = self.bring(storage, path, disc) {
                notices.push(conversion::left_out(&shown(path), cause));
            }
        }
        self.seen = found;
        Ok(())
    }

    fn bring(&mut self, storage: &dyn Storage, path: &Path, disc: &mut Disc) -> Result<()> {
        let linked = self.links.iter().find(|(_, link)| link.path == path);
        let name = linked.map_or_else(|| disc_name(path), |(name, _)| *name);
        if let Some(other) = self.links.get(&name) {
            let owner = shown(&other.path);
            ensure!(other.path == path, "{owner} already has the name {name}");
        }
        let bytes = conversion::read(storage, path, conversion::DISC_BYTES)?;
        let (file, form) = conversion::to_disc(&name, &bytes, self.dialect)?;
        amsdos::write(disc, &name, &file)?;
        // The CPC does not write these forms, and an edit is not its work either.
        let is_users_work = form != Form::Exact || self.links.contains_key(&name);
        let file = GuardedFile::existing(storage, path, &bytes);
        let link = Link {
            path: path.into(),
            file: if is_users_work {
                file.always_backed_up()
            } else {
                file
            },
            form,
            on_disc: Some(amsdos::read(disc, &name)?),
        };
        self.links.insert(name, link);
        Ok(())
    }

    /// Takes to the host what the CPC has written. A file that it erased stays on the host. One
    /// that cannot be written does not hold up the others, and is tried again next time.
    pub fn save(
        &mut self,
        storage: &dyn Storage,
        disc: &Disc,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let catalogue = amsdos::catalogue(disc).with_context(|| shown(&self.root))?;
        let mut outcome = Ok(());
        for entry in catalogue.files.iter().filter(|e| !e.name.is_temporary()) {
            outcome = outcome.and(self.take(storage, disc, entry, notices));
        }
        outcome
    }

    fn take(
        &mut self,
        storage: &dyn Storage,
        disc: &Disc,
        entry: &Entry,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let on_disc = Some(amsdos::read(disc, &entry.name).with_context(|| shown(&self.root))?);
        let link = match self.links.entry(entry.name) {
            Slot::Occupied(known) if known.get().on_disc == on_disc => return Ok(()),
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(slot) => {
                let name = conversion::host_name(&entry.name.to_string());
                let path = guarded_file::unused_path(storage, &self.root.join(name));
                slot.insert(Link {
                    file: GuardedFile::planned(path.clone()),
                    path,
                    form: Form::Exact,
                    on_disc: None,
                })
            }
        };
        let file = conversion::read_trimmed(disc, entry)?;
        let file = conversion::to_host(&file, link.form, self.dialect);
        let clash = link.file.save(storage, &file)?;
        link.on_disc = on_disc;
        match clash {
            Some(message) => {
                // The host's version is still to be brought to the disc.
                self.seen.remove(&link.path);
                notices.push(message);
            }
            None => self.seen.extend(stamp(storage, &link.path)),
        }
        Ok(())
    }
}
