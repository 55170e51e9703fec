//! Scaling the machine's picture to the window with sharp, even pixels.
//!
//! A window pixel takes the colour of the picture pixel that covers it. Only one that straddles
//! an edge mixes the two colours, by area, so strokes keep one width at any size.

use std::ops::Range;

use ayocpc_cpc::video::{FRAME_HEIGHT, FRAME_WIDTH};

use super::canvas::Canvas;

/// The firmware's screen with a narrow margin, in the picture's own pixels.
const CROPPED_COLUMNS: Range<usize> = 56..712;
const CROPPED_ROWS: Range<usize> = 36..244;

/// Weights and brightness are in 256ths.
const WHOLE: u32 = 256;
const DIMMED: u32 = 96;
/// How much of its brightness the gap between scan lines loses.
const GAP_DARKENING: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub cropped: bool,
    pub scan_lines: bool,
    /// Darkened, behind the menu.
    pub dimmed: bool,
}

/// The columns and rows of the picture that are shown.
pub fn visible(cropped: bool) -> (Range<usize>, Range<usize>) {
    if cropped {
        (CROPPED_COLUMNS, CROPPED_ROWS)
    } else {
        (0..FRAME_WIDTH, 0..FRAME_HEIGHT)
    }
}

/// The window size at which nothing needs mixing.
pub fn natural_size(cropped: bool) -> (usize, usize) {
    let (columns, rows) = visible(cropped);
    (columns.len(), rows.len() * 2)
}

/// The one or two source pixels under a window pixel.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    second_weight: u32,
}

fn taps(source: Range<usize>, count: usize) -> Vec<Tap> {
    let length = source.len();
    let tap = |index: usize| {
        // In units of 1/count of a source pixel.
        let (start, end) = (index * length, (index + 1) * length);
        let overhang = end.saturating_sub((start / count + 1) * count);
        let first = source.start + start / count;
        Tap {
            first,
            second: first + usize::from(overhang > 0),
            second_weight: (overhang * WHOLE as usize / length) as u32,
        }
    };
    (0..count).map(tap).collect()
}

fn mix(first: u32, second: u32, second_weight: u32) -> u32 {
    let channels = |mask: u32| {
        ((first & mask) * (WHOLE - second_weight) + (second & mask) * second_weight) >> 8 & mask
    };
    channels(0xff_00ff) | channels(0xff00)
}

/// The share of a window row that lies in the lower halves of scan lines.
fn share_in_gaps(row: usize, rows: usize, lines: usize) -> f64 {
    let lines_a_row = lines as f64 / rows as f64;
    let gaps_above = |row: usize| {
        let line = row as f64 * lines_a_row;
        line.floor() / 2.0 + (line.fract() - 0.5).max(0.0)
    };
    (gaps_above(row + 1) - gaps_above(row)) / lines_a_row
}

struct Row {
    tap: Tap,
    brightness: u32,
    stale: bool,
}

pub struct Scaler {
    look: Look,
    left: usize,
    top: usize,
    columns: Vec<Tap>,
    rows: Vec<Row>,
    /// The picture as last drawn, and the same with its lines at the window's width.
    drawn: Vec<u32>,
    widened: Vec<u32>,
}

impl Scaler {
    pub fn new(window_width: usize, window_height: usize, look: Look) -> Self {
        let (natural_width, natural_height) = natural_size(look.cropped);
        let scale = f64::min(
            window_width as f64 / natural_width as f64,
            window_height as f64 / natural_height as f64,
        );
        let [width, height] =
            [natural_width, natural_height].map(|side| (side as f64 * scale).round() as usize);
        let (columns, lines) = visible(look.cropped);
        let full = f64::from(if look.dimmed { DIMMED } else { WHOLE });
        // With under two rows to a line, gaps would only make bands.
        let darkening = if look.scan_lines && scale >= 1.0 {
            GAP_DARKENING
        } else {
            0.0
        };
        let rows = taps(lines.clone(), height)
            .into_iter()
            .enumerate()
            .map(|(row, tap)| {
                let brightness = full * (1.0 - darkening * share_in_gaps(row, height, lines.len()));
                Row {
                    tap,
                    brightness: brightness.round() as u32,
                    stale: true,
                }
            });
        Self {
            look,
            left: (window_width - width) / 2,
            top: (window_height - height) / 2,
            columns: taps(columns, width),
            rows: rows.collect(),
            drawn: vec![0; FRAME_WIDTH * FRAME_HEIGHT],
            widened: vec![0; width * FRAME_HEIGHT],
        }
    }

    pub fn look(&self) -> Look {
        self.look
    }

    /// Has these rows of the window drawn again.
    pub fn invalidate(&mut self, window_rows: Range<usize>) {
        let [start, end] =
            [window_rows.start, window_rows.end].map(|row| row.saturating_sub(self.top));
        (self.rows.iter_mut().take(end).skip(start)).for_each(|row| row.stale = true);
    }

    /// Draws the rows that are stale or differ in a new frame, and says whether there were any.
    pub fn draw(&mut self, frame: Option<&[u32]>, canvas: &mut Canvas) -> bool {
        let width = self.columns.len();
        let mut changed = [false; FRAME_HEIGHT];
        let lines = visible(self.look.cropped).1;
        let new_lines = frame
            .unwrap_or_default()
            .chunks_exact(FRAME_WIDTH)
            .enumerate();
        for (line, new) in new_lines.take(lines.end).skip(lines.start) {
            let old = &mut self.drawn[line * FRAME_WIDTH..][..FRAME_WIDTH];
            if new != old {
                changed[line] = true;
                old.copy_from_slice(new);
                let widened = &mut self.widened[line * width..][..width];
                widen(new, &self.columns, widened);
            }
        }
        let mut drew = false;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let Tap {
                first,
                second,
                second_weight,
            } = row.tap;
            if !(std::mem::take(&mut row.stale) || changed[first] || changed[second]) {
                continue;
            }
            drew = true;
            let out = &mut canvas.pixels[(self.top + index) * canvas.width + self.left..][..width];
            out.copy_from_slice(&self.widened[first * width..][..width]);
            if second != first {
                let below = &self.widened[second * width..][..width];
                out.iter_mut()
                    .zip(below)
                    .for_each(|(out, &below)| *out = mix(*out, below, second_weight));
            }
            if row.brightness < WHOLE {
                out.iter_mut()
                    .for_each(|out| *out = mix(0, *out, row.brightness));
            }
        }
        drew
    }
}

fn widen(line: &[u32], columns: &[Tap], out: &mut [u32]) {
    if let Some(first) = columns.first()
        && columns
            .last()
            .is_some_and(|last| last.second + 1 - first.first == out.len())
    {
        out.copy_from_slice(&line[first.first..][..columns.len()]);
        return;
    }
    for (out, tap) in out.iter_mut().zip(columns) {
        let (first, second) = (line[tap.first], line[tap.second]);
        *out = if first == second {
            first
        } else {
            mix(first, second, tap.second_weight)
        };
    }
}
