//! The tools for people who write CPC software: `ayocpc test`, the debugger and Caprice32's flags.

mod caprice;
mod cases;
mod disassembler;
mod example;
mod gdb;
mod logs;
mod monitor;

use ayocpc_tests::Folder;

/// Counts in HL, and stores the low byte, for ever.
#[rustfmt::skip]
const COUNTER: [u8; 21] = [
    0x21, 0x00, 0x00, // start: LD HL,0
    0xCD, 0x0C, 0x60, // again: CALL count
    0x06, 0xF5,       // next:  LD B,&F5
    0xED, 0x78,       //        IN A,(C)
    0x18, 0xF7,       //        JR again
    0x23,             // count: INC HL
    0x7D,             //        LD A,L
    0x32, 0x14, 0x60, //        LD (total),A
    0xC9, 0, 0,       //        RET
    0,                // total
];
const SYMBOLS: &str =
    "start EQU 06000H\nagain EQU 06003H\nnext EQU 06006H\ncount EQU 0600CH\ntotal EQU 06014H\n";
const RUN_COUNTER: [&str; 7] = [
    "--headless",
    "--firmware",
    "builtin",
    "-i",
    "counter.bin",
    "-s",
    "counter.sym",
];

fn with_counter() -> Folder {
    let folder = Folder::default();
    folder.write("counter.bin", COUNTER);
    folder.write("counter.sym", SYMBOLS);
    folder
}
