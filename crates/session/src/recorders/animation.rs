//! Recording the picture as an animated GIF, which holds 50 frames a second and 256 colours in each
//! exactly. A Plus can show more, which are then reduced. Each frame stores only the rectangle that
//! changed.
//!
//! Twice a second the file is given an ending, which the next frames then replace. So it plays
//! however the program ends.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use anyhow::Result;
use ayocpc_cpc::{FRAME_HEIGHT, FRAME_WIDTH};

use super::palette::Palette;

/// In a GIF's hundredths of a second.
const FRAME_DELAY: u16 = 2;
const FRAMES_BETWEEN_WRITES: u64 = 25;
/// Where an encoded frame has its delay: in the control extension, which comes first.
const DELAY_AT: usize = 4;
const TRAILER: u8 = 0x3B;

pub struct Animation<W> {
    file: W,
    /// It holds the bytes that have yet to be written for good.
    encoder: gif::Encoder<Vec<u8>>,
    /// Where those will go. A pipe has no positions, and gets its ending only at the end.
    position: Option<u64>,
    /// Where the file has its trailer for now.
    trailer_at: Option<u64>,
    shown: Vec<u32>,
    /// The last frame's place among the encoder's bytes, and how long it has stayed so far.
    latest: Option<(usize, u16)>,
    frames: u64,
}

impl<W: Write + Seek> Animation<W> {
    pub fn new(mut file: W) -> Result<Self> {
        let (width, height) = (FRAME_WIDTH as u16, 2 * FRAME_HEIGHT as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            position: file.stream_position().ok(),
            file,
            encoder,
            trailer_at: None,
            // No pixel has this value, so the first frame is stored whole.
            shown: vec![u32::MAX; FRAME_WIDTH * FRAME_HEIGHT],
            latest: None,
            frames: 0,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    pub fn add_frame(&mut self, pixels: &[u32]) -> Result<()> {
        match (changed_area(&self.shown, pixels), &mut self.latest) {
            (None, Some((start, delay))) if *delay <= u16::MAX - FRAME_DELAY => {
                *delay += FRAME_DELAY;
                let field = &mut self.encoder.get_mut()[*start + DELAY_AT..][..2];
                field.copy_from_slice(&delay.to_le_bytes());
            }
            (area, _) => {
                let (columns, rows) = area.unwrap_or((0..1, 0..1));
                self.latest = Some((self.encoder.get_ref().len(), FRAME_DELAY));
                self.encoder.write_frame(&cut_out(pixels, columns, rows))?;
                self.shown.copy_from_slice(pixels);
            }
        }
        if self.frames.is_multiple_of(FRAMES_BETWEEN_WRITES) {
            self.write_so_far()?;
        }
        self.frames += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_with_ending()?;
        Ok(self.file.flush()?)
    }

    /// The last frame is kept, to be written again, since it may stay for longer yet.
    fn write_so_far(&mut self) -> io::Result<()> {
        let settled = (self.latest.as_mut()).map_or(0, |(start, _)| std::mem::take(start));
        match self.position {
            Some(position) => {
                self.write_with_ending()?;
                self.position = Some(self.file.seek(SeekFrom::Start(position + settled as u64))?);
            }
            None => self.file.write_all(&self.encoder.get_ref()[..settled])?,
        }
        self.encoder.get_mut().drain(..settled);
        Ok(())
    }

    /// The old trailer is replaced last, so the file ends there until all the rest is in place.
    fn write_with_ending(&mut self) -> io::Result<()> {
        let bytes = [&self.encoder.get_ref()[..], &[TRAILER]].concat();
        if let Some((position, trailer_at)) = self.position.zip(self.trailer_at) {
            let (old, new) = bytes.split_at((trailer_at + 1 - position) as usize);
            self.file.seek(SeekFrom::Start(trailer_at + 1))?;
            self.file.write_all(new)?;
            self.file.seek(SeekFrom::Start(position))?;
            self.file.write_all(old)?;
        } else {
            self.file.write_all(&bytes)?;
        }
        self.trailer_at = self.position.map(|start| start + bytes.len() as u64 - 1);
        Ok(())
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
    let area = rows
        .clone()
        .map(|row| &pixels[row * FRAME_WIDTH..][columns.clone()]);
    let runs = |row| <[u32]>::chunk_by(row, |left, right| left == right);
    let palette = Palette::of(area.clone().flat_map(runs).map(|run| (run[0], run.len())));
    let mut indexes = Vec::with_capacity(columns.len() * rows.len() * 2);
    for row in area {
        for run in runs(row) {
            indexes.resize(indexes.len() + run.len(), palette.index(run[0]));
        }
        indexes.extend_from_within(indexes.len() - columns.len()..);
    }
    gif::Frame {
        delay: FRAME_DELAY,
        dispose: gif::DisposalMethod::Keep,
        left: columns.start as u16,
        top: 2 * rows.start as u16,
        width: columns.len() as u16,
        height: 2 * rows.len() as u16,
        palette: Some(palette.into_bytes()),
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
        let mut animation = Animation::new(io::Cursor::new(&mut file)).unwrap();
        let mut picture = vec![0x80; FRAME_WIDTH * FRAME_HEIGHT];
        let mut expected = Vec::new();
        let last = FRAME_WIDTH * FRAME_HEIGHT - 1;
        for (changes, frames) in [(&[][..], 60), (&[5000, 90_001], 1), (&[last], 27)] {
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
