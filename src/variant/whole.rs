//! The variants that have a name, and can be asked for by it.

use std::fmt;

use super::kinds::*;
use super::rules::Rules;

/// A variant that can be named for a whole input, or generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Both diagonals have each digit once.
    Diagonal,
    /// So have the box-shaped windows that stand one cell apart, from the second row and column on.
    Windoku,
    /// So have the cells at the same place in their boxes.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// No neighbours differ by 1.
    NonConsecutive,
    /// Each puzzle has regions of its own in place of the boxes.
    Jigsaw,
    /// Each puzzle has cages of its own, with their totals.
    Killer,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] = &[
        Self::Diagonal,
        Self::Windoku,
        Self::Disjoint,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::Jigsaw,
        Self::Killer,
    ];

    /// The name that `--rules` takes.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Disjoint => "disjoint",
            Self::AntiKnight => "antiknight",
            Self::AntiKing => "antiking",
            Self::NonConsecutive => "nonconsecutive",
            Self::Jigsaw => "jigsaw",
            Self::Killer => "killer",
        }
    }

    /// Whether its rules differ from puzzle to puzzle, so that the name alone adds none.
    pub(crate) fn is_own(self) -> bool {
        matches!(self, Self::Jigsaw | Self::Killer)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Rules {
    /// Adds rules that hold for a whole input. No others may follow them.
    pub fn add_shared(&mut self, variants: &[Variant]) {
        let before = self.list.entries.len();
        for variant in variants {
            match variant {
                Variant::Diagonal => [-1, 1].into_iter().for_each(|slope| self.add(&DIAGONAL, &[slope], &[])),
                Variant::Windoku => self.add(&WINDOKU, &[], &[]),
                Variant::Disjoint => self.add(&DISJOINT_SETS, &[], &[]),
                Variant::AntiKnight => self.add(&ANTI_KNIGHT, &[], &[]),
                Variant::AntiKing => self.add(&ANTI_KING, &[], &[]),
                Variant::NonConsecutive => self.add(&ANTI_CONSECUTIVE, &[], &[]),
                Variant::Jigsaw | Variant::Killer => {}
            }
        }
        self.shared += self.list.entries.len() - before;
    }

    /// Replaces the boxes. Each cell has its region's label.
    pub fn add_regions(&mut self, labels: &[u8]) -> Result<(), super::RuleError> {
        let regions = regions_of(labels, self.geometry()).map_err(|problem| problem.of("regions"))?;
        self.add(&NO_BOXES, &[], &[]);
        self.add(&JIGSAW, &[], &regions);
        Ok(())
    }

    /// For each cell, the number of its region or its cage, by the order in which those are met.
    pub fn labels_of(&self, variant: Variant) -> Vec<u8> {
        let (kind, side) = (if variant == Variant::Killer { &CAGE } else { &JIGSAW }, self.geometry().side());
        let mut groups: Vec<&[u8]> = self
            .iter()
            .filter(|rule| std::ptr::eq(rule.kind, kind))
            .flat_map(|rule| rule.cells.chunks(side))
            .collect();
        groups.sort_by_key(|cells| cells.iter().min());
        let mut labels = vec![0; self.geometry().cells()];
        for (cells, label) in groups.into_iter().zip(0..=u8::MAX) {
            cells.iter().for_each(|&cell| labels[usize::from(cell)] = label);
        }
        labels
    }

    /// Each cell has its cage's number, which is that of its total.
    pub fn add_cages(&mut self, labels: &[u8], totals: &[i32]) {
        let (cells, starts) = grouped(labels);
        self.reserve(totals.len(), labels.len());
        for (&total, span) in totals.iter().zip(starts.windows(2)) {
            self.add(&CAGE, &[total], &cells[span[0].into()..span[1].into()]);
        }
    }
}
