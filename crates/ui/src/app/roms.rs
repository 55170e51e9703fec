//! Getting Amstrad's ROMs, and offering them to a program that has failed without.

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::{Result, anyhow, ensure};
use ayocpc_session::roms::Missing;
use ayocpc_session::roms::library::Library;
use ayocpc_session::roms::sources::GITHUB;
use ayocpc_session::storage::folder_of;
use ayocpc_session::text::shown;

use super::App;
use crate::keyboard::Action;
use crate::menu::Page;
use crate::platform::{Download, Platform};
use crate::settings::Setting;

const MOST_FILES_BESIDE: usize = 1000;

#[derive(Default)]
pub(super) struct RomGetting {
    pub download: Option<Receiver<Download>>,
    /// How the download is going, or how it ended.
    pub status: String,
    /// The user asked to start again with them, and is getting them for that.
    is_awaited: bool,
}

impl<P: Platform> App<P> {
    /// Shows a notice that stays until the menu is opened or another machine starts.
    pub(super) fn offer_roms(&mut self, cause: &str) {
        let key = self.keyboard.bindings().shortcut(Action::AmstradRoms);
        let pad = if self.gamepads.is_any_plugged() {
            ", or the menu,"
        } else {
            ""
        };
        let (first, rest) = cause.split_at_checked(1).unwrap_or(("", cause));
        let cause = first.to_uppercase() + rest;
        self.notices.offer = Some(format!(
            "{cause}. {key}{pad} starts it again with Amstrad's ROMs"
        ));
        self.needs_roms = true;
    }

    /// If they are not installed, it shows how to get them instead, and returns false.
    pub(super) fn restart_with_roms(&mut self) -> Result<bool> {
        match self.restart_with(Setting::Firmware, "amstrad") {
            Err(error)
                if matches!(error.downcast_ref(), Some(Missing::Rom(_)))
                    && !P::HAS_OWN_CONTROLS =>
            {
                if self.menu.page() != Some(&Page::Roms) {
                    self.show_page(Page::Roms);
                }
                self.roms.is_awaited = true;
                Ok(false)
            }
            outcome => outcome.map(|()| true),
        }
    }

    pub(super) fn download_roms(&mut self) -> Result<()> {
        let server = match self.settings.text(Setting::RomServer) {
            "" => GITHUB,
            mirror => mirror,
        };
        self.roms.download = Some(self.platform.download_roms(server)?);
        self.roms.status = format!("Connecting to {}", shown(server));
        Ok(())
    }

    pub(super) fn stop_download(&mut self) {
        (self.roms.download, self.roms.status) = (None, "The download was stopped".into());
    }

    pub(super) fn follow_download(&mut self) {
        while let Some(download) = &self.roms.download {
            match download.try_recv() {
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.end_download(Err(anyhow!("it broke off"))),
                Ok(Download::Ended(outcome)) => self.end_download(outcome),
                Ok(Download::Progress {
                    found,
                    wanted,
                    bytes,
                }) => {
                    let kilobytes = bytes / 1024;
                    self.roms.status =
                        format!("Downloading: {found} of {wanted} ROMs, {kilobytes}K");
                }
            }
            if self.menu.page() == Some(&Page::Roms) {
                self.refresh_menu();
            }
        }
    }

    fn end_download(&mut self, outcome: Result<()>) {
        self.roms.download = None;
        match outcome {
            Ok(()) => self.note_installed(),
            Err(error) => {
                self.roms.status = format!("The download failed: {error:#}");
                self.notices.error(self.roms.status.clone());
            }
        }
    }

    pub(super) fn import_roms(&mut self, path: &Path) -> Result<()> {
        let (mut library, storage) = (Library::default(), &*self.session.cpc.storage);
        library.search(storage, path)?;
        ensure!(
            !library.is_empty(),
            "{}: none of Amstrad's ROMs is there",
            shown(path)
        );
        // A set is often a file for each ROM, and a machine needs three.
        let beside = storage
            .list(folder_of(path), MOST_FILES_BESIDE)
            .unwrap_or_default();
        for other in beside
            .iter()
            .filter(|other| other.extension() == path.extension())
        {
            if storage.is_file(other) && path.extension().is_none_or(|it| it != "zip") {
                // What cannot be read was not asked for.
                let _ = library.search(storage, other);
            }
        }
        library.install(storage)?;
        self.menu.back();
        self.note_installed();
        Ok(())
    }

    /// A game that the user has gone back to playing is not restarted under them.
    fn note_installed(&mut self) {
        self.roms.status.clear();
        self.notices.tell("Amstrad's ROMs are installed");
        if std::mem::take(&mut self.roms.is_awaited) && self.menu.page() == Some(&Page::Roms) {
            self.act(Action::AmstradRoms);
        }
    }
}
