//! What f-puzzles says of each cell: its given, its limits and its region.

use serde_json::Value;

use super::values::{list, number};
use crate::variant::fault::Problem;
use crate::variant::kinds::{JIGSAW, NO_BOXES};
use crate::variant::sets::only;
use crate::variant::spelling::spelt::Spelt;

pub(super) const ODD: u16 = 0x5555;

/// Gives the cells of each region, in reading order.
pub(super) fn read(rows: &Value, spelt: &mut Spelt) -> Result<Vec<Vec<u8>>, Problem> {
    let (grid, rows) = (spelt.rules.geometry(), list(rows)?);
    let (side, all) = (grid.side(), grid.all_digits());
    if rows.len() != side || rows.iter().any(|row| list(row).map(<[Value]>::len) != Ok(side)) {
        return Err(Problem::Size);
    }
    let digit = |value: &Value| {
        number(value)?.map(|own| only(own) & all).filter(|&set| set != 0).ok_or(Problem::Digit)
    };
    let mut regions = vec![Vec::new(); side];
    for (own, cell) in rows.iter().flat_map(Value::as_array).flatten().zip(0..=u8::MAX) {
        if own["given"] == true && number(&own["value"])?.is_some_and(|value| value != 0) {
            spelt.limit(cell, digit(&own["value"])?);
        }
        let marks = list(&own["givenPencilMarks"])?;
        if !marks.is_empty() {
            spelt.limit(cell, marks.iter().try_fold(0, |set, mark| digit(mark).map(|own| set | own))?);
        }
        match own["parity"].as_str() {
            Some("Odd") => spelt.limit(cell, all & ODD),
            Some("Even") => spelt.limit(cell, all & !ODD),
            _ => {}
        }
        if let Some(region) = own.get("region").map_or(Ok(Some(grid.box_of(cell) as i32)), number)? {
            regions.get_mut(region as usize).ok_or(Problem::RegionSize)?.push(cell);
        }
    }
    regions.retain(|region| !region.is_empty());
    regions.sort();
    if regions.iter().any(|region| region.len() != side) {
        return Err(Problem::RegionSize);
    }
    if grid.box_rows == 1 || !grid.boxes().eq(regions.iter().cloned()) {
        spelt.rules.add(&NO_BOXES, &[], &[]);
        if !regions.is_empty() {
            spelt.rules.add(&JIGSAW, &[], &regions.concat());
        }
    }
    Ok(regions)
}
