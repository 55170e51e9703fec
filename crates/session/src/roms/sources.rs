//! The pinned places from which a front end can download Amstrad's ROMs.

use ayocpc_roms::AmstradRom::{self, *};

pub const GITHUB: &str = "https://raw.githubusercontent.com";
const CAPRICE32: &str = "ColinPitrat/caprice32/f56fa5e4db1489eb7ba032675bfd9ed2d3e0df88/rom";
const CLK: &str = "TomHarte/CLK/096de57445920ecf16cf066979422e34aceb843a/ROMImages/AmstradCPC";

pub const NOTICE: &str = "\
These ROMs are copyright Amstrad and Locomotive Software, and are no part of ayocpc.
Amstrad has allowed emulators to distribute them, and keeps the copyright.";

/// The places to try for a ROM, in order, as paths under [`GITHUB`].
pub fn places(rom: AmstradRom) -> [String; 2] {
    let joined = match rom {
        Os464 | Basic464 => "cpc464",
        Os664 | Basic664 => "cpc664",
        Os6128 | Basic6128 => "cpc6128",
        Amsdos => "amsdos",
    };
    [
        format!("{CAPRICE32}/{joined}.rom"),
        format!("{CLK}/{}.rom", rom.name()),
    ]
}
