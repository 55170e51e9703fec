//! Turning a script into steps, a line at a time, as the machine gets to each.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::vec;

use anyhow::{Result, anyhow, ensure};
use ayocpc_cpc::{FRAME_MICROS, Key, Micros};
use ayocpc_driver::firmware::is_built_in;

use super::files::{Finder, Folder};
use super::keys::{self, Stroke};
use super::markers::{Marker, MarkerReader};
use super::script::{self, Command, Export, KeyDelays, Line, Purpose};
use crate::computer::Computer;
use crate::open_media::Device;
use crate::overwriting::Refused;
use crate::roms::Firmware;
use crate::setup::{MachineChoice, Setup, Start, Wants};
use crate::steps::awaited::Awaited;
use crate::steps::step::Step;
use crate::steps::values::List;
use crate::storage::{Storage, folder_of};

/// How many scripts can be part-way through at once.
const DEEPEST_NESTING: usize = 16;
/// How many a run can load in all, so that scripts which load each other come to an end.
const MOST_INCLUDES: usize = 10_000;

pub struct Playback {
    /// The lines that are left of each script; the innermost is last.
    scripts: Vec<vec::IntoIter<Line>>,
    includes: usize,
    /// Of the line that is being played.
    place: String,
    finder: Finder,
    strokes: VecDeque<Stroke>,
    delays: KeyDelays,
    markers: MarkerReader,
    /// For the next screenshot and the next snapshot.
    names: [Option<String>; 2],
    unnamed_exports: usize,
}

impl Playback {
    pub fn new(path: &Path, output_folder: PathBuf, cpc: &Computer) -> Result<Self> {
        let folder = folder_of(path);
        Ok(Self {
            scripts: vec![script::read(&*cpc.storage, path)?.into_iter()],
            includes: 0,
            place: crate::text::shown(path),
            finder: Finder {
                places: vec![folder.into(), folder.join(".."), ".".into()],
                prefixes: Default::default(),
                output_folder,
            },
            strokes: VecDeque::new(),
            delays: KeyDelays {
                held: FRAME_MICROS,
                gap: FRAME_MICROS,
                after_return: FRAME_MICROS,
            },
            markers: MarkerReader::default(),
            names: [None, None],
            unnamed_exports: 0,
        })
    }

    /// Makes it an error in the line that is being played.
    pub fn blame(&self, error: &anyhow::Error) -> anyhow::Error {
        let message = format!("{}: {error:#}", self.place);
        match error.is::<Refused>() {
            true => Refused(message).into(),
            false => anyhow!(message),
        }
    }

    /// The steps for the next line or key, or `None` when the script is over.
    pub fn next_steps(&mut self, cpc: &Computer) -> Result<Option<Vec<Step>>> {
        if let Some(stroke) = self.strokes.pop_front() {
            return Ok(Some(self.press(stroke, cpc.driver.machine().now())));
        }
        while let Some(lines) = self.scripts.last_mut() {
            if let Some(Line { place, command }) = lines.next() {
                self.place = place;
                return Ok(Some(Vec::from_iter(self.begin(command, cpc)?)));
            }
            self.scripts.pop();
        }
        Ok(None)
    }

    /// What the marker that the CPU is at asks for. A wait for a marker stands for the end of one.
    pub fn answer_marker(&mut self, cpc: &Computer) -> Result<Option<Step>> {
        let (machine, storage) = (cpc.driver.machine(), &*cpc.storage);
        let export = match self.markers.read(machine) {
            None => return Ok(None),
            Some(Marker::Code(0)) => return Ok(Some(Step::Await(Awaited::Marker))),
            Some(Marker::Code(code)) => {
                let name = format!("AYOCPC_{}_{code:04X}", machine.config().crtc.number());
                return self.save(Export::Screenshot, &name, storage);
            }
            Some(Marker::Screenshot) => Export::Screenshot,
            Some(Marker::Snapshot) => Export::Snapshot,
        };
        // These two act only once the script has given a name.
        let name = self.names[export as usize].take();
        name.map_or(Ok(None), |name| self.save(export, &name, storage))
    }

