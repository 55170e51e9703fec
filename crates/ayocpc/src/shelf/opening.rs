//! Putting files on the shelf, and deciding where writes to each will go.

use std::path::Path;

use anyhow::{Result, ensure};
use ayocpc_driver::autorun::Program;
use ayocpc_media::{Disc, Format as DiscFormat};

use super::content::{self, Content, Format, Opened};
use super::folder::Folder;
use super::item::{Home, Item, Medium};
use super::store::{self, Store};
use super::{Plan, Shelf, shown};

const MAX_NOTES_SHOWN: usize = 8;

impl Shelf {
    pub(super) fn add(&mut self, path: &Path, plan: &mut Plan) -> Result<()> {
        if let Some(known) = self.items.iter().position(|item| item.is_at(path)) {
            if !plan.media.contains(&known) {
                plan.media.push(known);
            }
            return Ok(());
        }
        if path.is_dir() {
            let item = self.folder_item(path)?;
            plan.media.push(self.shelve(item));
            return Ok(());
        }
        let name = shown(path.file_name().unwrap_or(path.as_os_str()));
        let opened = content::open(path)?;
        let Content::Zip(members) = opened.content else {
            return self.add_opened(name, opened, Some(path), plan);
        };
        let alone = members.len() == 1;
        for (index, member) in members.into_iter().enumerate() {
            if index > 0 && matches!(member.opened.content, Content::Snapshot(_)) {
                self.notices
                    .push(format!("{name}: only its first snapshot is used"));
                break;
            }
            let is_disc = member.opened.format == Format::Dsk;
            let name = if alone && is_disc {
                name.clone()
            } else {
                member.name
            };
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
            Content::Program(program) => {
                self.report_notes(&name, &program);
                plan.programs.push((name, program));
                return Ok(());
            }
            Content::Zip(_) => return Ok(()),
        };
        let own_file = path
            .filter(|path| matches!(opened.format, Format::Dsk | Format::Cdt) && path.is_file());
        let item = match own_file {
            // A tape has no way to refuse a recording, so a read-only one gets a copy.
            Some(path) if medium.is_disc() || !store::is_read_only(path) => {
                let mut item = Item::new(
                    name,
                    medium,
                    Home::File(Store::existing(path, &opened.bytes)),
                );
                item.write_protected = !self.options.discard_writes && store::is_read_only(path);
                item
            }
            _ => self.copied_item(name, medium)?,
        };
        plan.media.push(self.shelve(item));
        Ok(())
    }

    fn report_notes(&mut self, name: &str, program: &Program) {
        let Program::Listing(listing) = program else {
            return;
        };
        let notes = listing.notes();
        self.notices.extend(
            notes
                .iter()
                .take(MAX_NOTES_SHOWN)
                .map(|note| format!("{name}: {note}")),
        );
        if notes.len() > MAX_NOTES_SHOWN {
            let more = notes.len() - MAX_NOTES_SHOWN;
            self.notices.push(format!(
                "{name}: and {more} more notes, which `ayocpc info` lists"
            ));
        }
    }

    fn folder_item(&mut self, path: &Path) -> Result<Item> {
        let mut disc = Disc::blank(DiscFormat::Data);
        let mut folder = Folder::new(path);
        folder.refresh(&mut disc, &mut self.notices)?;
        let whole_path = path.canonicalize().unwrap_or_else(|_| path.into());
        let name = shown(whole_path.file_name().unwrap_or(path.as_os_str()));
        Ok(Item::new(name, Medium::Disc(disc), Home::Folder(folder)))
    }

    /// An image from a zip, a recording or the program itself.
    pub(super) fn copied_item(&mut self, name: String, medium: Medium) -> Result<Item> {
        if self.headless {
            return Ok(Item::new(name, medium, Home::NowhereUntold));
        }
        Item::with_copy(name, medium, self.saves.as_deref(), &mut self.notices)
    }

    /// A medium that came from no file.
    pub(super) fn loose_item(&self, name: String, medium: Medium) -> Item {
        Item::new(
            name,
            medium,
            if self.headless {
                Home::NowhereUntold
            } else {
                Home::NewFile
            },
        )
    }

    pub(super) fn shelve(&mut self, item: Item) -> usize {
        self.items.push(item);
        self.items.len() - 1
    }
}
