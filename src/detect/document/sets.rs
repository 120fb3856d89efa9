//! Choosing among the lists of records that a JSON document has under its keys.

use std::io;

use gridmill_core::Puzzle;

use super::collections::{Collection, Explorer};
use super::holds::Holds;
use crate::cells::is_other_puzzle;
use crate::error::Refusal;
use crate::formats::text::json::scanner::{Position, Scanner};
use crate::formats::text::json::transcode::Transcoder;
use crate::formats::text::json::zipped::{Members, Part, SharedMember, Zipped};
use crate::io::{FileRange, Reader};
use crate::record::{Column, Name};

/// The lists of records in an object.
pub(super) struct Sets {
    file: FileRange,
    found: Vec<Collection>,
    /// The column that the user has named as the puzzle's.
    column: Option<Column>,
}

/// A collection that is to be read, and what its members are.
struct Chosen<'a> {
    collection: &'a Collection,
    members: Members,
}

impl Sets {
    /// Gives nothing if the object is itself a record.
    pub fn in_document(file: &FileRange, column: Option<&Column>) -> io::Result<Option<Sets>> {
        let mut scanner = Scanner::new(Box::new(file.clone()), Position::default());
        let mut explorer = Explorer::default();
        let holds = explorer.explore(&mut scanner)?;
        let found = explorer.found;
        let names_an_item = column.is_some_and(|column| found.iter().any(|list| is_item_of(column, list)));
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
        let lists: Vec<&Collection> = self.lists().collect();
        let mut names = Vec::new();
        for siblings in lists.chunk_by(|a, b| a.parent == b.parent) {
            if siblings.len() > 1 && self.are_columns(siblings) {
                names.push(siblings[0].parent.clone());
            } else {
                names.extend(siblings.iter().map(|list| list.path()));
            }
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// The records under a key, each on a line. With no key, the document must have just one set.
    pub fn open(&self, key: Option<&str>) -> io::Result<Reader<'static>> {
        let wanted: Vec<&Collection> = self.lists().filter(|list| is_under(list, key)).collect();
        let Some(chosen) = self.choose(&wanted, key) else {
            return Err(Refusal::AmbiguousMember(self.lists().map(Collection::path).collect()).into());
        };
        let mut shared = self.rules_around(wanted[0]);
        shared.retain(|member| chosen.iter().all(|column| column.collection.key != member.key));
        let part = |Chosen { collection, members }| Part { start: collection.start, members };
        Ok(Zipped::new(&self.file, chosen.into_iter().map(part).collect(), shared)?.into_reader())
    }

    fn lists(&self) -> impl Iterator<Item = &Collection> {
        self.found.iter().filter(|collection| matches!(collection.holds, Holds::Grids | Holds::Records))
    }

    /// What to read for the lists under a key, if they make one set.
    fn choose<'a>(&'a self, lists: &[&'a Collection], key: Option<&str>) -> Option<Vec<Chosen<'a>>> {
        match *lists {
            [only] if only.holds == Holds::Grids && only.key.is_empty() => {
                Some(vec![Chosen { collection: only, members: Members::Values("puzzle".into()) }])
            }
            [only] if only.holds == Holds::Records => {
                let records = || vec![Chosen { collection: only, members: Members::Records }];
                Some(self.split_frame(only).unwrap_or_else(records))
            }
            [first, ..] if self.are_columns(lists) => Some(self.columns_beside(first, key)),
            _ => None,
        }
    }

    /// Whether some lists are the columns of one table, as `puzzles` and `solutions` are.
    fn are_columns(&self, lists: &[&Collection]) -> bool {
        let are_alike = lists.iter().all(|other| other.holds == Holds::Grids && is_beside(lists[0], other));
        are_alike && (self.column.is_some() || !are_sets(lists))
    }

    /// The columns of a table: the lists under a key, and any that are as long and have no grids, such as ratings.
    fn columns_beside(&self, first: &Collection, key: Option<&str>) -> Vec<Chosen<'_>> {
        self.found
            .iter()
            .filter(|other| {
                is_beside(first, other) && (is_under(other, key) || other.holds == Holds::Nothing)
            })
            .map(|collection| Chosen { collection, members: Members::Values(collection.key.clone()) })
            .collect()
    }

    /// The ids and the rows of a data frame, if pandas has split one into `columns`, `index` and this list.
    fn split_frame<'a>(&'a self, data: &'a Collection) -> Option<Vec<Chosen<'a>>> {
        let sibling =
            |key: &str| self.found.iter().find(|other| other.parent == data.parent && other.key == key);
        let index = sibling("index")?;
        if data.key != "data" || index.len != data.len {
            return None;
        }
        let mut scanner = Scanner::in_file(&self.file, sibling("columns")?.start);
        let names = serde_json::from_slice(scanner.value().ok()?).ok()?;
        Some(vec![
            Chosen { collection: index, members: Members::Ids },
            Chosen { collection: data, members: Members::Rows(names) },
        ])
    }

    /// The members that state rules in the objects around a list, from the nearest outwards.
    fn rules_around(&self, list: &Collection) -> Vec<SharedMember> {
        let encloses = |object: &&Collection| {
            let path = object.path();
            object.holds == Holds::Collections
                && (path.is_empty() || list.path().starts_with(&format!("{path}.")))
        };
        self.found.iter().filter(encloses).flat_map(|object| object.rules.clone()).collect()
    }
}

/// Whether a key names a list or the object that it is in. With no key, every list counts.
fn is_under(list: &Collection, key: Option<&str>) -> bool {
    key.is_none_or(|key| key == list.parent || key == list.path())
}

/// Whether a list is in the same object as the first, and is as long.
fn is_beside(first: &Collection, other: &Collection) -> bool {
    first.parent == other.parent && first.len == other.len && !other.key.is_empty()
}

/// Whether a path such as `messages.0.content` picks from a list, which then belongs to one record.
fn is_item_of(column: &Column, list: &Collection) -> bool {
    let Column::Name(path) = column else { return false };
    let inside = path.strip_prefix(&format!("{}.", list.path())).and_then(|inside| inside.split('.').next());
    inside.is_some_and(|step| step.parse::<isize>().is_ok())
}

/// Whether some lists of one length have different puzzles, as `easy` and `hard` do.
fn are_sets(lists: &[&Collection]) -> bool {
    let may_be_set = |list: &Collection| !list.is_object && !Name::of(&list.key).may_be_answer();
    let first_grids: Vec<Option<&Puzzle>> =
        lists.iter().filter(|list| may_be_set(list)).map(|list| list.first_grid.as_ref()).collect();
    let are_all_prose = first_grids.len() > 1 && first_grids.iter().all(Option::is_none);
    if are_all_prose {
        // The puzzles cannot be compared, so a name such as `question` has to show that the lists are columns.
        return !lists.iter().any(|list| Name::of(&list.key).is_grid());
    }
    let puzzles: Vec<&Puzzle> = first_grids.into_iter().flatten().filter(|grid| !grid.is_full()).collect();
    puzzles.iter().any(|other| is_other_puzzle(other.cells(), puzzles[0].cells()))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::detect::layouts::examples::{PUZZLE, text};

    fn sets(template: &str, column: Option<&str>) -> Option<Sets> {
        let file = FileRange::spooled(&mut &text(template)[..]).unwrap();
        Sets::in_document(&file, column.map(|name| Column::Name(name.into())).as_ref()).unwrap()
    }

    fn first_record(template: &str) -> String {
        let mut lines = String::new();
        sets(template, None).unwrap().open(None).unwrap().read_to_string(&mut lines).unwrap();
        lines.lines().next().unwrap().replace(PUZZLE, "<P>")
    }

    #[test]
    fn lists_of_different_puzzles_are_sets() {
        let sets = sets(r#"{"easy": ["<P>", "<P>"], "hard": ["<O>", "<O>"]}"#, None).unwrap();
        assert_eq!(sets.names(), ["easy", "hard"]);
        assert!(sets.open(None).is_err());
    }

    #[test]
    fn lists_of_one_length_are_otherwise_columns() {
        let record =
            first_record(r#"{"a": ["<P>", "<O>"], "b": ["<P>", "<O>"], "level": [1, 2], "other": [3]}"#);
        assert_eq!(record, r#"0 {"a":"<P>","b":"<P>","level":1}"#);
    }

    #[test]
    fn a_split_frame_gets_its_names_and_ids() {
        let record =
            first_record(r#"{"columns": ["n", "q"], "index": [7, 8], "data": [["a", "<P>"], ["b", "<O>"]]}"#);
        assert_eq!(record, r#"0 {"row_id":7,"n":"a","q":"<P>"}"#);
    }

    #[test]
    fn rules_around_a_list_go_into_its_records() {
        let record = first_record(r#"{"meta": {"rules": "diagonal"}, "puzzles": ["<P>", "<O>"]}"#);
        assert_eq!(record, r#"0 {"puzzles":"<P>","rules":"diagonal"}"#);
    }

    #[test]
    fn a_path_into_a_list_makes_the_document_one_record() {
        let document = r#"{"steps": ["<P>", "<S>"]}"#;
        assert!(sets(document, Some("steps.0")).is_none());
        assert!(sets(document, Some("steps")).is_some());
    }
}
