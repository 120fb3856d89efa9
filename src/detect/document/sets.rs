//! Choosing among the lists of records that a JSON document has under its keys.

use std::io;

use super::collections::{Collection, Holds, explore};
use crate::cells::is_other_puzzle;
use crate::error::Refusal;
use crate::formats::text::json::scanner::{Position, Scanner};
use crate::formats::text::json::transcode::{Members, Transcoder, Zipped};
use crate::io::{FileRange, Reader};
use crate::record::{Column, Name};

/// The lists of records in an object.
pub(crate) struct Sets {
    file: FileRange,
    found: Vec<Collection>,
    column: Option<Column>,
}

impl Sets {
    /// Gives nothing if the object is itself a record.
    pub fn in_document(file: &FileRange, column: Option<&Column>) -> io::Result<Option<Sets>> {
        let (mut scanner, mut found) =
            (Scanner::new(Box::new(file.clone()), Position::default()), Vec::new());
        let holds = explore(&mut scanner, &mut Vec::new(), &mut found)?;
        let names_an_item = found.iter().any(|list| column.is_some_and(|column| is_item_of(column, list)));
        if matches!(holds, Holds::Nothing | Holds::Record) || names_an_item {
            return Ok(None);
        }
        if scanner.peek()?.is_some() {
            return Err(Refusal::TextAfterDocument.at(scanner.position.lines_before + 1));
        }
        Ok(Some(Sets { file: file.clone(), found, column: column.cloned() }))
    }

    /// The key that opens each set.
    pub fn names(&self) -> Vec<String> {
        let (lists, mut names): (Vec<&Collection>, Vec<String>) = (self.lists().collect(), Vec::new());
        for beside in lists.chunk_by(|a, b| a.parent == b.parent) {
            if beside.len() > 1 && self.are_columns(beside) {
                names.push(beside[0].parent.clone());
            } else {
                names.extend(beside.iter().map(|list| list.path()));
            }
        }
        names.retain(|name| !name.is_empty());
        names
    }

    fn lists(&self) -> impl Iterator<Item = &Collection> {
        self.found.iter().filter(|collection| matches!(collection.holds, Holds::Grids | Holds::Records))
    }

    fn are_columns(&self, lists: &[&Collection]) -> bool {
        lists.iter().all(|other| other.holds == Holds::Grids && is_beside(lists[0], other))
            && (self.column.is_some() || !are_sets(lists))
    }

    pub fn open(&self, key: Option<&str>) -> io::Result<Reader<'static>> {
        let is_wanted = |list: &&Collection| key.is_none_or(|key| key == list.parent || key == list.path());
        let chosen: Vec<&Collection> = self.lists().filter(is_wanted).collect();
        let columns: Vec<(&Collection, Members)> = match chosen[..] {
            [only] if only.holds == Holds::Grids && only.key.is_empty() => {
                vec![(only, Members::Values("puzzle".into()))]
            }
            [only] if only.holds == Holds::Records => match split_frame(&self.file, only, &self.found) {
                Some((index, names)) => vec![(index, Members::Ids), (only, Members::Rows(names))],
                None => vec![(only, Members::Records)],
            },
            [first, ..] if self.are_columns(&chosen) => {
                let is_column = |other: &&Collection| {
                    is_beside(first, other) && (is_wanted(other) || other.holds == Holds::Nothing)
                };
                let columns = self.found.iter().filter(is_column);
                columns.map(|column| (column, Members::Values(column.key.clone()))).collect()
            }
            _ => return Err(Refusal::AmbiguousMember(self.lists().map(Collection::path).collect()).into()),
        };
        let mut shared = self.rules_around(chosen[0]);
        shared.retain(|(key, _)| columns.iter().all(|(column, _)| column.key != *key));
        Ok(Zipped::new(&self.file, columns, shared)?.into_reader())
    }

    /// The members that state rules in the objects around a list, from the nearest outwards.
    fn rules_around(&self, list: &Collection) -> Vec<(String, Vec<u8>)> {
        let encloses = |object: &&Collection| {
            let path = object.path();
            object.holds == Holds::Collections
                && (path.is_empty() || list.path().starts_with(&format!("{path}.")))
        };
        self.found.iter().filter(encloses).flat_map(|object| object.rules.clone()).collect()
    }
}

fn is_beside(a: &Collection, b: &Collection) -> bool {
    a.parent == b.parent && a.len == b.len && !b.key.is_empty()
}

/// Whether a path such as `messages.0.content` picks from a list, which then belongs to one record.
fn is_item_of(column: &Column, list: &Collection) -> bool {
    let Column::Name(path) = column else { return false };
    let inside = path.strip_prefix(&format!("{}.", list.path())).and_then(|inside| inside.split('.').next());
    inside.is_some_and(|step| step.parse::<isize>().is_ok())
}

/// Whether some lists of one length have different puzzles, as `easy` and `hard` do.
fn are_sets(lists: &[&Collection]) -> bool {
    let may_be_set = |list: &&&Collection| !list.is_object && !Name::of(&list.key).may_be_answer();
    let grids: Vec<_> = lists.iter().filter(may_be_set).map(|list| list.first_grid.clone()).collect();
    let puzzles: Vec<_> = grids.iter().flatten().filter(|grid| !grid.is_full()).collect();
    let are_all_prose = grids.len() > 1 && grids.iter().all(Option::is_none);
    are_all_prose && lists.iter().all(|list| !Name::of(&list.key).is_grid())
        || puzzles.iter().any(|other| is_other_puzzle(other.cells(), puzzles[0].cells()))
}

/// The ids and the names of a frame that pandas has split into `columns`, `index` and `data`.
fn split_frame<'a>(
    file: &FileRange,
    data: &Collection,
    found: &'a [Collection],
) -> Option<(&'a Collection, Vec<String>)> {
    let beside = |key: &str| found.iter().find(|other| other.parent == data.parent && other.key == key);
    let (index, columns) =
        (beside("index").filter(|index| index.len == data.len && data.key == "data")?, beside("columns")?);
    let mut scanner = Scanner::new(Box::new(file.part(columns.start.offset..file.range.end)), columns.start);
    Some((index, serde_json::from_slice(scanner.value().ok()?).ok()?))
}
