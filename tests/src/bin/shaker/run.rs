//! Playing one script, and reading the screen wherever it asks for a screenshot.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ayocpc_cpc::{FRAME_MICROS, Machine, Micros};
use ayocpc_driver::csl::{Player, Progress, Request, Script};
use ayocpc_driver::{Driver, micros, screenshot};
use ayocpc_media::Disc;
use ayocpc_tests::{Firmware, Model, config, driver};

const TIMEOUT: f64 = 120.0;

pub struct Shot {
    pub name: String,
    pub crtc: u8,
    pub text: String,
}

/// The scripts wait for fixed times, and some tests outlast them and miss the next key.
#[derive(Default)]
struct KeyboardWatch {
    scans: u64,
    last_scan: Micros,
}

impl KeyboardWatch {
    /// When to look again, if the program has stopped reading the keyboard for now.
    fn busy_until(&mut self, machine: &Machine) -> Option<Micros> {
        let (now, scans) = (machine.now(), machine.peripherals().keyboard_scans());
        if std::mem::replace(&mut self.scans, scans) != scans {
            self.last_scan = now;
        }
        let silence = now.saturating_sub(self.last_scan);
        (3 * FRAME_MICROS..micros(TIMEOUT))
            .contains(&silence)
            .then_some(now + 3 * FRAME_MICROS)
    }
}

/// Each script ends by loading the next type's, which is left for its own turn.
pub fn play(
    script: &Path,
    folder: &Path,
    pictures: Option<&Path>,
    patient: bool,
) -> Result<Vec<Shot>> {
    let name = script.display().to_string();
    let mut player = Player::new(Script::parse(&name, &read(script)?)?, TIMEOUT);
    let mut config = config(Model::Cpc6128, Firmware::Amstrad, true);
    let mut cpc = driver(config.clone());
    let mut keyboard = KeyboardWatch::default();
    let mut shots = Vec::new();
    loop {
        cpc.set_picture_wanted(pictures.is_some());
        match player.poll(&mut cpc)? {
            Progress::RunUntil(limit) => {
                cpc.run(limit);
                if let Some(time) = keyboard.busy_until(cpc.machine()).filter(|_| patient) {
                    player.hold_until(time);
                }
            }
            Progress::Finished | Progress::Request(Request::Include(_)) => return Ok(shots),
            Progress::Request(Request::Crtc(crtc)) => config.crtc = crtc,
            Progress::Request(Request::PowerCycle) => {
                let disc = cpc
                    .machine_mut()
                    .fdc_mut()
                    .and_then(|fdc| fdc.drive_mut(0).eject());
                cpc = driver(config.clone());
                insert(&mut cpc, disc);
            }
            Progress::Request(Request::InsertDisc(_, name)) => {
                let disc = Disc::from_dsk(&read(&folder.join(name))?)?;
                insert(&mut cpc, Some(disc));
            }
            Progress::Request(Request::SaveScreenshot(name)) => {
                if let Some(folder) = pictures {
                    let file = Path::new(&name)
                        .file_name()
                        .context("a nameless screenshot")?;
                    let png = screenshot::png(cpc.machine().pixels());
                    fs::write(folder.join(file).with_extension("png"), png)?;
                }
                let text = cpc.screen_text().trim_end().to_owned();
                // A test that is still counting asks again; the last picture stands.
                shots.retain(|shot: &Shot| shot.name != name);
                let crtc = config.crtc.number();
                shots.push(Shot { name, crtc, text });
            }
            other => bail!("{name}: SHAKER's scripts are not known to need {other:?}"),
        }
    }
}

fn insert(cpc: &mut Driver, disc: Option<Disc>) {
    if let (Some(fdc), Some(disc)) = (cpc.machine_mut().fdc_mut(), disc) {
        fdc.drive_mut(0).insert(disc, false);
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}
