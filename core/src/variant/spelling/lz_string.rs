//! Unpacking what lz-string's `compressToBase64` makes.
//!
//! The `lz-str` crate has no limit on its output, and a short link can unpack to gigabytes.

use std::ops::Range;

use crate::variant::fault::Problem;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const LONGEST_TEXT: usize = 1 << 20;
/// The codes that stand for no phrase: a character of 8 bits follows, one of 16 follows, or the text ends.
const FIRST_PHRASE: usize = 3;

pub(super) fn unpack(packed: &[u8]) -> Result<String, Problem> {
    // A form or a browser may have turned each `+` into a space, and lz-string's alphabet for links has `-` for `/`.
    let sextet = |&byte: &u8| {
        BASE64.iter().position(|&own| own == byte || matches!((own, byte), (b'+', b' ') | (b'/', b'-')))
    };
    let mut bits =
        packed.iter().map_while(sextet).flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |width: u32| {
        (0..width).map(|place| Some(bits.next()? << place)).sum::<Option<usize>>().ok_or(Problem::Damaged)
    };

    let (mut text, mut phrases, mut last): (Vec<u16>, Vec<Range<usize>>, Option<Range<usize>>) =
        Default::default();
    loop {
        let (start, width) = (text.len(), (FIRST_PHRASE + phrases.len()).ilog2() + 1);
        match (read(width)?, &last) {
            (code @ (0 | 1), _) => {
                text.push(read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            (2, _) => return Ok(String::from_utf16_lossy(&text)),
            (code, _) if code - FIRST_PHRASE < phrases.len() => {
                text.extend_from_within(phrases[code - FIRST_PHRASE].clone())
            }
            // This is the phrase that is about to be added.
            (code, Some(last)) if code - FIRST_PHRASE == phrases.len() => {
                text.extend_from_within(last.clone());
                text.push(text[start]);
            }
            _ => return Err(Problem::Damaged),
        }
        if text.len() > LONGEST_TEXT {
            return Err(Problem::TooLong);
        }
        phrases.extend(last.map(|last| last.start..last.end + 1));
        last = Some(start..text.len());
    }
}
