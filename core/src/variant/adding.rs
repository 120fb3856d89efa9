//! Adding the rules that a record gives by name, as regions or as cages.

use super::fault::RuleError;
use super::kinds::*;
use super::names::Names;
use super::rule::Kind;
use super::rules::{Rules, Unread};
use super::whole::Variant;

impl Rules {
    /// Adds the rules that some names stand for. The name `classic` takes back any rule that could not be read.
    pub(crate) fn add_named(&mut self, names: Names) {
        let before = self.list.entries.len();
        for variant in names.without(self.named).variants() {
            match variant {
                Variant::Diagonal => [-1, 1].into_iter().for_each(|slope| self.add(&DIAGONAL, &[slope], &[])),
                Variant::Windoku => self.add(&WINDOKU, &[], &[]),
                Variant::Disjoint => self.add(&DISJOINT_SETS, &[], &[]),
                Variant::AntiKnight => self.add(&ANTI_KNIGHT, &[], &[]),
                Variant::AntiKing => self.add(&ANTI_KING, &[], &[]),
                Variant::NonConsecutive => self.add(&ANTI_CONSECUTIVE, &[], &[]),
                _ => {}
            }
        }
        self.shared += self.list.entries.len() - before;
        self.named |= names.without_own().without(Variant::Classic);
        if names.contains(Variant::Classic) {
            self.named = self.named.without(Names::UNKNOWN);
            self.set_unread(None);
        } else if names.contains(Names::UNKNOWN) && self.unread().is_none() {
            self.set_unread(Some(Unread::new("rules", b"")));
        }
    }

    /// Whether one of these names is that of a variant with clues of its own, and no such clue is among the rules.
    pub(crate) fn lack_clues_of(&self, names: Names) -> bool {
        let has =
            |kinds: &[&Kind]| self.iter().any(|rule| kinds.iter().any(|&kind| std::ptr::eq(kind, rule.kind)));
        let has_clues_of = |variant| match variant {
            Variant::Jigsaw => has(&[&JIGSAW]),
            Variant::Killer => has(&[&CAGE, &SUM]),
            Variant::Thermo => has(&[&THERMO]),
            Variant::Arrow => has(&[&ARROW, &PILL_ARROW]),
            Variant::Kropki => has(&[&WHITE_DOT, &BLACK_DOT, &STRICT_KROPKI]),
            Variant::Xv => has(&[&X, &V, &STRICT_XV]),
            Variant::Whisper => has(&[&WHISPER]),
            Variant::Renban => has(&[&RENBAN]),
            Variant::Sandwich => has(&[&SANDWICH]),
            Variant::LittleKiller => has(&[&LITTLE_KILLER]),
            _ => true,
        };
        !names.variants().all(has_clues_of)
    }

    /// Replaces the boxes by regions. `labels` has the number of each cell's region.
    pub fn add_regions(&mut self, labels: &[u8]) -> Result<(), RuleError> {
        let regions = regions_of(labels, self.geometry()).map_err(|problem| problem.of("regions"))?;
        self.add(&NO_BOXES, &[], &[]);
        self.add(&JIGSAW, &[], &regions);
        Ok(())
    }

    /// For each cell, the number of its cage for [`Variant::Killer`], and otherwise of its region. They are
    /// numbered in the order in which they are met.
    pub fn labels_of(&self, variant: Variant) -> Vec<u8> {
        let kind = if variant == Variant::Killer { &CAGE } else { &JIGSAW };
        let mut groups: Vec<&[u8]> = self
            .iter()
            .filter(|rule| std::ptr::eq(rule.kind, kind))
            .flat_map(|rule| rule.cells.chunks(self.geometry().side()))
            .collect();
        groups.sort_by_key(|cells| cells.iter().min());
        let mut labels = vec![0; self.geometry().cells()];
        for (cells, label) in groups.into_iter().zip(0..=u8::MAX) {
            cells.iter().for_each(|&cell| labels[usize::from(cell)] = label);
        }
        labels
    }

    /// Adds cages. `labels` has the number of each cell's cage, which is the index of its total.
    pub fn add_cages(&mut self, labels: &[u8], totals: &[i32]) {
        let (cells, starts) = grouped(labels);
        self.reserve(totals.len(), labels.len());
        for (&total, span) in totals.iter().zip(starts.windows(2)) {
            self.add(&CAGE, &[total], &cells[span[0].into()..span[1].into()]);
        }
    }
}
