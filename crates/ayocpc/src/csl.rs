//! The `--csl` step: the files and machines that a script asks for.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ayocpc_cpc::{Config, Machine, Micros, Model, snapshot};
use ayocpc_driver::csl::{Folder, MAX_SCRIPT_BYTES, Player, Progress, Request, Script};
use ayocpc_driver::screenshot;
use ayocpc_media::Snapshot;

use crate::roms::{self, Firmware};
use crate::session::Session;
use crate::shelf::store::folder_of;
use crate::{host, shelf};

const MAX_SNAPSHOT_BYTES: usize = 8 << 20;

pub struct Playback {
    player: Player,
    /// Where files are looked for: beside the scripts, above the first, and in the current folder.
    places: Vec<PathBuf>,
    prefixes: BTreeMap<Folder, String>,
}

/// Does what is due. Returns when to come back, if the script is not over.
pub fn attempt(path: &Path, session: &mut Session, timeout: f64) -> Result<Option<Micros>> {
    let mut playback = match session.csl.take() {
        Some(playback) => playback,
        None => {
            let folder = folder_of(path).to_owned();
            Playback {
                player: Player::new(read_script(path)?, timeout),
                places: vec![folder.clone(), folder.join(".."), ".".into()],
                prefixes: BTreeMap::new(),
            }
        }
    };
    loop {
        match playback.player.poll(&mut session.driver)? {
            Progress::RunUntil(time) => {
                session.csl = Some(playback);
                return Ok(Some(time));
            }
            Progress::Request(request) => playback.grant(request, session)?,
            _ => return Ok(None),
        }
    }
}

fn read_script(path: &Path) -> Result<Script> {
    let file = host::read(path, MAX_SCRIPT_BYTES)?;
    Ok(Script::parse(&shelf::shown(path), &file)?)
}

impl Playback {
    fn grant(&mut self, request: Request, session: &mut Session) -> Result<()> {
        if let Request::Include(name) = &request {
            let script = self
                .read_included(name)
                .map_err(|error| self.blame(error))?;
            return Ok(self.player.include(script)?);
        }
        let granted = self.carry_out(request, session);
        granted.map_err(|error| self.blame(error))
    }

    fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        self.player.error(format!("{error:#}")).into()
    }

    fn read_included(&mut self, name: &str) -> Result<Script> {
        let path = (self.find(None, name))
            .or_else(|error| self.find(None, &format!("{name}.csl")).map_err(|_| error))?;
        if !self.places.iter().any(|place| place == folder_of(&path)) {
            self.places.insert(0, folder_of(&path).into());
        }
        read_script(&path)
    }

    fn carry_out(&mut self, request: Request, session: &mut Session) -> Result<()> {
        let mut config = session.driver.machine().config().clone();
        let machine = session.driver.machine_mut();
        match request {
            Request::Folder(folder, prefix) => _ = self.prefixes.insert(folder, prefix),
            Request::InsertDisc(drive, name) => {
                let path = self.find(Some(Folder::Discs), &name)?;
                session.shelf.insert_file(&path, drive.into(), machine)?;
            }
            Request::InsertTape(name) => {
                let path = self.find(Some(Folder::Tapes), &name)?;
                session.shelf.insert_file(&path, 0, machine)?;
            }
            Request::TypeFile(name) => {
                let file = host::read(&self.find(None, &name)?, MAX_SCRIPT_BYTES)?;
                self.player.type_text(&file);
            }
            Request::SaveScreenshot(name) => {
                let path = self.output(Folder::Screenshots, &format!("{name}.png"))?;
                host::write(&path, &screenshot::png(machine.pixels()))?;
            }
            Request::SaveSnapshot(name) => {
                let path = self.output(Folder::Snapshots, &format!("{name}.sna"))?;
                shelf::save_snapshot(&path, machine)?;
            }
            Request::LoadSnapshot(name) => {
                let path = self.find(Some(Folder::Snapshots), &name)?;
                let file = host::read(&path, MAX_SNAPSHOT_BYTES)?;
                let saved = Snapshot::from_sna(&file).with_context(|| shelf::shown(&path))?;
                set_model(&mut config, snapshot::model(&saved))?;
                config.ram_kb = config.ram_kb.max(snapshot::ram_kb(&saved));
                config.crtc = snapshot::crtc_type(&saved).unwrap_or(config.crtc);
                switch_on(config, session)?;
                snapshot::restore(session.driver.machine_mut(), &saved)?;
            }
            Request::PowerCycle => switch_on(config, session)?,
            hardware => {
                self.refit(&mut config, hardware)?;
                if config != *session.driver.machine().config() {
                    switch_on(config, session)?;
                }
            }
        }
        Ok(())
    }

    fn refit(&self, config: &mut Config, request: Request) -> Result<()> {
        match request {
            Request::Crtc(crtc) => config.crtc = crtc,
            Request::Ram(kilobytes) => config.ram_kb = kilobytes,
            Request::Model(model) => set_model(config, model)?,
            Request::Rom(slot, name) => {
                let rom = roms::read(&self.find(Some(Folder::Roms), &name)?)?;
                match slot {
                    Some(slot) => _ = config.roms.upper.insert(slot, rom),
                    None => config.roms.lower = rom,
                }
            }
            other => bail!("{other:?} is not supported"),
        }
        Ok(())
    }

    fn prefixed(&self, folder: Option<Folder>, name: &str) -> String {
        let prefix = folder.and_then(|folder| self.prefixes.get(&folder));
        format!("{}{name}", prefix.map_or("", String::as_str)).replace('\\', "/")
    }

    /// Scripts come from other people's machines, mostly Windows: so case is ignored, and a file
    /// that is not where the script says may be beside the script.
    fn find(&self, folder: Option<Folder>, name: &str) -> Result<PathBuf> {
        let full = self.prefixed(folder, name);
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let mut candidates = [&full[..], bare]
            .into_iter()
            .flat_map(|name| self.places.iter().map(move |place| place.join(name)));
        let found = candidates.find_map(|path| ignoring_case(&path).filter(|path| path.is_file()));
        found.with_context(|| format!("{}: no such file", shelf::shown(&full)))
    }

    /// Whatever drive or folder the script names, what it saves goes under the current folder.
    fn output(&self, folder: Folder, name: &str) -> Result<PathBuf> {
        let full = self.prefixed(Some(folder), name);
        ensure!(
            !full.contains(char::is_control),
            "{}: not a file name",
            shelf::shown(&full)
        );
        let is_plain = |part: &&str| !matches!(*part, "" | "." | "..") && !part.ends_with(':');
        let parts = full.split('/').filter(is_plain);
        let path: PathBuf = parts.map(|part| part.replace(':', "_")).collect();
        let folder = folder_of(&path).to_owned();
        fs::create_dir_all(&folder).with_context(|| shelf::shown(&folder))?;
        Ok(path)
    }
}

fn ignoring_case(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.into());
    }
    let name = path.file_name()?;
    let entries = fs::read_dir(ignoring_case(path.parent()?)?).ok()?.flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.map(|entry| entry.path()).min()
}

/// The new model keeps the kind of firmware, and has a disc interface.
fn set_model(config: &mut Config, model: Model) -> Result<()> {
    if model != config.model {
        let firmware = match roms::is_built_in(&config.roms) {
            true => Firmware::Builtin,
            false => Firmware::Auto,
        };
        config.roms = roms::choose(firmware, model, true)?;
        (config.model, config.ram_kb) = (model, model.ram_kb());
    }
    Ok(())
}

/// Replaces the machine with one just switched on, and moves the media across.
fn switch_on(config: Config, session: &mut Session) -> Result<()> {
    let mut new = Machine::new(config)?;
    let old = session.driver.machine_mut();
    session.shelf.flush(old)?;
    if let (Some(from), Some(to)) = (old.fdc(), new.fdc_mut()) {
        for number in 0..2 {
            let drive = from.drive(number);
            if let Some(disc) = drive.disc() {
                (to.drive_mut(number)).insert(disc.clone(), drive.is_write_protected());
            }
        }
    }
    if let Some(tape) = old.peripherals().deck().tape() {
        new.peripherals_mut().deck_mut().insert(0, tape.clone());
    }
    session.driver.restore(&new.state())?;
    session.shelf.restored(session.driver.machine());
    Ok(())
}
