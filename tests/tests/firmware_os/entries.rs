//! What to pass to each entry, and what it gives back or preserves. That is more than the manual
//! promises where programs have come to count on it.

use fastrand::Rng;

use crate::rig::{DATA, Registers, SCREEN};

/// Random bytes lie at `DATA`; these are for the firmware to write.
const OUTPUT: u16 = DATA + 0x800;
const EXPANSIONS: u16 = DATA + 0x900;
pub const MATRIX_TABLES: [u16; 2] = [0x5000, 0x6000];

/// What a call's arguments mean.
#[derive(Clone, Copy)]
pub enum Arguments {
    Any,
    Character,
    MostlyZero,
    Switch,
    Column,
    Row,
    Position,
    Cell,
    Window,
    Block,
    Matrix,
    MatrixTable,
    Streams,
    Point,
    Step,
    Columns,
    Rows,
    Fill,
    Base,
    Dot,
    Address,
    Flood,
    Unpack,
    Across,
    Upwards,
    Expansion,
    ExpansionBuffer,
    KeyNumber,
    Envelope,
    Mode,
}

fn pair(high: u8, low: u8) -> u16 {
    u16::from_be_bytes([high, low])
}

fn ordered(rng: &mut Rng, limit: u8) -> (u8, u8) {
    let (first, second) = (rng.u8(..limit), rng.u8(..limit));
    (first.min(second), first.max(second))
}

/// Mostly from 0 to `size`, sometimes well outside.
fn around(rng: &mut Rng, size: i16) -> u16 {
    let margin = if rng.u8(..4) == 0 { size } else { 0 };
    rng.i16(-margin..size + margin) as u16
}

fn position(rng: &mut Rng) -> u16 {
    pair(around(rng, 40) as u8, around(rng, 25) as u8)
}

impl Arguments {
    pub fn choose(self, rng: &mut Rng) -> Registers {
        let mut given = Registers {
            a: rng.u8(..),
            f: rng.u8(..),
            bc: rng.u16(..),
            de: rng.u16(..),
            hl: rng.u16(..),
        };
        let Registers { a, bc, de, hl, .. } = &mut given;
        let switch = if rng.bool() { 0xFF } else { 0 };
        match self {
            Self::Any => {}
            Self::Character => *a %= [5, 32, 32, 128, 255][rng.usize(..5)],
            Self::MostlyZero => *a *= u8::from(rng.u8(..5) == 0),
            Self::Switch => (*a, *bc) = (switch, pair(switch, 0)),
            Self::Column => *a = around(rng, 40) as u8,
            Self::Row => *a = around(rng, 25) as u8,
            Self::Position => *hl = position(rng),
            Self::Cell => (*hl, *de) = (pair(rng.u8(..20), rng.u8(..25)), OUTPUT),
            Self::Window => (*hl, *de) = (position(rng), position(rng)),
            Self::Block => {
                let ((left, right), (top, bottom)) = (ordered(rng, 20), ordered(rng, 25));
                (*hl, *de, *bc) = (pair(left, top), pair(right, bottom), pair(switch, 0));
            }
            Self::Matrix => (*a, *hl) = (rng.u8(200..), DATA + rng.u16(..100)),
            Self::MatrixTable => *de = rng.u16(..300),
            Self::Streams => *bc &= 0x8383,
            Self::Point => (*de, *hl) = (around(rng, 640), around(rng, 400)),
            Self::Step => (*de, *hl) = (rng.i16(-40..40) as u16, rng.i16(-40..40) as u16),
            Self::Columns => (*de, *hl) = (around(rng, 640), around(rng, 640)),
            Self::Rows => (*de, *hl) = (around(rng, 400), around(rng, 400)),
            Self::Fill => (*hl, *de) = (0x1000, 0x2000),
            Self::Base => *a |= 0xC0,
            Self::Dot => (*de, *hl) = (rng.u16(..640), rng.u16(..200)),
            Self::Address => *hl = SCREEN | if rng.bool() { *hl } else { pair(*a, switch) },
            Self::Flood => (*hl, *de) = (*hl | SCREEN, pair(rng.u8(1..=80), rng.u8(1..50))),
            Self::Unpack => (*hl, *de) = (DATA + rng.u16(..100), OUTPUT),
            Self::Across => {
                let (first, last) = ordered(rng, 160);
                (*de, *bc, *hl) = (first.into(), last.into(), rng.u16(..200));
            }
            Self::Upwards => {
                let (first, last) = ordered(rng, 200);
                (*hl, *bc, *de) = (first.into(), last.into(), rng.u16(..160));
            }
            Self::Expansion => {
                *a = rng.u8(..34) | switch & 0x80;
                (*bc, *hl) = (pair(*a, rng.u8(..30)), DATA + rng.u16(..8));
            }
            Self::ExpansionBuffer => (*de, *hl) = (EXPANSIONS, rng.u16(40..200)),
            Self::KeyNumber => (*a, *bc) = (rng.u8(..80), pair(switch, 0)),
            Self::Envelope => (*a, *hl) = (rng.u8(..18), DATA + rng.u16(..100)),
            Self::Mode => *a %= 6,
        }
        given
    }
}

