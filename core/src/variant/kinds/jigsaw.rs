//! Regions that have each digit once, and grids without boxes.

use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::look::Look;
use crate::variant::rule::{Kind, RuleList, Syntax};

pub(in crate::variant) static NO_BOXES: Kind = Kind {
    name: "NoBoxes",
    look: Look::Borders,
    syntax: Syntax::Nothing,
    says: |_| "No boxes: The usual rule about boxes does not apply to this grid.".into(),
    is_said_first: true,
    ..Kind::LINE
};

pub(in crate::variant) static JIGSAW: Kind = Kind {
    name: "Jigsaw",
    look: Look::Borders,
    syntax: Syntax::Layout,
    holds: |rule, grid| rule.cells.chunks(rule.grid.side()).all(|region| grid.are_distinct(region)),
    post: |rule, model| rule.cells.chunks(rule.grid.side()).for_each(|region| model.distinct(region)),
    says: |rule| {
        let boxes = if has_boxes(rule.all) { " The boxes apply as well." } else { "" };
        format!("Jigsaw regions: Each region contains every digit exactly once.{boxes}").into()
    },
    clues: |rule, clues| {
        let mut regions: Vec<&[u8]> = rule.cells.chunks(rule.grid.side()).collect();
        regions.sort_unstable();
        for region in regions {
            clues.line().cells(region);
        }
    },
    is_said_first: true,
    ..Kind::LINE
};

pub(in crate::variant) fn has_boxes(rules: &RuleList) -> bool {
    rules.geometry.box_rows > 1 && !rules.entries.iter().any(|entry| std::ptr::eq(entry.kind, &NO_BOXES))
}

/// The cells in the order of their labels, and where each label's start among them.
pub(in crate::variant) fn grouped(labels: &[u8]) -> ([u8; 256], Vec<u16>) {
    let mut starts = vec![0u16; labels.iter().max().map_or(0, |&last| usize::from(last) + 1) + 1];
    for &label in labels {
        starts[usize::from(label)] += 1;
    }
    for label in 1..starts.len() {
        starts[label] += starts[label - 1];
    }
    let mut cells = [0; 256];
    for (cell, &label) in labels.iter().enumerate().rev() {
        starts[usize::from(label)] -= 1;
        cells[usize::from(starts[usize::from(label)])] = cell as u8;
    }
    (cells, starts)
}

/// The cells of each region in turn. One group of another size is free, and is left out.
pub(in crate::variant) fn regions_of(labels: &[u8], grid: Geometry) -> Result<Vec<u8>, Problem> {
    if labels.len() != grid.cells() {
        return Err(Problem::LayoutSize);
    }
    let ((cells, starts), mut regions, mut odd_groups) =
        (grouped(labels), Vec::with_capacity(labels.len()), 0);
    for group in starts.windows(2).map(|span| &cells[span[0].into()..span[1].into()]) {
        if group.len() == grid.side() {
            regions.extend_from_slice(group);
        } else if !group.is_empty() {
            odd_groups += 1;
        }
    }
    if odd_groups > 1 || regions.is_empty() { Err(Problem::RegionSize) } else { Ok(regions) }
}
