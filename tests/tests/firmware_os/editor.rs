//! The line editor.

use ayocpc_cpc::Key::{self, *};
use ayocpc_tests::{Firmware, Model, under_both_firmwares};

use crate::rig::{DATA, Rig, entry, hl};

/// Starts editing `text` below a row that says "hello".
fn editing(firmware: Firmware, text: &str) -> Rig {
    let mut rig = Rig::new(Model::Cpc6128, firmware);
    rig.print("hello\r\n");
    rig.poke(DATA, format!("{text}\0").as_bytes());
    rig.start(entry("EDIT_LINE"), hl(DATA));
    rig
}

/// Presses the keys and then Return. Gives the line, once sure that the screen shows it.
fn edited(firmware: Firmware, text: &str, keys: &[&[Key]]) -> String {
    let mut rig = editing(firmware, text);
    keys.iter().for_each(|keys| rig.tap(keys));
    rig.machine().peripherals_mut().set_key(Return, true);
    assert!(rig.finish().carry());
    let line = rig.peek(DATA, 256).split(|&byte| byte == 0).next().unwrap();
    let line = String::from_utf8(line.to_vec()).unwrap();
    assert_eq!(rig.text().replace('\n', ""), format!("hello{line}"));
    line
}

under_both_firmwares! {
    fn characters_are_inserted_deleted_and_overwritten(firmware) {
        assert_eq!(edited(firmware, "", &[&[A], &[Del], &[Del], &[B], &[Left], &[C]]), "cb");
        assert_eq!(edited(firmware, "abcd", &[&[Right], &[Clr], &[Right], &[Del]]), "ad");
        assert_eq!(edited(firmware, "ab", &[&[Control, Tab], &[X], &[Y], &[Z]]), "xyz");
    }

    fn the_cursor_starts_after_a_line_number(firmware) {
        assert_eq!(edited(firmware, "10 end", &[&[X]]), "10 xend");
    }

    fn the_cursor_moves_by_rows_and_to_the_ends(firmware) {
        let keys: [&[Key]; 6] = [&[Down], &[A], &[Control, Down], &[B], &[Control, Up], &[C]];
        let row = ".".repeat(40);
        assert_eq!(edited(firmware, &row.repeat(2), &keys), format!("c{row}a{row}b"));
    }

    fn the_copy_cursor_reads_the_screen(firmware) {
        let keys: [&[Key]; 5] = [&[Shift, Up], &[Shift, Right], &[Copy], &[Copy], &[Copy]];
        assert_eq!(edited(firmware, "", &keys), "ell");
    }

    fn the_copy_cursor_follows_text_that_moves(firmware) {
        assert_eq!(edited(firmware, "abc", &[&[Shift, Right], &[Copy], &[Copy]]), "bcabc");
    }

    fn a_full_line_takes_no_more(firmware) {
        let full = "x".repeat(255);
        assert_eq!(edited(firmware, &full, &[&[A]]), full);
    }

    fn escape_abandons_the_line(firmware) {
        let mut rig = editing(firmware, "abc");
        rig.machine().peripherals_mut().set_key(Esc, true);
        let result = rig.finish();
        assert_eq!((result.carry(), result.zero(), result.hl), (false, true, DATA));
        assert_eq!(rig.text(), "hello\nabc*Break*");
    }
}
