//! A listing in a link, after `#listing=`.
//!
//! It is the format's version, a full stop, and then a zlib stream of the text in UTF-8, written in
//! base64 with the alphabet for URLs and no padding. Every release reads all earlier versions.

use std::io::Read;

use ayocpc_basic::MAX_TEXT_BYTES;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use wasm_bindgen::prelude::*;

const VERSION: u32 = 1;
const DAMAGED: &str = "The listing in this link is damaged or cut short. Ask for it again.";

#[wasm_bindgen(js_name = packListing)]
pub fn pack_listing(text: &str) -> Result<String, String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(too_large());
    }
    let mut packed = Vec::new();
    let read = ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed);
    read.expect("it is read from memory");
    Ok(format!("{VERSION}.{}", BASE64.encode(packed)))
}

#[wasm_bindgen(js_name = unpackListing)]
pub fn unpack_listing(link: &str) -> Result<String, String> {
    let (version, body) = link.split_once('.').ok_or(DAMAGED)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => {
            return Err("The listing in this link needs a later release of ayocpc.".into());
        }
        _ => return Err(DAMAGED.into()),
    }
    // A link at the end of a sentence is often taken together with its punctuation.
    let body = body.trim_end_matches(['.', ',', ')', '!', '?']);
    let packed = BASE64.decode(body).map_err(|_| DAMAGED)?;
    let mut text = Vec::new();
    let mut unpacker = ZlibDecoder::new(&packed[..]).take(MAX_TEXT_BYTES as u64 + 1);
    if unpacker.read_to_end(&mut text).map_err(|_| DAMAGED)? > MAX_TEXT_BYTES {
        return Err(too_large());
    }
    String::from_utf8(text).map_err(|_| DAMAGED.into())
}

fn too_large() -> String {
    let limit = MAX_TEXT_BYTES / 1024;
    format!("The listing is over {limit} KB, the limit for a link and more than any CPC holds.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = include_str!("../tests/data/link-1.txt").trim_ascii_end();
    const LISTING: &str = "10 PRINT \"Shared for £0\"\n20 PRINT 6*7\n";

    #[test]
    fn a_link_of_version_1_is_read_and_so_is_a_new_one() {
        for link in [LINK, &format!("{LINK})."), &pack_listing(LISTING).unwrap()] {
            assert_eq!(unpack_listing(link).unwrap(), LISTING);
        }
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_is_refused() {
        for end in 0..LINK.len() {
            assert_eq!(unpack_listing(&LINK[..end]), Err(DAMAGED.into()), "{end}");
        }
    }

    #[test]
    fn a_later_version_is_refused_by_name() {
        assert!(unpack_listing("2.AAAA").unwrap_err().contains("later"));
    }
}
