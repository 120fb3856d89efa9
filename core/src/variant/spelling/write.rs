//! Writing constraint strings.

use super::arguments::{BASE64_URL, diagonal_from};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::{ALL_DIFFERENT, houses_from_boxes};
use crate::variant::rule::{Rule, Syntax};
use crate::variant::rules::Rules;
use crate::variant::sets::digits;

impl Rules {
    /// The constraint string of a puzzle with these givens and rules.
    pub fn spell(&self, givens: &[u8]) -> String {
        let grid = self.geometry();
        let mut text = if grid.side() == 9 { String::new() } else { format!(".Shape~{0}x{0}", grid.side()) };
        if givens.iter().any(|&digit| digit != 0) {
            text.push('.');
        }
        for (cell, digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            text += &format!("~{}_{digit}", name_of(cell as u8, grid));
        }
        // A constraint string has no other way to say that the boxes stand upright.
        let has_upright_boxes = Geometry::of_side(grid.side()) != Some(grid);
        if self.has_boxes() && has_upright_boxes {
            let boxes: Vec<u8> = grid.boxes().flatten().collect();
            text += &format!(".NoBoxes.Jigsaw~{}", layout(&boxes, grid));
        }
        for rule in self.iter() {
            match houses_from_boxes(rule) {
                // The rule's name would stand for the houses that the usual boxes give.
                Some(houses) if has_upright_boxes => {
                    text.extend(
                        houses.iter().map(|cells| item(Rule { kind: &ALL_DIFFERENT, cells, ..rule })),
                    );
                }
                _ => text += &item(rule),
            }
        }
        if text.is_empty() { ".Shape~9x9".into() } else { text }
    }

    /// A label for each cell of a jigsaw, as a column of regions holds them.
    pub fn spell_regions(&self) -> Option<String> {
        let jigsaw = self.iter().find(|rule| rule.kind.syntax == Syntax::Layout)?;
        Some(layout(jigsaw.cells, jigsaw.grid))
    }

    /// Bytes that are the same for the same rules, in whichever format, order and direction they came.
    pub fn identity(&self) -> &[u8] {
        self.identity.get_or_init(|| {
            let unread = self.unread().map_or(&[][..], |unread| &unread.text);
            [self.sorted_items(true).as_bytes(), unread].concat().into()
        })
    }

    /// A text that is the same for the same rules if their lines are drawn the same way. The sides of
    /// `split --by` depend on it, so it must never change.
    pub fn identity_as_drawn(&self) -> String {
        self.sorted_items(false)
    }

    fn sorted_items(&self, turns_lines: bool) -> String {
        let in_order = |rule: Rule<'_>| {
            let mut cells = rule.cells.to_vec();
            if rule.kind.is_unordered {
                cells.sort_unstable();
            } else if turns_lines && (rule.kind.is_reversible)(rule) {
                cells = from_lower_ends(rule);
            }
            item(Rule { cells: &cells, ..rule })
        };
        let mut items: Vec<String> = self.iter().map(in_order).collect();
        items.sort();
        items.dedup();
        items.concat()
    }
}

/// A rule's cells, with each of its lines listed from whichever end sorts first.
fn from_lower_ends(rule: Rule<'_>) -> Vec<u8> {
    let turned = |line: &[u8]| line.to_vec().min(line.iter().rev().copied().collect());
    if rule.kind.syntax == Syntax::KeyThenGroups {
        rule.groups().flat_map(turned).collect()
    } else {
        turned(rule.cells)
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
        Syntax::Layout => layout(cells, grid),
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
fn layout(cells: &[u8], grid: Geometry) -> String {
    let mut regions = vec![usize::MAX; grid.cells()];
    let mut met = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        regions[usize::from(cell)] = index / grid.side();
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
