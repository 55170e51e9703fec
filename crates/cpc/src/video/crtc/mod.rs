//! The 6845 CRT controller: counters that run against registers and yield addresses and syncs.
//!
//! | Counter | Counts | Against |
//! |---|---|---|
//! | C0 | characters (1 µs each) in a line | R0 total, R1 displayed, R2 HSYNC |
//! | C3 | characters of HSYNC, lines of VSYNC | R3 |
//! | C9 | lines in a row | R9 |
//! | C4 | rows in a frame | R4 total, R6 displayed, R7 VSYNC |
//! | C5 | lines added after the last row | R5 |
//!
//! Counters match on equality, so a limit lowered too late is missed and the counter wraps. This
//! file holds what all five types share; each type's vertical counting and its reactions to
//! writes are in its own file. The cursor and the light pen are not wired on a CPC.
//!
//! Technical information sourced from the "Amstrad CPC CRTC Compendium" by Longshot
//! (CC BY-NC-ND). Numbers after § are its sections, version 1.11.

mod asic;
mod look_ahead;
mod plus;
mod reach;
pub(super) mod skip;
pub(super) mod steady;
mod type0;
mod type1;
mod type2;

use serde::{Deserialize, Serialize};

/// Which maker's CRTC is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CrtcType {
    /// Hitachi HD6845S or UMC UM6845.
    #[default]
    Type0,
    /// UMC UM6845R.
    Type1,
    /// Motorola MC6845.
    Type2,
    /// Amstrad 40489, the ASIC of the Plus range. On other models it brings no extra features.
    Type3,
    /// Amstrad 40226, the ASIC of the late, cost-reduced machines.
    Type4,
}

use CrtcType::{Type0, Type1, Type2, Type3, Type4};

impl CrtcType {
    /// Every type, in order of number.
    pub const ALL: [Self; 5] = [Type0, Type1, Type2, Type3, Type4];

    /// The number by which CPC users know the type.
    pub fn number(self) -> u8 {
        self as u8
    }

    pub(crate) fn is_asic(self) -> bool {
        matches!(self, Type3 | Type4)
    }
}

/// A number that names no CRTC type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownCrtcType(u8);

impl std::fmt::Display for UnknownCrtcType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "there is no CRTC type {}: the types are 0 to 4", self.0)
    }
}

impl std::error::Error for UnknownCrtcType {}

impl TryFrom<u8> for CrtcType {
    type Error = UnknownCrtcType;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        let known = Self::ALL.get(usize::from(number));
        known.copied().ok_or(UnknownCrtcType(number))
    }
}

const REGISTER_MASKS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
const ADDRESS_MASK: u16 = 0x3FFF;

/// What the display-enable pin does during a character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Display {
    Off,
    On,
    /// Types 0 and 2 can drop the pin half way, which leaves the second byte as border.
    FirstByteOnly,
}

/// How a sync pin came to its level in the present character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Edge {
    #[default]
    OnTheClock,
    /// A write moved it, a quarter of a character late (§14.4.4, §14.6.1).
    Late,
    /// HSYNC ended and began again too quickly to be seen (§15.3.4).
    Restarted,
    /// HSYNC ended on the clock, and a write began it again (§15.3.3).
    Resumed,
    /// HSYNC began on the clock, and a width of 0 ended it (§14.4.4).
    Cut,
    /// `OUTI` or its like started VSYNC, without the usual quarter of a character (§16.2.1).
    Early,
}

/// A VSYNC that is held back: by interlace (§16.5), or by type 0 after a write (§16.2.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum VsyncDue {
    #[default]
    No,
    NextCharacter,
    MidLine,
    NextLine,
}

/// What C0 = R1 changes. Type 1 lets a write in the same character take it back (§17.4.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct BeforeBorder {
    row_address: u16,
    in_columns: bool,
}

