use ayocpc_media::amsdos::Header;
use ayocpc_media::{Baud, Playhead, Tape};

const LEAD_IN: u64 = 2_500_000;

pub fn image(blocks: &[&[u8]]) -> Vec<u8> {
    [&b"ZXTape!\x1A\x01\x14"[..], &blocks.concat()].concat()
}

/// A length in microseconds as T-states.
fn t(micros: u16) -> [u8; 2] {
    (micros * 7 / 2).to_le_bytes()
}

fn tone(micros: u16, count: u8) -> Vec<u8> {
    [&[0x12][..], &t(micros), &[count, 0]].concat()
}

fn pure_data(data: &[u8], last_bits: u8) -> Vec<u8> {
    [
        &[0x14][..],
        &t(100),
        &t(200),
        &[last_bits, 0, 0, data.len() as u8, 0, 0],
        data,
    ]
    .concat()
}

fn with_length(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id][..], &(body.len() as u32).to_le_bytes(), body].concat()
}

/// Microseconds between edges, to the nearest 10. The first is low, from the lead-in, unless empty.
pub fn pulses(tape: &Tape) -> Vec<u64> {
    let mut head = Playhead::default();
    let (mut level, mut last_edge, mut pulses) = (false, LEAD_IN, Vec::new());
    for position in LEAD_IN..=tape.duration() {
        if tape.level_at(position, &mut head) != level {
            pulses.push((position - last_edge + 5) / 10 * 10);
            (level, last_edge) = (!level, position);
        }
    }
    pulses
        .into_iter()
        .skip_while(|&length| length == 0)
        .collect()
}

fn play(blocks: &[&[u8]]) -> Vec<u64> {
    pulses(&Tape::from_bytes(&image(blocks)).unwrap())
}

fn error(blocks: &[&[u8]]) -> String {
    Tape::from_bytes(&image(blocks)).unwrap_err().to_string()
}

pub fn firmware_tape(contents: &[u8], baud: Baud) -> Tape {
    let mut tape = Tape::default();
    tape.append_file("game", Header::binary(0x4000, 0x4001), contents, baud)
        .unwrap();
    tape
}

/// One block of each kind, which plays to an end.
pub fn every_block() -> Vec<u8> {
    image(&[
        b"\x30\x02hi\x31\x05\x02hi\x32\x05\x00\x01\x00\x02hi\x33\x01\x00\x15\x00\x21\x01G",
        b"\x10\x01\x00\x01\x00\xFF\x22\x20\x05\x00",
        &tone(100, 2),
        b"\x13\x02\x5E\x01\xBC\x02\x15\x5E\x01\x00\x00\x08\x01\x00\x00\xA5",
        &pure_data(&[0x80], 2),
        &with_length(0x18, b"\0\0\x10\x27\0\x01\x02\0\0\0\x01\x02"),
        &generalised(),
        b"\x24\x02\x00\x23\x01\x00\x25\x26\x01\x00\x02\x00\x23\x02\x00\x27",
        b"\x28\x05\x00\x01\x01\x00\x01A\x2A\0\0\0\0\x2B\x01\0\0\0\x01",
        b"\x34\0\0\0\0\0\0\0\0\x35Sixteen letters!\x01\0\0\0X\x40\x00\x01\0\0X\x5AXTape!\x1A\x01\x14",
        &with_length(0x4B, b"a later kind"),
    ])
}

/// A leader of one 300 us symbol twice, then the four data symbols 3, 0, 1, 2.
fn generalised() -> Vec<u8> {
    let data_symbols = [(0, 100), (1, 200), (2, 400), (3, 500)]
        .map(|(flags, micros)| [&[flags][..], &t(micros), &[0, 0]].concat());
    let leader = [&[0][..], &t(300), &[0, 2, 0]].concat();
    with_length(
        0x19,
        &[
            &[0, 0, 1, 0, 0, 0, 1, 1, 4, 0, 0, 0, 2, 4][..],
            &leader,
            &data_symbols.concat(),
            &[0b11_00_01_10],
        ]
        .concat(),
    )
}

#[test]
fn every_kind_of_block_is_read_and_kept() {
    let tape = Tape::from_bytes(&every_block()).unwrap();
    assert_eq!((tape.blocks().len(), tape.trailer_bytes()), (28, 0));
    assert_eq!(tape.blocks()[2].description, "About: hi");
    assert_eq!(tape.to_cdt(), every_block());
}

#[test]
fn a_standard_block_has_the_spectrums_timing() {
    let pulses = play(&[b"\x10\x00\x00\x01\x00\x80"]);
    assert_eq!(pulses[..3223], [620; 3223]);
    assert_eq!(pulses[3223..3229], [190, 210, 490, 490, 240, 240]);
}

#[test]
fn a_partial_last_byte_plays_only_its_top_bits_and_an_empty_block_nothing() {
    assert_eq!(
        play(&[&pure_data(&[], 8), &pure_data(&[0b1011_1111], 3)]),
        [200, 200, 100, 100, 200, 200, 1000]
    );
}

#[test]
fn the_last_pulse_is_closed_by_an_edge_without_a_pause() {
    assert_eq!(play(&[&tone(100, 2)]), [100, 100, 1000]);
    assert_eq!(play(&[&tone(100, 3)]), [100, 100, 100]);
}

