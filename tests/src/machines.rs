//! Machines to test on.

use std::fs;
use std::path::Path;

use ayocpc_cpc::{Config, CrtcType, Machine, Model, Paging, ROM_SIZE, Rom, Roms};
use ayocpc_driver::Driver;

pub const MODELS: [Model; 3] = [Model::Cpc464, Model::Cpc664, Model::Cpc6128];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firmware {
    Amstrad,
    Builtin,
}

/// Holds `cpc464.rom`, `cpc664.rom`, `cpc6128.rom`, `amsdos.rom` and `system.cpr`.
/// `cargo xtask test` fills it.
pub fn amstrad_roms_folder() -> &'static Path {
    Path::new(env!("AMSTRAD_ROMS"))
}

fn read_roms(path: &Path) -> Vec<Rom> {
    let file = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    file.as_chunks().0.iter().map(Rom::new).collect()
}

/// The model as it was sold; with `disc`, a 464 has a disc interface too.
pub fn config(model: Model, firmware: Firmware, disc: bool) -> Config {
    let with_dos = disc || model.has_drive();
    let roms = match firmware {
        Firmware::Amstrad => {
            let ancestor = if model.is_plus() {
                Model::Cpc6128
            } else {
                model
            };
            let names = [format!("cpc{ancestor}.rom"), "amsdos.rom".into()];
            let roms = names.map(|name| read_roms(&amstrad_roms_folder().join(name)));
            let [os, basic, dos] = roms.concat().try_into().expect("an OS, a BASIC and a DOS");
            Roms::of_firmware(os, basic, with_dos.then_some(dos)).suiting(model)
        }
        Firmware::Builtin => ayocpc_driver::firmware::built_in(model, with_dos),
    };
    Config::new(model, roms)
}

/// A machine that has not run yet, and draws no picture until a screenshot is asked for.
pub fn driver(config: Config) -> Driver {
    let mut driver = Driver::new(Machine::new(config).expect("a valid machine"));
    driver.set_picture_wanted(false);
    driver
}

/// The model as it was sold, at the Ready prompt.
pub fn boot(model: Model, firmware: Firmware) -> Driver {
    let mut driver = driver(config(model, firmware, false));
    driver.boot();
    driver
}

/// A 6128 with no firmware, about to run `code` from address 0 of RAM with interrupts off.
pub fn bare_machine(crtc: CrtcType, code: &[u8]) -> Machine {
    let blank = Rom::new(&[0; ROM_SIZE]);
    let roms = Roms::of_firmware(blank.clone(), blank, None);
    let mut config = Config::new(Model::Cpc6128, roms);
    config.crtc = crtc;
    about_to_run(config, code)
}

/// The same for a Plus, with a cartridge of eight pages that are each filled with their number.
pub fn bare_plus(model: Model, code: &[u8]) -> Machine {
    let pages = Vec::from_iter((0..8).map(|page| Rom::new(&[page; ROM_SIZE])));
    about_to_run(Config::new(model, Roms::of_cartridge(&pages, model)), code)
}

fn about_to_run(config: Config, code: &[u8]) -> Machine {
    let mut machine = Machine::new(config).expect("a valid machine");
    machine.set_paging(Paging {
        lower_rom: false,
        upper_rom: false,
        ..machine.paging()
    });
    machine.poke_bytes(0, code);
    machine
}

/// Makes two tests of each function: `NAME::builtin` and `NAME::amstrad`.
#[macro_export]
macro_rules! under_both_firmwares {
    ($(fn $name:ident($firmware:ident) $body:block)*) => {$(
        fn $name($firmware: $crate::Firmware) $body

        mod $name {
            #[test]
            fn builtin() {
                super::$name($crate::Firmware::Builtin);
            }

            #[test]
            #[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
            fn amstrad() {
                super::$name($crate::Firmware::Amstrad);
            }
        }
    )*};
}
