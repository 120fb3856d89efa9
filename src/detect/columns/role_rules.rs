//! The detection rules that say what each field beside the puzzle is. `docs/input.md` lists them.

use super::profile::Profile;
use crate::cells::Share;
use crate::record::{Role, Suggestion};

/// Even a weak model fills in this share of its puzzles. With fewer, the field is likelier to be a note.
const SOME_ATTEMPTS: Share = Share::at_least(1, 10);

/// The first rule that holds gives a field its role.
struct RoleRule {
    name: &'static str,
    holds: fn(&Profile) -> bool,
    role: Role,
}

const ROLE_RULES: &[RoleRule] = &[
    RoleRule {
        name: "zeros and ones",
        holds: |field| field.is_usual(field.masks) && !field.name.is_answer(),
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
        holds: |field| field.is_usual(field.unrelated) && !field.name.may_be_answer(),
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
        holds: |field| field.name.may_be_answer() || SOME_ATTEMPTS.is_reached(field.attempts, field.records),
        role: Role::Reply,
    },
    RoleRule { name: "few attempts", holds: |_| true, role: Role::RareAnswers },
];

fn is_grids(field: &Profile) -> bool {
    field.is_usual(field.meant_as_grids()) && !field.is_prose()
}

fn is_named_label(field: &Profile) -> bool {
    let has_grids = field.meant_as_grids() > 0 && !field.is_prose();
    field.name.is_answer() && field.name.is_one_word && (has_grids || field.filled == 0)
}

fn repeats_the_puzzle(field: &Profile) -> bool {
    let is_named_otherwise =
        field.name.suggests == Suggestion::Reply || field.name.may_be_answer() && !field.is_prose();
    field.is_usual(field.copies) && !is_named_otherwise
}

/// A model may garble every answer, but a column of short values is a count or a flag.
fn is_named_reply(field: &Profile) -> bool {
    let is_named =
        field.name.suggests == Suggestion::Reply || field.name.is_answer() && field.name.is_one_word;
    is_named && field.filled > 0 && !field.is_usual(field.numbers_or_flags)
}

/// What a field beside the puzzle is, and the rule that says so.
pub(super) fn role_of(field: &Profile) -> (Role, &'static str) {
    let rule = ROLE_RULES.iter().find(|rule| (rule.holds)(field)).expect("the last rule always holds");
    (rule.role, rule.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::profile::examples::{prompts, puzzles, solutions, text};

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