/// The chip, at the start of a character whose counters are already in place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Crtc {
    pub kind: CrtcType,
    pub r: [u8; 16],
    pub selected: u8,
    /// A write in this character has a second effect at the next clock edge.
    write_unfinished: bool,
    pub c0: u8,
    pub c4: u8,
    pub c5: u8,
    pub c9: u8,
    /// The word being fetched, and where the row's lines begin.
    pub address: u16,
    pub row_address: u16,

    pub hsync: bool,
    pub hsync_count: u8,
    pub edge: Edge,
    hsync_just_before: bool,

    pub vsync_counting: bool,
    pub vsync_count: u8,
    /// Type 2 counts this VSYNC without raising the pin.
    vsync_ghost: bool,
    /// Type 0 does not count the line on which a write started the VSYNC.
    vsync_partial_line: bool,
    vsync_due: VsyncDue,
    /// C4 = R7 acts once, when it becomes true (§16.3). Type 1 treats C4 = R6 likewise.
    r7_matched: bool,
    r6_matched: bool,

    /// Between C0 = 0 and C0 = R1; between the frame's start and C4 = R6.
    in_columns: bool,
    in_rows: bool,
    /// Display enable of the last two characters, newest in bit 0, for the skew in R8.
    display_history: u8,
    before_border: BeforeBorder,

    /// This line is the last of the last row, as far as the chip has latched it.
    last_line: bool,
    pub adjusting: bool,
    /// This is the line that interlace adds to every other frame.
    interlace_line: bool,
    odd_frame: bool,
    /// Types 0 and 2 work out the next frame's parity at C4 = R6.
    next_frame_odd: bool,
    /// Types 1, 3 and 4: which lines this row shows when the video is interlaced.
    odd_lines: bool,

    type0: type0::Latches,
    type1: type1::Latches,
    type2: type2::Latches,
    /// Types 3 and 4 show bit 4 of this in a status register.
    frame_count: u8,
}

impl Crtc {
    pub fn new(kind: CrtcType) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// The reset pin clears the counters and leaves the registers.
    pub fn reset(&mut self) {
        *self = Self {
            r: self.r,
            ..Self::new(self.kind)
        };
    }

    pub fn vsync(&self) -> bool {
        self.vsync_counting && !self.vsync_ghost
    }

    /// The pixel of the microsecond from which a VSYNC that starts now is black (§16.2.1).
    pub fn vsync_black_starts(&self) -> u8 {
        match (self.edge, self.kind) {
            (Edge::Late, _) => 7,
            (Edge::Early, _) | (_, Type0 | Type2) => 3,
            (_, Type1) => 4,
            (_, Type3 | Type4) => 0,
        }
    }

    /// Whether that black outlasts the HSYNC that ends it, by a pixel (§14.8).
    pub fn vsync_black_lingers(&self) -> bool {
        matches!(self.kind, Type0 | Type1)
    }

    /// The line within the row, as the address pins give it.
    pub fn raster(&self) -> u8 {
        match self.kind {
            Type0 => self.type0_raster(),
            Type2 => self.type2_raster(),
            _ => self.c9,
        }
    }

    pub fn display(&self) -> Display {
        match self.skew() {
            0 => self.display_before_skew(),
            3 => Display::Off,
            skew if self.display_history & skew != 0 => Display::On,
            _ => Display::Off,
        }
    }

    fn display_before_skew(&self) -> Display {
        if !(self.in_columns && self.in_rows) {
            return Display::Off;
        }
        match self.kind {
            // A line that never met R1 ends in a byte of border (§17.6.2), and R6 = 0 fights
            // the start of the frame in every character of the first line (§18.3.2).
            Type0 | Type2 if self.c0 == self.r[0] || self.c4 | self.r[6] == 0 => {
                Display::FirstByteOnly
            }
            Type1 if self.r[6] == 0 => Display::Off,
            _ => Display::On,
        }
    }

    /// Moves on by `characters`, which must not exceed [`Self::quiet_characters`].
    #[inline(always)]
    pub fn advance(&mut self, characters: u8) {
        let shown = u8::from(self.display_before_skew() == Display::On);
        let skipped = characters.wrapping_sub(1);
        let older = match skipped {
            0 => self.display_history & 1,
            _ => shown,
        };
        self.display_history = older << 1 | shown;
        self.address = self.address.wrapping_add(characters.into()) & ADDRESS_MASK;
        self.c0 = self.c0.wrapping_add(skipped);
        if self.hsync {
            self.hsync_count = self.hsync_count.wrapping_add(characters) & 15;
        }
        self.clock();
    }

