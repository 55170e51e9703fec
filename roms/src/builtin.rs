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
