//! What a JSON value is, as far as grids go.

use gridmill_core::text::{Notation, bare};

use crate::cells::Share;
use crate::cells::{Resemblance, any_grid, has_room_for_a_grid, other_size};
use crate::record::variants::{is_unreadable_variant, spells_variant};
use crate::record::{Chat, Name};

/// An object with this many grids and little else is a collection of named puzzles. A record has fewer grids.
const MANY_GRIDS: usize = 6;

/// The share of such an object's members that must be grids. The rest may be a title or a version.
const GRIDS_IN_A_MAP: Share = Share::at_least(9, 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Nothing,
    Grid,
    /// It has grids among its own fields.
    Record,
    /// Its members are grids.
    Grids,
    /// Its members are records.
    Records,
    /// It has such collections inside.
    Collections,
}

/// Whether a value stands for one grid. An array or object may be a variant or a chat, and a string may be a damaged
/// grid or have one in prose.
pub(super) fn is_one_grid(value: &[u8]) -> bool {
    if spells_variant(value) || is_unreadable_variant(value) {
        return true;
    }
    match value {
        [b'[', ..] => any_grid(value).is_some() || Chat::of(value).is_some(),
        [b'{', ..] => any_grid(value).is_some(),
        _ => other_size(bare(value)).is_some() || has_grid_inside(value),
    }
}

fn has_grid_inside(string: &[u8]) -> bool {
    has_room_for_a_grid(string)
        && (Notation::default().resembles_puzzle(string)
            || Notation::of_any_size().puzzle_in_prose(string).is_some())
}

/// What the members of an array or object hold.
#[derive(Default)]
pub(super) struct Tally {
    is_object: bool,
    seen: usize,
    grids: usize,
    records: usize,
    collections: usize,
    /// Some key is not a row number, as those of a data frame are.
    has_names: bool,
    /// Some grid has a key such as `puzzle`.
    has_named_grid: bool,
}

impl Tally {
    pub fn new(is_object: bool) -> Tally {
        Tally { is_object, ..Tally::default() }
    }

    pub fn add(&mut self, key: &str, holds: Holds) {
        self.seen += 1;
        self.has_names |= !key.bytes().all(|byte| byte.is_ascii_digit());
        self.has_named_grid |= holds == Holds::Grid && Name::of(key).is_grid();
        match holds {
            Holds::Nothing => {}
            Holds::Grid => self.grids += 1,
            Holds::Record => self.records += 1,
            Holds::Grids | Holds::Records | Holds::Collections => {
                if self.is_object {
                    self.collections += 1;
                } else {
                    // In an array, a list of grids may be one record: a puzzle and its solution.
                    self.records += 1;
                }
            }
        }
    }

    /// Whether later members are likely to be like those so far, so that they need not be looked at.
    pub fn is_uniform(&self) -> bool {
        self.is_list() || self.grids + self.records >= MANY_GRIDS
    }

    pub fn verdict(&self) -> Holds {
        if self.is_map_of_grids() || self.is_list_of_grids() {
            Holds::Grids
        } else if self.is_map_of_records() || (self.is_list() && self.records > 0) {
            Holds::Records
        } else if self.collections > 0 && !self.has_named_grid {
            Holds::Collections
        } else if self.grids + self.records > 0 {
            Holds::Record
        } else {
            Holds::Nothing
        }
    }

    /// Whether it is an array, or an object whose keys are row numbers.
    fn is_list(&self) -> bool {
        !self.is_object || !self.has_names
    }

    fn is_list_of_grids(&self) -> bool {
        self.is_list() && self.grids > 0 && self.grids >= self.records
    }

    fn is_map_of_grids(&self) -> bool {
        self.grids >= MANY_GRIDS && GRIDS_IN_A_MAP.is_reached(self.grids, self.seen)
    }

    fn is_map_of_records(&self) -> bool {
        self.records == self.seen && self.records > 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::{PUZZLE, text};

    fn object(members: &[(&str, Holds)]) -> Holds {
        let mut tally = Tally::new(true);
        for &(key, holds) in members {
            tally.add(key, holds);
        }
        tally.verdict()
    }

    #[test]
    fn a_string_is_a_grid_even_if_damaged_or_in_prose() {
        for value in ["\"<P>\"", "\"Solve <P> now\"", &format!("\"{}\"", &PUZZLE[1..])] {
            assert!(is_one_grid(&text(value)), "{value}");
        }
        assert!(!is_one_grid(b"\"easy\""));
    }

    #[test]
    fn numbered_members_make_a_list() {
        assert_eq!(object(&[("0", Holds::Grid), ("1", Holds::Grid)]), Holds::Grids);
        assert_eq!(object(&[("0", Holds::Record)]), Holds::Records);
    }

    #[test]
    fn a_map_of_grids_has_many_and_little_else() {
        let mut members = vec![("a", Holds::Grid); MANY_GRIDS];
        assert_eq!(object(&members[1..]), Holds::Record);
        assert_eq!(object(&members), Holds::Grids);
        members.push(("title", Holds::Nothing));
        assert_eq!(object(&members), Holds::Record);
    }

    #[test]
    fn a_map_of_records_has_several_and_nothing_else() {
        assert_eq!(object(&[("a", Holds::Record), ("b", Holds::Record)]), Holds::Records);
        assert_eq!(object(&[("a", Holds::Record)]), Holds::Record);
    }

    #[test]
    fn a_named_grid_makes_a_record_of_an_object_with_lists() {
        assert_eq!(object(&[("steps", Holds::Grids)]), Holds::Collections);
        assert_eq!(object(&[("steps", Holds::Grids), ("puzzle", Holds::Grid)]), Holds::Record);
    }
}
