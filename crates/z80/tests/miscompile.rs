//! The compiler's fault that `HeldPair` in `src/engine/registers.rs` works round.
//!
//! When a word addresses a byte, and that byte is then merged into the word's low half, Rust 1.95
//! and 1.96 on x86-64 lose the high half in an optimised build. To try another compiler, run
//! `cargo test --release --package ayocpc-z80 --test miscompile -- --ignored`.

use std::hint::black_box;

type Memory = [u8; 0x10000];

/// The Z80's `LD L,(HL)`, written in the obvious way.
#[inline(never)]
fn load_low_half(hl: &u16, memory: &Memory, result: &mut u16) {
    *result = *hl & 0xFF00 | u16::from(memory[usize::from(*hl)]);
}

#[test]
#[ignore = "tests the compiler, and fails in an optimised build until that is mended"]
fn a_byte_merged_into_its_own_address_keeps_the_high_half() {
    let mut result = 0;
    let opaque = black_box(load_low_half as fn(&u16, &Memory, &mut u16));
    opaque(&0x1234, &[0x55; 0x10000], &mut result);
    assert_eq!(result, 0x1255);
}
