//! Reading constraint strings, such as `.Thermo~R1C1~R1C2.~R5C5_3`.

use std::borrow::Cow;

use super::arguments::{cell, cell_with_values, diagonal_from, key, line, number, square_from};
use super::layouts::labels;
use super::spelt::Spelt;
use crate::variant::fault::{Problem, RuleError};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::{GIVEN, KINDS, regions_of};
use crate::variant::rule::{Kind, Syntax};

const SHAPE: &[u8] = b"Shape";

/// Whether a text starts as no run of cells does.
#[inline]
pub(super) fn starts_with_item(text: &[u8]) -> bool {
    let start = text.iter().take(8).position(|&byte| byte != b'.' && byte != b' ').unwrap_or(0);
    matches!(
        text[start..],
        [b'~', b'R' | b'r', ..] | [b'A'..=b'Z', b'~', ..] | [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z' | b'A'..=b'Z' | b'~' | b'.', ..] | [b'X', b'S', b'u', ..] | [b'N', b'F', b'A', b'~', ..]
    ) && (text.contains(&b'~') || !text.iter().any(u8::is_ascii_digit))
}

pub(super) fn read(text: &[u8]) -> Result<Spelt, RuleError> {
    let text = if text.iter().fold(false, |any, &byte| any | (byte <= b' ')) {
        Cow::Owned(text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect())
    } else {
        Cow::Borrowed(text)
    };
    let mut reader =
        Reader { spelt: Spelt::new(geometry_in(&text)?), cells: Vec::new(), numbers: Vec::new() };
    reader.spelt.rules.reserve(text.len() / 16, text.len() / 5);
    for item in text.split(|&byte| byte == b'.').filter(|item| !item.is_empty()) {
        let mut arguments = item.split(|&byte| byte == b'~');
        let name = arguments.next().unwrap_or_default();
        let kind = match KINDS.iter().find(|kind| kind.name.as_bytes() == name) {
            Some(kind) => kind,
            None if name.is_empty() => &GIVEN,
            None if name == SHAPE => continue,
            None => return Err(Problem::Unknown.of(name)),
        };
        reader.read_rule(kind, arguments).map_err(|problem| problem.of(kind.name))?;
        reader.spelt.rules.check_size()?;
    }
    Ok(reader.spelt)
}

/// The shape may stand anywhere, and the other items cannot be read without it.
fn geometry_in(text: &[u8]) -> Result<Geometry, RuleError> {
    let mut found = None;
    for start in memchr::memmem::find_iter(text, b".Shape") {
        let item = text[start + 1..].split(|&byte| byte == b'.').next().unwrap_or_default();
        let mut arguments = str::from_utf8(item).unwrap_or_default().split('~');
        if arguments.next() != Some("Shape") {
            continue;
        }
        let square =
            arguments.next().and_then(|size| size.split_once('x')).filter(|(rows, columns)| rows == columns);
        let side = square.map_or("", |(rows, _)| rows);
        let changes_nothing = |further: &str| further.is_empty() || further.trim_start_matches("1-") == side;
        let geometry =
            side.parse().ok().and_then(Geometry::of_side).filter(|_| arguments.all(changes_nothing));
        if geometry.is_none() || found.is_some_and(|earlier| Some(earlier) != geometry) {
            return Err(Problem::Size.of(SHAPE));
        }
        found = geometry;
    }
    Ok(found.unwrap_or(Geometry::CLASSIC))
}

struct Reader {
    spelt: Spelt,
    /// Those of the rule that is being read.
    cells: Vec<u8>,
    numbers: Vec<i32>,
}

impl Reader {
    fn read_rule<'a>(
        &mut self,
        kind: &'static Kind,
        arguments: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), Problem> {
        let (grid, mut arguments) = (self.spelt.rules.geometry(), arguments.peekable());
        let starts_with_cell = matches!(arguments.peek(), Some([b'R' | b'r', ..]));
        let mut next = || arguments.next().ok_or(Problem::Arguments);
        self.cells.clear();
        self.numbers.clear();
        match kind.syntax {
            Syntax::Nothing | Syntax::Cells => {}
            Syntax::NumberThenCells(Some(usual)) if starts_with_cell => self.numbers.push(usual),
            Syntax::NumberThenCells(Some(usual)) => {
                self.numbers.push(Some(next()?).filter(|text| !text.is_empty()).map_or(Ok(usual), number)?);
            }
            Syntax::Number | Syntax::NumberThenCells(None) => self.numbers.push(number(next()?)?),
            Syntax::WeightsThenCells => {
                let parts = next()?.split(|&byte| byte == b'_').enumerate().filter(|&part| part != (1, b"="));
                self.numbers = parts.map(|(_, part)| number(part)).collect::<Result<_, _>>()?;
            }
            Syntax::AxisThenCells => {
                let axis = next()?;
                self.numbers
                    .push([b"C", b"R"].iter().position(|&own| own == axis).ok_or(Problem::Arguments)? as i32);
            }
            Syntax::Groups => return self.read_groups(kind, arguments, |argument| argument == b"-"),
            Syntax::KeyThenGroups => {
                self.numbers = key(next()?, grid)?;
                return self.read_groups(kind, arguments, |argument| matches!(argument, [] | [b'_', ..]));
            }
            Syntax::CellWithValues => {
                for argument in arguments.filter(|argument| !argument.is_empty()) {
                    let (cell, digits) = cell_with_values(argument, grid)?;
                    self.spelt.limit(cell, digits);
                }
                return Ok(());
            }
            Syntax::SquareThenValues => {
                self.cells = square_from(cell(next()?, grid)?, grid)?;
                self.numbers = arguments
                    .by_ref()
                    .filter(|value| !value.is_empty())
                    .map(number)
                    .collect::<Result<_, _>>()?;
            }
            Syntax::Layout => {
                self.cells = regions_of(&labels(arguments.by_ref().last().unwrap_or_default()), grid)?
            }
            Syntax::NumberThenDiagonal => {
                self.numbers.push(number(next()?)?);
                self.cells = diagonal_from(cell(next()?, grid)?, grid).ok_or(Problem::Arguments)?;
            }
            Syntax::NumberThenLine => {
                self.numbers.push(number(next()?)?);
                self.cells = line(next()?, grid)?;
            }
            Syntax::LineThenClues => {
                self.cells = line(next()?, grid)?;
                for clue in arguments.by_ref().take(2) {
                    if !clue.is_empty() {
                        self.spelt.rules.remove(kind, &self.cells);
                        self.spelt.rules.add(kind, &[number(clue)?], &self.cells);
                    }
                    self.cells.reverse();
                }
                return if arguments.all(<[u8]>::is_empty) { Ok(()) } else { Err(Problem::Arguments) };
            }
        }
        let lists_cells = matches!(
            kind.syntax,
            Syntax::Cells | Syntax::NumberThenCells(_) | Syntax::WeightsThenCells | Syntax::AxisThenCells
        );
        for argument in arguments.filter(|argument| !argument.is_empty()) {
            self.cells.push(if lists_cells {
                cell(argument, grid)?
            } else {
                return Err(Problem::Arguments);
            });
        }
        if lists_cells && self.cells.is_empty() {
            return Err(Problem::Arguments);
        }
        // Of two clues in one place, the later wins.
        if matches!(
            kind.syntax,
            Syntax::SquareThenValues | Syntax::NumberThenDiagonal | Syntax::NumberThenLine
        ) {
            self.spelt.rules.remove(kind, &self.cells);
        }
        self.spelt.rules.add(kind, &self.numbers, &self.cells);
        Ok(())
    }

    fn read_groups<'a>(
        &mut self,
        kind: &'static Kind,
        arguments: impl Iterator<Item = &'a [u8]>,
        is_separator: fn(&[u8]) -> bool,
    ) -> Result<(), Problem> {
        let arguments: Vec<&[u8]> = arguments.collect();
        for group in arguments.split(|argument| is_separator(argument)) {
            let before = self.cells.len();
            for argument in group.iter().filter(|argument| !argument.is_empty()) {
                self.cells.push(cell(argument, self.spelt.rules.geometry())?);
            }
            self.numbers.extend(Some((self.cells.len() - before) as i32).filter(|&len| len > 0));
        }
        self.spelt.rules.add(kind, &self.numbers, &self.cells);
        Ok(())
    }
}
