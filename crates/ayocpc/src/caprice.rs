//! The flags of Caprice32, so that scripts written for it carry over.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use ayocpc_cpc::{FRAME_MICROS, Key, MICROS_PER_SECOND};
use ayocpc_driver::Driver;

use crate::steps::Step;
use crate::{host, spelling};

/// Caprice32's `boot_time` as it is shipped, which is also the length of its delay.
const DELAY_FRAMES: u64 = 42;
const MAX_COMMAND_FILE: usize = 1 << 20;

#[derive(clap::Args, Clone, Default)]
#[group(id = "caprice")]
pub struct Options {
    /// Put the bytes of F in memory once the machine has booted, and run them
    #[arg(short, long, value_name = "F")]
    pub inject: Option<PathBuf>,
    /// Where --inject puts them, default &6000
    #[arg(short, long, value_name = "ADDRESS", value_parser = spelling::address, requires = "inject")]
    offset: Option<u16>,
}

impl Options {
    pub fn inject(&self, driver: &mut Driver) -> Result<()> {
        let Some(path) = &self.inject else {
            return Ok(());
        };
        let address = self.offset.unwrap_or(0x6000);
        driver.leave_interrupt_handler();
        load_bytes(driver, path, address)?;
        driver.start_at(address);
        Ok(())
    }
}

/// Puts a file in memory as it is.
pub fn load_bytes(driver: &mut Driver, path: &Path, address: u16) -> Result<()> {
    let bytes = host::read(path, 0x10000)?;
    ensure!(
        usize::from(address) + bytes.len() <= 0x10000,
        "{}: {} bytes do not fit at &{address:04X}",
        path.display(),
        bytes.len()
    );
    driver.machine_mut().poke_bytes(address, &bytes);
    Ok(())
}

/// `None` for what only concerns Caprice32's own window.
fn keywords() -> [(&'static str, Option<Step>); 10] {
    let delay = (DELAY_FRAMES * FRAME_MICROS) as f64 / MICROS_PER_SECOND as f64;
    [
        ("CAP32_EXIT", Some(Step::Exit)),
        ("CAP32_WAITBREAK", Some(Step::UntilAddressZero)),
        ("CAP32_DELAY", Some(Step::Wait(delay))),
        ("CAP32_SCRNSHOT", Some(Step::NumberedScreenshot)),
        ("CAP32_RESET", Some(Step::Reset)),
        ("CPC_F1", Some(Step::Press(Key::F1))),
        ("CPC_F2", Some(Step::Press(Key::F2))),
        ("CAP32_SPEED", None),
        ("CAP32_FPS", None),
        ("CAP32_TAPEPLAY", None),
    ]
}

/// The steps for one `--autocmd`: a line to type with keywords among it, or `@FILE` of such lines.
pub fn autocmd(argument: &str) -> Result<Vec<Step>> {
    let text = match argument.strip_prefix('@') {
        Some(path) => host::read_text(Path::new(path), MAX_COMMAND_FILE)?,
        None => format!("{argument}\n"),
    };
    let lines: Result<Vec<_>> = text.lines().map(steps_of_line).collect();
    Ok(lines?.concat())
}

/// Caprice32 also types the spaces and the Return around keywords, which would only delay them.
fn steps_of_line(line: &str) -> Result<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), line);
    let mut is_typed = line.trim().is_empty();
    loop {
        let next = (keywords().into_iter())
            .filter_map(|(word, step)| Some((rest.find(word)?, word, step)))
            .min_by_key(|&(start, ..)| start);
        let text = next.as_ref().map_or(rest, |&(start, ..)| &rest[..start]);
        if let Some((_, name)) = text.split_once("CAP32_") {
            bail!(
                "CAP32_{} has no meaning here",
                name.split(' ').next().unwrap_or(name)
            );
        }
        is_typed |= !text.trim().is_empty();
        let Some((start, word, step)) = next else {
            steps.extend(
                is_typed
                    .then(|| Step::typing(format!("{text}\n")))
                    .transpose()?,
            );
            return Ok(steps);
        };
        steps.extend(is_typed.then(|| Step::typing(text.into())).transpose()?);
        steps.extend(step);
        rest = &rest[start + word.len()..];
    }
}
