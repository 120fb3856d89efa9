//! The kinds of rule, listed. A new one is a file here, with a line in this table.

mod all_different;
mod anti_consecutive;
mod arrow;
mod between;
mod cage;
mod chess;
mod diagonal;
mod disjoint_sets;
mod double_arrow;
mod edges;
mod entropic;
mod equal_sum;
mod given;
mod greater_than;
mod indexing;
mod jigsaw;
mod kropki;
mod little_killer;
mod lockout;
mod modular;
mod pair;
mod pair_words;
mod palindrome;
mod pill_arrow;
mod quad;
mod region_sum_line;
mod renban;
mod same_values;
mod sandwich;
mod skyscraper;
mod sum;
mod thermo;
mod whisper;
mod windoku;
mod x_sum;
mod xv;
mod zipper;

use super::rule::{Kind, Rule};

macro_rules! kinds {
    ($($file:ident: $($kind:ident)*,)*) => {
        $(pub(super) use $file::{$($kind),*};)*

        pub(super) static KINDS: &[&Kind] = &[$($(&$kind,)*)*];
    };
}

// Prompts state the kinds in this order, so the order of those that are here must not change.
kinds! {
    given: GIVEN,
    cage: CAGE,
    kropki: WHITE_DOT BLACK_DOT STRICT_KROPKI,
    jigsaw: NO_BOXES JIGSAW,
    diagonal: DIAGONAL,
    windoku: WINDOKU,
    disjoint_sets: DISJOINT_SETS,
    chess: ANTI_KNIGHT ANTI_KING,
    anti_consecutive: ANTI_CONSECUTIVE,
    all_different: ALL_DIFFERENT,
    sum: SUM,
    arrow: ARROW,
    pill_arrow: PILL_ARROW,
    double_arrow: DOUBLE_ARROW,
    equal_sum: EQUAL_SUM,
    region_sum_line: REGION_SUM_LINE,
    zipper: ZIPPER,
    little_killer: LITTLE_KILLER,
    thermo: THERMO,
    whisper: WHISPER,
    renban: RENBAN,
    palindrome: PALINDROME,
    between: BETWEEN,
    lockout: LOCKOUT,
    modular: MODULAR,
    entropic: ENTROPIC,
    xv: X V STRICT_XV,
    greater_than: GREATER_THAN,
    quad: QUAD,
    same_values: SAME_VALUES,
    sandwich: SANDWICH,
    x_sum: X_SUM,
    skyscraper: SKYSCRAPER,
    indexing: INDEXING,
    pair: PAIR PAIR_X,
}

pub(super) use jigsaw::{grouped, has_boxes, regions_of};

/// The houses that a rule adds, if the shape of the boxes decides where they lie.
pub(super) fn houses_from_boxes(rule: Rule<'_>) -> Option<Vec<Vec<u8>>> {
    if std::ptr::eq(rule.kind, &WINDOKU) {
        Some(windoku::windows(rule.grid).collect())
    } else if std::ptr::eq(rule.kind, &DISJOINT_SETS) {
        Some(disjoint_sets::sets(rule.grid))
    } else {
        None
    }
}

/// The name in a reason, given the kind's place in the table.
pub(crate) fn word_for(kind: usize) -> String {
    // `--rules` has another name for it than constraint strings have.
    if std::ptr::eq(KINDS[kind], &ANTI_CONSECUTIVE) {
        "nonconsecutive".into()
    } else {
        KINDS[kind].name.to_lowercase()
    }
}
