//! Getting the game into the machine: from its disc, from its tape, and by typing it in.

use ayocpc_basic::PROGRAM_START;
use ayocpc_disks::{AYO_CDT, AYO_DSK};
use ayocpc_media::{Disc, Tape};
use ayocpc_tests::ayo_engine::LISTING;
use ayocpc_tests::{MODELS, Model, boot, under_both_firmwares};

use crate::table::{Table, tokenise};

under_both_firmwares! {
    fn the_disc_starts_within_10_seconds(firmware) {
        for model in MODELS {
            let mut table = Table::with_disc(model, firmware, Disc::from_dsk(AYO_DSK).unwrap());
            let start = table.seconds();
            table.wait_for("START GAME");
            let seconds = table.seconds() - start;
            println!("{firmware:?} {model}: {seconds:.2} s from RUN\"AYO to START GAME");
            assert!(seconds <= 10.0, "{model}: {seconds}");
        }
    }

    fn the_tape_starts_on_a_464_within_the_usual_timeout(firmware) {
        let mut cpc = boot(Model::Cpc464, firmware);
        let start = cpc.machine().now();
        cpc.machine_mut()
            .peripherals_mut()
            .deck_mut()
            .insert(start, Tape::from_bytes(AYO_CDT).unwrap());
        cpc.type_text("RUN\"\n ").unwrap();
        cpc.until("START GAME", 120.0).unwrap();
        println!(
            "{firmware:?}: the tape takes {} s",
            (cpc.machine().now() - start) / 1_000_000
        );
    }

    fn typing_it_in_gives_the_tokenisers_bytes(firmware) {
        let program = tokenise(LISTING);
        for model in [Model::Cpc6128, Model::Cpc464]
            .into_iter()
            .take(crate::size(1, 2))
        {
            let mut cpc = boot(model, firmware);
            cpc.type_text(LISTING).unwrap();
            cpc.wait(3.0);
            assert!(cpc.machine().ram()[usize::from(PROGRAM_START)..].starts_with(&program));
        }
    }

    fn a_typing_slip_in_the_machine_code_names_its_line(firmware) {
        let line = |number: &str| {
            LISTING
                .lines()
                .find(|line| line.starts_with(number))
                .unwrap()
        };
        let swapped = |line: &str| {
            let mut line = line.as_bytes().to_vec();
            let at = (10..).find(|&at| line[at] != line[at + 1]).unwrap();
            line.swap(at, at + 1);
            String::from_utf8(line).unwrap()
        };
        let slips = [
            line("8010 ").replacen("DATA ", "DATA 1", 1),
            swapped(line("8040 ")),
            line("8100 ").replacen('D', "0", 2).replace("0ATA", "DATA"),
            line("8120 ").replace('0', "O").replace("812O", "8120"),
            line("8150 ").replacen(',', "", 1),
            "8200".to_owned(),
        ];
        for slip in slips {
            let mut table = Table::running(Model::Cpc464, firmware, &format!("{LISTING}{slip}\n"));
            let printed = table.wait_for_any(&["Ready", "START GAME"]);
            assert!(
                printed.contains(&format!("Check line {}", &slip[..4])),
                "{slip}: {printed}"
            );
        }
    }

    fn it_can_be_saved_and_run_again_after_a_break(firmware) {
        let mut table = Table::new(Model::Cpc464, firmware);
        table.break_out();
        table.cpc.type_text("SAVE\"COPY\":PRINT 6*7\n").unwrap();
        assert!(table.wait_for("Ready").contains("42"));
        table.cpc.type_text("RUN\n").unwrap();
        let start = table.seconds();
        table.wait_for("START GAME");
        println!(
            "{firmware:?}: {:.2} s from RUN to START GAME",
            table.seconds() - start
        );
    }
}
