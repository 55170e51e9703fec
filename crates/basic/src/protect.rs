//! The scrambling that AMSDOS applies to `SAVE "NAME",P`.

const RECORD_BYTES: usize = 128;
const LONG_KEY: [u8; 13] = [
    0xE2, 0x9D, 0xDB, 0x1A, 0x42, 0x29, 0x39, 0xC6, 0xB3, 0xC6, 0x90, 0x45, 0x8A,
];
const SHORT_KEY: [u8; 11] = [
    0x49, 0xB1, 0x36, 0xF0, 0x2E, 0x1E, 0x06, 0x2A, 0x28, 0x19, 0xEA,
];

/// Unscrambles the body of a protected file from a disc, without its 128-byte header.
///
/// Doing it again scrambles the file. Protected files on tape are only marked, not scrambled.
pub fn unprotect(body: &[u8]) -> Vec<u8> {
    let key = (0..RECORD_BYTES)
        .map(|at| LONG_KEY[at % LONG_KEY.len()] ^ SHORT_KEY[at % SHORT_KEY.len()])
        .cycle();
    body.iter().zip(key).map(|(byte, key)| byte ^ key).collect()
}
