//! A field inside a field, such as `extra.task.board` or `messages.-1.content`.

use super::json::member_at;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub column: usize,
    /// The keys, or the indices in lists, that lead from the column to the field. The index -1 is the last.
    pub steps: Vec<String>,
    /// The column itself is not read as a field, since its grid would be read or rearranged twice. This is false for
    /// a path into a chat, which stays a field.
    pub hides_column: bool,
}

impl Path {
    pub fn of_column(column: usize) -> Path {
        Path { column, steps: Vec::new(), hides_column: true }
    }

    /// The field's full name, given the names of the columns.
    pub fn name(&self, keys: &[String]) -> String {
        format!("{}.{}", keys[self.column], self.steps.join("."))
    }

    /// The field's value inside the value of its column. It is empty if the field is missing.
    pub fn find<'a>(&self, outer: &'a [u8]) -> &'a [u8] {
        member_at(outer, &self.steps)
    }
}
