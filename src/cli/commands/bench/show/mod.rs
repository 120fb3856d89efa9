//! Showing results: `table` and `compare` each make a `document`, and `chart` draws them.

pub mod chart;
mod compare;
mod document;
mod legend;
mod table;

use super::results::Named;
pub use document::Document;

/// The document as Markdown. A report is read far from the terminal, so it holds its own warnings.
pub fn markdown(all: &[Named]) -> String {
    let mut document = document(all);
    document.notes.extend(warnings(all));
    document.to_markdown()
}

/// The warnings that the document leaves out. A comparison of several files has theirs in its notes.
pub fn warnings(all: &[Named]) -> Vec<String> {
    let [only] = all else { return Vec::new() };
    only.results.warnings.iter().map(|warning| format!("warning: {warning}")).collect()
}

/// The figures of one benchmark, or several benchmarks side by side.
pub fn document(all: &[Named]) -> Document {
    let [only] = all else { return compare::of_files(all) };
    let mut document = table::of(&only.results);
    compare::add_leads(&mut document, &only.results);
    document
}
