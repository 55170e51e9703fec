use std::process::Command;

use ayocpc_tests::{Folder, Ran};
use ayocpc_z80::disassembler::Instruction;

fn decode(code: &[u8]) -> Instruction {
    let read = |address: u16| {
        code.get(usize::from(address) - 0x4000)
            .copied()
            .unwrap_or(0x12)
    };
    Instruction::decode(&read, 0x4000, &|_| None)
}

/// Several opcodes can mean the same, so it is the text that must survive the round trip.
#[test]
#[cfg_attr(not(pasmo), ignore = "needs pasmo")]
fn an_outside_assembler_reads_every_instruction_back() {
    let prefixes: [&[u8]; 6] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xFD, 0xCB, 0xF0]];
    let codes = prefixes
        .iter()
        .flat_map(|prefix| (0..=255).map(|opcode| [prefix, &[opcode][..]].concat()));
    // pasmo has no spelling for a few undocumented forms.
    let is_spelt = |text: &String| {
        !(text.contains("(IY-16),")
            || text.starts_with("RL (I") && text.contains("),")
            || ["IN F,(C)", "OUT (C),0"].contains(&&text[..]))
    };
    let is_relative = |text: &String| text.starts_with("JR") || text.starts_with("DJNZ");
    let texts: Vec<String> = codes
        .map(|code| decode(&code).text)
        .filter(|t| is_spelt(t) && !is_relative(t))
        .collect();
    let folder = Folder::default();
    folder.write(
        "all.asm",
        texts
            .iter()
            .map(|text| format!(" {text}\n ds 4-$ mod 4,&DD\n ds (8-$ mod 8) mod 8,&DD\n"))
            .collect::<String>(),
    );
    let mut pasmo = Command::new("pasmo");
    Ran::of(
        pasmo
            .args(["all.asm", "all.bin"])
            .current_dir(folder.path("")),
        "",
    )
    .expect(0, &[]);
    let again: Vec<String> = folder
        .read("all.bin")
        .chunks(8)
        .map(|code| decode(code).text)
        .collect();
    assert_eq!(again, texts);
    assert!(texts.len() > 1300);
}

#[test]
fn relative_jumps_and_undocumented_forms() {
    let codes: [&[u8]; 4] = [
        &[0x10, 0xFE],
        &[0x38, 0x05],
        &[0xDD, 0xCB, 0x01, 0xC0],
        &[0xED, 0x71],
    ];
    let texts = ["DJNZ &4000", "JR C,&4007", "SET 0,(IX+1),B", "OUT (C),0"];
    assert_eq!(codes.map(|code| decode(code).text), texts);
}
