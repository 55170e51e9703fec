//! Reading the screen as text, by matching each cell of screen memory with the character set.

use std::collections::HashMap;

use ayocpc_cpc::Machine;

use crate::firmware;
use crate::layout::Layout;

/// Stands for a cell that holds a picture.
const NOT_TEXT: char = '░';
/// The CRTC's address wraps round within a block, and each row of a cell lies in the next block.
const BLOCK: usize = 0x800;

/// Eight rows of eight pixels, the top row in the top byte.
type Bitmap = u64;

/// Remembers the last screen, so that looking at an unchanged one costs little.
#[derive(Default)]
pub(crate) struct ScreenReader {
    glyphs: HashMap<Bitmap, u8>,
    layout: Layout,
    matrices: Vec<u8>,
    geometry: Geometry,
    memory: Vec<u8>,
    rows: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Geometry {
    /// In CRTC characters, of two bytes.
    start: usize,
    width: usize,
    rows: usize,
    bits_per_pixel: usize,
}

impl Geometry {
    fn of(machine: &Machine) -> Self {
        let video = machine.video();
        let registers = video.registers().crtc;
        let register = |number: usize| usize::from(registers[number]);
        Self {
            start: register(12) << 8 | register(13),
            width: register(1).min(register(0) + 1),
            rows: register(6).min(register(4) + 1),
            bits_per_pixel: match video.mode() {
                1 => 2,
                2 => 1,
                _ => 4,
            },
        }
    }

    /// The address of the top row of the byte that is `offset` bytes into the display.
    fn address(self, offset: usize) -> usize {
        let position = self.start * 2 + offset;
        (position << 1 & 0xC000) | (position % BLOCK)
    }

    /// The 16K pages that the display lies in.
    fn span(self) -> std::ops::Range<usize> {
        let first = self.address(0) & 0xC000;
        let last = self.address(self.width * self.rows * 2) & 0xC000;
        first.min(last)..first.max(last) + 0x4000
    }

    /// One bitmap for each bit of the pen number.
    fn planes(self, ram: &[u8], offset: usize) -> [Bitmap; 4] {
        let pixels_per_byte = 8 / self.bits_per_pixel;
        let mut planes = [0; 4];
        for row in 0..8 {
            for column in 0..self.bits_per_pixel {
                let byte = Bitmap::from(ram[self.address(offset + column) + row * BLOCK]);
                for (index, plane) in planes[..self.bits_per_pixel].iter_mut().enumerate() {
                    let pixels = byte >> (index * pixels_per_byte) & ((1 << pixels_per_byte) - 1);
                    *plane = *plane << pixels_per_byte | pixels;
                }
            }
        }
        planes
    }
}

impl ScreenReader {
    /// Each row at its full width.
    pub fn rows(&mut self, machine: &Machine, layout: Layout) -> &[String] {
        self.layout = layout;
        let geometry = Geometry::of(machine);
        let memory = &machine.ram()[geometry.span()];
        let relearnt = self.learn_glyphs(machine);
        if relearnt || geometry != self.geometry || memory != self.memory {
            self.geometry = geometry;
            memory.clone_into(&mut self.memory);
            self.rows = (0..geometry.rows)
                .map(|row| self.read_row(machine.ram(), row))
                .collect();
        }
        &self.rows
    }

    /// Returns whether they have changed.
    fn learn_glyphs(&mut self, machine: &Machine) -> bool {
        let mut matrices =
            machine.config().roms.lower.bytes()[ayocpc_roms::CHARACTER_SET..].to_vec();
        let (first_own, table) = firmware::user_characters(machine).unwrap_or_default();
        if table != 0 {
            // Redefined letters are still text; other redefined codes are pictures.
            let length = u16::from(0x80u8.saturating_sub(first_own)) * 8;
            matrices.extend((0..length).map(|offset| machine.peek(table.wrapping_add(offset))));
        }
        if matrices == self.matrices {
            return false;
        }
        let codes = (0..=255).chain(first_own..=255);
        let mut glyphs: Vec<_> = codes.zip(matrices.as_chunks().0).collect();
        // Where two codes look alike, the later one here wins: plain text before anything else.
        glyphs.sort_by_key(|&(code, _)| code.is_ascii_graphic());
        self.glyphs = (glyphs.into_iter())
            .map(|(code, &matrix)| (Bitmap::from_be_bytes(matrix), code))
            .collect();
        self.matrices = matrices;
        true
    }

    fn read_row(&self, ram: &[u8], row: usize) -> String {
        let geometry = self.geometry;
        let row_bytes = geometry.width * 2;
        (0..row_bytes / geometry.bits_per_pixel)
            .map(|column| geometry.planes(ram, row * row_bytes + column * geometry.bits_per_pixel))
            .map(|planes| self.read_cell(planes))
            .collect()
    }

    /// Tries the pixels of each pen as the character, whatever the paper is.
    fn read_cell(&self, planes: [Bitmap; 4]) -> char {
        let mut best = None;
        let mut untried = Bitmap::MAX;
        while untried != 0 {
            let pixel = untried & untried.wrapping_neg();
            let same_pen = planes.iter().fold(Bitmap::MAX, |same, &plane| {
                same & if plane & pixel != 0 { plane } else { !plane }
            });
            if same_pen == Bitmap::MAX {
                return ' ';
            }
            if let Some(&code) = self.glyphs.get(&same_pen) {
                // Block graphics are each other's inverses; pen 0 is the likelier paper.
                let is_pen_0 = planes.iter().all(|plane| plane & pixel == 0);
                best = best.max(Some((code.is_ascii_graphic(), !is_pen_0, code)));
            }
            untried &= !same_pen;
        }
        best.map_or(NOT_TEXT, |(.., code)| self.layout.character(code))
    }
}
