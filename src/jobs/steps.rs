//! A puzzle's steps in words, for the formats that have no column for them.

use gridmill_core::Step;

/// Adds a line for each step, such as `# 1. hidden single (1.2): ...`. The lines are comments, so the output can
/// be read as puzzles again.
pub(super) fn add_as_comments(steps: &[Step], text: &mut String) {
    for (number, step) in (1..).zip(steps) {
        let technique = step.technique.as_str().replace('_', " ");
        *text += &format!("\n# {number}. {technique} ({}): {}", step.rating, step.text);
    }
}
