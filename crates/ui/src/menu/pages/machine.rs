//! The pages for choosing a machine, and for getting Amstrad's ROMs.

use ayocpc_cpc::{AddOn, Model};
use ayocpc_driver::firmware::is_built_in;
use ayocpc_session::roms::library::Library;
use ayocpc_session::roms::sources::NOTICE;

use super::facts::{Facts, link, tick};
use crate::keyboard::Action;
use crate::menu::command::{Command, Page, Purpose};
use crate::menu::row::Row;
use crate::notices::wrap;
use crate::settings::Setting;

/// What a row has room for in a window of the usual size.
const COLUMNS: usize = 64;

impl Facts<'_> {
    pub(super) fn machine(&self) -> Vec<Row> {
        let config = self.machine.config();
        let built_in = is_built_in(&config.roms);
        let choice = |label: &str, setting, word, chosen| {
            Row::new(label, tick(chosen), Command::Restart(setting, word))
        };
        let mut rows = vec![Row::heading("Model", format!("{}K of RAM", config.ram_kb))];
        for model in Model::ALL {
            let chosen = config.model == model;
            rows.push(choice(model.title(), Setting::Model, model.name(), chosen));
        }
        if !config.model.is_plus() {
            rows.push(Row::heading("CRTC", ""));
            for (number, crtc) in (0..).zip(["0", "1", "2", "3", "4"]) {
                let chosen = config.crtc.number() == number;
                rows.push(choice(&format!("Type {crtc}"), Setting::Crtc, crtc, chosen));
            }
        }
        rows.push(Row::heading("Firmware", ""));
        let firmware = |label, word, chosen| choice(label, Setting::Firmware, word, chosen);
        rows.push(firmware("Amstrad's ROMs", "amstrad", !built_in));
        rows.push(firmware("Built-in firmware", "builtin", built_in));
        rows.push(link("Get Amstrad's ROMs", Page::Roms));
        rows.push(Row::heading("Keyboard", ""));
        for layout in ayocpc_driver::Layout::ALL {
            let (label, chosen) = (format!("{layout:?}"), self.cpc.driver.layout() == layout);
            rows.push(choice(&label, Setting::Keyboard, layout.name(), chosen));
        }
        rows.push(Row::heading("Add-ons", ""));
        for (label, ram_kb) in [("512K of RAM", 576), ("4 MB of RAM", 4160)] {
            let chosen = config.ram_kb == ram_kb;
            let command = Command::FitRam((!chosen).then_some(ram_kb));
            rows.push(Row::new(label, tick(chosen), command));
        }
        for add_on in AddOn::ALL {
            let chosen = config.add_ons.contains(&add_on);
            rows.push(Row::new(
                add_on.title(),
                tick(chosen),
                Command::Toggle(add_on),
            ));
        }
        rows
    }

    pub(super) fn roms(&self) -> Vec<Row> {
        let lines = |text: &str| wrap(&text.replace('\n', " "), COLUMNS).into_iter();
        let mut rows: Vec<Row> = lines(NOTICE).map(|line| Row::heading(line, "")).collect();
        rows.push(Row::heading("", ""));
        let library = Library::installed(&*self.cpc.storage);
        if self.is_downloading {
            rows.push(Row::new("Stop the download", "", Command::StopDownload));
        } else {
            if !library.is_empty() && is_built_in(&self.machine.config().roms) {
                rows.push(self.action(Action::AmstradRoms));
            }
            if self.can_download && !(library.is_complete() && library.has_cartridge()) {
                rows.push(Row::new("Download them", "", Command::DownloadRoms));
            }
            rows.push(link(
                "Take them from a file or a zip",
                Page::Browser(Purpose::Roms, None),
            ));
        }
        let status = match self.download {
            "" if library.is_complete() && library.has_cartridge() => "All are installed",
            "" if library.is_complete() => "All are installed but the Plus's system cartridge",
            "" if library.is_empty() => "None is installed",
            "" => "Some are installed",
            status => status,
        };
        rows.extend(lines(status).map(|line| Row::information(line, "")));
        rows
    }
}
