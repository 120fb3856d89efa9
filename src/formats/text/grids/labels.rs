//! The numbers and letters that label the rows and columns of a grid.

use gridmill_core::grid::Form;
use gridmill_core::text::{bare, words};

use super::places::field_separator;

const LONGEST_LABEL: usize = "Row 10".len();

/// The numbers above the columns may have one that is damaged, which spoils the step to it and the step from it.
const SPOILT_STEPS: usize = 2;

/// A row's label, such as `3`, `C` or `r3`, and what follows its separator.
pub(crate) fn split_label(line: &[u8], form: Form) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii_start();
    let has_colon = line.iter().take(LONGEST_LABEL + 1).any(|&byte| byte == b':');
    let separator = if has_colon { Some(b':') } else { field_separator(line, form) };
    let end = match separator {
        Some(separator) => memchr::memchr(separator, line)?,
        None => memchr::memchr3(b'|', b':', b' ', line)?,
    };
    let label = bare(&line[..end]);
    let is_letter = |letter: u8| (b'A'..=b'A' + form.side() as u8).contains(&letter.to_ascii_uppercase());
    let is_label = matches!(label, [.., b'0'..=b'9']) || matches!(*label, [letter] if is_letter(letter));
    if is_label && label.len() <= LONGEST_LABEL { Some((label, &line[end + 1..])) } else { None }
}

/// How often a number is one more than the number before it.
pub(crate) fn steps_up(numbers: &[usize]) -> usize {
    numbers.windows(2).filter(|pair| pair[1].checked_sub(1) == Some(pair[0])).count()
}

/// Whether a line has the numbers of the columns, as `1 2 3 4 5 6 7 8 9` does.
pub(super) fn numbers_columns(line: &[u8], side: usize) -> bool {
    let numbers: Vec<usize> =
        words(line).filter_map(|name| str::from_utf8(name).ok()?.parse().ok()).collect();
    numbers.len() <= side + 1 && steps_up(&numbers) + SPOILT_STEPS >= side - 1
}
