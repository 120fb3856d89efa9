//! The named rules that choose the puzzle's field, and say what each other field is. `docs/input.md` lists them.

use gridmill_core::grid::MARKS;

use super::profile::Profile;
use crate::record::columns::Role;
use crate::record::names::Suggestion;

/// Of the fields that are left, those with the highest rank stay.
struct PuzzleRule {
    name: &'static str,
    rank: fn(&Profile) -> usize,
}

const PUZZLE_RULES: &[PuzzleRule] = &[
    PuzzleRule { name: "pencil marks", rank: |field| (field.width == MARKS).into() },
    PuzzleRule { name: "blanks", rank: |field| field.has_blanks().into() },
    PuzzleRule { name: "no conflicts", rank: |field| (is_sound(field) || is_named_puzzle(field)).into() },
    PuzzleRule { name: "name", rank: |field| (is_named_puzzle(field) && !field.is_prose()).into() },
    PuzzleRule { name: "largest grids", rank: |field| field.width },
    PuzzleRule { name: "no other text", rank: |field| (!field.is_prose()).into() },
    PuzzleRule { name: "name of prose", rank: |field| is_named_puzzle(field).into() },
    PuzzleRule { name: "clues", rank: |field| (field.with_clues > 0).into() },
    PuzzleRule { name: "likely name", rank: likelihood_of_name },
    PuzzleRule {
        name: "varying grids",
        rank: |field| (field.varies || field.alone + field.in_prose < 2).into(),
    },
    PuzzleRule { name: "the input's column", rank: |field| field.is_hinted.into() },
];

fn is_named_puzzle(field: &Profile) -> bool {
    field.name.suggests == Suggestion::Puzzle
}

fn is_sound(field: &Profile) -> bool {
    field.sound * 2 >= (field.alone + field.in_prose).max(1)
}

fn likelihood_of_name(field: &Profile) -> usize {
    match field.name.suggests {
        Suggestion::PerhapsPuzzle => 2,
        Suggestion::PerhapsLabel => 0,
        _ => 1,
    }
}

/// The index of the puzzle's field and the rule that chose it, or else the fields that no rule tells apart.
pub(crate) fn choose_puzzle(fields: &[Profile]) -> Result<(usize, &'static str), Vec<usize>> {
    let most_grids = fields.iter().map(Profile::grids).max().unwrap_or(0);
    let holds_grids = |field: &Profile| field.grids() * 2 >= most_grids.max(1) && !field.name.is_answer();
    let mut left: Vec<usize> = (0..fields.len()).filter(|&index| holds_grids(&fields[index])).collect();

    // Its values may all be damaged or missing, but a column named for the puzzle is still it.
    let has_lost_its_puzzles = |field: &Profile| {
        is_named_puzzle(field) && field.name.is_one_word && (left.is_empty() || !field.is_most(field.filled))
    };
    if !left.iter().any(|&index| fields[index].has_blanks())
        && let Some(named) = fields.iter().position(has_lost_its_puzzles)
    {
        return Ok((named, "name"));
    }
    if let [only] = left[..] {
        return Ok((only, "only grids"));
    }
    for rule in PUZZLE_RULES {
        let highest = left.iter().map(|&index| (rule.rank)(&fields[index])).max();
        left.retain(|&index| Some((rule.rank)(&fields[index])) == highest);
        if let [only] = left[..] {
            return Ok((only, rule.name));
        }
    }
    match left[..] {
        [first, ..] if left.iter().all(|&other| fields[other].digest == fields[first].digest) => {
            Ok((first, "same grids"))
        }
        _ => Err(left),
    }
}

/// The first that holds gives a field its role.
struct RoleRule {
    name: &'static str,
    holds: fn(&Profile) -> bool,
    role: Role,
}

const ROLE_RULES: &[RoleRule] = &[
    RoleRule {
        name: "zeros and ones",
        holds: |field| field.is_most(field.masks) && !field.name.is_answer(),
        role: Role::Mask,
    },
    RoleRule { name: "named label", holds: is_named_label, role: Role::Label },
    RoleRule { name: "repeats the puzzle", holds: repeats_the_puzzle, role: Role::Copy },
    RoleRule {
        name: "likely label",
        holds: |field| is_grids(field) && field.name.may_be_answer(),
        role: Role::Label,
    },
    RoleRule {
        name: "other grids",
        holds: |field| field.is_most(field.unrelated) && !field.name.may_be_answer(),
        role: Role::Unrelated,
    },
    RoleRule {
        name: "fills in the puzzle",
        holds: |field| is_grids(field) && field.attempts > 0,
        role: Role::Label,
    },
    RoleRule { name: "named reply", holds: is_named_reply, role: Role::Reply },
    RoleRule { name: "no attempts", holds: |field| field.attempts == 0, role: Role::Other },
    RoleRule {
        name: "some attempts",
        holds: |field| field.name.may_be_answer() || field.attempts * 10 >= field.records,
        role: Role::Reply,
    },
    RoleRule { name: "few attempts", holds: |_| true, role: Role::RareAnswers },
];

fn is_grids(field: &Profile) -> bool {
    field.is_most(field.grids()) && !field.is_prose()
}

