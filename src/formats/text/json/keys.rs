//! Which of a record's values is which column.

use std::collections::HashMap;

use crate::error::Cause;
use crate::record::json::{json_text, members, unless_null, validate};
use crate::record::{Path, Unlisted};

/// What kind of value an input's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordKind {
    Object,
    /// A list that has grids among its members.
    Array,
    /// A grid, or an f-puzzles object, with nothing beside it.
    Grid,
}

/// The columns of JSON records.
pub(crate) struct Keys {
    pub kind: RecordKind,
    /// The keys of the record's own members, which are the first columns.
    pub own: Vec<String>,
    /// Those keys as JSON most likely writes them.
    quoted: Vec<String>,
    column_of_key: HashMap<Vec<u8>, usize>,
    /// The later columns, each inside one of the first.
    pub inner: Vec<Path>,
}

impl Keys {
    /// Makes a column of each key, in order. Records with no keys have one column, named `puzzle`.
    pub fn new(kind: RecordKind, keys: Vec<Vec<u8>>) -> Keys {
        let mut own: Vec<String> = keys.iter().map(|key| String::from_utf8_lossy(key).into_owned()).collect();
        if own.is_empty() {
            own.push("puzzle".into());
        }
        let quoted = own.iter().map(|key| serde_json::Value::from(key.as_str()).to_string()).collect();
        let column_of_key = keys.into_iter().zip(0..).collect();
        Keys { kind, own, quoted, column_of_key, inner: Vec::new() }
    }

    /// Shows each of a record's own members with its column, if it has one, and its key in quotes.
    #[inline]
    pub fn members<'a>(
        &self,
        json: &'a [u8],
        mut visit: impl FnMut(Option<usize>, &'a [u8], &'a [u8]),
    ) -> Result<(), Cause> {
        let mut index = 0;
        let parsed = match (self.kind, json.first()) {
            (RecordKind::Object, Some(b'{')) => members(json, |key, value| {
                let is_expected = self.quoted.get(index).is_some_and(|expected| expected.as_bytes() == key);
                let column =
                    if is_expected { Some(index) } else { self.column_of_key.get(&*json_text(key)).copied() };
                index = column.map_or(index, |column| column + 1);
                visit(column, key, value);
            }),
            (RecordKind::Array, Some(b'[')) => members(json, |key, value| {
                visit((index < self.own.len()).then_some(index), key, value);
                index += 1;
            }),
            (RecordKind::Grid, _) => validate(json).map(|()| visit(Some(0), b"", json)),
            _ => return Err(Cause::JsonKind),
        };
        parsed.map_err(|error| Cause::Json(error.index as u32 + 1))
    }

    /// Fills `values` with one for each column, followed by those of keys that have none. Says whether
    /// the members are just the columns, in their order. `unlisted` gets the members that are not columns, or that
    /// give way to the columns inside them.
    #[inline]
    pub fn values<'a>(
        &self,
        json: &'a [u8],
        values: &mut Vec<&'a [u8]>,
        unlisted: &mut Vec<Unlisted<'a>>,
    ) -> Result<bool, Cause> {
        values.clear();
        values.resize(self.own.len() + self.inner.len(), b"");
        let mut repeated = None;
        let mut members = 0;
        let mut are_in_order = true;
        self.members(json, |column, key, value| {
            if column.is_none_or(|column| self.is_hidden(column)) {
                unlisted.push(Unlisted { key, json: value, is_late: column.is_none() });
            }
            are_in_order &= column == Some(members);
            members += 1;
            match column {
                Some(column) if !values[column].is_empty() && values[column] != value => {
                    repeated = Some(column)
                }
                Some(column) => values[column] = value,
                None => values.push(value),
            }
        })?;
        for (column, path) in (self.own.len()..).zip(&self.inner) {
            values[column] = path.find(values[path.column]);
        }
        for path in self.inner.iter().filter(|path| path.hides_column) {
            values[path.column] = b"";
        }
        match repeated {
            Some(column) => Err(Cause::RepeatedKey(column as u32 + 1)),
            None => Ok(are_in_order && members == values.len()),
        }
    }

    /// Whether a column gives way to the columns inside it.
    #[inline]
    fn is_hidden(&self, column: usize) -> bool {
        self.inner.iter().any(|path| path.column == column && path.hides_column)
    }

    /// A record's value in each column, as the grammar of cells takes it. A null is empty.
    pub fn fields<'a>(&self, json: &'a [u8]) -> Vec<&'a [u8]> {
        let mut values = Vec::new();
        let _ = self.values(json, &mut values, &mut Vec::new());
        values.into_iter().map(unless_null).collect()
    }
}
