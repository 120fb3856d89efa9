//! The names of a union's columns, which can be looked up with or without regard to case.

use std::collections::HashMap;

#[derive(Clone, Copy)]
pub(super) enum Case {
    Exact,
    /// A name that differs only in case is found too, unless another is the same exactly.
    Ignored,
}

#[derive(Default)]
pub(super) struct ColumnNames {
    names: Vec<String>,
    by_name: HashMap<String, usize>,
    by_lower_case: HashMap<String, usize>,
}

impl ColumnNames {
    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// Adds a last column, and returns its index.
    pub fn add(&mut self, name: String) -> usize {
        let column = self.names.len();
        self.by_lower_case.entry(name.to_lowercase()).or_insert(column);
        self.by_name.insert(name.clone(), column);
        self.names.push(name);
        column
    }

    pub fn add_if_lacking(&mut self, name: &str, case: Case) {
        if self.find(name, case).is_none() {
            self.add(name.into());
        }
    }

    pub fn find(&self, name: &str, case: Case) -> Option<usize> {
        if let Some(&column) = self.by_name.get(name) {
            return Some(column);
        }
        match case {
            Case::Exact => None,
            Case::Ignored => self.by_lower_case.get(&name.to_lowercase()).copied(),
        }
    }
}
