//! Pencil marks as text: 729 places, or a word of candidates for each cell.

use super::cells::{CELLS, ParseGridError};
use super::notation::{CLASSIC, MARKS};
use super::sized::SizedGrid;
use super::text::words;

/// Each cell's candidates.
pub(super) type Marks = [u16; CELLS];

/// For each cell and digit in turn: the digit, or 0 where it is ruled out.
pub(super) fn places_of(marks: &Marks) -> impl Iterator<Item = u8> {
    marks
        .iter()
        .flat_map(|&candidates| (1..=9).map(move |digit| digit * (candidates >> (digit - 1) & 1) as u8))
}

/// The set that a word such as `1479` lists, in rising order.
pub(crate) fn read_candidates(word: &[u8]) -> Option<u16> {
    let is_list = !word.is_empty()
        && word.is_sorted_by(|a, b| a < b)
        && word.iter().all(|&byte| CLASSIC.is_digit(byte));
    is_list.then(|| word.iter().fold(0, |set, byte| set | 1 << (byte - b'1')))
}

/// Reads the 729 places, together or apart, or else 81 words of candidates among any drawing.
pub(super) fn read_marks(text: &[u8]) -> Result<SizedGrid, ParseGridError> {
    if text.len() == MARKS
        && let Ok(marks) = read_places(text.iter())
    {
        return Ok(marks);
    }
    let listed = || words(text).filter(|word| word.iter().any(u8::is_ascii_alphanumeric));
    let sets: Option<Vec<u16>> = listed().map(read_candidates).collect();
    if let Some(marks) = sets.and_then(|sets| sets.try_into().ok()) {
        return Ok(SizedGrid::from_marks(marks));
    }
    read_places(words(text).flatten())
}

fn read_places<'a>(characters: impl Iterator<Item = &'a u8>) -> Result<SizedGrid, ParseGridError> {
    let (mut marks, mut count) = ([0; CELLS], 0);
    for &byte in characters {
        match (CLASSIC.value(byte), marks.get_mut(count / 9)) {
            (Some(0), _) | (_, None) => {}
            (Some(digit), Some(set)) if usize::from(digit) == count % 9 + 1 => *set |= 1 << (digit - 1),
            _ => return Err(ParseGridError::Mark { place: count + 1 }),
        }
        count += 1;
    }
    if count == MARKS {
        Ok(SizedGrid::from_marks(marks))
    } else {
        Err(ParseGridError::SizedLength { expected: MARKS as u16, found: count })
    }
}
