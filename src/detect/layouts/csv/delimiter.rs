//! Which delimiter a table has.

use std::cmp::Reverse;

use super::outline::Outline;
use super::row::{OutlineRow, split_rows};
use crate::record::Request;

/// The delimiters that are tried. Of those that fit equally, the last is taken.
const DELIMITERS: &[u8] = b"|\t;,";

/// A table with one column has no delimiter to find, and is given this one.
const DEFAULT_DELIMITER: u8 = b',';

/// How well a delimiter fits. Earlier fields weigh more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The rows that have a grid among other fields.
    split_grids: usize,
    header_fields: usize,
    /// Its place among those that are tried.
    preference: usize,
}

/// A text's rows under one delimiter, before any grids have been looked for.
struct Split<'a> {
    delimiter: u8,
    preference: usize,
    rows: Vec<OutlineRow<'a>>,
}

impl Split<'_> {
    /// The most that its `Fit` can have as `split_grids`.
    fn most_grids(&self) -> usize {
        self.rows.iter().filter(|row| row.is_split()).count()
    }
}

/// The outline under the delimiter that fits best.
pub(super) fn best_outline<'a>(text: &'a [u8], request: &Request) -> Option<Outline<'a>> {
    let mut splits: Vec<Split<'a>> = delimiters_to_try(text, request)
        .into_iter()
        .enumerate()
        .map(|(preference, delimiter)| Split { delimiter, preference, rows: split_rows(text, delimiter) })
        .collect();
    // Looking for grids costs far more than splitting, so it is skipped for a delimiter that cannot win.
    splits.sort_by_key(|split| Reverse(split.most_grids()));
    let mut best: Option<(Fit, Outline<'a>)> = None;
    for split in splits {
        if best.as_ref().is_some_and(|(best, _)| best.split_grids > split.most_grids()) {
            break;
        }
        let outline = Outline::new(text, split.delimiter, split.rows, &request.options);
        let fit = Fit {
            split_grids: outline.split_grids(),
            header_fields: outline.header_row().map_or(0, |row| row.fields.len()),
            preference: split.preference,
        };
        if best.as_ref().is_none_or(|(best, _)| fit > *best) {
            best = Some((fit, outline));
        }
    }
    best.map(|(_, outline)| outline)
}

/// The named delimiter, or else those that occur. That of an input which this one is compared with may be any byte.
fn delimiters_to_try(text: &[u8], request: &Request) -> Vec<u8> {
    if let Some(named) = request.options.delimiter {
        return vec![named];
    }
    let hinted = request.hints.as_ref().and_then(|hints| hints.delimiter);
    let unusual = hinted.filter(|hinted| !DELIMITERS.contains(hinted));
    let may_be_used =
        |&delimiter: &u8| delimiter == DEFAULT_DELIMITER || memchr::memchr(delimiter, text).is_some();
    unusual.into_iter().chain(DELIMITERS.iter().copied()).filter(may_be_used).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::text;

    fn delimiter(template: &str) -> char {
        best_outline(&text(template), &Request::default()).unwrap().delimiter.into()
    }

    #[test]
    fn the_delimiter_that_sets_the_most_grids_apart_wins() {
        assert_eq!(delimiter("<P>;1,5\n<O>;2,5\n"), ';');
        assert_eq!(delimiter("a,b\nc,d\ne,f\n<P>|1\n"), '|');
    }

    #[test]
    fn the_wider_header_settles_a_tie() {
        assert_eq!(delimiter("id\tpuzzle\tclues, all\n"), '\t');
    }

    #[test]
    fn the_comma_wins_among_equals() {
        assert_eq!(delimiter("<P>;1\n<O>,2\n"), ',');
        assert_eq!(delimiter("puzzle\n<P>\n"), ',');
    }
}
