//! What a run reports about each of its inputs.

use gridmill_core::{Alphabet, Shape, Variant};
use serde_json::{Value, json};

use crate::record::Layout;

/// How one input was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputSummary {
    /// The input's name.
    pub name: String,
    /// Its layout.
    pub layout: Layout,
    /// Its puzzles' boxes and size, unless those are mixed.
    pub shape: Shape,
    /// Whether each puzzle may have another size.
    pub mixed_sizes: bool,
    /// The symbols for their digits.
    pub alphabet: Alphabet,
    /// Whether they are pencil marks.
    pub pencil_marks: bool,
    /// The variant rules that were named for all its puzzles.
    pub rules: Vec<Variant>,
    /// Whether its first puzzles have variant rules of their own.
    pub variants: bool,
    /// The puzzles' column: its name, or else its number from 1. If each cell has a column, this is the first.
    pub puzzle_column: Option<String>,
    /// The answers' column, if the job read one.
    pub answer_column: Option<String>,
    /// The rule that chose the puzzles' column, unless it was named.
    pub puzzle_rule: Option<&'static str>,
    /// The rule that chose the answers' column, unless it was named.
    pub answer_rule: Option<&'static str>,
    /// The file that was read inside a zip archive.
    pub member: Option<String>,
    /// The lines that were skipped as titles. Empty lines, comments and a header are not among them.
    pub skipped_lines: u64,
    /// Whether its puzzles were only compared with, as those of `dedup --against` are.
    pub against: bool,
    /// Whether it held the replies that were scored, and no puzzles.
    pub predictions: bool,
}

impl InputSummary {
    pub(super) fn to_json(&self) -> Value {
        let shape = (!self.mixed_sizes).then_some(self.shape);
        json!({
            "name": self.name,
            "layout": self.layout.as_str(),
            "size": shape.map(Shape::side),
            "box": shape.map(|shape| shape.to_string()),
            "alphabet": self.alphabet.to_string(),
            "pencil_marks": self.pencil_marks,
            "rules": Vec::from_iter(self.rules.iter().map(|variant| variant.as_str())),
            "variants": self.variants,
            "puzzle_column": self.puzzle_column,
            "answer_column": self.answer_column,
            "puzzle_rule": self.puzzle_rule,
            "answer_rule": self.answer_rule,
            "member": self.member,
            "skipped_lines": self.skipped_lines,
            "against": self.against,
            "predictions": self.predictions,
        })
    }
}
