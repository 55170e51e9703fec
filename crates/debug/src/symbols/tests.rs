use std::path::{Path, PathBuf};

use ayocpc_cpc::{Config, Machine, Model};
use ayocpc_driver::Driver;
use ayocpc_driver::firmware::built_in;

use super::*;
use crate::{Bank, Breakpoint, Counts, Debugger, Location, Prefer, Request, RequestKind, Scope};

struct NoSources;

impl Sources for NoSources {
    fn find(&mut self, _: &str) -> Option<PathBuf> {
        None
    }

    fn text(&mut self, _: &Path) -> Option<String> {
        None
    }
}

fn read(text: &str) -> Symbols {
    let mut symbols = Symbols::default();
    symbols.read_text(text, &mut NoSources);
    symbols
}

fn machine() -> Machine {
    Machine::new(Config::new(Model::Cpc6128, built_in(Model::Cpc6128, true))).unwrap()
}

fn address(symbols: &Symbols, name: &str) -> Option<u16> {
    symbols.get(name).map(|location| location.address)
}

fn name(symbols: &Symbols, bank: Bank, address: u16) -> Option<String> {
    symbols.name(Location { bank, address })
}

#[test]
fn each_tool_s_file_gives_the_address() {
    for line in [
        "main\t\tEQU 04A0CH",
        "main: EQU 0x00004A0C",
        "MAIN #4A0C B0",
        "MAIN #4A0C B0 L",
        "label MAIN 18956 -1;alias X 5;",
        "DEF _main 0x4A0C",
        "     00004A0C  _main                              game",
        "00:4A0C _main",
        "al $4a0c .main",
        "main = &4A0C ; the start\r\n",
    ] {
        let symbols = read(line);
        assert_eq!(address(&symbols, "main"), Some(0x4A0C), "{line}");
        assert!(name(&symbols, Bank::Page(6), 0x4A0D).is_some(), "{line}");
    }
}

#[test]
fn caprice32_s_breakpoints_have_two_spellings() {
    let expected = [0x1234, 0x4000].map(Location::anywhere);
    assert_eq!(read("b $1234\nbreak $4000").breakpoints, expected);
}

#[test]
fn prose_and_control_codes_give_nothing() {
    assert!(read("Area  Addr  Size\n-----\nsome words here\nbad\x1B[2J EQU 1\n").is_empty());
}

#[test]
fn case_tells_apart_only_what_it_must() {
    let symbols = read("Draw EQU 101\ndraw EQU 102");
    let found = ["Draw", "draw", "DRAW"].map(|name| address(&symbols, name));
    assert_eq!(found, [101, 102, 101].map(Some));
    assert_eq!(symbols.describe(Location::anywhere(105)), "&0069 (draw+3)");
}

#[test]
fn only_labels_name_addresses() {
    let rasm = read("START #100 B0 L\nMAXLIVES #105 B0 A\nTXT_OUTPUT #BB5A B0 A");
    assert_eq!(address(&rasm, "maxlives"), Some(0x105));
    assert_eq!(name(&rasm, Bank::Page(0), 0x106).unwrap(), "START+6");
    assert_eq!(name(&rasm, Bank::Page(2), 0xBB5A).unwrap(), "TXT_OUTPUT");
    assert_eq!(name(&rasm, Bank::Lower, 0x106), None);

    let sdcc = "DEF .__.ABS. 0x0\nDEF l__CODE 0x8F\nDEF A$m$107 0x4000\nDEF Fm$add$0$0 0x4000\n\
                DEF A$m$108 0x4001\nDEF C$m.c$9$1_0$2 0x4003\nDEF G$main$0$0 0x4003\nDEF _main 0x4003";
    let names = [0, 0x90, 0x4001, 0x4003].map(|at| name(&read(sdcc), Bank::Ram, at));
    assert_eq!(
        names,
        [None, None, Some("_add+1".into()), Some("_main".into())]
    );

    // pasmo does not say which are which.
    let (pasmo, mut machine) = (read("KEY EQU 3\nLAST EQU 78\nstart EQU 4000H"), machine());
    machine.poke_bytes(0x4000, &[0x01, 78, 0, 0xCD, 3, 0, 0x21, 0, 0x40]);
    let text = |at| pasmo.instruction(&machine, Location::anywhere(at)).text;
    assert_eq!(
        [0x4000, 0x4003, 0x4006].map(text),
        ["LD BC,&004E", "CALL &0003", "LD HL,start"]
    );
}