    /// The clock edge between two characters.
    #[inline]
    fn clock(&mut self) {
        let line_ends = self.c0 == self.r[0];
        let next = if line_ends {
            0
        } else {
            self.c0.wrapping_add(1)
        };
        // The ASICs hold HSYNC back by a character, in step with the pixels (§15.1).
        let compared = if self.kind.is_asic() { self.c0 } else { next };
        self.clock_hsync(compared == self.r[2]);
        if self.write_unfinished {
            self.finish_write();
        }
        if line_ends {
            self.next_line();
        } else {
            self.c0 = next;
        }
        if self.c0 == self.r[1] {
            self.reach_border();
        }
        if self.vsync_due != VsyncDue::No {
            self.start_vsync_if_due();
        }
    }

    #[cold]
    fn finish_write(&mut self) {
        self.write_unfinished = false;
        match self.kind {
            Type0 => self.compare_r6(false),
            Type1 => self.type1_show_parity(),
            _ => {}
        }
    }

    #[cold]
    fn start_vsync_if_due(&mut self) {
        match self.vsync_due {
            VsyncDue::NextCharacter => self.vsync_partial_line = true,
            VsyncDue::MidLine if self.c0 == self.r[0] / 2 => {}
            _ => return,
        }
        self.vsync_due = VsyncDue::No;
        self.start_vsync();
    }

    #[inline]
    fn clock_hsync(&mut self, at_r2: bool) {
        self.hsync_just_before = self.hsync;
        self.edge = Edge::OnTheClock;
        if !self.hsync {
            if at_r2 {
                self.start_hsync();
            }
        } else if self.hsync_count == self.hsync_width() {
            // Only type 0 guards against a start at the very moment of the end; on the others
            // the counter runs on and wraps (§15.3).
            match self.kind {
                _ if !at_r2 => self.end_hsync(),
                Type0 => self.end_hsync(),
                Type1 => self.edge = Edge::Restarted,
                _ => {}
            }
        }
    }

    #[inline]
    pub fn start_hsync(&mut self) {
        // A width of 0 is no HSYNC on types 0 and 1, and 16 characters on the rest (§14.5).
        if self.hsync_width() != 0 || !matches!(self.kind, Type0 | Type1) {
            self.hsync = true;
            self.hsync_count = 0;
        }
    }

    fn end_hsync(&mut self) {
        self.hsync = false;
        if self.kind == Type2 {
            self.type2_end_hsync();
        }
    }

    /// C0 = R1: the border begins, and on a row's last line the next row's address is noted.
    #[inline(always)]
    fn reach_border(&mut self) {
        self.begin_border();
        match self.kind {
            Type0 => self.type0_reach_border(),
            Type1 => self.type1_reach_border(),
            Type2 => self.type2_reach_border(),
            Type3 | Type4 => self.asic_reach_border(),
        }
    }

    #[inline]
    fn begin_border(&mut self) {
        self.before_border = BeforeBorder {
            row_address: self.row_address,
            in_columns: self.in_columns,
        };
        self.in_columns = false;
    }

    /// Leaves the line that ends at the present C0.
    #[inline]
    fn next_line(&mut self) {
        match self.kind {
            Type0 => self.type0_next_line(),
            Type1 => self.type1_next_line(),
            Type2 => self.type2_next_line(),
            Type3 | Type4 => self.asic_next_line(),
        }
        self.c0 = 0;
    }

    fn next_row(&mut self) {
        self.c4 = self.c4.wrapping_add(1) & 0x7F;
    }

    fn next_raster(&mut self) {
        self.c9 = self.c9.wrapping_add(1) & 0x1F;
    }

    fn start_frame(&mut self) {
        (self.c4, self.c5, self.c9) = (0, 0, 0);
        (self.adjusting, self.interlace_line, self.last_line) = (false, false, false);
        self.in_rows = true;
    }

    /// Counts a line of VSYNC, and starts one that was held back by a line.
    #[inline]
    fn count_vsync_line(&mut self) {
        if self.vsync_counting && !std::mem::take(&mut self.vsync_partial_line) {
            self.vsync_count = self.vsync_count.wrapping_add(1) & 15;
            self.vsync_counting = self.vsync_count != self.vsync_height();
        }
        if self.vsync_due == VsyncDue::NextLine {
            self.vsync_due = VsyncDue::No;
            self.start_vsync();
        }
    }

