//! The description of a row: how things looked at its left edge, its bytes, and a mark wherever
//! something changed.
//!
//! Positions are in mode 2 pixels from the monitor's column 0, sixteen to a column. A word is
//! shown during the column after the one in which it was fetched.

use super::frame::FRAME_WIDTH;

/// The left edge of the picture: the tube shows 48 columns from the 15th after HSYNC (§23.2).
const WINDOW_START: i16 = 15 * 16;
const FETCH_DELAY: i16 = 16;

/// What a [`Mark`] can change, after the inks of the sixteen pens and the border.
pub(super) const MODE: u8 = 17;
pub(super) const BLACK: u8 = 18;
pub(super) const SHOWS_BYTES: u8 = 19;

/// A row's screen bytes: two for each column, and spare ones that painting may read past the end.
pub(super) type Bytes = [u8; 136];

/// The inks, the mode and all else that decides a pixel, apart from the screen bytes.
///
/// Each setting is a byte of these words. They are only ever written whole, since a host stalls when
/// it loads a word of which it has just stored one byte, and a look is compared as soon as it is made.
#[derive(Clone, Copy, Default, Eq)]
pub(super) struct Look([u64; 3]);

impl PartialEq for Look {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..3).fold(0, |bits, word| bits | self.0[word] ^ other.0[word]) == 0
    }
}

impl Look {
    const MODE_2_LEADS: u8 = 20;
    const SHIFT: u8 = 21;
    const INKS_LEAD_TOO: u8 = 22;

    /// All but the Plus ASIC show mode 2 a pixel earlier than the other modes (§9.1). `shift`
    /// moves the whole row to the left.
    #[inline(always)]
    pub fn new(inks: &[u8; 17], mode: u8, black: bool, mode_2_leads: bool, shift: u8) -> Self {
        let pens = |first| u64::from_le_bytes(inks.as_chunks().0[first]);
        let mut look = Self([pens(0), pens(1), inks[16].into()]);
        look.set(MODE, mode);
        look.set(BLACK, black.into());
        look.set(Self::MODE_2_LEADS, mode_2_leads.into());
        look.set(Self::SHIFT, shift);
        look
    }

    /// Type 4's ASIC also takes a new ink a pixel earlier in mode 2 (§9.2.2).
    #[inline]
    pub fn with_inks_leading(mut self, leading: bool) -> Self {
        self.set(Self::INKS_LEAD_TOO, leading.into());
        self
    }

    pub fn blank() -> Self {
        Self::new(&[0; 17], 0, true, false, 0)
    }

    /// Forgets the inks of pens that cannot show, so that their flashing repaints nothing.
    #[inline(always)]
    pub fn keep_inks_in_use(&mut self, shows_any_bytes: bool) {
        const IN_USE: [[u64; 2]; 4] = [[!0, !0], [0xFFFF_FFFF, 0], [0xFFFF, 0], [0xFFFF_FFFF, 0]];
        let in_use = if shows_any_bytes {
            IN_USE[usize::from(self.get(MODE) & 3)]
        } else {
            [0; 2]
        };
        (self.0[0], self.0[1]) = (self.0[0] & in_use[0], self.0[1] & in_use[1]);
    }

    #[inline(always)]
    pub fn get(&self, setting: u8) -> u8 {
        (self.0[usize::from(setting / 8)] >> (setting % 8 * 8)) as u8
    }

    #[inline(always)]
    fn set(&mut self, setting: u8, value: u8) {
        let change = u64::from(self.get(setting) ^ value) << (setting % 8 * 8);
        self.0[usize::from(setting / 8)] ^= change;
    }

    #[inline(always)]
    pub fn apply(&mut self, mark: Mark) {
        self.set(mark.setting.min(SHOWS_BYTES), mark.value);
    }

    #[inline]
    fn lead(&self) -> i16 {
        i16::from(self.get(Self::MODE_2_LEADS) != 0 && self.get(MODE) == 2)
    }

    /// The inks of pens 0 to 7 and of pens 8 to 15, with the first lowest.
    #[inline]
    pub fn pen_inks(&self) -> [u64; 2] {
        [self.0[0], self.0[1]]
    }

