//! What the gate array's 32 colour numbers look like.

/// The kind of monitor that shows the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tube {
    /// The CTM 640 and 644.
    #[default]
    Colour,
    /// The GT 64 and 65, which show 27 levels of green.
    Green,
}

/// The firmware's number for each hardware colour: 9 × green + 3 × red + blue, each 0, 1 or 2.
const FIRMWARE_NUMBERS: [u8; 32] = [
    13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, //
    1, 19, 18, 20, 0, 2, 9, 11, 4, 22, 21, 23, 3, 5, 12, 14,
];

/// What a Plus puts in its palette for a hardware colour number, as &0GRB.
pub(super) fn plus_colour(hardware_colour: u8) -> u16 {
    let number = usize::from(FIRMWARE_NUMBERS[usize::from(hardware_colour & 0x1F)]);
    let level = |third: usize| [0x0, 0x6, 0xF][third % 3];
    level(number / 9) << 8 | level(number / 3) << 4 | level(number)
}

fn green(level: u32, brightest: u32) -> u32 {
    let green = 0x20 + level * 0xDF / brightest;
    (green / 5) << 16 | green << 8 | (green / 4)
}

impl Tube {
    /// A colour of a Plus's palette as `0x00RRGGBB`.
    #[inline]
    pub(super) fn plus_rgb(self, colour: u16) -> u32 {
        let [g, r, b] = [8, 4, 0].map(|shift| u32::from(colour >> shift & 0x0F));
        match self {
            Self::Colour => (r << 16 | g << 8 | b) * 0x11,
            Self::Green => green(9 * g + 3 * r + b, 13 * 0x0F),
        }
    }

    /// A hardware colour number as `0x00RRGGBB`.
    pub fn rgb(self, hardware_colour: u8) -> u32 {
        let number = u32::from(FIRMWARE_NUMBERS[usize::from(hardware_colour & 0x1F)]);
        match self {
            Self::Colour => {
                let level = |third: u32| [0x00, 0x80, 0xFF][third as usize % 3];
                level(number / 3) << 16 | level(number / 9) << 8 | level(number)
            }
            // The luminance output rises with the firmware's number, from a faint glow.
            Self::Green => green(number, 26),
        }
    }
}
