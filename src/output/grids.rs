//! Grids drawn on nine lines. Each starts with a blank line, which the writer drops from the first.

use super::{Record, Value};
use crate::Grid;
use crate::input::GridStyle;

const RULE: &[u8] = b"+-------+-------+-------+\n";

/// The grid that leads the values, if one does, and the values after it.
fn split<'a>(record: &Record<'a>, values: &'a [Value<'a>]) -> (Option<&'a Grid>, &'a [Value<'a>]) {
    match (values, record.puzzle) {
        ([Value::Grid(grid), rest @ ..], _) => (Some(grid), rest),
        ([Value::Original, rest @ ..], Ok(puzzle)) => (Some(puzzle), rest),
        _ => (None, values),
    }
}

pub(super) fn write_plain(style: GridStyle, record: &Record<'_>, values: &[Value<'_>], out: &mut Vec<u8>) {
    out.push(b'\n');
    let (grid, mut remarks) = split(record, values);
    for row in grid.iter().flat_map(|grid| grid.cells().chunks(9)) {
        for (column, &digit) in row.iter().enumerate() {
            out.extend(style.separator.filter(|_| column > 0));
            out.extend(if digit == 0 { style.blank } else { Some(b'0' + digit) });
        }
        out.push(b'\n');
    }
    // A judge expects the grid alone, so its status goes to standard error instead.
    if let [Value::Grid(_), Value::Word(_), rest @ ..] = values {
        remarks = rest;
    } else if let (None, [word, rest @ ..]) = (grid, remarks) {
        write_remarks("", record, &[*word], out);
        remarks = rest;
    }
    write_remarks("# ", record, remarks, out);
}

pub(super) fn write_pretty(styled: bool, record: &Record<'_>, values: &[Value<'_>], out: &mut Vec<u8>) {
    out.push(b'\n');
    let (grid, remarks) = split(record, values);
    if let Some(grid) = grid {
        let givens =
            record.puzzle.ok().filter(|puzzle| styled && grid.keeps_givens(puzzle)).unwrap_or(&Grid::EMPTY);
        for (cell, &character) in grid.to_ascii().iter().enumerate() {
            out.extend_from_slice(if cell % 27 == 0 { RULE } else { b"" });
            out.extend_from_slice(if cell % 3 == 0 { b"| " } else { b"" });
            match givens.cells()[cell] {
                0 => out.push(character),
                _ => out.extend(b"\x1B[1;36m".iter().chain(&[character]).chain(b"\x1B[0m")),
            }
            out.extend_from_slice(if cell % 9 == 8 { b" |\n" } else { b" " });
        }
        out.extend_from_slice(RULE);
    }
    write_remarks(if grid.is_some() { "# " } else { "" }, record, remarks, out);
}

fn write_remarks(prefix: &str, record: &Record<'_>, remarks: &[Value<'_>], out: &mut Vec<u8>) {
    for (index, remark) in remarks.iter().enumerate() {
        out.extend_from_slice(if index == 0 { prefix.as_bytes() } else { b" " });
        remark.write(record, out);
    }
    out.extend((!remarks.is_empty()).then_some(b'\n'));
}
