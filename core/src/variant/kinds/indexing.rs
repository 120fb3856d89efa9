//! A cell says where in its row its column's number stands, or where in its column its row's number does.

use crate::variant::rule::{Kind, Syntax};
use crate::variant::sets::{digits, only};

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
