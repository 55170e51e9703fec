//! `disc`, `tape`, `basic` and `info`.

use std::process::Command;

use ayocpc_media::Format;
use serde_json::{Value, json};

use crate::scratch::{Outcome, Scratch, basic, binary, directory_entry, disc_of, dsk, tape, zip};

fn json(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.succeeded().stdout).unwrap()
}

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..length).map(|_| random.u8(..)).collect()
}

#[test]
fn files_go_on_and_off_a_disc() {
    let scratch = Scratch::new();
    scratch.write("go.bas", "10 print 1\n");
    scratch.write("code", noise(20_001));
    scratch.tool("disc new a.dsk").succeeded();
    scratch
        .tool("disc new a.dsk")
        .refused("a.dsk", "exists already");
    scratch.tool("disc put a.dsk go.bas code").succeeded();
    scratch
        .tool("disc put a.dsk code")
        .refused("a.dsk", "CODE is there already");
    scratch
        .tool("disc put a.dsk code --name run.bin --load &4000 --entry 0x4001")
        .succeeded();

    let listing = scratch.tool("disc ls a.dsk").succeeded().stdout;
    assert_eq!(
        listing
            .lines()
            .filter_map(|line| line.split(' ').next())
            .collect::<Vec<_>>(),
        ["CODE", "GO.BAS", "RUN.BIN"]
    );
    let catalogue = json(scratch.tool("disc ls a.dsk --json"));
    assert_eq!(
        [&catalogue["free_kb"], &catalogue["files"][2]["entry"]],
        [137, 0x4001]
    );
    assert_eq!(
        scratch.tool("basic list a.dsk go").succeeded().stdout,
        "10 PRINT 1\n"
    );

    scratch
        .tool("disc get a.dsk --to out --no-header")
        .succeeded();
    assert!(
        scratch.read("out/CODE") == noise(20_001) && scratch.read("out/RUN.BIN") == noise(20_001)
    );
    scratch
        .tool("disc get a.dsk code --to out")
        .refused("CODE", "exists already");
    scratch
        .tool("disc rm a.dsk *.b?? missing")
        .refused("a.dsk", "missing is not on the disc");
    scratch.tool("disc rm a.dsk *.b??").succeeded();
    assert_eq!(scratch.files_on("a.dsk"), ["CODE"]);
}

#[test]
fn names_from_an_image_stay_in_the_folder_and_off_the_terminal() {
    let scratch = Scratch::new();
    let mut disc = disc_of(
        Format::Data,
        &["A", "B", "C", "D", "NUL"].map(|name| (name, b"text".to_vec())),
    );
    for (index, name) in [b"../../X ", b"/ABS\\Y  ", b"\x1B[2J\x07\x9B  ", b"..      "]
        .iter()
        .enumerate()
    {
        directory_entry(&mut disc, index)[1..9].copy_from_slice(*name);
    }
    scratch.write("a.dsk", disc.to_dsk());
    scratch.write("a.cdt", tape(&[("\x1B[2J", "10 END")]).to_cdt());
    scratch.write("a.zip", zip(&[("../\x1B[2J.dsk", &dsk(&[]))]));
    for line in [
        "disc ls a.dsk",
        "tape ls a.cdt",
        "tape ls a.cdt --blocks",
        "info a.zip",
    ] {
        let output = scratch.tool(line).succeeded().stdout;
        assert!(
            output.contains("%1B[2J") && output.chars().all(|c| c == '\n' || !c.is_control()),
            "{output:?}"
        );
    }
    scratch.tool("disc get a.dsk --to deep/out").succeeded();
    assert_eq!(scratch.names_in("deep"), ["out"]);
    assert_eq!(
        scratch.names_in("deep/out"),
        [
            "%1B[2J%07%1B",
            "%2E%2E",
            "%2E.%2F..%2FX",
            "%2FABS%5CY",
            "%4EUL"
        ]
    );
}

#[test]
fn a_tape_lists_its_files_and_their_programs() {
    let scratch = Scratch::new();
    scratch.write(
        "a.cdt",
        tape(&[("ONE", "10 END"), ("TWO", "20 STOP")]).to_cdt(),
    );
    assert_eq!(
        scratch
            .tool("tape ls a.cdt")
            .succeeded()
            .stdout
            .lines()
            .count(),
        2
    );
    let listing = json(scratch.tool("tape ls a.cdt --json"));
    assert_eq!(
        [
            &listing["files"][1]["name"],
            &listing["blocks"][0]["description"]
        ],
        ["TWO", "Header of \"ONE\", block 1"]
    );
    assert_eq!(
        json(scratch.tool("basic list a.cdt two --json")),
        json!({ "lines": [{ "number": 20, "text": "STOP" }] })
    );
    scratch
        .tool("basic list a.cdt")
        .refused("a.cdt", "ONE, TWO");
}

