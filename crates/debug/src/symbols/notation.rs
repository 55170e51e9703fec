//! Numbers as they are written in symbol files and at the prompt.

/// A number as CPC programmers write it: 16, &10, #10, $10, 0x10, 10h or %10000.
pub fn number(text: &str) -> Option<u32> {
    let lower = text.to_ascii_lowercase();
    let marked = |marks: &[&str]| marks.iter().find_map(|mark| lower.strip_prefix(mark));
    let suffixed =
        (lower.strip_suffix('h')).filter(|_| lower.starts_with(|c: char| c.is_ascii_digit()));
    let (digits, radix) = match (
        marked(&["&x", "%"]),
        marked(&["&h", "&", "#", "$", "0x"]).or(suffixed),
    ) {
        (Some(digits), _) => (digits, 2),
        (_, Some(digits)) => (digits, 16),
        _ => (&lower[..], 10),
    };
    u32::from_str_radix(digits, radix).ok()
}

pub(super) fn address(text: &str) -> Option<u16> {
    // Above the address, some linkers put a bank.
    number(text).map(|value| value as u16)
}

pub(super) fn hex(digits: &str) -> Option<u16> {
    u32::from_str_radix(digits, 16).ok().map(|it| it as u16)
}
