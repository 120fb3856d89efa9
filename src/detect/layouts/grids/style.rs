//! How a file writes the rows of its grids: their blanks, their labels and their separators.

use gridmill_core::text::{Cell, Entry, Mark, Notation};

use crate::cells::Share;
use crate::detect::layouts::commonest::commonest;
use crate::formats::text::grids::labels::{split_label, steps_up};
use crate::formats::text::grids::places::field_separator;
use crate::formats::text::grids::rows::RowStyle;

/// The blanks that could also be lost values or dividers. Of those that read equally many rows, the last is taken.
const DOUBTFUL_BLANKS: [&[u8]; 6] = [b"nan", b"null", b"None", b"-1", EMPTY_FIELD, b"-"];
const EMPTY_FIELD: &[u8] = b"";

/// The rows that a doubtful blank must add. A single row that it alone can read is likelier to be damaged.
const FEWEST_ROWS_GAINED: usize = 2;

/// Labels must count up through this many thirds of a grid's rows. The others may be damaged.
const THIRDS_WITH_LABELS: usize = 2;

/// The styles that some lines may be in.
pub(super) struct Styles<'a> {
    lines: &'a [&'a [u8]],
    /// The doubtful blanks that occur in them. This is worked out once for all the notations that are tried.
    blanks: Vec<&'static [u8]>,
}

impl<'a> Styles<'a> {
    /// `lines` are those of `text`.
    pub fn of(text: &[u8], lines: &'a [&'a [u8]]) -> Styles<'a> {
        let occurs = |blank: &&[u8]| memchr::memmem::find(text, blank).is_some();
        Styles { lines, blanks: DOUBTFUL_BLANKS.into_iter().filter(occurs).collect() }
    }

    /// The style that reads the most rows in a notation.
    pub fn best(&self, notation: &Notation) -> RowStyle {
        let plain = self.with_best_blank(RowStyle::new(notation));
        let mut style = self.with_labels(&plain).unwrap_or(plain);
        style.width = self.usual_width(&style);
        style
    }

    /// A doubtful blank must read more rows than the usual ones do, and never stand beside them.
    fn with_best_blank(&self, usual: RowStyle) -> RowStyle {
        if usual.notation.blank.is_some() {
            return usual;
        }
        let has_fields =
            || self.lines.iter().any(|line| field_separator(line, usual.notation.form()).is_some());
        let best = self
            .blanks
            .iter()
            .filter(|&&blank| blank != EMPTY_FIELD || has_fields())
            .map(|&blank| RowStyle { doubtful_blank: Some(blank), ..usual.clone() })
            .max_by_key(|style| count_rows(style, self.lines));
        let Some(best) = best else { return usual };
        let gains_rows = count_rows(&best, self.lines) >= count_rows(&usual, self.lines) + FEWEST_ROWS_GAINED;
        if gains_rows && !self.lines.iter().any(|line| has_usual_blank(&best, line)) { best } else { usual }
    }

    /// The style with row labels, if they count up and some rows can be read only once they are taken off.
    fn with_labels(&self, plain: &RowStyle) -> Option<RowStyle> {
        if !labels_count_up(self.lines, &plain.notation) {
            return None;
        }
        let labelled = self.with_best_blank(RowStyle { is_labelled: true, ..RowStyle::new(&plain.notation) });
        let rows: Vec<&[u8]> =
            self.lines.iter().copied().filter(|line| labelled.row(line).is_some()).collect();
        let is_needed = rows.iter().any(|row| plain.row(row).is_none());
        (is_needed && labels_count_up(&rows, &plain.notation)).then_some(labelled)
    }

    /// The width of most rows, if their blanks cannot be seen.
    fn usual_width(&self, style: &RowStyle) -> Option<usize> {
        let width_of_row = |line: &&[u8]| {
            let width = style.width_of(line)?;
            style.row(line).map(|_| width)
        };
        commonest(self.lines.iter().filter_map(width_of_row).collect())
    }

    /// What stands between the cells of the first row, for an output that is to be like the input.
    pub fn separator(&self, style: &RowStyle) -> Option<u8> {
        let (line, (form, cells)) = self.lines.iter().find_map(|line| Some((line, style.row(line)?)))?;
        if let Some(separator) = field_separator(line, form)
            && separator != b'|'
        {
            return Some(separator);
        }
        let is_spaced = form.has_marks || cells.windows(2).all(|pair| pair[0].span.end < pair[1].span.start);
        is_spaced.then_some(b' ')
    }

    /// What stands for a blank, for an output that is to be like the input.
    pub fn blank(&self, style: &RowStyle) -> Mark {
        if let Some(mark) = style.notation.blank {
            return mark;
        }
        if let Some(doubtful) = style.doubtful_blank {
            return Mark::new(doubtful);
        }
        let first_blank = self.lines.iter().find_map(|line| {
            let (form, cells) = style.row(line)?;
            let blank = cells.iter().find(|cell| cell.entry.digit() == 0 && !form.has_marks)?;
            Some(&line[blank.span.clone()])
        });
        first_blank.and_then(|word| word.get(..1)).map_or(Mark::DOT, Mark::new)
    }
}

