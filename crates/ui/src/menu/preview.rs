//! The picture of a saved state, beside its row.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use ayocpc_cpc::{FRAME_HEIGHT, FRAME_WIDTH};
use ayocpc_session::games;
use ayocpc_session::storage::Storage;

use crate::picture::{Colour, Rect, Shapes, colours};

const SHRINK: usize = 3;
pub const WIDTH: i32 = (FRAME_WIDTH / SHRINK) as i32;
/// A row of the frame is two pixels tall.
pub const HEIGHT: i32 = (FRAME_HEIGHT * 2 / SHRINK) as i32;

#[derive(Default)]
pub struct Preview {
    state: PathBuf,
    /// `None` if the state cannot be read.
    points: Option<Rc<[Colour]>>,
}

impl Preview {
    pub fn draw(
        &mut self,
        shapes: &mut Shapes,
        area: Rect,
        state: Option<&Path>,
        files: &dyn Storage,
    ) {
        let Some(state) = state else { return };
        if self.state != state {
            self.state = state.to_owned();
            self.points = games::picture(files, state)
                .ok()
                .map(|frame| shrunk(&frame));
        }
        shapes.fill(area.inset(-1), colours::FAINT);
        match &self.points {
            Some(points) => shapes.image(area, Rc::clone(points)),
            None => {
                shapes.fill(area, colours::ALARM);
                shapes.centred_text(area, "It cannot be read", colours::TEXT);
            }
        }
    }
}

/// Each point is the mean of the pixels that it covers.
fn shrunk(frame: &[u32]) -> Rc<[Colour]> {
    let point = |x: usize, y: usize| {
        let mut sums = [0; 4];
        for row in (y * SHRINK..).take(SHRINK) {
            for pixel in &frame[row / 2 * FRAME_WIDTH + x * SHRINK..][..SHRINK] {
                for (sum, channel) in sums.iter_mut().zip(pixel.to_le_bytes()) {
                    *sum += usize::from(channel);
                }
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum / (SHRINK * SHRINK)) as u8))
    };
    let rows = (0..HEIGHT as usize).map(|y| (0..WIDTH as usize).map(move |x| point(x, y)));
    rows.flatten().collect()
}
