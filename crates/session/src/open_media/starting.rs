//! Putting the open media in a new machine, and starting the program.

use anyhow::{Context, Result, bail, ensure};
use ayocpc_cpc::{Machine, Model, snapshot};
use ayocpc_disks::{AYO_CDT, AYO_DSK};
use ayocpc_driver::Driver;
use ayocpc_driver::autorun::{self, Choice};
use ayocpc_driver::failure::runs_its_roms;
use ayocpc_driver::firmware::{has_basic, is_built_in};
use ayocpc_media::{Disc, Snapshot, Tape, amsdos};

use super::OpenMedia;
use super::device::{Device, Medium};
use super::item::Home;
use crate::setup::Start;
use crate::text::shown;

impl OpenMedia {
    /// Inserts the media in a machine that has just been switched on, boots it and starts the program.
    pub(crate) fn start(&mut self, start: &Start, driver: &mut Driver) -> Result<()> {
        let named = match start {
            Start::Named(name) => Some(name.as_str()),
            _ => None,
        };
        self.catalogue = None;
        let mut media = self.plan.media.clone();
        let has_nothing_to_load =
            media.is_empty() && self.plan.programs.is_empty() && self.plan.snapshot.is_none();
        if has_nothing_to_load && self.plan.cartridge.is_none() {
            media.push(self.built_in(driver.machine().config().model)?);
        }
        self.insert_all(&media, driver.machine_mut())?;

        if let Some(saved) = &self.plan.snapshot {
            ensure!(named.is_none(), "--run cannot be used with a snapshot");
            if let Some((name, _)) = self.plan.programs.first() {
                bail!("{name}: a program cannot be loaded together with a snapshot");
            }
            snapshot::restore(driver.machine_mut(), saved)?;
            let machine = driver.machine();
            self.has_other_roms =
                runs_its_roms(saved, machine.config()) && has_other_jumpblock(saved, machine)?;
            return Ok(());
        }
        // A player who opens a system cartridge by itself may want the game in its menu.
        if !media.is_empty() || !has_nothing_to_load || self.has_steps || *start != Start::Program {
            driver.boot();
        }
        if !has_basic(driver.machine().config()) {
            ensure!(
                named.is_none() && self.plan.programs.is_empty(),
                "this cartridge has no BASIC, so it cannot start another program"
            );
            return Ok(());
        }
        if !self.plan.programs.is_empty() {
            ensure!(
                named.is_none(),
                "--run names a program on a disc or tape; this FILE is one itself"
            );
            return self.start_programs(start, driver);
        }
        let Some(&first) = media.first().filter(|_| *start != Start::Prompt) else {
            if let Some(command) = named {
                ensure!(
                    command.starts_with('|'),
                    "--run names a program on a disc or tape"
                );
                driver
                    .queue_text(&format!("{command}\n"))
                    .context("--run")?;
            }
            return Ok(());
        };
        let name = self.items[first].name.clone();
        let command = match self.items[first].medium.clone() {
            Medium::Disc(disc) => self
                .disc_command(&name, &disc, named)
                .with_context(|| name.clone())?,
            Medium::Tape(tape) => tape_command(&tape, named, driver.machine()),
        };
        if let Some(mut command) = command {
            driver.queue_text(&command).context("--run")?;
            if let Medium::Disc(disc) = &self.items[first].medium
                && named.is_none()
                && command == Choice::Boot.command()
            {
                command.extend(autorun::continue_in_cpm(driver, disc));
            }
            if self.catalogue.is_none() && !self.plan.media.is_empty() {
                self.notices.push(format!(
                    "{name}: typed {}",
                    command.trim_end().replace('\n', " and ")
                ));
            }
        }
        Ok(())
    }

    fn built_in(&mut self, model: Model) -> Result<usize> {
        let (name, medium) = match model.has_drive() {
            false => ("ayo.cdt", Medium::Tape(Tape::from_bytes(AYO_CDT)?)),
            true => ("ayo.dsk", Medium::Disc(Disc::from_dsk(AYO_DSK)?)),
        };
        if let Some(known) = self.items.iter().position(|item| item.name == name) {
            return Ok(known);
        }
        let mut item = self.copied_item(name.into(), medium)?;
        super::earlier_ayo::bring_saves(&mut item, &*self.storage, &mut self.notices);
        Ok(self.keep(item))
    }

