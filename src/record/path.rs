//! A field inside a field, such as `extra.task.board` or `messages.-1.content`.

use super::json::member;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub column: usize,
    /// The keys that lead to it from there, or the indices in lists. -1 is the last.
    pub steps: Vec<String>,
    /// Its column is no field itself, or a grid would be read or rearranged twice. A chat stays one.
    pub hides_column: bool,
}

impl Path {
    pub fn of_column(column: usize) -> Path {
        Path { column, steps: Vec::new(), hides_column: true }
    }

    pub fn name(&self, keys: &[String]) -> String {
        format!("{}.{}", keys[self.column], self.steps.join("."))
    }

    /// Its value inside that of its column, or nothing.
    pub fn find<'a>(&self, outer: &'a [u8]) -> &'a [u8] {
        self.steps.iter().fold(outer, |json, step| member(json, step))
    }
}
