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

/// The firmware of release 0.1, whose source is in that release. A snapshot holds addresses inside
/// the ROMs that it was taken with but not the ROMs, so these never change.
pub mod release_0_1 {
    use super::ROM_SIZE;

    pub const OS_464: &[u8; ROM_SIZE] = include_bytes!("../images/0.1/os464.rom");
    pub const OS_6128: &[u8; ROM_SIZE] = include_bytes!("../images/0.1/os6128.rom");
    pub const BASIC_464: &[u8; ROM_SIZE] = include_bytes!("../images/0.1/basic464.rom");
    pub const BASIC_6128: &[u8; ROM_SIZE] = include_bytes!("../images/0.1/basic6128.rom");
    pub const DOS: &[u8; ROM_SIZE] = include_bytes!("../images/0.1/dos.rom");
}
