//! Taking fields and text from bytes that cannot be trusted.

/// Reads little-endian fields from the front of a slice. Each gives `None` past the end.
pub(crate) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// An unsigned number of up to four bytes.
    pub fn number(&mut self, width: usize) -> Option<u32> {
        let bytes = self.bytes(width)?;
        let append = |high, &low| high << 8 | u32::from(low);
        Some(bytes.iter().rev().fold(0, append))
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<u16> {
        self.number(2).map(|word| word as u16)
    }

    /// Bytes preceded by their count, which is `width` bytes wide.
    pub fn counted(&mut self, width: usize) -> Option<&'a [u8]> {
        let count = self.number(width)?;
        self.bytes(count as usize)
    }
}

/// Whether bytes after the end of an image are a remark or padding, and not more of the image.
pub(crate) fn is_text_or_padding(bytes: &[u8]) -> bool {
    let harmless = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t' | b'\r' | b'\n' | 0x1A);
    let is_padding = |byte: &&u8| matches!(byte, 0 | 0xFF);
    let padding = bytes.iter().rev().take_while(is_padding).count();
    bytes[..bytes.len() - padding].iter().all(harmless)
}

/// Bytes from an image as text that is safe on a terminal: all but printable ASCII becomes `%XX`.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b' '..=b'~' => text.push(char::from(byte)),
            _ => text += &format!("%{byte:02X}"),
        }
    }
    text
}
