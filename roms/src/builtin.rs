//! The built-in firmware, as `cargo xtask images` assembles it. The 664 uses the 6128's.

pub const ROM_SIZE: usize = 0x4000;

/// The operating system, with its variables where a 464 has them.
pub const OS_464: &[u8; ROM_SIZE] = include_bytes!("../images/os464.rom");
/// The operating system, with its variables where a 6128 has them.
pub const OS_6128: &[u8; ROM_SIZE] = include_bytes!("../images/os6128.rom");
/// BASIC 1.1 for [`OS_464`].
pub const BASIC_464: &[u8; ROM_SIZE] = include_bytes!("../images/basic464.rom");
/// BASIC 1.1 for [`OS_6128`].
pub const BASIC_6128: &[u8; ROM_SIZE] = include_bytes!("../images/basic6128.rom");
/// The disc system, for either.
pub const DOS: &[u8; ROM_SIZE] = include_bytes!("../images/dos.rom");

// Each national model's keys and characters, as `os/national/shared.asm` describes them.
pub const ENGLISH: &[u8] = include_bytes!("../images/keyboard-uk.bin");
pub const FRENCH: &[u8] = include_bytes!("../images/keyboard-fr.bin");
pub const SPANISH: &[u8] = include_bytes!("../images/keyboard-es.bin");
pub const DANISH: &[u8] = include_bytes!("../images/keyboard-dk.bin");

/// The images of one release. Each pair is for the 464 and then for the others.
pub struct Release {
    pub os: [&'static [u8; ROM_SIZE]; 2],
    pub basic: [&'static [u8; ROM_SIZE]; 2],
    pub dos: &'static [u8; ROM_SIZE],
}

/// A snapshot holds no ROMs, and its RAM points into those that it was taken with. So the images
/// of each earlier release are kept as they were.
pub const EARLIER: &[Release] = &[
    #[cfg(feature = "earlier-releases")]
    Release {
        os: [
            include_bytes!("../images/0.1/os464.rom"),
            include_bytes!("../images/0.1/os6128.rom"),
        ],
        basic: [
            include_bytes!("../images/0.1/basic464.rom"),
            include_bytes!("../images/0.1/basic6128.rom"),
        ],
        dos: include_bytes!("../images/0.1/dos.rom"),
    },
];