#[test]
fn the_first_pulse_after_silence_is_high() {
    let tape = Tape::from_bytes(&image(&[
        &tone(100, 1),
        b"\x20\x02\0\x20\x03\0",
        &tone(200, 1),
    ]))
    .unwrap();
    assert!(tape.level_at(LEAD_IN, &mut Playhead::default()));
    assert_eq!(pulses(&tape), [100, 5000, 200]);
}

#[test]
fn a_pause_of_zero_is_no_pause() {
    assert_eq!(
        play(&[
            &tone(100, 1),
            b"\x20\0\0",
            &tone(200, 1),
            b"\x20\x03\0",
            &tone(100, 2)
        ]),
        [100, 200, 1000, 2000, 100, 100, 1000]
    );
}

#[test]
fn samples_symbols_and_set_levels_keep_their_polarity() {
    assert_eq!(
        play(&[b"\x15\x5E\x01\x00\x00\x04\x02\x00\x00\x31\xEF"]),
        [200, 200, 300, 400]
    );
    assert_eq!(
        play(&[&tone(100, 1), b"\x2B\x01\0\0\0\x01", &tone(200, 1)]),
        [300]
    );
    assert_eq!(play(&[&generalised()]), [300, 300, 500, 700, 1000]);
}

#[test]
fn loops_jumps_and_calls_set_the_order() {
    assert_eq!(
        play(&[b"\x24\x03\x00", &tone(100, 1), b"\x25", &tone(200, 1)]),
        [100, 100, 100, 200, 1000]
    );
    assert_eq!(
        play(&[b"\x23\x02\x00", &tone(100, 2), &tone(200, 2)]),
        [200, 200, 1000]
    );
    let call_twice = b"\x26\x02\x00\x03\x00\x03\x00";
    assert_eq!(
        play(&[
            call_twice,
            &tone(300, 2),
            b"\x23\x03\x00",
            &tone(100, 1),
            b"\x27"
        ]),
        [100, 100, 300, 300, 1000]
    );
}

#[test]
fn a_tape_without_end_is_refused() {
    assert!(error(&[b"\x23\x00\x00"]).contains("loops without end"));
    assert!(error(&[b"\x20\xFF\xFF\x23\xFF\xFF"]).contains("loops without end"));
    assert_eq!(
        error(&[b"\x23\xF0\xFF"]),
        "block 1 of the tape image is damaged"
    );
}

#[test]
fn text_after_the_last_block_is_counted_and_stays_last() {
    for text in [
        &b"File downloaded from somewhere\r\n"[..],
        &[0; 100],
        &[0x1A; 100],
    ] {
        let mut tape = Tape::from_bytes(&image(&[&tone(100, 2), text])).unwrap();
        assert_eq!(tape.trailer_bytes(), text.len());
        tape.append_file("more", Header::BASIC, b"\0\0", Baud::Fast)
            .unwrap();
        assert!(tape.to_cdt().ends_with(text));
        assert_eq!(tape.files()[0].name, "MORE");
    }
}

#[test]
fn a_cut_short_block_is_refused() {
    assert_eq!(
        error(&[&tone(100, 2), &pure_data(&[1; 9], 8)[..15]]),
        "the tape image is cut short at block 2"
    );
}

#[test]
fn files_in_the_firmwares_format_come_back_and_damage_shows() {
    for length in [0, 1, 2048, 5000] {
        let contents: Vec<u8> = (0..length).map(|index| (index * 7) as u8).collect();
        let files = firmware_tape(&contents, Baud::Normal).files();
        assert_eq!(
            (files.len(), files[0].header, files[0].complete),
            (1, Header::binary(0x4000, 0x4001), true)
        );
        assert_eq!(files[0].contents, contents);
    }
    let mut image = firmware_tape(&[0; 5000], Baud::Fast).to_cdt();
    image[3500] ^= 1;
    assert!(!Tape::from_bytes(&image).unwrap().files()[0].complete);
}

#[test]
fn a_recording_becomes_a_data_block_if_it_can_and_samples_if_not() {
    let recorded = |pulses: &[u32]| {
        let mut tape = Tape::default();
        tape.append_recording(pulses).unwrap();
        tape
    };
    let ids = |tape: &Tape| {
        tape.blocks()
            .iter()
            .map(|block| block.id)
            .collect::<Vec<_>>()
    };
    let regular = [&[600; 300][..], &[300; 2], &[600, 600, 300, 300].repeat(9)].concat();
    let irregular = [&[600; 300][..], &[100, 250, 900, 430].repeat(9)].concat();
    for (written, id) in [(regular, 0x11), (irregular, 0x15)] {
        let tape = recorded(&written);
        assert_eq!(ids(&tape), [id]);
        let played = pulses(&tape).into_iter().map(|length| length as u32);
        assert_eq!(played.take(written.len()).collect::<Vec<_>>(), written);
    }
    assert_eq!(ids(&recorded(&[100, 250, 900].repeat(500))), []);
}

#[test]
fn memory_grows_in_proportion_to_the_tape() {
    let [usual, tenfold] =
        [6000, 60_000].map(|length| firmware_tape(&vec![1; length], Baud::Fast).pulse_count());
    assert!(tenfold < usual * 11);
}
