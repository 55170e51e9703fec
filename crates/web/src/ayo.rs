//! Ayo's listing, taken from its disc so that the page need not download it a second time.

use ayocpc_basic::{Dialect, Listing};
use ayocpc_disks::AYO_DSK;
use ayocpc_media::Disc;
use ayocpc_media::amsdos::{self, Header, Name};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = ayoListing)]
pub fn listing() -> Option<String> {
    let file = amsdos::read(&Disc::from_dsk(AYO_DSK).ok()?, &Name::nearest("ayo.bas")).ok()?;
    let (_, tokens) = Header::split(&file)?;
    Some(
        Listing::from_tokens(tokens, Dialect::V1_1)
            .ok()?
            .to_string(),
    )
}

#[test]
fn it_is_the_listing_that_the_disc_was_made_from() {
    assert_eq!(listing().unwrap(), include_str!("../../../disks/ayo.bas"));
}
