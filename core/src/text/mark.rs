//! An unusual character that stands for a blank.

/// A character that stands for a blank, as a few bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    bytes: [u8; Mark::LONGEST],
    len: u8,
}

impl Mark {
    /// The blank `.`.
    pub const DOT: Mark = Mark::new(b".");
    /// A space as the blank. Cells are then known by their places.
    pub const SPACE: Mark = Mark::new(b" ");

    /// As long as JSON's `\u00b7`.
    const LONGEST: usize = 6;

    /// Makes a mark from a character's bytes, or from its JSON escape.
    ///
    /// # Panics
    ///
    /// If there are more than six bytes.
    #[inline]
    pub const fn new(text: &[u8]) -> Mark {
        let mut bytes = [0; Mark::LONGEST];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Mark { bytes, len: text.len() as u8 }
    }

    /// The bytes that spell the mark.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

/// Cuts a text into UTF-8 characters and JSON escapes. In any other encoding, each byte is a character.
#[inline]
pub fn characters(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = match text {
            [] => return None,
            [b'\\', b'u', _, _, _, _, ..] => 6,
            [b'\\', _, ..] => 2,
            [0xC2..=0xFF, rest @ ..] => 1 + rest.iter().take(3).take_while(|&&byte| byte >> 6 == 2).count(),
            _ => 1,
        };
        text.split_off(..len)
    })
}

/// Whether a character may stand between cells, as commas, brackets and the lines of a drawing do.
#[inline]
pub fn parts_cells(character: &[u8]) -> bool {
    match character {
        [byte] => byte.is_ascii_control() || b" ,;:|[](){}\"'".contains(byte),
        [b'\\', _] => true,
        // These draw boxes.
        [0xE2, 0x94 | 0x95, _] | [b'\\', b'u', b'2', b'5', b'0'..=b'7', _] => true,
        _ => false,
    }
}
