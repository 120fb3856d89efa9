//! The detection rules that choose the puzzle's field. `docs/input.md` lists them.

use gridmill_core::grid::MARKS;

use super::profile::Profile;
use crate::cells::is_half_or_more;
use crate::record::Suggestion;

/// Of the fields that the earlier rules have left, those with the highest rank stay.
struct PuzzleFieldRule {
    name: &'static str,
    rank: fn(&Profile) -> usize,
}

const PUZZLE_FIELD_RULES: &[PuzzleFieldRule] = &[
    PuzzleFieldRule { name: "pencil marks", rank: |field| (field.width == MARKS).into() },
    PuzzleFieldRule { name: "blanks", rank: |field| field.has_blanks().into() },
    PuzzleFieldRule {
        name: "no conflicts",
        rank: |field| (is_named_puzzle(field) || field.is_sound()).into(),
    },
    PuzzleFieldRule { name: "name", rank: |field| (is_named_puzzle(field) && !field.is_prose()).into() },
    PuzzleFieldRule { name: "largest grids", rank: |field| field.width },
    PuzzleFieldRule { name: "no other text", rank: |field| (!field.is_prose()).into() },
    PuzzleFieldRule { name: "name of prose", rank: |field| is_named_puzzle(field).into() },
    PuzzleFieldRule { name: "clues", rank: |field| field.has_clues().into() },
    PuzzleFieldRule { name: "likely name", rank: likelihood_of_name },
    PuzzleFieldRule { name: "varying grids", rank: |field| (!field.is_constant()).into() },
    PuzzleFieldRule { name: "the input's column", rank: |field| field.is_hinted.into() },
];

fn is_named_puzzle(field: &Profile) -> bool {
    field.name.suggests == Suggestion::Puzzle
}

fn likelihood_of_name(field: &Profile) -> usize {
    match field.name.suggests {
        Suggestion::PerhapsPuzzle => 2,
        Suggestion::PerhapsLabel => 0,
        _ => 1,
    }
}

/// The index of the puzzle's field and the rule that chose it, or else the fields that no rule tells apart.
pub(super) fn choose_puzzle(fields: &[Profile]) -> Result<(usize, &'static str), Vec<usize>> {
    let mut left = candidates(fields);
    if let Some(named) = named_field_without_puzzles(fields, &left) {
        return Ok((named, "name"));
    }
    if let [only] = left[..] {
        return Ok((only, "only grids"));
    }
    for rule in PUZZLE_FIELD_RULES {
        let highest = left.iter().map(|&index| (rule.rank)(&fields[index])).max();
        left.retain(|&index| Some((rule.rank)(&fields[index])) == highest);
        if let [only] = left[..] {
            return Ok((only, rule.name));
        }
    }
    if let Some(&first) = left.first()
        && left.iter().all(|&other| fields[other].has_same_grids(&fields[first]))
    {
        return Ok((first, "same grids"));
    }
    Err(left)
}

/// The fields that have at least half as many grids as any other, and no answer's name.
fn candidates(fields: &[Profile]) -> Vec<usize> {
    let most_grids = fields.iter().map(Profile::meant_as_grids).max().unwrap_or(0);
    let is_candidate =
        |field: &Profile| is_half_or_more(field.meant_as_grids(), most_grids) && !field.name.is_answer();
    (0..fields.len()).filter(|&index| is_candidate(&fields[index])).collect()
}

/// If no candidate has blanks, a column named `puzzle` is the puzzle's even if its values are damaged or missing.
fn named_field_without_puzzles(fields: &[Profile], candidates: &[usize]) -> Option<usize> {
    if candidates.iter().any(|&index| fields[index].has_blanks()) {
        return None;
    }
    fields.iter().position(|field| {
        let has_lost_its_puzzles = candidates.is_empty() || !field.is_usual(field.filled);
        is_named_puzzle(field) && field.name.is_one_word && has_lost_its_puzzles
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::profile::examples::{grids, prompts, puzzles, solutions, text};
    use crate::detect::columns::testing::PUZZLE;

    #[test]
    fn each_puzzle_rule_decides_a_case_in_either_order() {
        let cases = [
            ("only grids", puzzles("a"), text("b")),
            ("only grids", solutions("a"), puzzles("prediction")),
            ("name", Profile { filled: 0, ..text("puzzle") }, solutions("b")),
            ("pencil marks", Profile { width: MARKS, ..puzzles("a") }, puzzles("puzzle")),
            ("blanks", puzzles("a"), solutions("board")),
            ("no conflicts", prompts("a"), Profile { grids: grids(&[&"1.1".repeat(27)]), ..puzzles("b") }),
            ("name", puzzles("quizzes"), puzzles("canonical")),
            ("largest grids", prompts("a"), Profile { width: 16, ..puzzles("time") }),
            ("no other text", puzzles("a"), prompts("question")),
            ("name of prose", prompts("question"), prompts("b")),
            ("clues", puzzles("a"), Profile { grids: grids(&[&".".repeat(81)]), ..puzzles("board") }),
            ("likely name", puzzles("input_grid"), puzzles("b")),
            ("likely name", puzzles("a"), puzzles("output_grid")),
            ("varying grids", prompts("user"), Profile { grids: grids(&[PUZZLE]), ..prompts("system") }),
            ("the input's column", Profile { is_hinted: true, ..puzzles("a") }, puzzles("b")),
        ];
        for rule in PUZZLE_FIELD_RULES {
            assert!(cases.iter().any(|(name, ..)| *name == rule.name), "{} has no case", rule.name);
        }
        for (rule, winner, loser) in cases {
            assert_eq!(choose_puzzle(&[winner.clone(), loser.clone()]), Ok((0, rule)));
            assert_eq!(choose_puzzle(&[loser, winner]), Ok((1, rule)));
        }
    }

    #[test]
    fn a_tie_lists_the_candidates_unless_they_are_copies() {
        let other = Profile { grids: grids(&[&PUZZLE.replace('2', "."), PUZZLE]), ..puzzles("b") };
        assert_eq!(choose_puzzle(&[puzzles("a"), text("id"), other]), Err(vec![0, 2]));
        assert_eq!(choose_puzzle(&[puzzles("a"), puzzles("b")]), Ok((0, "same grids")));
        assert_eq!(choose_puzzle(&[text("id"), solutions("solution")]), Err(vec![]));
    }
}
