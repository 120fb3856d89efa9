//! The entries of f-puzzles' lists of rules.

use serde_json::Value;

use super::grid::ODD;
use super::values::{cell, cells, list, number, place};
use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::kinds::*;
use crate::variant::rule::Kind;
use crate::variant::spelling::arguments::square_from;
use crate::variant::spelling::spelt::Spelt;

type Done = Result<(), Problem>;

pub(super) struct Reader<'a> {
    pub puzzle: &'a Value,
    pub spelt: Spelt,
    pub regions: Vec<Vec<u8>>,
}

pub(super) fn entry_reader(key: &str) -> Option<fn(&mut Reader<'_>, &Value) -> Done> {
    Some(match key {
        "thermometer" => |reader, entry| reader.lines(&THERMO, &[], entry),
        "renban" => |reader, entry| reader.lines(&RENBAN, &[], entry),
        "palindrome" => |reader, entry| reader.lines(&PALINDROME, &[], entry),
        "betweenline" => |reader, entry| reader.lines(&BETWEEN, &[], entry),
        "doublearrow" => |reader, entry| reader.lines(&DOUBLE_ARROW, &[], entry),
        "regionsumline" => |reader, entry| reader.lines(&REGION_SUM_LINE, &[], entry),
        "zipperline" => |reader, entry| reader.lines(&ZIPPER, &[], entry),
        "entropicline" => |reader, entry| reader.lines(&ENTROPIC, &[], entry),
        "modularline" => |reader, entry| reader.lines(&MODULAR, &[3], entry),
        "whispers" => |reader, entry| {
            let usual = reader.grid().side().div_ceil(2) as i32;
            reader.lines(&WHISPER, &[number(&entry["value"])?.unwrap_or(usual)], entry)
        },
        "lockout" => |reader, entry| match reader.grid().side() {
            9 => reader.lines(&LOCKOUT, &[4], entry),
            _ => Err(Problem::OnlyNine),
        },
        "slowthermometer" => |reader, entry| reader.keyed_lines(&PAIR, entry, |a, b| a <= b),
        "nabner" => |reader, entry| reader.keyed_lines(&PAIR_X, entry, |a, b| a.abs_diff(b) >= 2),
        "arrow" => |reader, entry| reader.arrow(entry),
        "killercage" => |reader, entry| reader.area(&CAGE, &[number(&entry["value"])?.unwrap_or(0)], entry),
        "extraregion" => |reader, entry| reader.area(&ALL_DIFFERENT, &[], entry),
        "columnindexer" => |reader, entry| reader.area(&INDEXING, &[0], entry),
        "rowindexer" => |reader, entry| reader.area(&INDEXING, &[1], entry),
        "boxindexer" => |reader, entry| reader.box_indexer(entry),
        "littlekillersum" => |reader, entry| reader.little_killer(entry),
        "sandwichsum" => |reader, entry| reader.outside_clue(&SANDWICH, entry),
        "xsum" => |reader, entry| reader.outside_clue(&X_SUM, entry),
        "skyscraper" => |reader, entry| reader.outside_clue(&SKYSCRAPER, entry),
        "difference" => {
            |reader, entry| reader.dot(&WHITE_DOT, 1, entry, |a, b, value| (a - b).abs() == value)
        }
        "ratio" => {
            |reader, entry| reader.dot(&BLACK_DOT, 2, entry, |a, b, value| a == value * b || b == value * a)
        }
        "xv" => |reader, entry| match entry["value"].as_str().unwrap_or_default() {
            "X" | "x" => reader.area(&X, &[], entry),
            "V" | "v" => reader.area(&V, &[], entry),
            _ => number(&entry["value"])?.map_or(Ok(()), |_| Err(Problem::Arguments)),
        },
        "quadruple" => |reader, entry| reader.quadruple(entry),
        "odd" => |reader, entry| reader.parity(ODD, entry),
        "even" => |reader, entry| reader.parity(!ODD, entry),
        "minimum" => |reader, entry| reader.extreme("minimum", entry),
        "maximum" => |reader, entry| reader.extreme("maximum", entry),
        "clone" => |reader, entry| reader.clones(entry),
        _ => return None,
    })
}

