//! Texts for the tests of detection.

pub(crate) const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub(crate) const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub(crate) const OTHER_PUZZLE: &str =
    "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......";

/// Fills in a template: `<P>` is a puzzle, `<S>` its solution, `<O>` another puzzle, and `<G>` the first as a grid.
pub(crate) fn text(template: &str) -> Vec<u8> {
    let filled = template.replace("<P>", PUZZLE).replace("<S>", SOLUTION).replace("<O>", OTHER_PUZZLE);
    filled.replace("<G>", &drawn(PUZZLE)).into_bytes()
}

/// A 9x9 grid with a line for each row.
pub(crate) fn drawn(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[row * 9..][..9])).collect()
}

pub(crate) fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    crate::io::lines(text).map(|(_, line)| line).collect()
}
