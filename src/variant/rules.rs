//! A puzzle's variant rules.

use std::sync::OnceLock;

use super::fault::{Problem, RuleError};
use super::geometry::Geometry;
use super::kinds::{self, KINDS};
use super::model::Model;
use super::rule::{Digits, Entry, Kind, Rule, RuleList};

const MOST_RULES: usize = 4096;
const MOST_CELLS: usize = 16_384;
pub(crate) const LONGEST_RULE: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub(super) list: RuleList,
    /// So many of the last rules hold for the whole input, and are not the record's own.
    pub(super) shared: usize,
    /// The text that spelt the puzzle together with these rules.
    pub source: Option<Box<[u8]>>,
    /// That text has words or drawings, which may stand for a rule.
    pub may_lack_a_rule: bool,
    pub(super) identity: OnceLock<Box<str>>,
}

impl Rules {
    pub fn new(geometry: Geometry) -> Rules {
        Rules { list: RuleList { geometry, ..RuleList::default() }, ..Rules::default() }
    }

    pub(super) fn reserve(&mut self, rules: usize, cells: usize) {
        self.list.entries.reserve(rules);
        self.list.numbers.reserve(rules);
        self.list.cells.reserve(cells);
    }

    pub fn geometry(&self) -> Geometry {
        self.list.geometry
    }

    pub fn iter(&self) -> impl Iterator<Item = Rule<'_>> {
        self.list.iter()
    }

    pub(super) fn own(&self) -> impl Iterator<Item = Rule<'_>> {
        self.iter().take(self.list.entries.len() - self.shared)
    }

    pub fn has_own(&self) -> bool {
        self.list.entries.len() > self.shared || self.may_lack_a_rule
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

    pub fn has_boxes(&self) -> bool {
        kinds::has_boxes(&self.list)
    }

    /// The first kind of rule that a full grid breaks, by its place in `KINDS`.
    pub fn broken_by(&self, grid: &[u8]) -> Option<usize> {
        let broken = self.iter().find(|&rule| !(rule.kind.holds)(rule, Digits(grid)))?;
        KINDS.iter().position(|&kind| std::ptr::eq(kind, broken.kind))
    }

    pub fn post_to(&self, model: &mut Model) {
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
