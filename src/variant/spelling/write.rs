//! Writing constraint strings.

use super::arguments::{BASE64_URL, diagonal_from};
use crate::variant::geometry::Geometry;
use crate::variant::rule::{Rule, Syntax};
use crate::variant::rules::Rules;
use crate::variant::sets::digits;

impl Rules {
    /// A puzzle with these givens and with its own rules, or with all.
    pub fn spell(&self, givens: &[u8], with_shared: bool) -> String {
        let grid = self.geometry();
        let mut text = if grid.side() == 9 { String::new() } else { format!(".Shape~{0}x{0}", grid.side()) };
        if givens.iter().any(|&digit| digit != 0) {
            text.push('.');
        }
        for (cell, digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            text += &format!("~{}_{digit}", name_of(cell as u8, grid));
        }
        let rules: Vec<Rule<'_>> = if with_shared { self.iter().collect() } else { self.own().collect() };
        text.extend(rules.into_iter().map(item));
        if text.is_empty() { ".Shape~9x9".into() } else { text }
    }

    /// A text that is the same for the same rules, in whichever format and order they came. Splits depend on it.
    pub fn identity(&self) -> &str {
        self.identity.get_or_init(|| {
            let in_order = |rule: Rule<'_>| {
                let mut cells = rule.cells.to_vec();
                if rule.kind.is_unordered {
                    cells.sort_unstable();
                }
                item(Rule { cells: &cells, ..rule })
            };
            let mut items: Vec<String> = self.iter().map(in_order).collect();
            items.sort();
            items.dedup();
            items.concat().into()
        })
    }
}

impl Rule<'_> {
    /// As a constraint string has it.
    pub fn spell(self) -> String {
        item(self)
    }
}

fn name_of(cell: u8, grid: Geometry) -> String {
    let (row, column) = grid.place(cell);
    let symbol = |line: i32| char::from_digit(line as u32 + 1, 17).unwrap_or_default();
    format!("R{}C{}", symbol(row), symbol(column))
}

fn item(rule: Rule<'_>) -> String {
    let Rule { kind, cells, numbers, grid, .. } = rule;
    let names = |cells: &[u8]| Vec::from_iter(cells.iter().map(|&cell| name_of(cell, grid))).join("~");
    let joined =
        |numbers: &[i32], between: &str| Vec::from_iter(numbers.iter().map(i32::to_string)).join(between);
    let groups = |between: &str| Vec::from_iter(rule.groups().map(names)).join(between);
    let arguments = match kind.syntax {
        Syntax::Nothing => return format!(".{}", kind.name),
        Syntax::Number => numbers[0].to_string(),
        Syntax::Cells => names(cells),
        Syntax::WeightsThenCells if numbers.len() > 1 => {
            format!("{}_=_{}~{}", numbers[0], joined(&numbers[1..], "_"), names(cells))
        }
        Syntax::NumberThenCells(_) | Syntax::WeightsThenCells => format!("{}~{}", numbers[0], names(cells)),
        Syntax::AxisThenCells => format!("{}~{}", if numbers[0] == 0 { 'C' } else { 'R' }, names(cells)),
        Syntax::Groups => groups("~-~"),
        Syntax::KeyThenGroups => format!("{}~~{}", key(&numbers[..grid.side()]), groups("~~")),
        Syntax::CellWithValues => {
            format!("{}_{}", names(cells), joined(&Vec::from_iter(digits(numbers[0] as u16)), "_"))
        }
        Syntax::SquareThenValues => format!("{}~{}", names(&cells[..1]), joined(numbers, "~")),
        Syntax::Layout => layout(rule),
        Syntax::NumberThenDiagonal => {
            let ends = [cells[0], cells[cells.len() - 1]];
            let is_start = |&end: &u8| {
                diagonal_from(end, grid)
                    .is_some_and(|own| own.len() == cells.len() && ends.iter().all(|end| own.contains(end)))
            };
            match ends.into_iter().find(is_start) {
                Some(start) => format!("{}~{}", numbers[0], name_of(start, grid)),
                None => return format!(".Sum~{}~{}", numbers[0], names(cells)),
            }
        }
        Syntax::NumberThenLine => format!("{}~{}", numbers[0], line(rule)),
        Syntax::LineThenClues => {
            format!("{}~{}{}", line(rule), if cells[0] < cells[1] { "" } else { "~" }, numbers[0])
        }
    };
    format!(".{}~{arguments}", kind.name)
}

fn line(rule: Rule<'_>) -> String {
    let ((row, column), (next_row, _)) = (rule.grid.place(rule.cells[0]), rule.grid.place(rule.cells[1]));
    if row == next_row { format!("R{}", row + 1) } else { format!("C{}", column + 1) }
}

/// Regions are labelled in the order in which they are met, and so are the free cells.
fn layout(rule: Rule<'_>) -> String {
    let (mut regions, mut met) = (vec![usize::MAX; rule.grid.cells()], Vec::new());
    for (index, &cell) in rule.cells.iter().enumerate() {
        regions[usize::from(cell)] = index / rule.grid.side();
    }
    let label = |region: usize| {
        let number = met.iter().position(|&earlier| earlier == region).unwrap_or_else(|| {
            met.push(region);
            met.len() - 1
        });
        char::from_digit(number as u32, 36).unwrap_or_default()
    };
    regions.into_iter().map(label).collect()
}

fn key(followers: &[i32]) -> String {
    let bits: Vec<usize> = followers
        .iter()
        .flat_map(|&set| (0..followers.len()).map(move |bit| set as usize >> bit & 1))
        .collect();
    let sextet = |bits: &[usize]| bits.iter().rev().fold(0, |sextet, bit| sextet << 1 | bit);
    bits.chunks(6).map(|bits| char::from(BASE64_URL[sextet(bits)])).collect()
}
