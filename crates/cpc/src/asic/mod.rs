//! What the ASIC of the Plus range adds to a CPC.
//!
//! The chip holds a CRTC (type 3), a gate array and an 8255, which have their own modules. The rest
//! is here, and hides behind a [lock](lock). Once that is open, a write of `101xxxxx` to the gate
//! array's port moves the lower ROM, and can put a page of registers over &4000 to &7FFF:
//!
//! | Address | Register | Reads back |
//! |---|---|---|
//! | &4000–&4FFF | 16 [sprites] of 16 × 16 pixels, each in the low half of a byte | Yes |
//! | &6000–&607F | For each sprite: X and Y as words, then its magnification | X and Y |
//! | &6400–&643F | 32 colours as words, &0GRB: 16 pens, the border, 15 for sprites | Yes |
//! | &6800 | The line of the raster [interrupt](interrupts), or 0 for a CPC's six a frame | |
//! | &6801 | The line after which the screen is split, or 0 | |
//! | &6802, &6803 | The address shown below the split, high byte first as in R12 and R13 | |
//! | &6804 | Soft scroll: pixels right (bits 0–3), lines up (4–6), and a wider border (7) | |
//! | &6805 | The interrupt vector | |
//! | &6808–&680F | Eight analogue inputs of six bits | Yes |
//! | &6C00–&6C0B | For each channel of sound [DMA](dma): its address, then its prescaler | As &6C0F |
//! | &6C0F | Channels on (bits 0–2) and interrupting (6–4); the last interrupt was a raster one (7) | Yes |
//!
//! Anything else reads as the byte that was last on the bus. Locking the chip again turns nothing off.
//!
//! `video::plus` runs all this in step with the beam, `plus` plans for it, and `plus_ports` wires it to
//! the CPU. The facts
//! are from Amstrad's Arnold V specification as corrected on CPCWiki, Kevin Thacker's notes and
//! tests, and the measurements that the Amstrad MiSTer project made on a real 6128 Plus.

mod chunk;
pub(crate) mod dma;
pub(crate) mod interrupts;
pub(crate) mod lock;
pub(crate) mod sprites;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::dma::Dma;
use self::interrupts::Interrupts;
use self::lock::Lock;
use self::sprites::Sprites;
use crate::time::Micros;

pub(crate) const PIXELS: Range<u16> = 0x4000..0x5000;
pub(crate) const PLACES: Range<u16> = 0x6000..0x6080;
pub(crate) const PALETTE: Range<u16> = 0x6400..0x6440;
const INTERRUPT_LINE: u16 = 0x6800;
const SPLIT_LINE: u16 = 0x6801;
const SPLIT_HIGH: u16 = 0x6802;
const SPLIT_LOW: u16 = 0x6803;
pub(crate) const SCROLL: u16 = 0x6804;
const VECTOR: u16 = 0x6805;
const ANALOGUE: Range<u16> = 0x6808..0x6810;
const CHANNELS: Range<u16> = 0x6C00..0x6C10;
const DMA_CONTROL: u16 = 0x6C0F;

/// The four that have a socket float high. The others are tied on the board.
const ANALOGUE_AT_REST: [u8; 8] = [0x3F, 0x3F, 0x3F, 0x3F, 0x3F, 0x00, 0x3F, 0x00];

/// Colours as &0GRB.
pub(crate) type Colours = [u16; 32];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asic {
    pub(crate) lock: Lock,
    pub(crate) sprites: Sprites,
    pub(crate) colours: Colours,
    pub(crate) split_line: u8,
    pub(crate) split_address: u16,
    pub(crate) scroll: u8,
    pub(crate) interrupts: Interrupts,
    pub(crate) dma: Dma,
    analogue: [u8; 8],
}

/// The registers that cannot be read back, as a debugger shows them.
pub struct AsicRegisters {
    pub unlocked: bool,
    pub interrupt_line: u8,
    pub vector: u8,
    pub split_line: u8,
    pub split_address: u16,
    pub scroll: u8,
    pub magnifications: [u8; 16],
    /// Each channel's address, prescaler, and ticks of pause still to come.
    pub channels: [(u16, u8, u16); 3],
}

impl Asic {
    pub(crate) fn new() -> Self {
        Self {
            lock: Lock::default(),
            sprites: Sprites::default(),
            colours: [0; _],
            split_line: 0,
            split_address: 0,
            scroll: 0,
            interrupts: Interrupts::default(),
            dma: Dma::default(),
            analogue: ANALOGUE_AT_REST,
        }
    }

    /// The colours and the sprites' pixels are RAM, which a reset leaves alone.
    pub(crate) fn after_reset(&self) -> Self {
        let mut asic = Self::new();
        (asic.colours, asic.sprites.pixels) = (self.colours, self.sprites.pixels);
        asic
    }

