//! Box-shaped windows have each digit once. They stand one cell apart, and clear of the border.

use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static WINDOKU: Kind = Kind {
    name: "Windoku",
    look: Look::Houses(|grid| windows(grid).collect()),
    syntax: Syntax::Nothing,
    fault: |rule| (rule.grid.box_rows == 1).then_some(Problem::NoRegions),
    holds: |rule, grid| windows(rule.grid).all(|window| grid.are_distinct(&window)),
    post: |rule, model| windows(rule.grid).for_each(|window| model.distinct(&window)),
    says: |_| "Windows: Each window is an extra box, and contains every digit exactly once.".into(),
    clues: |rule, clues| {
        for window in windows(rule.grid) {
            clues.line().cells(&window);
        }
    },
    is_said_first: true,
    ..Kind::LINE
};

pub(super) fn windows(grid: Geometry) -> impl Iterator<Item = Vec<u8>> {
    let starts = move |len: usize| (1..grid.side() - len).step_by(len + 1);
    starts(grid.box_rows)
        .flat_map(move |top| starts(grid.box_columns).map(move |left| grid.box_at(top, left)))
}
