//! Showing results: `table` and `compare` each make a `document`, and `chart` draws them.

pub mod chart;
mod compare;
mod document;
mod legend;
mod table;

use super::results::Named;
pub use document::Document;

/// The figures of one benchmark, or several benchmarks side by side.
pub fn document(all: &[Named]) -> Document {
    let [only] = all else { return compare::of_files(all) };
    let mut document = table::of(&only.results);
    compare::add_leads(&mut document, &only.results);
    document
}