#[test]
fn rasm_s_banks_are_those_of_the_ram_or_of_a_cartridge() {
    let text =
        "LOW #8000 B0 L\nMUSIC #4000 B4 L\nLEVEL #4000 B5 L\nSET #C000 B4 L\nCOPIED #9000 B5 L";
    let banks =
        ["low", "music", "level", "set", "copied"].map(|it| read(text).get(it).unwrap().bank);
    let page = Bank::Page;
    assert_eq!(banks, [page(2), page(4), page(5), page(7), Bank::Ram]);
    let mut symbols = Symbols::new(OwnRoms::Cartridge);
    symbols.read_text("START #0 B0 L\nFAR #C000 B3 L", &mut NoSources);
    assert_eq!(name(&symbols, Bank::Cartridge(3), 0xC001).unwrap(), "FAR+1");
    assert_eq!(name(&symbols, Bank::Cartridge(4), 0xC001), None);
}

#[test]
fn a_snapshot_s_chunks_give_symbols_and_breakpoints() {
    let chunks: [(_, &[u8]); 3] = [
        (
            *b"SYMB",
            b"\x03one\0\0\0\0\0\0\x12\x34\x05three\0\0\0\0\0\0\x40\x00\x09cut",
        ),
        (*b"BRKS", b"\x34\x12\0\0\0"),
        (
            *b"REMU",
            b"alias two 47962;label three 16384 5;brk 16384 5;",
        ),
    ];
    let [mut with_remu, mut without] = [(); 2].map(|()| Symbols::default());
    with_remu.read_chunks(chunks.into_iter());
    without.read_chunks(chunks.into_iter().take(2));
    let found = ["one", "two", "three"].map(|name| address(&with_remu, name));
    assert_eq!(found, [0x1234, 0xBB5A, 0x4000].map(Some));
    assert_eq!(
        with_remu.describe(with_remu.breakpoints[0]),
        "b5:&4000 (three)"
    );
    assert_eq!(without.breakpoints, [Location::anywhere(0x1234)]);
}

#[test]
fn a_word_that_is_a_register_and_a_symbol_goes_by_the_preference() {
    let (symbols, mut machine) = (read("a EQU 100\nA$m$107 EQU 9"), machine());
    machine.registers_mut().a = 7;
    let (symbols, machine) = (&symbols, &machine);
    let word = |text, prefer| {
        Scope {
            symbols,
            machine,
            prefer,
        }
        .word(text)
    };
    assert_eq!(word("a+A$m$107", Prefer::Registers), Ok(16));
    assert_eq!(word("a", Prefer::Symbols), Ok(100));
    assert_eq!(
        word("tabel", Prefer::Symbols),
        Err("no symbol is called \"tabel\"".into())
    );
}

const CDB: &str = "M:m
T:Fm$node[({0}S:S$next$0_0$0({2}DG,STnode:S),Z,0,0)({2}S:S$low$0_0$0({1}SB0$3:S),Z,0,0)({3}S:S$f$0_0$0({4}SF:S),Z,0,0)]
S:G$list$0_0$0({14}DA2d,STnode:S),E,0,0
S:G$name$0_0$0({2}DG,SC:U),E,0,0
S:Lm.main$calls$1_0$3({1}SC:S),E,0,0
L:G$main$0$0:4000
L:C$m.c$9$1_0$2:4002
L:A$m$20:4002
L:XG$main$0$0:4010
L:G$list$0_0$0:5000
L:G$name$0_0$0:500E
L:Lm.main$calls$1_0$3:5010
";

