//! What was decided about an input. It is a claim about every record, not only the sample's.

use std::collections::HashSet;

use super::columns::{Columns, GridField};
use super::fault::Refusal;
use super::options::Layout;
use crate::puzzle::Notation;

/// The most columns that a message lists.
const MOST_LISTED: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Schema {
    pub layout: Layout,
    pub notation: Notation,
    /// A name for each column, without quotes or padding. It is empty where the input gives none.
    pub names: Vec<String>,
    /// Where the puzzle is, in a layout that has columns.
    pub puzzle: Option<GridField>,
    /// Where the answer is, if the job reads one.
    pub answer: Option<GridField>,
}

impl Schema {
    pub fn without_columns(layout: Layout, notation: &Notation) -> Schema {
        Schema { layout, notation: *notation, names: Vec::new(), puzzle: None, answer: None }
    }

    pub fn new(layout: Layout, names: Vec<String>, columns: &Columns) -> Schema {
        Schema {
            layout,
            notation: *columns.notation(),
            names,
            puzzle: Some(columns.puzzle),
            answer: columns.answer,
        }
    }

    pub fn has_columns(&self) -> bool {
        self.puzzle.is_some()
    }

    pub fn puzzle_column(&self) -> Option<String> {
        self.puzzle.map(|puzzle| self.name_or_number(puzzle))
    }

    pub fn answer_column(&self) -> Option<String> {
        self.answer.map(|answer| self.name_or_number(answer))
    }

    fn name_or_number(&self, field: GridField) -> String {
        let name = self.names.get(field.column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (field.column + 1).to_string())
    }

    /// A different name for each column: its own, or else one made from its number.
    pub fn distinct_names(&self) -> Vec<String> {
        let given: HashSet<&String> = self.names.iter().collect();
        let mut seen = HashSet::new();
        let name = |(column, name): (usize, &String)| {
            if !name.is_empty() && seen.insert(name.clone()) {
                return name.clone();
            }
            let mut made = format!("column_{}", column + 1);
            while given.contains(&made) {
                made.push('_');
            }
            made
        };
        self.names.iter().enumerate().map(name).collect()
    }

    /// A name for one of the job's columns that none of the input's has.
    pub fn unused_name(&self, name: &str) -> String {
        let mut name = name.to_string();
        while self.names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "gridmill_");
        }
        name
    }

    /// Refuses a later input whose records would not fit under this one's names.
    pub fn accept(&self, later: &Schema) -> Result<(), Refusal> {
        let is_same =
            |(a, b): (&String, &String)| a.is_empty() || b.is_empty() || a.to_lowercase() == b.to_lowercase();
        if self.names.len().max(1) == later.names.len().max(1)
            && self.puzzle.unwrap_or_default() == later.puzzle.unwrap_or_default()
            && self.names.iter().zip(&later.names).all(is_same)
        {
            return Ok(());
        }
        let columns = |schema: &Schema| match schema.has_columns() {
            true => list_columns(&schema.names, 0..schema.names.len()),
            false => "just the puzzle".into(),
        };
        Err(Refusal::new(format!(
            "its columns ({}) differ from the first input's ({}); run the inputs apart, or use --to lines or --to jsonl",
            columns(later),
            columns(self)
        )))
    }
}

pub(super) fn list_columns(names: &[String], columns: impl IntoIterator<Item = usize>) -> String {
    let describe = |column: usize| match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("{} '{}'", column + 1, name.chars().take(40).collect::<String>()),
        None => (column + 1).to_string(),
    };
    let mut listed: Vec<String> = columns.into_iter().take(MOST_LISTED + 1).map(describe).collect();
    let more = if listed.len() > MOST_LISTED { " ..." } else { "" };
    listed.truncate(MOST_LISTED);
    listed.join(", ") + more
}
