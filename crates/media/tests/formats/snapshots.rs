use ayocpc_media::Snapshot;

pub fn sna(version: u8, dump_kb: u16, chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    // Each byte of the header is its own offset, so that a field shows where it was read from.
    let mut file: Vec<u8> = (0..=255).collect();
    file[..8].copy_from_slice(b"MV - SNA");
    file[0x10] = version;
    file[0x6B..0x6D].copy_from_slice(&dump_kb.to_le_bytes());
    file[0x6D] = 1;
    file.resize(256 + usize::from(dump_kb) * 1024, 0x55);
    for (name, data) in chunks {
        file.extend([&name[..], &(data.len() as u32).to_le_bytes(), data].concat());
    }
    file
}

fn error(file: &[u8]) -> String {
    Snapshot::from_sna(file).unwrap_err().to_string()
}

#[test]
fn each_version_gives_the_fields_that_it_has() {
    let [first, second, third] =
        [1, 2, 3].map(|version| Snapshot::from_sna(&sna(version, 64, &[])).unwrap());
    assert_eq!(
        (
            first.main_registers[0],
            first.pc,
            first.alternate_registers[3]
        ),
        (0x1211, 0x2423, 0x2D2C)
    );
    assert_eq!(
        (
            first.inks[16],
            first.crtc_registers[17],
            first.ay_registers[15]
        ),
        (0x3F, 0x54, 0x6A)
    );
    assert_eq!([first.model, second.model, third.model], [3, 1, 1]);
    assert_eq!(
        [second.crtc_type, third.crtc_type, third.interrupt_counter],
        [0, 0xA4, 0xB3]
    );
}

#[test]
fn ram_may_be_in_chunks_coded_or_raw() {
    let coded = [1, 0xE5, 3, 9, 0xE5, 0, 2];
    let file = sna(
        3,
        0,
        &[
            (b"MEM0", &coded),
            (b"REMU", b"labels"),
            (b"MEM2", &[0xE5; 0x10000]),
        ],
    );
    let snapshot = Snapshot::from_sna(&file).unwrap();
    assert_eq!(snapshot.ram[..7], [1, 9, 9, 9, 0xE5, 2, 0]);
    assert!(snapshot.ram[0x10000..] == [[0; 0x10000], [0xE5; 0x10000]].concat());
}

#[test]
fn writing_keeps_all_the_ram_and_unknown_chunks() {
    let unknown = [
        b"REMU", b"SYMB", b"BRKS", b"BRKC", b"DSCA", b"ROMS", b"INFO",
    ]
    .map(|name| (name, &b"data"[..]));
    let file = sna(3, 128, &unknown);
    let mut snapshot = Snapshot::from_sna(&file).unwrap();
    assert!(snapshot.to_sna() == file);
    assert!(
        snapshot
            .chunks()
            .eq(unknown.map(|(name, data)| (*name, data)))
    );

    let mut random = fastrand::Rng::with_seed(3);
    while snapshot.ram.len() < 576 * 1024 {
        let longest_run = [1, 3, 600][snapshot.ram.len() / 0x10000 % 3];
        snapshot
            .ram
            .extend(vec![random.u8(0xE4..=0xE6); random.usize(1..=longest_run)]);
    }
    snapshot.ram.truncate(576 * 1024);
    assert!(Snapshot::from_sna(&snapshot.to_sna()) == Ok(snapshot));
}

#[test]
fn missing_ram_is_refused() {
    assert_eq!(
        error(&sna(2, 64, &[])[..60_000]),
        "the snapshot is cut short in its RAM"
    );
    assert_eq!(
        error(&sna(3, 0, &[])),
        "the snapshot is cut short in its RAM"
    );
    assert_eq!(
        error(&sna(3, 64, &[(b"MEM1", &[1; 99])])[..65_850]),
        "the snapshot is cut short in its MEM1 chunk"
    );
    assert_eq!(
        error(&sna(2, 4224, &[])),
        "the snapshot has more than 4160K of RAM"
    );
}
