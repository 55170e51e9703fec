//! The addresses that programs PEEK and POKE.

use ayocpc_tests::{Model, boot, under_both_firmwares};

use crate::terminal::Terminal;

under_both_firmwares! {
    fn a_fresh_machine_has_the_usual_memory_and_random_numbers(firmware) {
        for (model, memory) in [(Model::Cpc464, "43903  43533"), (Model::Cpc6128, "42619  42249")] {
            let mut cpc = boot(model, firmware);
            cpc.type_text("mode 2:print himem;fre(0);rnd;rnd\n").unwrap();
            cpc.until(&format!(" {memory}  0.271940658  0.528612386"), 2.0).unwrap();
        }
    }

    fn the_documented_variables_are_in_their_places(firmware) {
        let program = ["10 zone 7:width 40:memory 30000", "20 a=1:dim b%(4):error 9", "run"];
        let expected = [
            ("HIMEM", [0xAE7B, 0xAE5E], 30000),
            ("the byte before the program", [0xAE81, 0xAE64], 0x16F),
            ("the program's end", [0xAE83, 0xAE66], 0x19E),
            ("the variables", [0xAE85, 0xAE68], 0x19E),
            ("the arrays", [0xAE87, 0xAE6A], 0x19E + 9),
            ("the free space", [0xAE89, 0xAE6C], 0x19E + 9 + 19),
            ("the end of the free space", [0xB08D, 0xB071], 30000),
            ("the end of the strings", [0xB08F, 0xB073], 30000),
            ("the line of the error", [0xADA6, 0xAD8C], 0x185),
        ];
        let expected_bytes = [
            ("ZONE", [0xAE79, 0xAE5C], 7),
            ("WIDTH", [0xAC24, 0xAC09], 40),
            ("ERR", [0xADAA, 0xAD90], 9),
            ("the type of names in A", [0xAE0C, 0xADF3], 5),
        ];
        for (layout, model) in [Model::Cpc464, Model::Cpc6128].into_iter().enumerate() {
            let mut terminal = Terminal::new(model, firmware);
            terminal.enter_all(&program);
            let machine = terminal.driver.machine();
            for (name, addresses, value) in expected {
                assert_eq!(machine.peek_word(addresses[layout]), value, "{name}, {model}");
            }
            for (name, addresses, value) in expected_bytes {
                assert_eq!(machine.peek(addresses[layout]), value, "{name}, {model}");
            }
        }
    }

    fn a_poke_protects_the_program(firmware) {
        for (model, flag) in [(Model::Cpc464, "&ae45"), (Model::Cpc6128, "&ae2c")] {
            let mut terminal = Terminal::new(model, firmware);
            terminal.enter("10 rem secret");
            assert!(terminal.enter("list").contains("secret"));
            terminal.enter(&format!("poke {flag},1"));
            assert!(!terminal.enter("list").contains("secret"));
        }
    }
}
