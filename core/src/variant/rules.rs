//! A puzzle's variant rules.

use std::sync::OnceLock;

use super::fault::{Problem, RuleError};
use super::geometry::Geometry;
use super::kinds::{self, KINDS};
use super::model::Model;
use super::names::Names;
use super::rule::{Digits, Entry, Kind, Rule, RuleList};

const MOST_RULES: usize = 4096;
const MOST_CELLS: usize = 16_384;
pub(crate) const LONGEST_RULE: usize = 1024;

/// All the variant rules of a puzzle.
#[derive(Clone, Default)]
pub struct Rules {
    pub(super) list: RuleList,
    /// How many of the rules were added by their names. Many puzzles can share those.
    pub(super) shared: usize,
    /// The names that added rules, such as `diagonal`.
    pub named: Names,
    /// The names that the record has in a field of their own, and that an output with its fields therefore keeps.
    pub named_in_fields: Names,
    /// The text that spelt the puzzle together with these rules.
    pub source: Option<Box<[u8]>>,
    unread: Option<Unread>,
    pub(super) identity: OnceLock<Box<[u8]>>,
}

/// Prose or drawings that may stand for rules which gridmill cannot read.
#[derive(Clone)]
#[non_exhaustive]
pub struct Unread {
    /// The name of the first field that has them.
    pub field: Box<str>,
    /// What all such fields hold. It tells two puzzles apart that have nothing else to differ in.
    pub text: Vec<u8>,
    /// The cells of the solution that came with the puzzle, if one did.
    pub label: Option<Box<[u8]>>,
}

impl Unread {
    pub(crate) fn new(field: &str, text: &[u8]) -> Unread {
        Unread { field: field.into(), text: text.into(), label: None }
    }
}

impl Rules {
    /// Makes an empty list of rules for a grid.
    pub fn new(geometry: Geometry) -> Rules {
        Rules { list: RuleList { geometry, ..RuleList::default() }, ..Rules::default() }
    }

    pub(super) fn reserve(&mut self, rules: usize, cells: usize) {
        self.list.entries.reserve(rules);
        self.list.numbers.reserve(rules);
        self.list.cells.reserve(cells);
    }

    /// The grid that the rules are for.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.list.geometry
    }

    /// Each rule, in the order in which they were added.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Rule<'_>> {
        self.list.iter()
    }

    /// Whether any of the rules is the puzzle's own, such as a cage, and was not added by its name.
    #[inline]
    pub fn has_own(&self) -> bool {
        self.list.entries.len() > self.shared
    }

    /// Whether the puzzle is a classic one after all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.entries.is_empty() && self.unread.is_none()
    }

    /// The prose or drawings that may stand for further rules, if the puzzle has any.
    #[inline]
    pub fn unread(&self) -> Option<&Unread> {
        self.unread.as_ref()
    }

    pub(super) fn set_unread(&mut self, unread: Option<Unread>) {
        self.unread = unread;
        self.identity.take();
    }

    /// Notes that a field may hold rules which cannot be read.
    pub fn add_unread(&mut self, field: &str, text: &[u8]) {
        self.unread.get_or_insert_with(|| Unread::new(field, b"")).text.extend_from_slice(text);
        self.identity.take();
    }

    /// Keeps the solution that came with a puzzle whose rules cannot all be read. The first one stays.
    pub(crate) fn add_label(&mut self, cells: &[u8]) {
        if let Some(unread) = &mut self.unread {
            unread.label.get_or_insert_with(|| cells.into());
        }
    }

    /// The names that must stand beside the puzzle's cells, or beside its constraint string if it has rules of its own.
    #[inline]
    pub fn names_to_tag(&self) -> Names {
        let unknown = if self.unread.is_some() { Names::UNKNOWN } else { Names::NONE };
        if self.has_own() { unknown } else { self.named | unknown }
    }

    #[inline]
    pub(super) fn add(&mut self, kind: &'static Kind, numbers: &[i32], cells: &[u8]) {
        let list = &mut self.list;
        let span = |start: usize, len: usize| (start as u32, (start + len) as u32);
        let (own_cells, own_numbers) =
            (span(list.cells.len(), cells.len()), span(list.numbers.len(), numbers.len()));
        list.entries.push(Entry { kind, cells: own_cells, numbers: own_numbers });
        list.cells.extend_from_slice(cells);
        list.numbers.extend_from_slice(numbers);
        self.identity.take();
    }

    /// Takes back any rule of a kind on just these cells.
    pub(super) fn remove(&mut self, kind: &'static Kind, cells: &[u8]) {
        let RuleList { entries, cells: all, .. } = &mut self.list;
        entries.retain(|entry| {
            !std::ptr::eq(entry.kind, kind) || all[entry.cells.0 as usize..entry.cells.1 as usize] != *cells
        });
    }

    pub(super) fn check_size(&self) -> Result<(), RuleError> {
        if self.list.entries.len() > MOST_RULES || self.list.cells.len() > MOST_CELLS {
            return Err(Problem::TooMany.of("rules"));
        }
        Ok(())
    }

    /// Refuses rules that make no sense. No other may be checked or posted.
    pub(super) fn validate(&self) -> Result<(), RuleError> {
        self.check_size()?;
        let fault = |rule: Rule<'_>| match rule.cells.len().max(rule.numbers.len()) {
            0..=LONGEST_RULE => (rule.kind.fault)(rule),
            _ => Some(Problem::TooMany),
        };
        self.iter().try_for_each(|rule| fault(rule).map_or(Ok(()), |problem| Err(problem.of(rule.kind.name))))
    }

    /// Whether the grid's boxes count. In a jigsaw they do not.
    pub fn has_boxes(&self) -> bool {
        kinds::has_boxes(&self.list)
    }

    /// The first kind of rule that a full grid breaks, by its place in `KINDS`.
    pub(crate) fn broken_by(&self, grid: &[u8]) -> Option<usize> {
        let broken = self.iter().find(|&rule| !(rule.kind.holds)(rule, Digits(grid)))?;
        KINDS.iter().position(|&kind| std::ptr::eq(kind, broken.kind))
    }

    pub(crate) fn post_to(&self, model: &mut Model) {
        model.start(self.geometry(), self.has_boxes());
        for rule in self.iter() {
            (rule.kind.post)(rule, model);
        }
        model.derive_short_sums();
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter().map(|rule| (rule.kind.name, rule.numbers, rule.cells))).finish()
    }
}
