#![no_main]

use ayocpc_basic::{Dialect, Listing};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for dialect in [Dialect::V1_0, Dialect::V1_1] {
        for listing in [
            Listing::from_text(file),
            Listing::from_tokens(file, dialect),
        ]
        .into_iter()
        .flatten()
        {
            assert!(
                listing
                    .to_string()
                    .chars()
                    .all(|c| c == '\n' || !c.is_control())
            );
            if let Ok(program) = listing.tokenise(dialect) {
                let _ = Listing::from_tokens(&program, dialect);
            }
        }
    }
});
