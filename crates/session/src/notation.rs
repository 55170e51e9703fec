//! How values are written, on the command line, in cases and in scripts.

use ayocpc_cpc::CrtcType;

/// An emulated time.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|s: &f64| s.is_finite() && *s >= 0.0);
    seconds.ok_or("expected a number of seconds, such as 2 or 0.5")
}

pub fn address(text: &str) -> Result<u16, &'static str> {
    let address = ayocpc_debug::symbols::number(text).and_then(|value| value.try_into().ok());
    address.ok_or("expected an address, such as 0x4000 or '&4000'")
}

pub fn crtc_type(text: &str) -> Result<CrtcType, &'static str> {
    let crtc = text.parse::<u8>().ok().and_then(|n| n.try_into().ok());
    crtc.ok_or("the CRTC types are 0 to 4")
}

/// The two characters `\n` stand for a line feed.
pub fn with_line_feeds(text: &str) -> String {
    text.replace(r"\n", "\n")
}
