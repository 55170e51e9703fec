//! Recording the picture as an animated GIF, which holds a CPC's colours and 50 frames a second
//! exactly. Each frame stores only the rectangle that changed.

use std::io::{BufWriter, Write};
use std::ops::Range;

use anyhow::Result;
use ayocpc_cpc::{FRAME_HEIGHT, FRAME_WIDTH};

/// In a GIF's hundredths of a second.
const FRAME_DELAY: u16 = 2;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<BufWriter<W>>,
    shown: Vec<u32>,
    /// Kept back until it is known how long it stays.
    latest: Option<gif::Frame<'static>>,
}

impl<W: Write> Animation<W> {
    pub fn new(file: W) -> Result<Self> {
        let (width, height) = (FRAME_WIDTH as u16, 2 * FRAME_HEIGHT as u16);
        let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            // No pixel has this value, so the first frame is stored whole.
            shown: vec![u32::MAX; FRAME_WIDTH * FRAME_HEIGHT],
            latest: None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    pub fn add_frame(&mut self, pixels: &[u32]) -> Result<()> {
        let (columns, rows) = match (changed_area(&self.shown, pixels), &mut self.latest) {
            (Some(area), _) => area,
            (None, Some(latest)) if latest.delay <= u16::MAX - FRAME_DELAY => {
                latest.delay += FRAME_DELAY;
                return Ok(());
            }
            (None, _) => (0..1, 0..1),
        };
        self.write_latest()?;
        self.latest = Some(cut_out(pixels, columns, rows));
        self.shown.copy_from_slice(pixels);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_latest()?;
        Ok(self.encoder.into_inner()?.flush()?)
    }

    fn write_latest(&mut self) -> Result<()> {
        let latest = self.latest.take();
        Ok(latest.map_or(Ok(()), |frame| self.encoder.write_frame(&frame))?)
    }
}

/// The columns and rows of the smallest rectangle outside which two pictures are the same.
fn changed_area(old: &[u32], new: &[u32]) -> Option<(Range<usize>, Range<usize>)> {
    let rows = old
        .chunks(FRAME_WIDTH)
        .zip(new.chunks(FRAME_WIDTH))
        .enumerate();
    let changes = rows
        .filter(|(_, (old, new))| old != new)
        .filter_map(|(row, (old, new))| {
            let differs = |column: &usize| old[*column] != new[*column];
            let columns = (0..FRAME_WIDTH).find(differs)?..(0..FRAME_WIDTH).rfind(differs)? + 1;
            Some((columns, row..row + 1))
        });
    changes.reduce(|(columns, rows), (more, row)| {
        (
            columns.start.min(more.start)..columns.end.max(more.end),
            rows.start..row.end,
        )
    })
}

/// Rows are doubled, for the right proportions.
fn cut_out(pixels: &[u32], columns: Range<usize>, rows: Range<usize>) -> gif::Frame<'static> {
    let mut palette: Vec<u32> = Vec::new();
    let mut indexes = Vec::with_capacity(columns.len() * rows.len() * 2);
    for row in rows.clone() {
        for run in
            pixels[row * FRAME_WIDTH..][columns.clone()].chunk_by(|left, right| left == right)
        {
            let index = palette
                .iter()
                .position(|&colour| colour == run[0])
                .unwrap_or_else(|| {
                    palette.push(run[0]);
                    palette.len() - 1
                });
            // A CPC has 27 colours.
            indexes.resize(indexes.len() + run.len(), index as u8);
        }
        indexes.extend_from_within(indexes.len() - columns.len()..);
    }
    let bytes = |colour: &u32| [16, 8, 0].map(|shift| (colour >> shift) as u8);
    gif::Frame {
        delay: FRAME_DELAY,
        dispose: gif::DisposalMethod::Keep,
        left: columns.start as u16,
        top: 2 * rows.start as u16,
        width: columns.len() as u16,
        height: 2 * rows.len() as u16,
        palette: Some(palette.iter().take(256).flat_map(bytes).collect()),
        buffer: indexes.into(),
        ..gif::Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn playing_the_file_gives_back_each_picture_for_its_time() {
        let mut file = Vec::new();
        let mut animation = Animation::new(&mut file).unwrap();
        let mut picture = vec![0x80; FRAME_WIDTH * FRAME_HEIGHT];
        let mut expected = Vec::new();
        let last = FRAME_WIDTH * FRAME_HEIGHT - 1;
        for (changes, frames) in [(&[][..], 3), (&[5000, 90_001], 1), (&[last], 2)] {
            changes
                .iter()
                .for_each(|&at| picture[at] = 0xff_0000 + at as u32 % 256);
            (0..frames).for_each(|_| animation.add_frame(&picture).unwrap());
            expected.push((frames * 2, ayocpc_driver::screenshot::rgb(&picture)));
        }
        animation.finish().unwrap();

        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        let mut screen = vec![0; FRAME_WIDTH * FRAME_HEIGHT * 6];
        for (delay, rgb) in expected {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let colours = frame.palette.as_ref().unwrap().as_chunks::<3>().0;
            for (row, y) in frame
                .buffer
                .chunks(frame.width.into())
                .zip(usize::from(frame.top)..)
            {
                for (&index, x) in row.iter().zip(usize::from(frame.left)..) {
                    screen.as_chunks_mut().0[y * FRAME_WIDTH + x] = colours[usize::from(index)];
                }
            }
            assert_eq!(frame.delay, delay);
            assert!(screen == rgb);
        }
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
