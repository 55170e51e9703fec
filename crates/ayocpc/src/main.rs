//! A fast and exact Amstrad CPC emulator that plays Ayo.

fn main() {}
