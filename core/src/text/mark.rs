//! An unusual character that stands for a blank.

/// A few bytes that stand for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    bytes: [u8; Mark::LONGEST],
    len: u8,
}

impl Mark {
    pub const DOT: Mark = Mark::new(b".");
    pub const SPACE: Mark = Mark::new(b" ");

    /// As long as JSON's `\u00b7`.
    const LONGEST: usize = 6;

    pub const fn new(text: &[u8]) -> Mark {
        let mut bytes = [0; Mark::LONGEST];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Mark { bytes, len: text.len() as u8 }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// The character that most often stands next to a digit, other than digits and what parts cells.
    pub fn likeliest_in(texts: &[&[u8]]) -> Option<Mark> {
        let is_digit = |character: &[u8]| matches!(character, [b'1'..=b'9']);
        let mut neighbours: Vec<&[u8]> = Vec::new();
        for text in texts {
            let mut previous: &[u8] = b"";
            for character in characters(text).filter(|character| !parts_cells(character)) {
                match (is_digit(previous), is_digit(character)) {
                    (true, false) => neighbours.push(character),
                    (false, true) if !previous.is_empty() => neighbours.push(previous),
                    _ => {}
                }
                previous = character;
            }
        }
        neighbours.sort_unstable();
        neighbours.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| Mark::new(run[0]))
    }
}

/// Each UTF-8 character, each escape, and each byte of any other encoding.
pub(super) fn characters(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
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

pub(super) fn parts_cells(character: &[u8]) -> bool {
    match character {
        [byte] => byte.is_ascii_control() || b" ,;:|[](){}\"'".contains(byte),
        [b'\\', _] => true,
        // These draw boxes.
        [0xE2, 0x94 | 0x95, _] | [b'\\', b'u', b'2', b'5', b'0'..=b'7', _] => true,
        _ => false,
    }
}
