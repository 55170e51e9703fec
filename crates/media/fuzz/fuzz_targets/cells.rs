#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| ayocpc_fuzz::cells(file));
