//! Opening files, and deciding where writes to each will go.

use std::path::Path;

use anyhow::{Result, ensure};
use ayocpc_cpc::Rom;
use ayocpc_driver::autorun::Program;
use ayocpc_media::{Disc, FileKind, Format};

use super::device::Medium;
use super::folder::Folder;
use super::item::{Home, Item};
use super::{OpenMedia, Plan};
use crate::files::{
    self,
    content::{Content, Opened},
};
use crate::guarded_file::{GuardedFile, hash};
use crate::sides::playlist::is_playlist;
use crate::text::shown;

const MAX_NOTES_SHOWN: usize = 8;

impl OpenMedia {
    pub(super) fn add(&mut self, path: &Path, plan: &mut Plan) -> Result<()> {
        match is_playlist(path) && !self.storage.is_folder(path) {
            true => self.add_playlist(path, plan),
            false => self.add_file(path, plan),
        }
    }

    pub(super) fn add_file(&mut self, path: &Path, plan: &mut Plan) -> Result<()> {
        let before = plan.media.len();
        self.add_contents(path, plan)?;
        let items = plan.media[before..].to_vec();
        (self.origins).extend(items.iter().map(|&item| (item, path.to_owned())));
        self.join(items, false);
        Ok(())
    }

    fn add_contents(&mut self, path: &Path, plan: &mut Plan) -> Result<()> {
        let resolved = self.storage.resolve(path);
        if let Some(known) = self.items.iter().position(|item| item.is_at(&resolved)) {
            if !plan.media.contains(&known) {
                plan.media.push(known);
            }
            return Ok(());
        }
        if self.storage.is_folder(path) {
            let item = self.folder_item(path)?;
            plan.media.push(self.keep(item));
            return Ok(());
        }
        let name = shown(path.file_name().unwrap_or(path.as_os_str()));
        let opened = files::open(&*self.storage, path)?;
        let Content::Zip(members) = opened.content else {
            return self.add_opened(name, opened, Some(path), plan);
        };
        let alone = members.len() == 1;
        for (index, member) in members.into_iter().enumerate() {
            let only_one = match member.opened.content {
                Content::Snapshot(_) => Some("snapshot"),
                Content::Cartridge(_) => Some("cartridge"),
                _ => None,
            };
            if let Some(kind) = only_one.filter(|_| index > 0) {
                (self.notices).push(format!("{name}: only its first {kind} is used"));
                break;
            }
            let is_disc = member.opened.kind.is_disc();
            let is_whole_zip = alone && is_disc;
            let name = if is_whole_zip { &name } else { &member.name }.clone();
            self.add_opened(name, member.opened, None, plan)?;
        }
        Ok(())
    }

    fn add_opened(
        &mut self,
        name: String,
        opened: Opened,
        path: Option<&Path>,
        plan: &mut Plan,
    ) -> Result<()> {
        (self.notices).extend(
            opened
                .notices
                .iter()
                .map(|notice| format!("{name}: {notice}")),
        );
        if matches!(opened.content, Content::Snapshot(_) | Content::Program(_)) {
            (plan.program_file).get_or_insert_with(|| (name.clone(), hash(&opened.bytes)));
        }
        let medium = match opened.content {
            Content::Disc(disc) => Medium::Disc(disc),
            Content::Tape(tape) => {
                if tape.trailer_bytes() > 0 {
                    let bytes = tape.trailer_bytes();
                    self.notices.push(format!(
                        "{name}: {bytes} bytes of text after the last block are not played"
                    ));
                }
                Medium::Tape(tape)
            }
            Content::Snapshot(snapshot) => {
                ensure!(
                    plan.snapshot.is_none(),
                    "{name}: only one snapshot can be opened at a time"
                );
                plan.snapshot = Some(snapshot);
                return Ok(());
            }
            Content::Cartridge(cartridge) => {
                ensure!(
                    plan.cartridge.is_none(),
                    "{name}: a Plus takes only one cartridge"
                );
                plan.cartridge_file = Some((name, hash(cartridge.pages.as_flattened())));
                plan.cartridge = Some(cartridge.pages.iter().map(Rom::new).collect());
                return Ok(());
            }
            Content::State(state) => {
                ensure!(
                    plan.state.is_none(),
                    "{name}: only one state can be opened at a time"
                );
                plan.state = Some((name, state));
                return Ok(());
            }
            Content::Program(program) => {
                self.report_notes(&name, &program);
                plan.programs.push((name, program));
                return Ok(());
            }
            Content::Zip(_) => return Ok(()),
        };
        let storage = &*self.storage;
        let is_image = matches!(opened.kind, FileKind::Dsk | FileKind::Hfe | FileKind::Cdt);
        let path = path.filter(|_| !self.leaves_originals_alone);
        let item = match path.filter(|path| is_image && storage.is_file(path)) {
            // A tape has no way to refuse a recording, so a read-only one gets a copy.
            Some(path) if medium.is_disc() || !storage.is_read_only(path) => {
                let file = GuardedFile::existing(storage, path, &opened.bytes);
                let has_tab = matches!(&medium, Medium::Disc(disc) if disc.is_write_protected());
                let mut item = Item::new(name, medium, Home::File(file));
                item.write_protected =
                    has_tab || !self.writes.discarded && storage.is_read_only(path);
                item
            }
            _ => self.copied_item(name, medium)?,
        };
        plan.media.push(self.keep(item));
        Ok(())
    }

    fn report_notes(&mut self, name: &str, program: &Program) {
        let Program::Listing(listing) = program else {
            return;
        };
        let notes = listing.notes();
        let first = notes.iter().take(MAX_NOTES_SHOWN);
        (self.notices).extend(first.map(|note| format!("{name}: {note}")));
        if notes.len() > MAX_NOTES_SHOWN {
            let more = notes.len() - MAX_NOTES_SHOWN;
            self.notices.push(format!(
                "{name}: and {more} more notes, which `ayocpc info` lists"
            ));
        }
    }

    fn folder_item(&mut self, path: &Path) -> Result<Item> {
        let mut disc = Disc::blank(Format::Data);
        let mut folder = Folder::new(path);
        folder.refresh(&*self.storage, &mut disc, &mut self.notices)?;
        let whole_path = self.storage.resolve(path);
        let name = shown(whole_path.file_name().unwrap_or(path.as_os_str()));
        Ok(Item::new(name, Medium::Disc(disc), Home::Folder(folder)))
    }

    /// An image from a zip, a recording or the program itself.
    pub(super) fn copied_item(&mut self, name: String, medium: Medium) -> Result<Item> {
        if !self.writes.copied {
            return Ok(Item::new(name, medium, Home::NowhereUntold));
        }
        Item::with_copy(name, medium, &*self.storage, &mut self.notices)
    }

    /// Adds a medium that came from no file.
    pub(super) fn add_loose(&mut self, name: String, medium: Medium) -> usize {
        let home = match self.writes.copied {
            true => Home::NewFile,
            false => Home::NowhereUntold,
        };
        self.keep(Item::new(name, medium, home))
    }

    pub(super) fn keep(&mut self, item: Item) -> usize {
        self.items.push(item);
        self.items.len() - 1
    }
}
