//! Playing one script, and reading the screen wherever it asks for a screenshot.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use ayocpc_cpc::{FRAME_MICROS, Key, Machine, Micros};
use ayocpc_driver::micros;
use ayocpc_host::HostFiles;
use ayocpc_session::steps::{Script, Step};
use ayocpc_session::{Session, Setup, Start, Writes, text};
use ayocpc_tests::{Firmware, Model, config};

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

pub fn play(
    script: &Path,
    folder: &Path,
    pictures: Option<&Path>,
    patient: bool,
) -> Result<Vec<Shot>> {
    let scratch = tempfile::tempdir()?;
    let (copy, output) = (
        scratch.path().join("script.csl"),
        scratch.path().join("out"),
    );
    fs::write(&copy, on_its_own(script, folder)?)?;
    fs::create_dir(&output)?;
    let steps = Script {
        steps: vec![Step::Csl(copy)],
        timeout: TIMEOUT,
        case_folder: Some(output.clone()),
        ..Script::default()
    };
    let mut session = Session::new(Rc::new(HostFiles::USUAL), Writes::DISCARDED, steps);
    session.cpc.driver.set_picture_wanted(pictures.is_some());
    let mut setup = Setup {
        start: Start::Cold,
        ..Setup::default()
    };
    setup.machine.base = Some(config(Model::Cpc6128, Firmware::Amstrad, true));
    session.power_on(&setup)?;

    let (mut keyboard, mut shots) = (KeyboardWatch::default(), Vec::<Shot>::new());
    while !session.steps.is_done() {
        if let Some(limit) = session.steps.proceed(&mut session.cpc)? {
            session.cpc.driver.run(limit);
            let is_down = |key| session.machine().peripherals().is_key_down(key);
            let may_wait = patient && !Key::ALL.into_iter().any(is_down);
            if let Some(time) = keyboard.busy_until(session.machine()).filter(|_| may_wait) {
                session.steps.postpone(time);
            }
        } else if let Some(saved) = fs::read_dir(&output)?.next().transpose()? {
            if let Some(folder) = pictures {
                fs::copy(saved.path(), folder.join(saved.file_name()))?;
            }
            fs::remove_file(saved.path())?;
            let name = saved.file_name().to_string_lossy().replace(".png", "");
            let text = session.cpc.driver.screen_text().trim_end().to_owned();
            // A test that is still counting asks again; the last picture stands.
            shots.retain(|shot| shot.name != name);
            let crtc = session.machine().config().crtc.number();
            shots.push(Shot { name, crtc, text });
        }
    }
    Ok(shots)
}

/// Each script ends by loading the next type's, which is left for its own turn.
fn on_its_own(script: &Path, discs: &Path) -> Result<String> {
    let file = fs::read(script).with_context(|| script.display().to_string())?;
    let mut own = format!("disk_dir '{}/'\n", discs.canonicalize()?.display());
    for line in text::decode(&file).lines() {
        if line.trim_start().starts_with("csl_load") {
            break;
        }
        own += &format!("{line}\n");
    }
    Ok(own)
}
