//! The cells at the same place in their boxes differ.

use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::rule::{Kind, Syntax};

pub(in crate::variant) static DISJOINT_SETS: Kind = Kind {
    name: "DisjointSets",
    syntax: Syntax::Nothing,
    fault: |rule| (rule.grid.box_rows == 1).then_some(Problem::NoRegions),
    holds: |rule, grid| sets(rule.grid).iter().all(|set| grid.are_distinct(set)),
    post: |rule, model| sets(rule.grid).iter().for_each(|set| model.distinct(set)),
    says: |rule| {
        format!(
            "Disjoint groups: Cells that have the same position in their boxes of {} rows by {} columns \
         hold different digits. For example, the top left cells of all the boxes contain every digit \
         exactly once.",
            rule.grid.box_rows, rule.grid.box_columns
        )
        .into()
    },
    is_said_first: true,
    ..Kind::LINE
};

pub(super) fn sets(grid: Geometry) -> Vec<Vec<u8>> {
    let boxes: Vec<Vec<u8>> = grid.boxes().collect();
    (0..grid.side()).map(|place| boxes.iter().map(|cells| cells[place]).collect()).collect()
}