/// The number of lines that are rows and have a digit.
pub(super) fn count_rows(style: &RowStyle, lines: &[&[u8]]) -> usize {
    let has_digit = |cells: &[Cell]| cells.iter().any(|cell| cell.entry.digit() != 0);
    lines.iter().filter_map(|line| style.row(line)).filter(|(_, cells)| has_digit(cells)).count()
}

/// Whether a line is a row with a blank such as `.` or `0`.
fn has_usual_blank(style: &RowStyle, line: &[u8]) -> bool {
    let is_usual = |cell: &Cell| cell.entry == Entry::Written(0) && &line[cell.span.clone()] != b"-";
    style.row(line).is_some_and(|(_, cells)| cells.iter().any(is_usual))
}

/// Whether most labels follow on from the one before, by their last characters.
fn labels_count_up(lines: &[&[u8]], notation: &Notation) -> bool {
    let form = notation.form();
    let last_character = |line: &&[u8]| {
        let (label, _) = split_label(line, form)?;
        label.last().map(|&byte| usize::from(byte))
    };
    let labels: Vec<usize> = lines.iter().filter_map(last_character).collect();
    let steps = steps_up(&labels);
    steps >= form.side() * THIRDS_WITH_LABELS / 3 && Share::MOST.is_reached(steps, labels.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{PUZZLE, drawn, lines_of};

    fn best(text: &str) -> RowStyle {
        Styles::of(text.as_bytes(), &lines_of(text.as_bytes())).best(&Notation::default())
    }

    #[test]
    fn a_doubtful_blank_must_read_several_rows_and_be_the_only_blank() {
        let dashed = "53--7----\n";
        assert_eq!(best(&dashed.repeat(2)).doubtful_blank, Some(&b"-"[..]));
        assert_eq!(best(dashed).doubtful_blank, None);
        assert_eq!(best(&format!("{dashed}{dashed}53..7....\n")).doubtful_blank, None);
    }

    #[test]
    fn labels_must_count_up() {
        let labelled = |labels: &str| -> String {
            labels
                .chars()
                .zip(drawn(PUZZLE).lines())
                .map(|(label, row)| format!("{label}: {row}\n"))
                .collect()
        };
        assert!(best(&labelled("ABCDEFGHI")).is_labelled);
        assert!(!best(&labelled("AAABBBCCC")).is_labelled);
    }

    #[test]
    fn rows_with_empty_fields_have_the_commonest_width() {
        assert_eq!(best("5,3,,,7,,,,\n6,,,1,9,5,,,\n,9,8,,,,,6,,\n").width, Some(8));
    }

    #[test]
    fn the_first_rows_give_the_separator_and_the_blank() {
        let text = b"5 3 0 0 7 0 0 0 0";
        let lines = lines_of(text);
        let styles = Styles::of(text, &lines);
        let style = styles.best(&Notation::default());
        assert_eq!(styles.separator(&style), Some(b' '));
        assert_eq!(styles.blank(&style), Mark::new(b"0"));
    }
}