    fn begin(&mut self, command: Command, cpc: &Computer) -> Result<Option<Step>> {
        let storage = &*cpc.storage;
        match command {
            Command::Step(step) => return Ok(Some(step)),
            Command::PowerCycle => return Ok(Some(cold_start(as_it_is(cpc), None))),
            Command::Crtc(crtc) => return refit(cpc, |machine| machine.crtc = Some(crtc)),
            Command::Model(model) => return refit(cpc, |machine| machine.model = Some(model)),
            Command::Ram(size) => return refit(cpc, |machine| machine.ram_kb = Some(size)),
            Command::File(purpose, name) => return self.use_file(purpose, &name, cpc),
            Command::Export(export) => {
                let name = self.names[export as usize].take().unwrap_or_else(|| {
                    self.unnamed_exports += 1;
                    format!("AYOCPC_{:04}", self.unnamed_exports)
                });
                return self.save(export, &name, storage);
            }
            Command::Name(export, name) => self.names[export as usize] = Some(name),
            Command::Folder(folder, prefix) => _ = self.finder.prefixes.insert(folder, prefix),
            Command::KeyDelays(delays) => self.delays = delays,
            Command::Keys(strokes) => self.strokes.extend(strokes),
        }
        Ok(None)
    }

    fn use_file(&mut self, purpose: Purpose, name: &str, cpc: &Computer) -> Result<Option<Step>> {
        let storage = &*cpc.storage;
        let find = |folder, name: &str| self.finder.find(storage, folder, name);
        match purpose {
            Purpose::Rom(slot) => {
                let path = find(Some(Folder::Roms), name)?;
                refit(cpc, |machine| machine.roms.push((slot, path)))
            }
            Purpose::Insert(device) => {
                let folder = if device == Device::Deck {
                    Folder::Tapes
                } else {
                    Folder::Discs
                };
                Ok(Some(Step::Insert(device, find(Some(folder), name)?)))
            }
            Purpose::LoadSnapshot => {
                let path = find(Some(Folder::Snapshots), name)?;
                Ok(Some(cold_start(as_it_is(cpc), Some(vec![path]))))
            }
            Purpose::Type => {
                let text = script::read_text(storage, &find(None, name)?)?;
                self.strokes.extend(keys::literal_strokes(&text));
                Ok(None)
            }
            Purpose::Include => {
                let with_extension = |error| find(None, &format!("{name}.csl")).map_err(|_| error);
                self.include(&find(None, name).or_else(with_extension)?, storage)?;
                Ok(None)
            }
        }
    }

    fn include(&mut self, path: &Path, storage: &dyn Storage) -> Result<()> {
        let places = &mut self.finder.places;
        if !places.iter().any(|place| place == folder_of(path)) {
            places.insert(0, folder_of(path).into());
        }
        self.scripts.push(script::read(storage, path)?.into_iter());
        self.includes += 1;
        ensure!(
            self.scripts.len() <= DEEPEST_NESTING && self.includes <= MOST_INCLUDES,
            "scripts can load others {DEEPEST_NESTING} deep, and {MOST_INCLUDES} in all"
        );
        Ok(())
    }

    fn save(&self, export: Export, name: &str, storage: &dyn Storage) -> Result<Option<Step>> {
        let path = |folder, end| (self.finder).output(storage, folder, &format!("{name}.{end}"));
        Ok(Some(match export {
            Export::Screenshot => Step::SavePicture(Some(path(Folder::Screenshots, "png")?)),
            Export::Snapshot => Step::Snapshot(path(Folder::Snapshots, "sna")?),
        }))
    }

    fn press(&self, Stroke { keys, runs_on }: Stroke, now: Micros) -> Vec<Step> {
        let gap = match keys[..] {
            _ if runs_on => 0,
            [Key::Return] => self.delays.after_return,
            _ => self.delays.gap,
        };
        let release = now + self.delays.held;
        vec![
            Step::Hold(List(keys.clone())),
            Step::Await(Awaited::Time(release)),
            Step::Release(List(keys)),
            Step::Await(Awaited::Time(release + gap)),
        ]
    }
}

/// The machine that is running. Another model would keep its kind of firmware.
fn as_it_is(cpc: &Computer) -> MachineChoice {
    let config = cpc.driver.machine().config();
    MachineChoice {
        firmware: is_built_in(&config.roms).then_some(Firmware::Builtin),
        base: Some(config.clone()),
        ..MachineChoice::default()
    }
}

fn cold_start(machine: MachineChoice, files: Option<Vec<PathBuf>>) -> Step {
    Step::PowerOn(Box::new(Setup {
        machine,
        files,
        start: Start::Cold,
        ..Setup::default()
    }))
}

/// The machine is switched off only if the change makes a difference.
fn refit(cpc: &Computer, change: impl FnOnce(&mut MachineChoice)) -> Result<Option<Step>> {
    let mut machine = as_it_is(cpc);
    change(&mut machine);
    let config = machine.config(&Wants::default(), &*cpc.storage)?;
    Ok((config != *cpc.driver.machine().config()).then(|| cold_start(machine, None)))
}
