//! How times, addresses and Return are written, on the command line and elsewhere.

/// An emulated time.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|s: &f64| s.is_finite() && *s >= 0.0);
    seconds.ok_or("expected a number of seconds, such as 2 or 0.5")
}

pub fn address(text: &str) -> Result<u16, &'static str> {
    let address = ayocpc_driver::symbols::number(text).and_then(|value| value.try_into().ok());
    address.ok_or("expected an address, such as 0x4000 or '&4000'")
}

/// The two characters `\n` stand for a line feed.
pub fn with_line_feeds(text: &str) -> String {
    text.replace(r"\n", "\n")
}