    #[inline]
    pub fn left_edge(&self) -> i32 {
        i32::from(WINDOW_START) + i32::from(self.get(Self::SHIFT))
    }

    /// How many pixels into the row's bytes its left edge lies.
    #[inline]
    pub fn first_pixel(&self) -> usize {
        (self.left_edge() + i32::from(self.lead() - FETCH_DELAY)) as usize
    }

    /// How often the shift register has moved when `pixel` of a byte is due.
    pub fn shifts_before(&self, pixel: i16) -> u32 {
        let pixel_width = [4, 2, 1, 4][usize::from(self.get(MODE) & 3)];
        ((pixel + self.lead()) / pixel_width).min(7) as u32
    }
}

/// From `pixel` on, an ink or another setting has this value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Mark {
    pixel: i16,
    pub setting: u8,
    pub value: u8,
}

impl Mark {
    #[inline]
    pub fn new(column: i16, pixel: u8, setting: u8, value: u8) -> Self {
        Self {
            pixel: column.wrapping_mul(16).wrapping_add(pixel.into()),
            setting,
            value,
        }
    }

    /// From byte `byte` of the line on, the gate array shows what it fetches, or the border.
    #[inline]
    pub fn display(byte: i16, shown: bool) -> Self {
        Self {
            pixel: byte.wrapping_mul(8).wrapping_add(FETCH_DELAY),
            setting: SHOWS_BYTES,
            value: shown.into(),
        }
    }

    /// Display enable is settled a column earlier than the rest, so it goes first in a tie.
    #[inline]
    pub fn order(&self) -> i32 {
        i32::from(self.pixel) * 2 + i32::from(self.setting != SHOWS_BYTES)
    }

    #[inline]
    pub fn pixel(self) -> i16 {
        self.pixel
    }

    /// The first of the row's pixels that it changes. The border leads with mode 2.
    #[inline]
    pub fn place_in_row(self, look: &Look) -> usize {
        let leads = match self.setting {
            SHOWS_BYTES => true,
            setting => setting < MODE && look.get(Look::INKS_LEAD_TOO) != 0,
        };
        let place = i32::from(self.pixel) - if leads { look.lead().into() } else { 0 };
        ((place - look.left_edge()).max(0) as usize).min(FRAME_WIDTH)
    }

    pub fn pixel_in_bytes(self) -> i16 {
        self.pixel - FETCH_DELAY
    }

    /// Counting the first pixel as outside hides the tail of an ASIC's standard HSYNC.
    #[inline]
    pub fn is_left_of_window(self) -> bool {
        self.pixel <= WINDOW_START + 1
    }
}

#[derive(Clone)]
pub(super) struct Row {
    /// The look at the left edge.
    pub look: Look,
    /// The changes to that look, from left to right.
    pub marks: Vec<Mark>,
    pub bytes: Bytes,
    /// The number of the [`Plain`] that this row is known to match, or 0.
    pub plain: u64,
    /// The pixels were not painted from this description, so the row must be painted again.
    pub stale: bool,
}

impl Row {
    #[inline(always)]
    pub fn spoil(&mut self) {
        (self.stale, self.plain) = (true, 0);
    }

    /// Copies the look and marks of `plain`. Returns whether the row must then be painted.
    pub fn conform(&mut self, plain: &Plain) -> bool {
        let differs = self.stale || self.look != plain.look || self.marks != plain.marks;
        if differs {
            (self.look, self.stale) = (plain.look, false);
            self.marks.clone_from(&plain.marks);
        }
        self.plain = plain.number;
        differs
    }
}

impl Default for Row {
    fn default() -> Self {
        Self {
            look: Look::blank(),
            marks: Vec::new(),
            bytes: [0; _],
            plain: 0,
            stale: true,
        }
    }
}

/// The look and marks that all the rows of an undisturbed screen or border share. Each new one gets
/// a new number, so that a row need compare only that.
#[derive(Clone, Default)]
pub(super) struct Plain {
    pub number: u64,
    pub look: Look,
    pub marks: Vec<Mark>,
}
