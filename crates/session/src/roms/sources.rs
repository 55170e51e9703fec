//! The pinned places from which a front end can download Amstrad's ROMs.

use ayocpc_roms::AmstradRom::{self, *};

pub const GITHUB: &str = "https://raw.githubusercontent.com";
const CAPRICE32: &str = "ColinPitrat/caprice32/f56fa5e4db1489eb7ba032675bfd9ed2d3e0df88/rom";
const CLK: &str = "TomHarte/CLK/096de57445920ecf16cf066979422e34aceb843a/ROMImages/AmstradCPC";
const CPCCORE: &str = "Tom1975/CPCCore/505bdf373d68928e97270cb222cd57b8a63d3e63/UnitTests";

pub const NOTICE: &str = "\
These ROMs are copyright Amstrad and Locomotive Software, and are no part of ayocpc.
Amstrad has allowed emulators to distribute them, and keeps the copyright.";

/// The places to try for a ROM, in order, as paths under [`GITHUB`].
pub fn places(rom: AmstradRom) -> Vec<String> {
    let english = |joined| {
        vec![
            format!("{CAPRICE32}/{joined}.rom"),
            format!("{CLK}/{}.rom", rom.name()),
        ]
    };
    let national = |name| {
        let path = format!("{CPCCORE}/ROM/Rom CPC {name} %5BUTILITAIRE%5D %5BROM%5D.rom");
        vec![path.replace(' ', "%20")]
    };
    match rom {
        Os464 | Basic464 => english("cpc464"),
        Os664 | Basic664 => english("cpc664"),
        Os6128 | Basic6128 => english("cpc6128"),
        Amsdos => english("amsdos"),
        Cartridge => vec![
            format!("{CAPRICE32}/system.cpr"),
            format!("{CPCCORE}/CART/plus_en.cpr"),
        ],
        CartridgeFrench => vec![format!("{CPCCORE}/CART/AmstradPlus.f4.cpr")],
        Os464French => national("464 (FR) (Rom A) (1984) (OS v1)"),
        Basic464French => national("464 (FR) (Rom B) (1984) (Basic 1.0)"),
        Os6128French => national("6128 (FR) (Rom A) (1985) (OS v3)"),
        Basic6128French => national("6128 (FR) (Rom B) (1985) (Basic 1.1)"),
        Os464Spanish => national("464 (SP) (Rom A) (1984) (OS v1)"),
        Os6128Spanish => national("6128 (SP) (Rom A) (1985) (OS v3)"),
        Basic6128Spanish => national("6128 (SP) (Rom B) (1985) (Basic 1.1)"),
        Os464Danish => national("464 (DK) (Rom A) (1984) (OS v1)"),
        Basic464Danish => national("464 (DK) (Rom B) (1984) (Basic 1.0)"),
        Os6128Danish => national("6128 (DK) (Rom A) (1985) (OS v3)"),
    }
}
