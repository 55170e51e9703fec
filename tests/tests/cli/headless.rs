use ayocpc_tests::{Folder, Ran};

fn at_prompt(folder: &Folder, arguments: &[&str]) -> Ran {
    folder.run(&[&["--headless", "--no-autorun"], arguments].concat())
}

#[test]
fn steps_run_in_the_order_given() {
    let steps = [
        "--screen-text",
        "--type",
        r"cls:?6*7\n",
        "--until",
        "42",
        "--screen-text",
        "--type",
        "-x",
        "--screen-text",
    ];
    let ran = at_prompt(&Folder::default(), &steps).expect(0, &[]);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(lines.len(), 75);
    assert!(!lines[..25].concat().contains("42"));
    assert_eq!((lines[25], lines[27], lines[52]), (" 42", "", "-x"));
}

#[test]
fn the_example_gives_the_same_bytes_every_time() {
    let example = [
        "--headless",
        "--model",
        "464",
        "--wav",
        "bell.wav",
        "--timeout",
        "600",
        "--until",
        "START GAME",
        "--wait",
        "5",
        "--type",
        "3",
        "--wait",
        "10",
        "--screenshot",
        "ayo.png",
        "--dump-ram",
        "ram",
    ];
    let [first, second] = [(); 2].map(|()| {
        let folder = Folder::default();
        Ran::of(folder.command(&example).env_remove("AYOCPC_ROMS"), "").expect(0, &[]);
        ["bell.wav", "ayo.png", "ram"].map(|name| folder.read(name))
    });
    assert!(first == second);
    let [wav, png, ram] = first;
    let wav = hound::WavReader::new(&wav[..]).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels), (44_100, 2));
    assert!(
        wav.into_samples::<i16>()
            .any(|sample| sample.unwrap() > 2000)
    );
    let png = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    assert_eq!((png.info().size(), ram.len()), ((768, 544), 0x10000));
}

#[test]
fn waits_are_exact_to_a_fraction_of_a_frame() {
    let samples = |seconds: &str| {
        let folder = Folder::default();
        at_prompt(&folder, &["--wav", "a.wav", "--wait", seconds]).expect(0, &[]);
        hound::WavReader::open(folder.path("a.wav"))
            .unwrap()
            .duration()
    };
    assert!((samples("1.01") - samples("0")).abs_diff(44_541) <= 1);
}

#[test]
fn the_printer_and_the_transcript_get_their_bytes() {
    let folder = Folder::default();
    let flags = [
        "--printer",
        "-",
        "--transcript",
        "t",
        "--type",
        r"?#8,6*7:?chr$(7);7*8\n",
    ];
    assert_eq!(at_prompt(&folder, &flags).expect(0, &[]).stdout, " 42 \r\n");
    assert!(String::from_utf8_lossy(&folder.read("t")).contains("\x07 56 \r\nReady"));
}

#[test]
fn a_timeout_is_status_1_with_the_screen_on_standard_error() {
    let ran = at_prompt(
        &Folder::default(),
        &["--timeout", "0.5", "--until", "never"],
    )
    .expect(1, &[]);
    assert!(
        ran.stdout.is_empty() && ran.stderr.contains("\"never\"") && ran.stderr.contains("Ready")
    );
}

#[test]
fn bad_usage_and_unusable_files_are_status_2() {
    let folder = Folder::default();
    folder.write("short.dsk", b"MV - CPCEMU Disk-File\r\n");
    folder.write("noise.bin", [0x99, 0, 0xFE, 1].repeat(100));
    for (arguments, message) in [
        (&["--model", "465"][..], "464, 664, 6128"),
        (&["--crtc", "5"], "0 to 4"),
        (&["--wait", "inf"], "seconds"),
        (&["--ram", "100"], "multiple of 64K"),
        (&["--type", "€"], "no '€'"),
        (&["--screenshot", "no/such.png"], "no/such.png"),
        (&["--rom", "3=missing.rom"], "missing.rom"),
    ] {
        at_prompt(&folder, arguments).expect(2, &[message]);
    }
    for name in ["missing.dsk", "short.dsk", "noise.bin"] {
        assert_eq!(
            at_prompt(&folder, &[name])
                .expect(2, &[name])
                .stderr
                .lines()
                .count(),
            1
        );
    }
    folder.run(&[]).expect(2, &["--headless"]);
}

#[test]
fn an_expansion_rom_and_more_ram_are_fitted() {
    let folder = Folder::default();
    // A background ROM whose one command, |Z, prints "!".
    let header = [
        1, 0, 0, 0, 0x0C, 0xC0, 0x37, 0xC9, 0, 0xC3, 0x0F, 0xC0, 0xA0, 0xDA, 0,
    ];
    folder.write(
        "z.rom",
        [&header[..], &[0x3E, b'!', 0xC3, 0x2B, 0xBD]].concat(),
    );
    let flags = [
        "--rom",
        "5=z.rom",
        "--ram",
        "576",
        "--printer",
        "-",
        "--type",
        r"|z\n",
        "--dump-ram",
        "ram",
    ];
    assert_eq!(at_prompt(&folder, &flags).expect(0, &[]).stdout, "!");
    assert_eq!(folder.read("ram").len(), 576 * 1024);
}

#[test]
fn a_jump_into_the_built_in_rom_is_pointed_out_once() {
    let run = |code: &[u8]| {
        let folder = Folder::default();
        folder.write("code.bin", code);
        at_prompt(
            &folder,
            &["--firmware", "builtin", "-i", "code.bin", "--wait", "1"],
        )
        .expect(0, &[])
        .stderr
    };
    // RST 5 to &3FF0; and KL L ROM ENABLE, then a call there.
    for code in [
        &[0xEF, 0xF0, 0x3F][..],
        &[0xCD, 0x06, 0xB9, 0xCD, 0xF0, 0x3F],
    ] {
        let said = run(code);
        assert!(
            said.contains("&3FF0") && said.matches("roms fetch").count() == 1,
            "{said}"
        );
    }
    // LD HL,TXT OUTPUT; LD DE,&7000; LD BC,3; LDIR; CALL &7000; JR $
    let copied_entry = [
        0x21, 0x5A, 0xBB, 0x11, 0, 0x70, 0x01, 3, 0, 0xED, 0xB0, 0xCD, 0, 0x70, 0x18, 0xFE,
    ];
    assert_eq!(run(&copied_entry), "");
}

#[test]
fn the_last_line_of_a_benchmark_starts_with_its_speed() {
    let ran = Folder::default().run(&["bench", "--seconds", "1", "--model", "464", "--crtc", "2"]);
    let ran = ran.expect(0, &["CPC 464, CRTC 2", "1.00 emulated seconds"]);
    let speed = ran
        .stdout
        .lines()
        .last()
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    assert!(speed.parse::<f64>().unwrap().is_finite());
}
