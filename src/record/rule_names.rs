//! The fields whose names say that they hold a variant's rules.

use gridmill_core::Shape;
use gridmill_core::text::bare;
use gridmill_core::variant::Names;
use gridmill_core::variant::spelling::FpuzzlesKey;

use super::names::Name;
use crate::cells::has_letters;

/// A name that ends in one of these, such as `extra_rules`, is that of rules in words or drawings.
const ENDINGS_OF_WORDS: &[&str] = &["rules", "rulestext", "ruleset", "constraints", "visualelements"];

/// A field with one of these names often says something else, as `rule: naked single` does. So only the
/// names of rules count in it.
const NAMES_OF_VARIANTS: &[&str] = &["rule", "constraint", "variant", "variants"];

/// A name that starts with one of these, such as `thermos`, is that of a variant's clues if it holds a list.
const STEMS_OF_CLUES: &[&str] = &[
    "thermo",
    "arrow",
    "killer",
    "inequalit",
    "kropki",
    "whisper",
    "renban",
    "sandwich",
    "palindrome",
    "skyscraper",
];

/// A name that ends in one of these is that of a grid, whatever else it mentions.
const ENDINGS_OF_GRIDS: &[&str] = &["puzzle", "solution", "answer", "prompt"];

/// A name made of these words, such as `killerCages`, is that of a killer's cages. Under a name such as
/// `product_cages`, they follow other rules.
const WORDS_OF_KILLER_CAGES: &[&str] =
    &["cages", "cage", "killer", "sudoku", "puzzle", "sum", "list", "data", "json", "info", "definitions"];

/// What people and programs write where a field has nothing to say.
const NOTHING: &[&str] = &["", "null", "none", "nan", "n/a", "-", "[]", "{}", "false"];

/// What a field holds, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleField {
    /// A label for each cell, which gives its region.
    Regions,
    /// A label for each cell, which gives its cage, or a list of cages.
    Cages,
    /// The totals of those cages.
    Sums,
    /// The names of rules, or else prose or drawings.
    Words,
    /// The names of rules, or else something that has no bearing on the puzzle.
    PerhapsNames,
    /// A list of a variant's clues in any form, as under the name `thermos`.
    Clues,
    /// Regions in some other form, as under the name `region_cells`.
    OtherRegions,
    /// A list of cages, as under the name `killerCages`, or cages in some other form.
    OtherCages,
    /// Whether a rule for the whole grid holds, as under the name `antiknight`.
    Switch,
    /// A list of f-puzzles, such as `thermometer`.
    FpuzzlesList,
}

impl RuleField {
    /// What a name says. Of a path such as `extra.cages`, the last part counts.
    pub fn named(path: &str) -> Option<RuleField> {
        let name = last_part(path);
        match letters_of(name).as_str() {
            "regions" => Some(RuleField::Regions),
            "cages" => Some(RuleField::Cages),
            "sums" => Some(RuleField::Sums),
            letters => RuleField::hinted_by(letters, FpuzzlesKey::named(name)),
        }
    }

    /// What any other name says, given its letters in lower case. The first test that holds decides.
    fn hinted_by(letters: &str, key: Option<FpuzzlesKey>) -> Option<RuleField> {
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| letters.ends_with(ending));
        if matches!(key, Some(FpuzzlesKey::Switch)) {
            Some(RuleField::Switch)
        } else if ends_in(ENDINGS_OF_WORDS) {
            Some(RuleField::Words)
        } else if ends_in(ENDINGS_OF_GRIDS) {
            None
        } else if letters.contains("cage") {
            Some(RuleField::OtherCages)
        } else if letters.contains("region") {
            Some(RuleField::OtherRegions)
        } else if matches!(key, Some(FpuzzlesKey::List)) {
            Some(RuleField::FpuzzlesList)
        } else if Names::parse(letters.as_bytes()).is_some_and(|names| names.add_rules()) {
            Some(RuleField::Switch)
        } else if NAMES_OF_VARIANTS.contains(&letters) {
            Some(RuleField::PerhapsNames)
        } else if STEMS_OF_CLUES.iter().any(|stem| letters.starts_with(stem)) {
            Some(RuleField::Clues)
        } else {
            None
        }
    }

    /// The rules that a value names, if it is a list of names in a field that may hold one.
    pub fn names_in(self, value: &[u8]) -> Option<Names> {
        match self {
            RuleField::Words | RuleField::PerhapsNames => Names::parse(value),
            _ => None,
        }
    }

    /// Whether a value could describe rules. A count such as `num_cages` or a place such as `region: EU` does not.
    pub fn may_hold_rules(self, name: &str, value: &[u8]) -> bool {
        let value = bare(value);
        let is_one_of = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word.as_bytes()));
        if is_one_of(NOTHING) {
            return false;
        }
        let is_true = is_one_of(&["true", "yes", "1"]);
        let is_long = value.len() >= Shape::TINY.cells();
        let is_list = matches!(value, [b'[' | b'{', ..]);
        // A table may have a column for each cell or cage, such as `region_17`.
        let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
        match self {
            RuleField::Sums => true,
            RuleField::Regions | RuleField::Cages => is_long || is_list,
            RuleField::OtherRegions => is_numbered || (!is_figure(value) && (is_long || is_list)),
            RuleField::Words => {
                !is_figure(value) && !is_true && (has_letters(value) || is_list || is_one_of(&["x"]))
            }
            RuleField::PerhapsNames => {
                Names::parse(value).is_some_and(|names| names.without_own().add_rules())
            }
            RuleField::Clues => is_list,
            RuleField::OtherCages => is_numbered || (!is_figure(value) && !is_true),
            RuleField::Switch => is_true || is_list,
            RuleField::FpuzzlesList => is_list && (names_a_cell(value) || name.ends_with("negative")),
        }
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path).trim()
}