    /// `None` where nothing drives the bus.
    pub fn read(&self, address: u16) -> Option<u8> {
        let offset = |range: Range<u16>| {
            (range.contains(&address)).then(|| usize::from(address - range.start))
        };
        if let Some(offset) = offset(PIXELS) {
            Some(self.sprites.pixels[offset])
        } else if let Some(offset) = offset(PLACES) {
            Some(self.sprites.read_place(offset))
        } else if let Some(offset) = offset(PALETTE) {
            Some(self.colours[offset / 2].to_le_bytes()[offset % 2])
        } else if let Some(offset) = offset(ANALOGUE) {
            Some(self.analogue[offset])
        } else {
            offset(CHANNELS).map(|_| self.dma_status())
        }
    }

    fn dma_status(&self) -> u8 {
        self.dma.enabled & 7 | self.interrupts.status()
    }

    /// Whether it is a register of the sound channels, all of which read as their status.
    #[inline]
    pub(crate) fn is_for_dma(address: u16) -> bool {
        CHANNELS.contains(&address)
    }

    /// Whether a write can raise, clear or move an interrupt.
    #[inline]
    pub(crate) fn may_interrupt(address: u16) -> bool {
        address == INTERRUPT_LINE || CHANNELS.contains(&address)
    }

    /// Whether a write can make video fetch from another 16K.
    #[inline]
    pub(crate) fn may_change_bank(address: u16) -> bool {
        matches!(address, SPLIT_LINE..=SCROLL)
    }

    /// Whether a write can make any difference.
    #[inline]
    pub(crate) fn is_changed_by(&self, address: u16, value: u8) -> bool {
        match address {
            _ if PALETTE.contains(&address) => {
                let [low, high] = self.colours[usize::from(address / 2 % 32)].to_le_bytes();
                match address % 2 {
                    0 => low != value,
                    _ => high != value & 0x0F,
                }
            }
            _ if PLACES.contains(&address) => {
                (self.sprites).is_changed_by(usize::from(address - PLACES.start), value)
            }
            _ => true,
        }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        let offset = usize::from(address & 0xFF);
        match address {
            _ if PIXELS.contains(&address) => {
                self.sprites.pixels[usize::from(address - PIXELS.start)] = value & 0x0F;
            }
            _ if PLACES.contains(&address) => self.sprites.write_place(offset, value),
            _ if PALETTE.contains(&address) => set_colour_byte(&mut self.colours, offset, value),
            INTERRUPT_LINE => self.interrupts.line = value,
            SPLIT_LINE => self.split_line = value,
            SPLIT_HIGH => self.split_address = self.split_address & 0xFF | u16::from(value) << 8,
            SPLIT_LOW => self.split_address = self.split_address & 0xFF00 | u16::from(value),
            SCROLL => self.scroll = value,
            VECTOR => self.interrupts.vector = value,
            DMA_CONTROL => {
                self.dma.enabled = value & 7;
                self.interrupts.clear_channels(value);
            }
            _ if CHANNELS.contains(&address) => self.dma.write(offset, value),
            _ => {}
        }
    }

    /// Sets the two analogue joysticks: across and down, from -1 to 1, for each that is plugged in.
    pub fn set_analogue(&mut self, sticks: [Option<[f32; 2]>; 2]) {
        let level = |position: f32| (((position + 1.0) * 32.0) as u8).min(0x3F);
        let levels = sticks.map(|stick| stick.map_or([0x3F; 2], |stick| stick.map(level)));
        self.analogue[..4].copy_from_slice(levels.as_flattened());
    }

    pub fn registers(&self) -> AsicRegisters {
        AsicRegisters {
            unlocked: self.lock.is_open,
            interrupt_line: self.interrupts.line,
            vector: self.interrupts.vector,
            split_line: self.split_line,
            split_address: self.split_address,
            scroll: self.scroll,
            magnifications: self.sprites.magnifications,
            channels: (self.dma.channels.each_ref())
                .map(|channel| (channel.address, channel.prescaler, channel.pause)),
        }
    }

    /// Whether the times in a saved state can belong to a machine whose clock says `now`.
    pub(crate) fn keeps_time_with(&self, now: Micros) -> bool {
        self.dma.keeps_time_with(now) && self.interrupts.request.is_none_or(|rise| rise <= now)
    }
}

/// `offset` counts bytes from the start of the palette.
#[inline]
pub(crate) fn set_colour_byte(colours: &mut Colours, offset: usize, value: u8) {
    let colour = &mut colours[offset / 2 % 32];
    *colour = match offset % 2 {
        0 => *colour & 0x0F00 | u16::from(value),
        _ => *colour & 0x00FF | u16::from(value & 0x0F) << 8,
    };
}
