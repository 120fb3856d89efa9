//! Finding the lines that stand above a text's first record.

use gridmill_core::text::trim;

use crate::formats::text::non_records::{count_in, is_blank_or_comment, starts_comment};
use crate::formats::text::reading::Preamble;
use crate::io::lines;

/// The lines at the top of a sample that pass a layout's test, up to the first that fails it.
pub(super) fn find_preamble(sample: &[u8], is_above: impl Fn(&[u8]) -> bool) -> Preamble {
    let mut preamble = Preamble { len: sample.len(), ..Preamble::default() };
    for (offset, line) in lines(sample) {
        if !is_above(line) {
            preamble.len = offset;
            break;
        }
        if preamble.announced.is_none() {
            preamble.announced = count_in(line);
        }
        preamble.titles += u64::from(!is_blank_or_comment(line));
        preamble.comments += u64::from(starts_comment(trim(line)));
    }
    preamble
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_lines_are_counted_by_kind_and_the_first_count_is_announced() {
        let preamble = find_preamble(b"# note\n\nEasy\n2\n7\nrecord\nEasy\n", |line| line != b"record");
        assert_eq!(preamble, Preamble { len: 17, announced: Some(2), titles: 3, comments: 1 });
    }
}