impl Reader<'_> {
    fn grid(&self) -> Geometry {
        self.spelt.rules.geometry()
    }

    fn add(&mut self, kind: &'static Kind, numbers: &[i32], cells: &[u8]) {
        if !cells.is_empty() {
            self.spelt.rules.add(kind, numbers, cells);
        }
    }

    pub fn add_keyed(&mut self, kind: &'static Kind, groups: &[Vec<u8>], allows: impl Fn(i32, i32) -> bool) {
        let side = self.grid().side() as i32;
        let followers = |a: i32| (1..=side).filter(|&b| allows(a, b)).map(|b| 1 << (b - 1)).sum();
        let lengths = groups.iter().map(|group| group.len() as i32).filter(|&len| len > 0);
        self.add(kind, &Vec::from_iter((1..=side).map(followers).chain(lengths)), &groups.concat());
    }

    /// An entry without them is not one that this reader understands.
    fn lines_of(&self, entry: &Value) -> Result<Vec<Vec<u8>>, Problem> {
        list(entry.get("lines").ok_or(Problem::Arguments)?)?
            .iter()
            .map(|line| cells(line, self.grid()))
            .collect()
    }

    fn cells_of(&self, entry: &Value) -> Result<Vec<u8>, Problem> {
        cells(entry.get("cells").ok_or(Problem::Arguments)?, self.grid())
    }

    fn lines(&mut self, kind: &'static Kind, numbers: &[i32], entry: &Value) -> Done {
        self.lines_of(entry)?.iter().for_each(|line| self.add(kind, numbers, line));
        Ok(())
    }

    fn keyed_lines(&mut self, kind: &'static Kind, entry: &Value, allows: fn(i32, i32) -> bool) -> Done {
        self.add_keyed(kind, &self.lines_of(entry)?, allows);
        Ok(())
    }

    fn area(&mut self, kind: &'static Kind, numbers: &[i32], entry: &Value) -> Done {
        self.add(kind, numbers, &self.cells_of(entry)?);
        Ok(())
    }

    fn arrow(&mut self, entry: &Value) -> Done {
        let pill = self.cells_of(entry)?;
        for line in self.lines_of(entry)? {
            let shaft = line.get(1..).unwrap_or_default();
            let all = [&pill, shaft].concat();
            match pill.len() {
                1 => self.add(&ARROW, &[], &all),
                len @ 2..=3 if pill.is_sorted() => self.add(&PILL_ARROW, &[len as i32], &all),
                len @ 2..=6 => {
                    let weights =
                        (0..len as u32).rev().map(|place| 10i32.pow(place)).chain(shaft.iter().map(|_| -1));
                    self.add(&SUM, &Vec::from_iter([0].into_iter().chain(weights)), &all);
                }
                _ => return Err(Problem::Arguments),
            }
        }
        Ok(())
    }

    fn box_indexer(&mut self, entry: &Value) -> Done {
        for own in self.cells_of(entry)? {
            let region =
                self.regions.iter().find(|region| region.contains(&own)).ok_or(Problem::NoRegions)?.clone();
            let place = region.partition_point(|&cell| cell < own) as i32 + 1;
            for (&other, value) in region.iter().zip(1..).filter(|&(&other, _)| other != own) {
                self.add_keyed(&PAIR, &[vec![own, other]], |a, b| (a == value) == (b == place));
            }
            self.spelt.rules.check_size().map_err(|_| Problem::TooMany)?;
        }
        Ok(())
    }

    fn little_killer(&mut self, entry: &Value) -> Done {
        let Some(total) = number(&entry["value"])?.filter(|&total| total != 0) else { return Ok(()) };
        let (down, right) = match entry["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(Problem::Arguments),
        };
        self.add_from_outside(&LITTLE_KILLER, total, place(&entry["cell"])?, (down, right))
    }

    fn outside_clue(&mut self, kind: &'static Kind, entry: &Value) -> Done {
        let Some(clue) = number(&entry["value"])? else { return Ok(()) };
        let (row, column) = place(&entry["cell"])?;
        let inwards = |line: i32| i32::from(line < 0) - i32::from(line >= self.grid().side() as i32);
        if inwards(row).abs() + inwards(column).abs() != 1 {
            return Err(Problem::Arguments);
        }
        self.add_from_outside(kind, clue, (row, column), (inwards(row), inwards(column)))
    }

    fn add_from_outside(
        &mut self,
        kind: &'static Kind,
        clue: i32,
        (row, column): (i32, i32),
        step: (i32, i32),
    ) -> Done {
        let cells = self.grid().ray((row + step.0, column + step.1), step);
        if cells.is_empty() || self.grid().cell(row, column).is_some() {
            return Err(Problem::Outside);
        }
        self.add(kind, &[clue], &cells);
        Ok(())
    }

    fn dot(
        &mut self,
        kind: &'static Kind,
        usual: i32,
        entry: &Value,
        fits: fn(i32, i32, i32) -> bool,
    ) -> Done {
        let (pair, value) = (self.cells_of(entry)?, number(&entry["value"])?.unwrap_or(usual));
        match pair[..] {
            [a, b] if value == usual && self.grid().are_neighbours(a, b) => self.add(kind, &[], &pair),
            [_, _] => self.add_keyed(&PAIR, &[pair], |a, b| fits(a, b, value)),
            _ => return Err(Problem::Arguments),
        }
        Ok(())
    }

    fn quadruple(&mut self, entry: &Value) -> Done {
        let mut square = self.cells_of(entry)?;
        square.sort_unstable();
        if square.is_empty() || square != square_from(square[0], self.grid())? {
            return Err(Problem::Arguments);
        }
        let values = list(&entry["values"])?.iter().map(|value| number(value)?.ok_or(Problem::Digit));
        self.add(&QUAD, &values.collect::<Result<Vec<i32>, _>>()?, &square);
        Ok(())
    }

    fn parity(&mut self, digits: u16, entry: &Value) -> Done {
        self.spelt.limit(cell(&entry["cell"], self.grid())?, digits & self.grid().all_digits());
        Ok(())
    }

    fn extreme(&mut self, key: &str, entry: &Value) -> Done {
        let (grid, own) = (self.grid(), cell(&entry["cell"], self.grid())?);
        let alike = list(&self.puzzle[key])?.iter().map(|other| cell(&other["cell"], grid));
        let alike: Vec<u8> = alike.take(grid.cells() + 1).collect::<Result<_, _>>()?;
        if alike.len() > grid.cells() {
            return Err(Problem::TooMany);
        }
        for other in (0..grid.cells())
            .map(|other| other as u8)
            .filter(|&other| grid.are_neighbours(own, other) && !alike.contains(&other))
        {
            self.add(&GREATER_THAN, &[], &if key == "maximum" { [own, other] } else { [other, own] });
        }
        Ok(())
    }

    fn clones(&mut self, entry: &Value) -> Done {
        let (originals, copies) = (self.cells_of(entry)?, cells(&entry["cloneCells"], self.grid())?);
        if originals.len() != copies.len() {
            return Err(Problem::Arguments);
        }
        originals
            .into_iter()
            .zip(copies)
            .for_each(|(original, copy)| self.add(&SAME_VALUES, &[2], &[original, copy]));
        Ok(())
    }
}
