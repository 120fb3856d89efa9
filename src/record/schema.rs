//! What was decided about an input. It is a claim about every record, not only the sample's.

use std::collections::HashSet;

use arrow_schema::SchemaRef;
use gridmill_core::text::{Mark, Notation};

use super::columns::{Columns, GridField};
use super::options::Layout;
use super::rule_fields::RuleColumns;
use super::rule_names::RuleField;
use crate::error::Refusal;

/// The most columns that a message lists.
const MOST_LISTED: usize = 30;

/// The most characters of a column's name that a message shows.
const LONGEST_LISTED_NAME: usize = 40;

#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub layout: Layout,
    pub notation: Notation,
    /// A name for each column, without quotes or padding. It is empty where the input gives none.
    pub names: Vec<String>,
    /// The paths of further fields, which lie inside those columns.
    pub inner_names: Vec<String>,
    /// What the fields hold, in a layout that has columns.
    pub columns: Option<Columns>,
    pub style: Style,
}

/// How an input is written, for an output that is to be like it.
#[derive(Clone, Debug)]
pub(crate) enum Style {
    Plain,
    /// What most lines have besides their puzzles.
    Lines {
        has_answers: bool,
        has_remarks: bool,
        /// Some lines have text that is no grid, be it a remark or a damaged puzzle.
        has_other_text: bool,
        has_variants: bool,
        /// Some lines have a tag such as `rules=diagonal`.
        has_tags: bool,
    },
    /// JSON records, with the number of their own keys. Those are the first columns, and the others lie inside them.
    Keyed(usize),
    /// Delimited text. The header row is kept as it was written.
    Csv {
        delimiter: u8,
        header: Option<Vec<u8>>,
    },
    /// Grids with a line for each row, each perhaps followed by its answer.
    Drawn {
        separator: Option<u8>,
        blank: Mark,
        has_answers: bool,
    },
    /// Arrow columns, with their types.
    Typed(SchemaRef),
}

impl Schema {
    pub fn without_columns(layout: Layout, notation: Notation) -> Schema {
        Schema {
            layout,
            notation,
            names: Vec::new(),
            inner_names: Vec::new(),
            columns: None,
            style: Style::Plain,
        }
    }

    pub fn new(layout: Layout, names: Vec<String>, columns: Columns, style: Style) -> Schema {
        Schema {
            layout,
            notation: columns.notation.clone(),
            names,
            inner_names: Vec::new(),
            columns: Some(columns),
            style,
        }
    }

    pub fn has_columns(&self) -> bool {
        self.columns.is_some()
    }

    pub fn puzzle(&self) -> Option<GridField> {
        Some(self.columns.as_ref()?.puzzle)
    }

    pub fn answer(&self) -> Option<GridField> {
        self.columns.as_ref()?.answer
    }

    /// Whether the sample's records give any rules beyond the classic ones.
    pub fn has_variants(&self) -> bool {
        if let Style::Lines { has_variants, has_tags, .. } = self.style
            && (has_variants || has_tags)
        {
            return true;
        }
        let Some(Columns { rules, rule_fields, .. }) = &self.columns else { return false };
        rules.are_any() || rules.are_inline || rule_fields.have_rules
    }

    /// Whether the regions are in a column that was found only because an option named it.
    pub fn has_unnamed_regions(&self) -> bool {
        let is_regions = |name: &String| RuleField::named(name) == Some(RuleField::Regions);
        self.rule_columns().regions.is_some() && !self.names.iter().chain(&self.inner_names).any(is_regions)
    }

    pub fn rule_columns(&self) -> RuleColumns {
        self.columns.as_ref().map(|columns| columns.rules).unwrap_or_default()
    }

    pub fn has_answers(&self) -> bool {
        match self.style {
            Style::Lines { has_answers: true, .. } | Style::Drawn { has_answers: true, .. } => true,
            _ => self.answer().is_some(),
        }
    }

    /// Whether a column is the puzzle's or the answer's, and has nothing else in it.
    pub fn is_grid(&self, column: usize) -> bool {
        let is_at = |at: GridField| at.columns().contains(&column);
        let is_puzzle = self.puzzle().is_some_and(is_at) && !self.rule_columns().lack_givens;
        is_puzzle || self.answer().is_some_and(is_at)
    }

    pub fn delimiter(&self) -> Option<u8> {
        if let Style::Csv { delimiter, .. } = self.style { Some(delimiter) } else { None }
    }

    pub fn types(&self) -> Option<&SchemaRef> {
        if let Style::Typed(types) = &self.style { Some(types) } else { None }
    }

    /// Refuses a header that is not UTF-8, since only delimited text could pass it on.
    pub fn require_unicode(&self) -> Result<(), Refusal> {
        match &self.style {
            Style::Csv { header: Some(header), .. } if str::from_utf8(header).is_err() => {
                Err(Refusal::NotUnicode)
            }
            _ => Ok(()),
        }
    }

    /// Whether two samples of one input gave the same verdict.
    pub fn reads_like(&self, other: &Schema) -> bool {
        let have_like_columns = match (&self.columns, &other.columns) {
            (Some(own), Some(others)) => own.reads_like(others),
            _ => true,
        };
        self.layout == other.layout
            && self.notation == other.notation
            && self.names == other.names
            && have_like_columns
    }

    pub fn name_or_number(&self, column: usize) -> String {
        let name = self.names.iter().chain(&self.inner_names).nth(column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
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

    /// Whether a later input's records fit under this one's names as they are.
    pub fn fits(&self, later: &Schema) -> bool {
        let puzzle_of = |schema: &Schema| schema.puzzle().unwrap_or(GridField::single(0));
        let is_same =
            |(a, b): (&String, &String)| a.is_empty() || b.is_empty() || a.to_lowercase() == b.to_lowercase();
        self.names.len().max(1) == later.names.len().max(1)
            && puzzle_of(self) == puzzle_of(later)
            && self.names.iter().zip(&later.names).all(is_same)
    }
}

/// Lists some columns for a message, as in `1 'id', 2 'quizzes'`.
pub(crate) fn list_columns(names: &[String], columns: impl IntoIterator<Item = usize>) -> String {
    let describe = |column: usize| match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => {
            format!("{} '{}'", column + 1, name.chars().take(LONGEST_LISTED_NAME).collect::<String>())
        }
        None => (column + 1).to_string(),
    };
    let mut listed: Vec<String> = columns.into_iter().take(MOST_LISTED + 1).map(describe).collect();
    let more = if listed.len() > MOST_LISTED { " ..." } else { "" };
    listed.truncate(MOST_LISTED);
    listed.join(", ") + more
}