fn is_named_label(field: &Profile) -> bool {
    let has_grids = field.grids() > 0 && !field.is_prose();
    field.name.is_answer() && field.name.is_one_word && (has_grids || field.filled == 0)
}

fn repeats_the_puzzle(field: &Profile) -> bool {
    let is_named_otherwise =
        field.name.suggests == Suggestion::Reply || field.name.may_be_answer() && !field.is_prose();
    field.is_most(field.copies) && !is_named_otherwise
}

/// A model may garble every answer, but a column of short values is a count or a flag.
fn is_named_reply(field: &Profile) -> bool {
    let is_named =
        field.name.suggests == Suggestion::Reply || field.name.is_answer() && field.name.is_one_word;
    is_named && field.filled > 0 && !field.is_most(field.numbers_or_flags)
}

/// What a field beside the puzzle is, and the rule that says so.
pub(crate) fn role_of(field: &Profile) -> (Role, &'static str) {
    ROLE_RULES
        .iter()
        .find(|rule| (rule.holds)(field))
        .map_or((Role::Other, ""), |rule| (rule.role, rule.name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::names::Name;

    /// Ten values that are text.
    fn text(name: &str) -> Profile {
        Profile { name: Name::of(name), records: 10, filled: 10, ..Profile::default() }
    }

    /// Ten different, sound 9x9 puzzles.
    fn puzzles(name: &str) -> Profile {
        Profile { alone: 10, width: 81, sound: 10, with_clues: 10, varies: true, ..text(name) }
    }

    fn prompts(name: &str) -> Profile {
        Profile { alone: 0, in_prose: 10, ..puzzles(name) }
    }

    fn solutions(name: &str) -> Profile {
        Profile { full: 10, attempts: 10, ..puzzles(name) }
    }

    #[test]
    fn each_puzzle_rule_decides_a_case_in_either_order() {
        let cases = [
            ("only grids", puzzles("a"), text("b")),
            ("only grids", solutions("a"), puzzles("prediction")),
            ("name", Profile { filled: 0, ..text("puzzle") }, solutions("b")),
            ("pencil marks", Profile { width: MARKS, ..puzzles("a") }, puzzles("puzzle")),
            ("blanks", puzzles("a"), solutions("board")),
            ("no conflicts", prompts("a"), Profile { sound: 0, ..puzzles("b") }),
            ("name", puzzles("quizzes"), puzzles("canonical")),
            ("largest grids", prompts("a"), Profile { width: 16, ..puzzles("time") }),
            ("no other text", puzzles("a"), prompts("question")),
            ("name of prose", prompts("question"), prompts("b")),
            ("clues", puzzles("a"), Profile { with_clues: 0, ..puzzles("board") }),
            ("likely name", puzzles("input_grid"), puzzles("b")),
            ("likely name", puzzles("a"), puzzles("output_grid")),
            ("varying grids", prompts("user"), Profile { varies: false, ..prompts("system") }),
            ("the input's column", Profile { is_hinted: true, ..puzzles("a") }, puzzles("b")),
        ];
        for rule in PUZZLE_RULES {
            assert!(cases.iter().any(|(name, ..)| *name == rule.name), "{} has no case", rule.name);
        }
        for (rule, winner, loser) in cases {
            assert_eq!(choose_puzzle(&[winner.clone(), loser.clone()]), Ok((0, rule)));
            assert_eq!(choose_puzzle(&[loser, winner]), Ok((1, rule)));
        }
    }

    #[test]
    fn a_tie_lists_the_candidates_unless_they_are_copies() {
        let other = Profile { digest: 1, ..puzzles("b") };
        assert_eq!(choose_puzzle(&[puzzles("a"), text("id"), other]), Err(vec![0, 2]));
        assert_eq!(choose_puzzle(&[puzzles("a"), puzzles("b")]), Ok((0, "same grids")));
        assert_eq!(choose_puzzle(&[text("id"), solutions("solution")]), Err(vec![]));
    }

    #[test]
    fn each_role_rule_decides_a_case() {
        let cases = [
            ("zeros and ones", Role::Mask, Profile { masks: 10, ..puzzles("given") }),
            ("named label", Role::Label, Profile { damaged: 1, ..text("solution") }),
            ("named label", Role::Label, Profile { filled: 0, ..text("solution") }),
            ("repeats the puzzle", Role::Copy, Profile { copies: 10, ..prompts("prompt") }),
            ("likely label", Role::Label, Profile { copies: 10, ..puzzles("output") }),
            ("other grids", Role::Unrelated, Profile { unrelated: 10, ..puzzles("canonical") }),
            ("fills in the puzzle", Role::Label, solutions("truth")),
            ("named reply", Role::Reply, text("model_answer")),
            ("no attempts", Role::Other, Profile { numbers_or_flags: 10, ..text("solved") }),
            ("some attempts", Role::Reply, Profile { alone: 2, attempts: 2, ..text("completion") }),
            (
                "few attempts",
                Role::RareAnswers,
                Profile { records: 100, alone: 1, attempts: 1, ..text("note") },
            ),
        ];
        for rule in ROLE_RULES {
            assert!(cases.iter().any(|(name, ..)| *name == rule.name), "{} has no case", rule.name);
        }
        for (rule, role, field) in cases {
            assert_eq!(role_of(&field), (role, rule));
        }
    }
}