/// An entry, how often to call it, its arguments, and the registers to compare afterwards.
/// `+` before a register compares it only when carry is set, and `-` only when it is clear.
pub type Entry = (&'static str, u32, Arguments, &'static str);

const ALL: &str = "a f bc de hl";
const PAIRS: &str = "bc de hl";
const A_AND_PAIRS: &str = "a bc de hl";

use Arguments::*;

pub const ENTRIES: &[Entry] = &[
    ("KM_INITIALISE", 1, Any, ""),
    ("KM_RESET", 1, Any, ""),
    ("KM_READ_CHAR", 8, Any, "carry +a bc de hl"),
    ("KM_CHAR_RETURN", 8, Any, ALL),
    ("KM_SET_EXPAND", 8, Expansion, "carry bc"),
    ("KM_GET_EXPAND", 16, Expansion, "carry +a bc hl"),
    ("KM_EXP_BUFFER", 2, ExpansionBuffer, "carry"),
    ("KM_READ_KEY", 4, Any, "carry zero a bc de hl"),
    ("KM_TEST_KEY", 4, KeyNumber, "carry zero bc de"),
    ("KM_GET_STATE", 4, Any, PAIRS),
    ("KM_GET_JOYSTICK", 4, Any, A_AND_PAIRS),
    ("KM_SET_TRANSLATE", 4, Any, "bc de"),
    ("KM_GET_TRANSLATE", 4, KeyNumber, "a bc de"),
    ("KM_SET_SHIFT", 4, Any, "bc de"),
    ("KM_GET_SHIFT", 4, KeyNumber, "a bc de"),
    ("KM_SET_CONTROL", 4, Any, "bc de"),
    ("KM_GET_CONTROL", 4, KeyNumber, "a bc de"),
    ("KM_SET_REPEAT", 4, KeyNumber, "de"),
    ("KM_GET_REPEAT", 4, KeyNumber, "carry zero bc de"),
    ("KM_SET_DELAY", 4, Any, PAIRS),
    ("KM_GET_DELAY", 4, Any, PAIRS),
    ("KM_DISARM_BREAK", 2, Any, "bc de"),
    ("TXT_INITIALISE", 1, Any, "a"),
    ("TXT_RESET", 1, Any, ""),
    ("TXT_VDU_ENABLE", 8, Any, PAIRS),
    ("TXT_VDU_DISABLE", 1, Any, PAIRS),
    ("TXT_OUTPUT", 200, Character, ALL),
    ("TXT_WR_CHAR", 8, Any, ""),
    ("TXT_RD_CHAR", 8, Any, "carry a bc de hl"),
    ("TXT_SET_GRAPHIC", 8, MostlyZero, PAIRS),
    ("TXT_WIN_ENABLE", 8, Window, ""),
    ("TXT_GET_WINDOW", 8, Any, "carry bc de hl"),
    ("TXT_CLEAR_WINDOW", 2, Any, ""),
    ("TXT_SET_COLUMN", 8, Column, "bc de"),
    ("TXT_SET_ROW", 8, Row, "bc de"),
    ("TXT_SET_CURSOR", 8, Position, "bc de"),
    ("TXT_GET_CURSOR", 8, Any, A_AND_PAIRS),
    ("TXT_CUR_ENABLE", 8, Any, PAIRS),
    ("TXT_CUR_DISABLE", 2, Any, PAIRS),
    ("TXT_CUR_ON", 8, Any, ALL),
    ("TXT_CUR_OFF", 8, Any, ALL),
    ("TXT_VALIDATE", 8, Position, "carry -bc de hl"),
    ("TXT_PLACE_CURSOR", 4, Any, PAIRS),
    ("TXT_REMOVE_CURSOR", 4, Any, PAIRS),
    ("TXT_SET_PEN", 8, Any, "bc de"),
    ("TXT_GET_PEN", 4, Any, A_AND_PAIRS),
    ("TXT_SET_PAPER", 8, Any, "bc de"),
    ("TXT_GET_PAPER", 4, Any, A_AND_PAIRS),
    ("TXT_INVERSE", 4, Any, "bc de"),
    ("TXT_SET_BACK", 8, Switch, "bc de"),
    ("TXT_GET_BACK", 4, Any, "a=0 bc"),
    ("TXT_GET_MATRIX", 8, Any, "carry bc de hl"),
    ("TXT_SET_MATRIX", 8, Matrix, "carry"),
    ("TXT_SET_M_TABLE", 4, MatrixTable, "carry +a b +hl"),
    ("TXT_GET_M_TABLE", 4, Any, "carry +a bc de +hl"),
    ("TXT_GET_CONTROLS", 2, Any, ALL),
    ("TXT_STR_SELECT", 8, MostlyZero, "a bc de"),
    ("TXT_SWAP_STREAMS", 8, Streams, ""),
    ("GRA_INITIALISE", 2, Any, ""),
    ("GRA_RESET", 1, Any, ""),
    ("GRA_MOVE_ABSOLUTE", 8, Point, ""),
    ("GRA_MOVE_RELATIVE", 8, Step, "bc"),
    ("GRA_ASK_CURSOR", 4, Any, PAIRS),
    ("GRA_SET_ORIGIN", 2, Point, ""),
    ("GRA_GET_ORIGIN", 4, Any, ALL),
    ("GRA_WIN_WIDTH", 2, Columns, "bc"),
    ("GRA_WIN_HEIGHT", 2, Rows, "bc"),
    ("GRA_GET_W_WIDTH", 4, Any, PAIRS),
    ("GRA_GET_W_HEIGHT", 4, Any, PAIRS),
    ("GRA_CLEAR_WINDOW", 1, Any, ""),
    ("GRA_SET_PEN", 8, Any, PAIRS),
    ("GRA_GET_PEN", 4, Any, A_AND_PAIRS),
    ("GRA_SET_PAPER", 8, Any, PAIRS),
    ("GRA_GET_PAPER", 4, Any, A_AND_PAIRS),
    ("GRA_PLOT_ABSOLUTE", 8, Point, ""),
    ("GRA_PLOT_RELATIVE", 8, Step, ""),
    ("GRA_TEST_ABSOLUTE", 8, Point, "a"),
    ("GRA_TEST_RELATIVE", 8, Step, "a"),
    ("GRA_LINE_ABSOLUTE", 30, Point, ""),
    ("GRA_LINE_RELATIVE", 30, Step, ""),
    ("GRA_WR_CHAR", 8, Any, ""),
    ("SCR_RESET", 1, Any, ""),
    ("SCR_SET_OFFSET", 4, Any, "bc de"),
    ("SCR_SET_BASE", 2, Base, "bc de"),
    ("SCR_GET_LOCATION", 4, Any, A_AND_PAIRS),
    ("SCR_SET_MODE", 2, Any, ""),
    ("SCR_GET_MODE", 4, Any, "a carry zero bc de hl"),
    ("SCR_CLEAR", 1, Any, "bc"),
    ("SCR_CHAR_LIMITS", 4, Any, PAIRS),
    ("SCR_CHAR_POSITION", 8, Any, PAIRS),
    ("SCR_DOT_POSITION", 8, Dot, "bc hl"),
    ("SCR_NEXT_BYTE", 8, Address, PAIRS),
    ("SCR_PREV_BYTE", 8, Address, PAIRS),
    ("SCR_NEXT_LINE", 8, Address, PAIRS),
    ("SCR_PREV_LINE", 8, Address, PAIRS),
    ("SCR_INK_ENCODE", 8, Any, A_AND_PAIRS),
    ("SCR_INK_DECODE", 8, Any, A_AND_PAIRS),
    ("SCR_SET_INK", 8, Any, "a bc de hl"),
    ("SCR_GET_INK", 8, Any, "bc"),
    ("SCR_SET_BORDER", 4, Any, "a bc de hl"),
    ("SCR_GET_BORDER", 4, Any, "bc"),
    ("SCR_SET_FLASHING", 4, Any, "bc de"),
    ("SCR_GET_FLASHING", 4, Any, PAIRS),
    ("SCR_FILL_BOX", 4, Block, ""),
    ("SCR_FLOOD_BOX", 4, Flood, ""),
    ("SCR_CHAR_INVERT", 8, Cell, "e"),
    ("SCR_HW_ROLL", 4, Switch, ""),
    ("SCR_SW_ROLL", 8, Block, ""),
    ("SCR_UNPACK", 8, Unpack, ""),
    ("SCR_REPACK", 8, Cell, ""),
    ("SCR_ACCESS", 8, Any, ""),
    ("SCR_PIXELS", 8, Address, PAIRS),
    ("SCR_HORIZONTAL", 8, Across, ""),
    ("SCR_VERTICAL", 8, Upwards, ""),
    ("SOUND_AMPL_ENVELOPE", 4, Envelope, "carry -a -bc hl"),
    ("SOUND_TONE_ENVELOPE", 4, Envelope, "carry -a -bc hl"),
    ("SOUND_A_ADDRESS", 4, Envelope, "carry bc de +hl"),
    ("SOUND_T_ADDRESS", 4, Envelope, "carry bc de +hl"),
    ("KL_TIME_SET", 2, Any, PAIRS),
    ("KL_SYNC_RESET", 2, Any, "bc de"),
    ("KL_EVENT_DISABLE", 2, Any, "a f bc de"),
    ("KL_EVENT_ENABLE", 2, Any, "a f bc de"),
    ("KL_CURR_SELECTION", 2, Any, ALL),
    ("RST_RAM_LAM", 4, Address, ALL),
    ("MC_WAIT_FLYBACK", 2, Any, ALL),
    ("MC_SET_MODE", 2, Mode, PAIRS),
    ("MC_SCREEN_OFFSET", 4, Any, PAIRS),
    ("MC_CLEAR_INKS", 2, Unpack, PAIRS),
    ("MC_SET_INKS", 2, Unpack, PAIRS),
    ("MC_RESET_PRINTER", 1, Any, ""),
    ("MC_PRINT_CHAR", 8, Any, "carry bc de hl"),
    ("MC_BUSY_PRINTER", 2, Any, "carry a bc de hl"),
    ("MC_SEND_PRINTER", 2, Any, "carry bc de hl"),
    ("MC_SOUND_REGISTER", 2, Mode, "bc de hl"),
    ("JUMP_RESTORE", 1, Any, ""),
];

/// Those that Amstrad's 464 lacks.
pub const LATER_ENTRIES: &[Entry] = &[
    ("KM_SET_LOCKS", 4, Any, PAIRS),
    ("KM_FLUSH", 2, Any, PAIRS),
    ("TXT_ASK_STATE", 4, Any, A_AND_PAIRS),
    ("GRA_DEFAULT", 4, Any, ""),
    ("GRA_SET_BACK", 8, Switch, ALL),
    ("GRA_SET_FIRST", 8, Switch, ALL),
    ("GRA_SET_LINE_MASK", 4, Any, ALL),
    ("GRA_FROM_USER", 8, Point, PAIRS),
    ("GRA_FILL", 2, Fill, "carry"),
    ("SCR_SET_POSITION", 4, Base, A_AND_PAIRS),
];