    /// Whether C4 = R7 has just become true.
    fn r7_newly_matches(&mut self) -> bool {
        let matches = self.c4 == self.r[7];
        !std::mem::replace(&mut self.r7_matched, matches) && matches
    }

    /// Starts the VSYNC now, or later where interlace calls for it (§19.7).
    fn request_vsync(&mut self, odd_frame: bool) {
        let rows_alternate = self.video_interlaced() && self.r[9] & self.c4 & 1 != 0;
        if self.interlaced() && !odd_frame {
            self.vsync_due = VsyncDue::MidLine;
        } else if rows_alternate && !matches!(self.kind, Type1 | Type2) {
            self.vsync_due = VsyncDue::NextLine;
        } else {
            self.start_vsync();
        }
    }

    fn start_vsync(&mut self) {
        if self.vsync_counting {
            return;
        }
        self.vsync_counting = true;
        self.vsync_count = 0;
        self.vsync_ghost = self.kind == Type2 && self.type2_hsync_hides_vsync();
    }

    /// Types 0 and 2: C4 = R6 closes the display and settles the next frame's parity (§19.5.2).
    fn compare_r6(&mut self, first_line_is_exempt: bool) {
        if self.c4 == self.r[6] {
            self.next_frame_odd = !self.odd_frame;
            self.in_rows &= first_line_is_exempt && self.c4 == 0 && self.c9 == 0;
        }
    }

    fn hsync_width(&self) -> u8 {
        self.r[3] & 15
    }

    /// Lines of VSYNC, with 0 for 16. Types 1 and 2 lack the setting.
    fn vsync_height(&self) -> u8 {
        match self.kind {
            Type1 | Type2 => 0,
            _ => self.r[3] >> 4,
        }
    }

    fn skew(&self) -> u8 {
        self.r[8] >> 4 & 3
    }

    fn interlaced(&self) -> bool {
        self.r[8] & 1 != 0
    }

    fn video_interlaced(&self) -> bool {
        self.r[8] & 3 == 3
    }