#[test]
fn a_tokenised_file_lists_and_is_described() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "10 ?\"x\"");
    scratch.tool("basic tokenise a.txt -o x").succeeded();
    assert_eq!(scratch.read("x"), basic("10 PRINT\"x\""));
    assert_eq!(json(scratch.tool("info x --json"))["lines"], 1);
    scratch.write("a.dsk", dsk(&[("GAME", binary("x"))]));
    assert_eq!(
        json(scratch.tool("info a.dsk --json"))["autorun"],
        "RUN\"GAME\""
    );
    scratch
        .tool("basic list a.dsk game")
        .refused("a.dsk", "not BASIC");
}

#[test]
#[cfg_attr(not(cpmtools), ignore = "needs cpmtools")]
fn cpmtools_and_we_read_each_others_discs() {
    let scratch = Scratch::new();
    scratch.write("ours.bin", noise(40_003));
    scratch.write("theirs.bin", noise(17_000));
    for (layout, definition) in [("data", "cpcdata"), ("system", "cpcsys")] {
        let cpmtool = |tool: &str, arguments: &[&str]| {
            let mut command = Command::new(tool);
            command
                .current_dir(scratch.path(""))
                .args(["-f", definition, "-T", "edsk", "a.dsk"])
                .args(arguments);
            Outcome::of(&mut command).succeeded().stdout
        };
        scratch
            .tool(&format!("disc new a.dsk --force --format {layout}"))
            .succeeded();
        scratch.tool("disc put a.dsk ours.bin").succeeded();
        scratch.run(&[
            "a.dsk",
            "--no-autorun",
            "--type",
            "SAVE\"X\",B,0,9000:PRINT\"SAVED\"1\\n",
            "--until",
            "SAVED 1",
        ]);
        assert_eq!(cpmtool("cpmls", &[]), "0:\nours.bin\nx.bin\n");
        cpmtool("cpmcp", &["0:ours.bin", "back"]);
        assert!(scratch.read("back") == noise(40_003));
        cpmtool("cpmcp", &["theirs.bin", "0:"]);
        scratch
            .tool("disc get a.dsk theirs.bin --force --to out")
            .succeeded();
        assert!(scratch.read("out/THEIRS.BIN") == noise(17_000));
    }
}

/// Sectors of 512 bytes, numbered from `first`.
fn formatted(cylinders: u8, sides: u8, first: u8, sectors: u8) -> Vec<u8> {
    let mut disc = ayocpc_media::Disc::default();
    for (cylinder, head) in (0..cylinders).flat_map(|c| (0..sides).map(move |h| (c, h))) {
        let sector = |record| ayocpc_media::Sector {
            id: ayocpc_media::SectorId {
                cylinder,
                head,
                record,
                size_code: 2,
            },
            data: vec![0xE5; 512],
            ..Default::default()
        };
        disc.track_mut(cylinder, head).sectors = (first..first + sectors).map(sector).collect();
    }
    disc.to_dsk()
}

#[test]
fn a_format_is_known_by_its_whole_geometry() {
    let scratch = Scratch::new();
    scratch.write("x.txt", "x");
    for (cylinders, sides, sectors) in [(80, 2, 9), (40, 1, 9), (40, 2, 8), (80, 1, 8)] {
        let image = formatted(cylinders, sides, 1, sectors);
        scratch.write("a.dsk", &image);
        for line in [
            "disc put a.dsk x.txt",
            "disc get a.dsk",
            "disc ls a.dsk",
            "disc rm a.dsk *",
        ] {
            scratch.tool(line).refused("a.dsk", "format is unknown");
        }
        assert!(scratch.read("a.dsk") == image);
    }
    scratch.write("a.dsk", formatted(42, 1, 0xC1, 10));
    scratch.tool("disc ls a.dsk").succeeded();
    scratch
        .tool("disc put a.dsk x.txt")
        .refused("a.dsk", "10 sectors from &C1");
    scratch.write("a.dsk", formatted(42, 1, 1, 8));
    scratch.tool("disc put a.dsk x.txt").succeeded();
}
