//! The machines that the outside suites run on.

use anyhow::{Context, Result, anyhow, ensure};
use ayocpc_cpc::{Config, Model};
use ayocpc_driver::Driver;
use ayocpc_media::Disc;
use ayocpc_tests::{Firmware, amstrad_roms_folder};

/// The model with Amstrad's ROMs, a disc interface and this type of CRTC.
pub fn config(model: Model, crtc: u8) -> Result<Config> {
    for name in ["cpc6128.rom", "amsdos.rom"] {
        let rom = amstrad_roms_folder().join(name);
        ensure!(
            rom.is_file(),
            "{} is missing; `cargo xtask test` fetches it",
            rom.display()
        );
    }
    let crtc = crtc
        .try_into()
        .map_err(|_| anyhow!("there is no CRTC of type {crtc}"))?;
    Ok(Config {
        crtc,
        plus_disc_interface: model == Model::Cpc464Plus,
        ..ayocpc_tests::config(model, Firmware::Amstrad, true)
    })
}

/// That machine at the Ready prompt. What it writes to the disc stays in memory.
pub fn boot(model: Model, crtc: u8, disc: Disc) -> Result<Driver> {
    let mut driver = ayocpc_tests::driver(config(model, crtc)?);
    let fdc = driver
        .machine_mut()
        .fdc_mut()
        .context("no disc interface")?;
    fdc.drive_mut(0).insert(disc, false);
    driver.boot();
    Ok(driver)
}
