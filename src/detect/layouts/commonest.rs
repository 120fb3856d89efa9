//! The most common of some widths.

/// The width that occurs most often. Of those that occur equally often, the greatest is taken.
pub(super) fn commonest(mut widths: Vec<usize>) -> Option<usize> {
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