#[test]
fn c_s_variables_are_read_by_their_types() {
    let (symbols, mut machine) = (read(CDB), machine());
    let second = [&[0, 0, 0xF6][..], &0.1_f32.to_le_bytes()].concat();
    machine.poke_bytes(0x5000, &[7, 0x50]);
    machine.poke_bytes(0x5007, &[&second[..], b"\x11\x50\xFFhi\0"].concat());
    let values = Vec::from_iter(symbols.globals.all(&machine).into_iter().map(|it| it.value));
    let list = "[{next = &5007, low = 0, f = 0}, {next = &0000, low = -2, f = 0.1}]";
    assert_eq!(values, [list, "&5011 \"hi\"", "-1"]);
    let (symbols, machine, prefer) = (&symbols, &machine, Prefer::Variables);
    let condition = "list[0].next->low/2 == main_calls && list[1].f == 0.1 && name[1] == 105";
    let condition = Scope {
        symbols,
        machine,
        prefer,
    }
    .parse(condition)
    .unwrap();
    assert_eq!(condition.holds(machine, None), Ok(true));
}

#[test]
fn damaged_files_and_expressions_do_no_harm() {
    let files = [
        CDB,
        include_str!("../../../../tests/data/programs/banked.map"),
        include_str!("../../../../tests/data/programs/paged.sld"),
    ];
    let texts = [
        "list[1].next->f*2",
        "b5:level+w[hl] << 3",
        "not h(i,2)=\"é\" or *name",
    ];
    let (machine, mut random) = (machine(), fastrand::Rng::with_seed(1));
    let mut damaged = |text: &str| {
        let mut characters = Vec::from_iter(text.chars());
        for _ in 0..random.usize(1..8) {
            let (at, other) = (
                random.usize(..characters.len()),
                random.usize(..characters.len()),
            );
            characters[at] = *random.choice(&['9', 'F', 'é', characters[other]]).unwrap();
        }
        String::from_iter(characters)
    };
    let (counts, mut shown) = (Counts::default(), 0);
    for round in 0..900 {
        let (symbols, machine) = (&read(&damaged(files[round % 3])), &machine);
        shown += symbols.globals.all(machine).len();
        counts.coverage(&symbols.lines);
        for text in texts {
            let prefer = [Prefer::Variables, Prefer::Basic][round % 2];
            let expression = Scope {
                symbols,
                machine,
                prefer,
            }
            .parse(&damaged(text));
            let _ = expression.and_then(|it| it.shown(machine, &symbols.globals));
        }
    }
    assert!(shown > 300);
}

#[test]
fn a_breakpoint_follows_its_label_when_the_program_is_rebuilt() {
    let (mut driver, mut debugger) = (Driver::new(machine()), Debugger::default());
    let first = read("draw EQU 4000H");
    debugger.attach(&mut driver, &first);
    for text in ["draw+1", "pc+9"] {
        let request = Request::new(RequestKind::Break, text);
        let breakpoint = Breakpoint::asked(request, &first, driver.machine()).unwrap();
        debugger.add(breakpoint, driver.machine_mut());
    }
    driver.machine_mut().registers_mut().pc = 100;
    let mut rebuild = |text| {
        let complaints = debugger.attach(&mut driver, &read(text));
        let set = (0..=u16::MAX).filter(|&at| driver.machine().traps().has_breakpoint(at));
        (complaints.len(), Vec::from_iter(set))
    };
    assert_eq!(rebuild("draw EQU 5000H"), (0, vec![9, 0x5001]));
    assert_eq!(rebuild("paint EQU 5000H"), (1, vec![9]));
    assert_eq!(rebuild("draw EQU 6000H"), (0, vec![9, 0x6001]));
}
