//! A cell says where in its row its column's number stands, or where in its column its row's number does.

use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{digits, only};

const COLUMN_INDEXERS: &str = "Column indexers: If a column indexer is in column m and holds the digit n, \
    then the cell in \
    column n of the same row holds the digit m. For example, if r2c1 is a column indexer and holds 4, then \
    r2c4 holds 1.";

const ROW_INDEXERS: &str = "Row indexers: If a row indexer is in row m and holds the digit n, \
    then the cell in row n of \
    the same column holds the digit m. For example, if r1c2 is a row indexer and holds 4, then r4c2 holds 1.";

pub(in crate::variant) static INDEXING: Kind = Kind {
    name: "Indexing",
    syntax: Syntax::AxisThenCells,
    is_unordered: true,
    holds: |rule, grid| {
        rule.cells.iter().all(|&cell| {
            let ((row, column), pointed) = (rule.grid.place(cell), grid.at(cell) - 1);
            let (target, number) =
                if rule.numbers[0] == 0 { ((row, pointed), column) } else { ((pointed, column), row) };
            rule.grid.cell(target.0, target.1).is_some_and(|target| grid.at(target) == number + 1)
        })
    },
    post: |rule, model| {
        for (row, column) in rule.cells.iter().map(|&cell| rule.grid.place(cell)) {
            let (line, place) = if rule.numbers[0] == 0 {
                (rule.grid.row(row), column)
            } else {
                (rule.grid.column(column), row)
            };
            model.own(&line, &[place], narrow);
        }
    },
    says: |rule| if rule.numbers[0] == 0 { COLUMN_INDEXERS.into() } else { ROW_INDEXERS.into() },
    clues: |rule, clues| {
        for &cell in rule.cells {
            clues.line().cell(cell);
        }
    },
    ..Kind::LINE
};

fn narrow(cells: &mut [u16], numbers: &[i32]) {
    let (own, number) = (numbers[0] as usize, only(numbers[0] + 1));
    let has_number = |&digit: &i32| cells[digit as usize - 1] & number != 0;
    let pointed = digits(cells[own]).filter(has_number).fold(0, |all, digit| all | only(digit));
    cells[own] = pointed;
    for (cell, _) in cells.iter_mut().zip(1..).filter(|&(_, digit)| pointed & only(digit) == 0) {
        *cell &= !number;
    }
}
