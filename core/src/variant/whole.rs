//! The variants that have a name, and can be asked for by it.

use std::fmt;

/// A variant that can be named for a whole input, or generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Both diagonals have each digit once.
    Diagonal,
    /// Each of the box-shaped windows has each digit once. They stand one cell apart, from the second row and
    /// column on.
    Windoku,
    /// The cells at the same place in their boxes have each digit once.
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
    /// Each puzzle has thermometers of its own, along which the digits rise.
    Thermo,
    /// Each puzzle has arrows of its own, whose digits add up to the one in their circle.
    Arrow,
    /// Each puzzle has white and black dots of its own between neighbours.
    Kropki,
    /// Each puzzle has marks of its own between neighbours that add up to 10 or to 5.
    Xv,
    /// Each puzzle has lines of its own, along which successive digits are far apart.
    Whisper,
    /// Each puzzle has lines of its own, which hold a run of digits in any order.
    Renban,
    /// Each puzzle has totals of its own, of the digits between the lowest and the highest of a row or a column.
    Sandwich,
    /// Each puzzle has totals of its own, of some diagonals.
    LittleKiller,
    /// There are no rules beyond those that gridmill can read, whatever a record's prose or drawings may say.
    Classic,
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
        Self::Thermo,
        Self::Arrow,
        Self::Kropki,
        Self::Xv,
        Self::Whisper,
        Self::Renban,
        Self::Sandwich,
        Self::LittleKiller,
        Self::Classic,
    ];

    /// The name that `--rules` takes.
    #[inline]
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
            Self::Thermo => "thermo",
            Self::Arrow => "arrow",
            Self::Kropki => "kropki",
            Self::Xv => "xv",
            Self::Whisper => "whisper",
            Self::Renban => "renban",
            Self::Sandwich => "sandwich",
            Self::LittleKiller => "littlekiller",
            Self::Classic => "classic",
        }
    }

    /// Whether the variant's rules differ from puzzle to puzzle, so that its name alone adds none.
    #[inline]
    pub fn is_own(self) -> bool {
        self.has_drawn_clues() || matches!(self, Self::Jigsaw | Self::Killer)
    }

    /// Whether the variant's clues are lines, marks or numbers outside the grid. Unlike regions and cages, those cannot
    /// be written as a label for each cell.
    #[inline]
    pub fn has_drawn_clues(self) -> bool {
        use Variant::*;
        matches!(self, Thermo | Arrow | Kropki | Xv | Whisper | Renban | Sandwich | LittleKiller)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
