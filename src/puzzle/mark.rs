//! An unusual character that stands for a blank.

use super::notation::Notation;

/// A few bytes that stand for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(super) bytes: [u8; 4],
    pub(super) len: u8,
}

impl Mark {
    /// Takes at most four bytes.
    pub const fn new(text: &[u8]) -> Mark {
        let mut bytes = [0; 4];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Mark { bytes, len: text.len() as u8 }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// The character that most often stands next to a digit, other than cells and what parts them.
    pub fn likeliest_in(text: &[u8], notation: &Notation) -> Option<Mark> {
        let parts_cells = |character: &[u8]| b" \t\r\n,;:|[](){}\"'".contains(&character[0]);
        let characters: Vec<&[u8]> = characters(text).filter(|character| !parts_cells(character)).collect();
        let mut neighbours: Vec<&[u8]> = Vec::new();
        for pair in characters.windows(2) {
            if let ([b'1'..=b'9'], other) | (other, [b'1'..=b'9']) = (pair[0], pair[1])
                && notation.value(other[0]).is_none()
                // A digit of another alphabet would be dropped in silence.
                && !char::from(other[0]).is_digit(notation.side().max(9) as u32 + 1)
                && !other[0].is_ascii_control()
                && !is_box_drawing(other)
            {
                neighbours.push(other);
            }
        }
        neighbours.sort_unstable();
        neighbours.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| Mark::new(run[0]))
    }

    /// The text with `cell` wherever this mark stands.
    pub fn replaced(&self, text: &[u8], cell: u8) -> Vec<u8> {
        let mut replaced = Vec::with_capacity(text.len());
        match self.as_bytes() {
            &[mark] => replaced.extend(text.iter().map(|&byte| if byte == mark { cell } else { byte })),
            mark => {
                let mut start = 0;
                for at in memchr::memmem::find_iter(text, mark) {
                    replaced.extend_from_slice(&text[start..at]);
                    replaced.push(cell);
                    start = at + mark.len();
                }
                replaced.extend_from_slice(&text[start..]);
            }
        }
        replaced
    }
}

/// Each UTF-8 character, and each byte of any other encoding.
fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        valid.chain(chunk.invalid().chunks(1))
    })
}

fn is_box_drawing(character: &[u8]) -> bool {
    matches!(character, [0xE2, 0x94 | 0x95, _])
}
