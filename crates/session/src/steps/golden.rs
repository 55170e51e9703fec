//! Comparing the picture with a stored one.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use ayocpc_driver::screenshot::{self, HEIGHT, WIDTH};

use super::expectations as expect;
use crate::storage::Storage;

const MAX_FILE: usize = 8 << 20;
const MARK: [u8; 3] = [255, 0, 255];
/// A single wrong pixel is hard to spot, so the frame around the differences stands clear of them.
const MARGIN: usize = 8;

#[derive(Default)]
pub struct Goldens {
    /// When blessing, those stored so far. Later cases that share one are compared with it.
    blessed: Option<Mutex<HashSet<PathBuf>>>,
}

impl Goldens {
    pub fn new(bless: bool) -> Self {
        Self {
            blessed: bless.then(Mutex::default),
        }
    }

    /// On a difference, leaves the picture and the difference beside `golden`, named for `variant`.
    pub fn check(
        &self,
        storage: &dyn Storage,
        golden: &Path,
        variant: &str,
        frame: &[u32],
    ) -> Result<()> {
        let actual = screenshot::rgb(frame);
        if let Some(blessed) = &self.blessed {
            let mut blessed = blessed.lock().unwrap_or_else(PoisonError::into_inner);
            if blessed.insert(golden.to_owned())
                && !read(storage, golden).is_ok_and(|old| old == actual)
            {
                storage.write_with_folder(golden, &screenshot::encode(&actual))?;
            }
        }
        let absent = format!("{} does not exist; --bless makes it", golden.display());
        expect::that(storage.exists(golden), absent)?;
        let expected = read(storage, golden)?;
        let [actual_path, difference_path] =
            ["actual", "diff"].map(|kind| golden.with_extension(format!("{variant}.{kind}.png")));
        let Some((summary, picture)) = difference(&expected, &actual) else {
            // They are there only if an earlier run failed.
            let _ = [actual_path, difference_path].map(|path| storage.remove(&path));
            return Ok(());
        };
        storage.write(&actual_path, &screenshot::encode(&actual))?;
        storage.write(&difference_path, &screenshot::encode(&picture))?;
        let cause = format!(
            "the picture differs: {summary}\nexpected: {}\n  actual: {}\n    diff: {}",
            golden.display(),
            actual_path.display(),
            difference_path.display()
        );
        expect::that(false, cause)
    }
}

/// As RGB, however an image optimiser has stored it.
fn read(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>> {
    let decode = |file: Vec<u8>| {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size = reader.info().size();
        ensure!(
            size == (WIDTH as u32, HEIGHT as u32),
            "not {WIDTH} by {HEIGHT} pixels"
        );
        let channels = reader.output_color_type().0.samples();
        let mut pixels = vec![0; WIDTH * HEIGHT * channels];
        reader.next_frame(&mut pixels)?;
        let rgb = pixels
            .chunks_exact(channels)
            .flat_map(|pixel| match *pixel {
                [red, green, blue, ..] => [red, green, blue],
                _ => [pixel[0]; 3],
            });
        Ok(rgb.collect())
    };
    decode(storage.read(path, MAX_FILE)?).with_context(|| path.display().to_string())
}

/// Where they differ, and the actual picture, dimmed, with those pixels marked and framed.
fn difference(expected: &[u8], actual: &[u8]) -> Option<(String, Vec<u8>)> {
    let pairs = expected.chunks(3).zip(actual.chunks(3));
    let wrong: Vec<(usize, usize)> = (pairs.enumerate())
        .filter(|(_, (expected, actual))| expected != actual)
        .map(|(index, _)| (index % WIDTH, index / WIDTH))
        .collect();
    let (top, bottom) = (wrong.first()?.1, wrong.last()?.1);
    let columns = wrong.iter().map(|&(x, _)| x);
    let (left, right) = (columns.clone().min()?, columns.max()?);
    let summary = format!(
        "{} pixels, from ({left}, {top}) to ({right}, {bottom})",
        wrong.len()
    );

    let xs = [left.saturating_sub(MARGIN), (right + MARGIN).min(WIDTH - 1)];
    let ys = [
        top.saturating_sub(MARGIN),
        (bottom + MARGIN).min(HEIGHT - 1),
    ];
    let across = (xs[0]..=xs[1]).flat_map(|x| ys.map(|y| (x, y)));
    let down = (ys[0]..=ys[1]).flat_map(|y| xs.map(|x| (x, y)));
    let mut picture: Vec<u8> = actual.iter().map(|level| level / 3).collect();
    for (x, y) in across.chain(down).chain(wrong) {
        picture.as_chunks_mut().0[y * WIDTH + x] = MARK;
    }
    Some((summary, picture))
}