    pub fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.r[12], self.r[13]]) & ADDRESS_MASK
    }

    #[inline]
    pub fn mask(&self, register: u8) -> u8 {
        match (register, self.kind) {
            (8, Type1 | Type2) => 0x03,
            (12, Type3 | Type4) => 0xFF,
            _ => REGISTER_MASKS[usize::from(register & 15)],
        }
    }

    /// Whether writing `value` can have an effect. Type 2 looks for its last line on any write to
    /// R4 or R9.
    #[inline]
    pub fn write_matters(&self, value: u8) -> bool {
        let stored = self.r.get(usize::from(self.selected));
        stored.is_some_and(|&stored| stored != value & self.mask(self.selected))
            || (self.kind == Type2 && matches!(self.selected, 4 | 9))
    }

    /// Whether R12 or R13 is selected, on a type that reads them only between lines.
    #[inline]
    pub fn selects_idle_start_address(&self) -> bool {
        matches!(self.selected, 12 | 13) && self.kind != Type2
    }

    /// Whether a write that comes early in a character is seen by the comparison that starts it
    /// (§13.7.1.1, §14.4.4, §14.6.1, §16.2.1).
    pub fn takes_early_write(&self) -> bool {
        matches!(
            (self.selected, self.kind),
            (0, Type1) | (2 | 3, Type0 | Type1 | Type2) | (7, Type1 | Type2)
        )
    }

    /// The part of such a write that comes before the clock edge.
    pub fn begin_early_write(&mut self, value: u8) {
        if self.selected != 7 {
            self.store(self.selected, value);
        }
    }

    /// The part that comes after it: R7 meets the new C4.
    pub fn finish_early_write(&mut self, value: u8) {
        if self.selected == 7 {
            self.write(value);
            if self.edge == Edge::Late {
                self.edge = Edge::Early;
            }
        }
    }

    /// Sets a register and nothing else.
    pub fn store(&mut self, register: u8, value: u8) {
        let mask = self.mask(register);
        if let Some(stored) = self.r.get_mut(usize::from(register)) {
            *stored = value & mask;
        }
    }

    /// Writes the selected register during the present character. Most comparisons are live, so
    /// a match that the write brings about acts at once.
    pub fn write(&mut self, value: u8) {
        if !self.write_matters(value) {
            return;
        }
        let register = self.selected;
        let old = self.r[usize::from(register)];
        self.store(register, value);
        let (hsync, vsync) = (self.hsync, self.vsync());
        match register {
            1 if self.c0 == self.r[1] && !self.kind.is_asic() => {
                self.reach_border();
            }
            2 | 3 if !self.kind.is_asic() => self.compare_hsync_after_write(register),
            _ => {}
        }
        match self.kind {
            Type0 => self.type0_written(register, old),
            Type1 => self.type1_written(register, old),
            Type2 => self.type2_written(register),
            Type3 | Type4 => self.asic_written(register, old),
        }
        if (hsync, vsync) != (self.hsync, self.vsync()) {
            self.edge = match (self.hsync_just_before, hsync, self.hsync) {
                (true, false, true) if self.kind == Type0 => Edge::Resumed,
                (false, true, false) => Edge::Cut,
                _ => Edge::Late,
            };
        }
    }

    /// Writes R1, whichever register has been selected since.
    #[inline(never)]
    pub fn write_width(&mut self, value: u8) {
        let selected = std::mem::replace(&mut self.selected, 1);
        self.write(value);
        self.selected = selected;
    }

    fn compare_hsync_after_write(&mut self, register: u8) {
        let width = self.hsync_width();
        if self.hsync {
            let sixteen_to_go = width == 0 && !self.hsync_just_before && self.kind == Type2;
            let reached = self.hsync_count == width && !sixteen_to_go;
            if register == 3 && (reached || (width == 0 && self.kind == Type1)) {
                self.end_hsync();
            }
        } else if self.c0 == self.r[2] {
            if !self.hsync_just_before {
                self.start_hsync();
            } else if self.kind != Type0 || self.hsync_count != width {
                // The HSYNC that has just ended resumes with its count (§15.3.3).
                self.hsync = true;
            }
        }
    }

    /// Reads the status port (`&BExx`). `None` leaves the bus floating.
    pub fn read_status(&self) -> Option<u8> {
        match self.kind {
            Type0 | Type2 => None,
            Type1 => Some(self.type1_status()),
            Type3 | Type4 => Some(self.asic_read()),
        }
    }

    /// Reads the selected register (`&BFxx`, §21.2).
    pub fn read(&mut self) -> u8 {
        self.type1.light_pen_read |= self.kind == Type1 && matches!(self.selected, 16 | 17);
        match (self.kind, self.selected) {
            (Type3 | Type4, _) => self.asic_read(),
            (Type0, 12 | 13) | (_, 14 | 15) => self.r[usize::from(self.selected)],
            (Type1, 31) => 0xFF,
            _ => 0,
        }
    }

    /// Derives what a snapshot does not record from the counters that it does.
    pub fn infer_latches(&mut self) {
        let rows = u16::from(self.c4) * u16::from(self.r[1]);
        self.row_address = self.start_address().wrapping_add(rows) & ADDRESS_MASK;
        self.address = self.row_address.wrapping_add(self.c0.into()) & ADDRESS_MASK;
        self.in_columns = self.c0 < self.r[1];
        self.in_rows = self.c4 < self.r[6];
        self.r7_matched = self.c4 == self.r[7];
        let row_ends = self.c9 == self.r[9];
        self.last_line = matches!(self.kind, Type0 | Type2)
            && !self.adjusting
            && row_ends
            && self.c4 == self.r[4];
        self.type0.frame_ends = self.kind == Type0 && self.last_line && self.r[5] == 0;
        self.type0.in_last_row = self.kind == Type0 && self.c4 == self.r[4];
        self.type1.from_start_address = self.kind == Type1 && self.c4 == 0;
        if self.c0 >= self.r[1] {
            let address = self.address;
            self.address = self.row_address.wrapping_add(self.r[1].into()) & ADDRESS_MASK;
            self.reach_border();
            self.address = address;
        }
    }
}
