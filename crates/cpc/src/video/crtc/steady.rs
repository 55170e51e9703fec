//! Moving through a line of 64 characters whose HSYNC is dealt with apart from the rest.

use super::{ADDRESS_MASK, Crtc, CrtcType, Edge, VsyncDue};

pub const LINE: u8 = 64;

/// What is displayed of a run of characters.
#[derive(Default)]
pub struct Shown {
    /// So many from the first on.
    pub characters: u8,
    /// The last of them has only its first byte.
    pub ends_half_way: bool,
}

impl Crtc {
    /// In how many characters from `first` HSYNC starts, and its width, if every line has one such
    /// HSYNC and no write is still taking effect.
    #[inline(always)]
    pub fn steady_hsync(&self, first: u8) -> Option<(u8, u8)> {
        let (sync_at, width) = (self.r[2], self.hsync_width());
        let is_blinded = self.kind == CrtcType::Type2 && sync_at.saturating_add(width) >= LINE;
        let is_regular = self.r[0] == LINE - 1
            && self.c0 < LINE
            && sync_at < LINE - 1
            && matches!(self.r[8], 0 | 0x30)
            && (self.r[6] != 0 || !self.can_show_half())
            && !is_blinded;
        let is_undisturbed = !(self.hsync_just_before | self.write_unfinished)
            && self.edge == Edge::OnTheClock
            && self.vsync_due == VsyncDue::No;
        (is_regular && is_undisturbed && (2..=sync_at).contains(&first))
            .then(|| (sync_at - first + self.hsync_delay(), width))
    }

    fn can_show_half(&self) -> bool {
        matches!(self.kind, CrtcType::Type0 | CrtcType::Type2)
    }

    #[inline(always)]
    pub fn pass_hsync(&mut self) {
        self.hsync_count = self.hsync_width();
        self.end_hsync();
    }

    /// In how many characters C0 reaches R1, if it does within `characters`.
    #[inline(always)]
    fn border_within(&self, characters: u8) -> Option<u8> {
        let before = self.r[1].wrapping_sub(self.c0).wrapping_sub(1);
        (before < characters && self.r[1] < LINE).then(|| before + 1)
    }

    #[inline(always)]
    fn shown_before_skew(&self, characters: u8) -> Shown {
        let is_on = self.in_columns && self.in_rows && (self.r[6] != 0 || self.kind.is_asic());
        let characters = match is_on {
            true => self.border_within(characters).unwrap_or(characters),
            false => 0,
        };
        Shown {
            characters,
            ends_half_way: self.c0 + characters == LINE && self.can_show_half(),
        }
    }

    /// What will be displayed of the next `characters`, which reach the end of the line at most.
    #[inline(always)]
    pub fn shown_of(&self, characters: u8) -> Shown {
        match self.skew() {
            0 => self.shown_before_skew(characters),
            _ => Shown::default(),
        }
    }

    /// Moves on by `characters`, to the end of the line at most.
    #[inline(always)]
    pub fn pass_characters(&mut self, characters: u8) {
        let (address, end) = (self.address, self.c0 + characters);
        let shown = self.shown_before_skew(characters);
        let whole = shown.characters - u8::from(shown.ends_half_way);
        let before_last = match characters {
            1 => self.display_history & 1,
            _ => u8::from(whole + 1 >= characters),
        };
        self.display_history = before_last << 1 | u8::from(whole == characters);

        if self.border_within(characters).is_some() {
            self.skip_to_border(address.wrapping_sub(self.c0.into()));
        }
        self.address = address.wrapping_add(characters.into()) & ADDRESS_MASK;
        if end < LINE {
            self.c0 = end;
        } else {
            self.c0 = LINE - 1;
            self.next_line();
            if self.r[1] == 0 {
                self.reach_border();
            }
        }
    }
}
