//! What an input's sample says about the fields that may hold rules. Every record is still searched for its own.

use gridmill_core::variant::Names;

use super::names::Name;
use super::rule_names::RuleField;

#[derive(Clone, Debug, Default)]
pub(crate) struct RuleFields {
    /// One for each column.
    pub fields: Vec<NamedField>,
    /// The columns in which every value is searched for rules. They have a name such as `thermos`, or have tags, or
    /// are empty in the sample.
    pub watched: Vec<usize>,
    /// The columns are the keys of f-puzzles, and together they spell each puzzle.
    pub are_fpuzzles: bool,
    /// The names of rules that every record of the sample has in a field of their own.
    pub named_by_all: Names,
    /// Some of the sample's puzzles have a tag in their own field.
    pub has_tagged_puzzles: bool,
    /// Some of the sample's records name rules, or may have ones that cannot be read.
    pub have_rules: bool,
}

/// What a column's name says about it.
#[derive(Clone, Debug)]
pub(crate) struct NamedField {
    pub name: String,
    pub kind: Option<RuleField>,
    pub is_label: bool,
    /// The column holds what a model wrote, which says nothing about the puzzle's rules.
    pub is_reply: bool,
}

impl NamedField {
    pub fn new(name: &str) -> NamedField {
        let suggests = Name::of(name);
        NamedField {
            name: name.into(),
            kind: RuleField::named(name),
            is_label: suggests.is_label,
            is_reply: suggests.mentions_reply,
        }
    }
}

impl RuleFields {
    /// Whether a column is read for its rules, whatever its type.
    pub fn uses(&self, column: usize) -> bool {
        let is_used =
            |field: &NamedField| field.kind.is_some() || (self.are_fpuzzles && field.name == "size");
        self.fields.get(column).is_some_and(is_used)
    }
}

/// The columns that hold a variant's rules in every record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleColumns {
    pub regions: Option<usize>,
    pub cages: Option<CageColumns>,
    /// Every record of the sample has regions or cages, so a record without them is malformed.
    pub are_required: bool,
    /// There is no column of puzzles, and the cages stand in for it.
    pub lack_givens: bool,
    /// The puzzle's own field spells variants.
    pub are_inline: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CageColumns {
    /// The column that gives each cell's cage, or that lists the cages.
    pub labels: usize,
    /// The column that gives each cage's total. A list of cages has its totals in it.
    pub sums: Option<usize>,
}

impl RuleColumns {
    #[inline]
    pub fn are_any(self) -> bool {
        self.regions.is_some() || self.cages.is_some()
    }

    pub fn contain(self, column: usize) -> bool {
        self.regions == Some(column)
            || self.cages.is_some_and(|cages| column == cages.labels || Some(column) == cages.sums)
    }

    /// The column that lists each record's cages with their cells and totals.
    pub fn cage_lists(self) -> Option<usize> {
        self.cages.filter(|cages| cages.sums.is_none()).map(|cages| cages.labels)
    }
}
