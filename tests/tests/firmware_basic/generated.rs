//! Seeded random BASIC, under the built-in firmware and Amstrad's.

use crate::generator::{Generator, PRELUDE};
use crate::terminal::Terminal;

fn assert_lines_agree(count: u64, line: impl Fn(&mut Generator) -> String) {
    let mut terminals = Terminal::pair();
    for terminal in &mut terminals {
        terminal.enter_all(&PRELUDE);
        terminal.enter("mode 2:run");
    }
    let lines = (0..count).map(|seed| line(&mut Generator::new(seed)));
    for line in lines.filter(|line| line.len() < 200) {
        let [ours, theirs] = terminals.each_mut().map(|terminal| terminal.enter(&line));
        assert_eq!(ours, theirs, "{line}");
    }
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn numeric_expressions() {
    assert_lines_agree(1000, |random| format!("print {}", random.number(3)));
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn string_expressions() {
    assert_lines_agree(500, |random| format!("print {}", random.string(3)));
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn literals_give_the_same_five_bytes() {
    assert_lines_agree(300, |random| {
        let literal = random.literal();
        format!("x={literal}:for i=0 to 4:print hex$(peek(@x+i),2);:next")
    });
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn formatted_numbers() {
    assert_lines_agree(400, Generator::formatted);
}

#[test]
#[cfg_attr(not(amstrad_roms), ignore = "needs Amstrad's ROMs")]
fn programs_tokenise_run_and_list_alike() {
    const PROGRAM_START: usize = 0x170;
    const PROGRAM_END: u16 = 0xAE66;
    let mut terminals = Terminal::pair();
    for seed in 0..30 {
        let program = Generator::new(seed).program();
        let [ours, theirs] = terminals.each_mut().map(|terminal| {
            terminal.enter("new");
            let remarks = terminal.enter_all(&program);
            let machine = terminal.driver.machine();
            let end = usize::from(machine.peek_word(PROGRAM_END));
            let tokens = machine.ram()[PROGRAM_START..end].to_vec();
            let output = terminal.enter("run");
            (remarks, output, terminal.enter("list 10-15"), tokens)
        });
        assert_eq!(ours, theirs, "{}", program.join("\n"));
    }
}
