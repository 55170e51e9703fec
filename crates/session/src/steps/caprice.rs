//! The keywords of Caprice32, so that scripts written for it carry over.

use anyhow::{Result, bail};
use ayocpc_cpc::{FRAME_MICROS, Key, MICROS_PER_SECOND};

use super::script::Script;
use super::step::Step;
use super::values::{Sum, Typable, Value};
use crate::storage::Storage;

/// Caprice32's `boot_time` as it is shipped, which is also the length of its delay.
const DELAY_FRAMES: u64 = 42;
const MAX_COMMAND_FILE: usize = 1 << 20;

/// Those that only concern Caprice32's own window have no steps.
fn keywords() -> [(&'static str, Vec<Step>); 10] {
    let delay = (DELAY_FRAMES * FRAME_MICROS) as f64 / MICROS_PER_SECOND as f64;
    let reach_zero = Step::RunTo(Value(Sum("0".into())));
    [
        ("CAP32_EXIT", vec![Step::Exit]),
        ("CAP32_WAITBREAK", vec![reach_zero, Step::StopTyping]),
        ("CAP32_DELAY", vec![Step::wait(delay)]),
        // It does not wait for the end of the frame, by when a reset would have cleared it.
        ("CAP32_SCRNSHOT", vec![Step::SavePicture(None)]),
        ("CAP32_RESET", vec![Step::Reset(true)]),
        ("CPC_F1", vec![Step::Tap(Key::F1)]),
        ("CPC_F2", vec![Step::Tap(Key::F2)]),
        ("CAP32_SPEED", Vec::new()),
        ("CAP32_FPS", Vec::new()),
        ("CAP32_TAPEPLAY", Vec::new()),
    ]
}

/// The steps for one `autocmd`: a line to type with keywords among it, or `@FILE` of such lines.
pub fn steps(argument: &str, script: &Script, storage: &dyn Storage) -> Result<Vec<Step>> {
    let text = match argument.strip_prefix('@') {
        Some(path) => storage.read_text(&script.input(path.as_ref()), MAX_COMMAND_FILE)?,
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
        if is_typed {
            let line_end = if next.is_none() { "\n" } else { "" };
            steps.push(Step::Type(Value(Typable::new(format!(
                "{text}{line_end}"
            ))?)));
        }
        let Some((start, word, keyword_steps)) = next else {
            return Ok(steps);
        };
        steps.extend(keyword_steps);
        rest = &rest[start + word.len()..];
    }
}
