//! What the second grid on a line is. Each record here is the grids of one line, and has at least one.

use gridmill_core::Puzzle;

use crate::cells::Share;
use crate::cells::{is_attempt, is_other_puzzle};
use crate::formats::text::lines::decode::Answers;
use crate::record::Needs;

/// How many lines have an answer. Where only a few have a second grid, it counts only if it fills the puzzle in.
pub(super) fn answers_in(records: &[Vec<Puzzle>], needs: Needs) -> Answers {
    if holds_for_most(records, |grids| grids.len() > 1) {
        Answers::Most
    } else if !records.iter().any(|grids| has_attempt(grids)) {
        Answers::None
    } else if needs.rearranges() {
        Answers::Few
    } else {
        Answers::InRemarks
    }
}

/// Whether most lines have a full grid and then one with blanks.
pub(super) fn are_answers_first(records: &[Vec<Puzzle>]) -> bool {
    holds_for_most(
        records,
        |grids| matches!(grids, [first, second, ..] if first.is_full() && !second.is_full()),
    )
}

/// Whether most lines have a further puzzle, which would be lost if each line were one record.
pub(super) fn have_several_puzzles(records: &[Vec<Puzzle>]) -> bool {
    holds_for_most(records, |grids| {
        grids[1..].iter().any(|grid| is_other_puzzle(grid.cells(), grids[0].cells()))
    })
}

fn has_attempt(grids: &[Puzzle]) -> bool {
    let [puzzle, answer, ..] = grids else { return false };
    puzzle.shape() == answer.shape() && is_attempt(answer.cells(), puzzle.cells())
}

fn holds_for_most(records: &[Vec<Puzzle>], test: fn(&[Puzzle]) -> bool) -> bool {
    Share::MOST.is_reached(records.iter().filter(|grids| test(grids)).count(), records.len())
}

#[cfg(test)]
mod tests {
    use gridmill_core::text::Notation;

    use super::*;
    use crate::detect::layouts::examples::text;
    use crate::record::WantedAnswers;

    fn records(lines: &[&str]) -> Vec<Vec<Puzzle>> {
        let grid = |template: &str| Notation::default().whole(&text(template)).unwrap();
        lines.iter().map(|line| line.split(' ').map(grid).collect()).collect()
    }

    #[test]
    fn a_rare_second_grid_is_an_answer_only_if_it_fills_the_puzzle_in() {
        let shuffling = Needs::finding(WantedAnswers::ToRearrange);
        assert_eq!(answers_in(&records(&["<P> <S>"]), Needs::default()), Answers::Most);
        assert_eq!(answers_in(&records(&["<P> <S>", "<P>"]), Needs::default()), Answers::InRemarks);
        assert_eq!(answers_in(&records(&["<P> <S>", "<P>"]), shuffling), Answers::Few);
        assert_eq!(answers_in(&records(&["<P> <O>", "<P>"]), shuffling), Answers::None);
    }

    #[test]
    fn answers_are_first_if_most_lines_start_with_one() {
        assert!(are_answers_first(&records(&["<S> <P>"])));
        assert!(!are_answers_first(&records(&["<S> <P>", "<P> <S>"])));
    }

    #[test]
    fn a_solution_is_no_further_puzzle() {
        assert!(have_several_puzzles(&records(&["<P> <O>"])));
        assert!(!have_several_puzzles(&records(&["<P> <S>"])));
    }
}