    fn insert_all(&mut self, media: &[usize], machine: &mut Machine) -> Result<()> {
        let (discs, tapes): (Vec<usize>, Vec<usize>) = media
            .iter()
            .partition(|&&item| self.items[item].medium.is_disc());
        if let Some(&disc) = discs.first().filter(|_| machine.fdc().is_none()) {
            bail!(
                "{}: this machine has no disc interface",
                self.items[disc].name
            );
        }
        for &disc in &discs {
            if let Home::Folder(folder) = &mut self.items[disc].home {
                folder.set_dialect(autorun::dialect(machine));
                self.items[disc].refresh(&*self.storage, &mut self.notices);
            }
        }
        let items = [discs.first(), discs.get(1), tapes.first()];
        for (device, item) in Device::ALL.into_iter().zip(items) {
            self.put(device, item.copied(), false, machine);
        }
        let left_over = discs.iter().skip(2).chain(tapes.iter().skip(1));
        let names: Vec<&str> = left_over.map(|&item| &*self.items[item].name).collect();
        if !names.is_empty() {
            self.notices.push(format!(
                "waiting to be inserted from the window's menu: {}",
                names.join(", ")
            ));
        }
        Ok(())
    }

    /// Loads every program, the one that starts last so that nothing is loaded over it.
    fn start_programs(&mut self, start: &Start, driver: &mut Driver) -> Result<()> {
        let programs = &self.plan.programs;
        let mut basic = programs.iter().filter(|(_, program)| program.is_basic());
        let main = basic
            .next()
            .or_else(|| programs.iter().find(|(_, program)| program.can_start()));
        if let Some((name, _)) = basic.next() {
            bail!(
                "{name}: only one BASIC program can be loaded; to have several, give their folder"
            );
        }
        let is_main = |entry| main.is_some_and(|main| std::ptr::eq(main, entry));
        for (name, program) in programs.iter().filter(|&entry| !is_main(entry)) {
            program.load(driver).with_context(|| name.clone())?;
            if main.is_none() {
                self.notices.push(format!(
                    "{name}: loaded, but it has no entry address to start at"
                ));
            }
        }
        match main {
            Some((name, program)) if *start == Start::Prompt => {
                program.load(driver).with_context(|| name.clone())
            }
            Some((name, program)) => program.start(driver).with_context(|| name.clone()),
            None => Ok(()),
        }
    }

    fn disc_command(
        &mut self,
        name: &str,
        disc: &Disc,
        named: Option<&str>,
    ) -> Result<Option<String>> {
        if let Some(wanted) = named {
            let command = autorun::named_command(disc, wanted);
            let name = shown(wanted);
            let absent = format!("no {name} on the disc; `ayocpc disc ls` lists it");
            return command.map(Some).context(absent);
        }
        let title = name.rsplit_once('.').map_or(name, |(title, _)| title);
        let choice = autorun::choose(disc, title);
        if choice == Choice::Unsure {
            let files = match amsdos::catalogue(disc) {
                Ok(catalogue) if catalogue.files.is_empty() => return Ok(None),
                Ok(catalogue) => catalogue.files,
                Err(cause) => {
                    self.notices.push(format!(
                        "{name}: nothing to start: {cause} and no boot sector"
                    ));
                    return Ok(None);
                }
            };
            let legal = files.iter().filter(|file| file.name.is_legal());
            self.catalogue = Some(legal.map(|file| file.name.to_string()).collect());
            // A window offers the choice itself.
            if !self.writes.copied {
                self.notices.push(format!(
                    "{name}: no one program stands out, so typed CAT; choose with --run NAME"
                ));
            }
        }
        Ok(Some(choice.command()))
    }
}

fn tape_command(tape: &Tape, named: Option<&str>, machine: &Machine) -> Option<String> {
    match named {
        Some(command) if command.starts_with('|') => Some(format!("{command}\n")),
        Some(name) => Some(autorun::tape_command(machine, name)),
        None => (tape.pulse_count() > 1).then(|| autorun::tape_command(machine, "")),
    }
}

/// A snapshot holds the firmware's jumpblock, which points into the ROM that it was taken with.
fn has_other_jumpblock(saved: &Snapshot, machine: &Machine) -> Result<bool> {
    const JUMPBLOCK_START: std::ops::Range<usize> = 0xBB00..0xBB30;
    const LOW_JUMP: u8 = 0xCF;
    let entries = &saved.ram[JUMPBLOCK_START];
    if entries.chunks(3).any(|entry| entry[0] != LOW_JUMP) {
        // With no jumpblock left to go by, Amstrad's are the likelier.
        return Ok(is_built_in(&machine.config().roms));
    }
    let mut fresh = Driver::new(Machine::new(machine.config().clone())?);
    fresh.set_picture_wanted(false);
    fresh.boot();
    Ok(fresh.machine().ram()[JUMPBLOCK_START] != *entries)
}