/// A name in lower case, without its punctuation.
fn letters_of(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// Whether a list of cages under this name is a killer's. In f-puzzles, `cage` alone is the name of drawings.
pub(crate) fn names_killer_cages(path: &str) -> bool {
    let letters = letters_of(last_part(path));
    // Taking `cages` out of `cagesum` leaves no word, so a field of totals does not pass.
    let without_word = |rest: String, word: &&str| rest.replace(word, "");
    letters.contains("cage")
        && letters != "cage"
        && WORDS_OF_KILLER_CAGES.iter().fold(letters, without_word).is_empty()
}

/// What a field's name says about it. A program that hands gridmill only some of a table's columns can tell by this
/// which ones bear on the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldMeaning {
    /// It may hold a variant's rules, as `cages` and `ruleset` do.
    Rules,
    /// It may hold the puzzle's solution, which settles a puzzle whose rules cannot all be read.
    Label,
}

impl FieldMeaning {
    /// The meaning of a name, if it has one of these.
    pub fn of(name: &str) -> Option<FieldMeaning> {
        if RuleField::named(name).is_some() {
            Some(FieldMeaning::Rules)
        } else {
            Name::of(name).is_label.then_some(FieldMeaning::Label)
        }
    }
}

/// Whether a value is a count or a mean. A longer run of digits may have one for each cell.
fn is_figure(value: &[u8]) -> bool {
    let is_number = str::from_utf8(value).is_ok_and(|text| text.parse::<f64>().is_ok());
    is_number && (value.len() < Shape::TINY.cells() || value.contains(&b'.'))
}

/// Whether a list has an item such as `"R1C2"`.
fn names_a_cell(list: &[u8]) -> bool {
    list.windows(3).any(|start| matches!(start, [b'"' | b'\'', b'R' | b'r', b'0'..=b'9']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_hold_rules(name: &str, value: &str) -> bool {
        RuleField::named(name).is_some_and(|field| field.may_hold_rules(name, value.as_bytes()))
    }

    #[test]
    fn prose_drawings_and_lists_of_cells_may_be_rules() {
        for (name, value) in [
            ("Rules", "Digits rise along the line."),
            ("doc.visual_elements", r#"[{"type": "lines"}]"#),
            ("killerCages", r#"[{"cells": [[0, 0]], "sum": 9}]"#),
            ("cage_sums", "4,4,2"),
            ("region_17", "3"),
            ("antiknight", "True"),
            ("windoku", "1"),
            ("thermos", "[[0, 1, 2]]"),
            ("killer", r#"[{"sum": 9}]"#),
            ("variant", "diagonal"),
            ("rules", "X"),
            ("thermometer", r#"[{"lines": [["R1C1", "R1C2"]]}]"#),
        ] {
            assert!(may_hold_rules(name, value), "{name}");
        }
    }

    #[test]
    fn counts_places_and_empty_lists_are_no_rules() {
        for (name, value) in [
            ("constraints", "324"),
            ("visual_elements", "[]"),
            ("num_cages", "31"),
            ("mean_cage_size", "2.6129032258064515"),
            ("region", "us-east-1"),
            ("antiknight", "false"),
            ("ratio", "0.4"),
            ("rule", "naked single"),
            ("arrow_count", "3"),
            ("text", "Put 3 in R1C1."),
            ("no_regions_puzzle", "1..4..1..3..4..3"),
        ] {
            assert!(!may_hold_rules(name, value), "{name}");
        }
    }
}
