//! Reading a text that is one grid and nothing else, without the grammar if its length or its spelling settles that.

use gridmill_core::grid::Form;
use gridmill_core::grid::relations::is_full;
use gridmill_core::text::{Notation, bare, is_plain_grid};
use gridmill_core::{Grid, Puzzle};

/// Gives what [`Notation::whole`] does. It is far quicker for short texts and for 81 digits and dots.
#[inline]
pub(crate) fn whole_grid(text: &[u8], notation: &Notation) -> Option<Puzzle> {
    if text.len() < notation.fewest_cells() {
        return None;
    }
    match plain_grid(bare(text), notation) {
        Some(grid) => Some(grid.into()),
        None => notation.whole(text),
    }
}

/// The grid of 81 digits and dots, if the notation gives those their usual meaning.
#[inline]
fn plain_grid(text: &[u8], notation: &Notation) -> Option<Grid> {
    if notation.forms() != [Form::CLASSIC] || !is_plain_grid(text) {
        return None;
    }
    let grid = Grid::from_ascii(text).ok()?;
    // A notation with other blanks still reads a grid that has none.
    let is_read_alike =
        notation.is_in_digits() || (notation.alphabet.symbols() == b"123456789" && is_full(grid.cells()));
    is_read_alike.then_some(grid)
}

#[cfg(test)]
mod tests {
    use gridmill_core::Alphabet;
    use gridmill_core::text::Mark;

    use super::*;

    #[test]
    fn the_result_is_always_that_of_the_grammar() {
        let spaces = Notation::default().with_blank(Some(Mark::SPACE));
        let notations = [
            Notation::default(),
            Notation::default().without_blanks(b"0"),
            Notation::new(vec![Form::CLASSIC], Alphabet::FROM_ZERO),
            Notation::new(vec![Form::CLASSIC], Alphabet::LETTERS),
            Notation::new(vec![Form::MARKS], Alphabet::FROM_ONE),
            Notation::of_any_size().clone(),
            spaces.clone().without_usual_blanks(),
            spaces,
        ];
        for row in ["123456789", "1.3456.8.", "003000700", "1 3456 8 ", ".........", "12", ""] {
            let run = row.repeat(9);
            for text in [format!("\"{run}\""), format!(" {run} "), format!("{run}1"), run] {
                for notation in &notations {
                    assert_eq!(
                        whole_grid(text.as_bytes(), notation),
                        notation.whole(text.as_bytes()),
                        "{text}"
                    );
                }
            }
        }
    }
}
