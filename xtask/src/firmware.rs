//! Building the firmware images.

use anyhow::{Result, ensure};

use crate::images::{Images, assemble};
use crate::shell::root;

const ROM_SIZE: usize = 0x4000;
/// What an erased EPROM holds, and so what the sources leave in unused space.
const UNUSED: u8 = 0xFF;

/// Each image's name, its source under `roms/`, and the layout of variables it is built for.
const ROMS: [(&str, &str, &str); 5] = [
    ("os464", "os/os.asm", "MODEL=464"),
    ("os6128", "os/os.asm", "MODEL=6128"),
    ("basic464", "basic/basic.asm", "MODEL=464"),
    ("basic6128", "basic/basic.asm", "MODEL=6128"),
    ("dos", "dos/dos.asm", "MODEL=6128"),
];

/// Each national model's name, and the number by which the source knows it.
const KEYBOARDS: [(&str, u8); 4] = [("uk", 44), ("fr", 33), ("es", 34), ("dk", 45)];

pub fn build(images: &mut Images) -> Result<()> {
    let roms = root().join("roms");
    for (name, source, model) in ROMS {
        let mut image = assemble(&roms.join(source), &roms, &[model])?;
        let excess = image.len().saturating_sub(ROM_SIZE);
        ensure!(excess == 0, "{name}.rom is {excess} bytes too long");
        image.resize(ROM_SIZE, UNUSED);
        println!("{name}.rom: {} bytes free", free_bytes(&image));
        images.put(&format!("roms/images/{name}.rom"), &image)?;
    }
    for (name, number) in KEYBOARDS {
        let equates = ["MODEL=6128", &format!("KEYBOARD={number}")];
        let overlay = assemble(&roms.join("os/national/national.asm"), &roms, &equates)?;
        images.put(&format!("roms/images/keyboard-{name}.bin"), &overlay)?;
    }
    Ok(())
}

/// The longest unused stretch. It need not be at the end: the character set has a fixed place.
fn free_bytes(image: &[u8]) -> usize {
    let gaps = image.split(|&byte| byte != UNUSED);
    gaps.map(<[u8]>::len).max().unwrap_or(0)
}
