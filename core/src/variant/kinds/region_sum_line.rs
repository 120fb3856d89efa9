//! The line has the same total in each box that it passes through, or in each region if there are no boxes.

use super::equal_sum::post_equal;
use super::jigsaw::{JIGSAW, has_boxes};
use crate::variant::fault::Problem;
use crate::variant::look::{Colour, Look};
use crate::variant::rule::{Kind, Rule};

pub(in crate::variant) static REGION_SUM_LINE: Kind = Kind {
    name: "RegionSumLine",
    look: Look::Line(Colour::BLUE),
    fault: |rule| {
        (!has_boxes(rule.all) && rule.others(&JIGSAW).next().is_none()).then_some(Problem::NoRegions)
    },
    is_reversible: |_| true,
    holds: |rule, grid| pieces(rule).windows(2).all(|pair| grid.total(pair[0]) == grid.total(pair[1])),
    post: |rule, model| post_equal(&pieces(rule), model),
    says: |rule| {
        let area = if has_boxes(rule.all) { "box" } else { "region" };
        format!(
            "Region sum lines: Such a line is cut into segments wherever it passes from one {area} to \
         another. All the segments of one line have the same total, even if two of them lie in the same \
         {area}. Different lines may have different totals."
        )
        .into()
    },
    listing: "A bar (|) separates the segments.",
    clues: |rule, clues| {
        clues.line().groups(pieces(rule));
    },
    ..Kind::LINE
};

fn pieces(rule: Rule<'_>) -> Vec<&[u8]> {
    let jigsaw = rule.others(&JIGSAW).next().filter(|_| !has_boxes(rule.all));
    let region_of = |cell: u8| match jigsaw {
        Some(jigsaw) => jigsaw.cells.chunks(rule.grid.side()).position(|region| region.contains(&cell)),
        None => Some(rule.grid.box_of(cell)),
    };
    rule.cells.chunk_by(|&a, &b| region_of(a) == region_of(b)).collect()
}
