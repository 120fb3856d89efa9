//! Sets of slots.

use std::ops::{BitAnd, BitOr, Not};

use crate::variant::geometry::Geometry;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Area(pub [u64; 4]);

impl Area {
    #[inline]
    pub fn of(slots: &[u8]) -> Area {
        let mut area = Area::default();
        for &slot in slots {
            area.0[usize::from(slot / 64)] |= 1 << (slot % 64);
        }
        area
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(u8)) {
        for (mut word, first) in self.0.into_iter().zip([0, 64, 128, 192]) {
            while word != 0 {
                visit(first + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for Area {
    type Output = Area;

    #[inline(always)]
    fn bitand(self, other: Area) -> Area {
        Area(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Area {
    type Output = Area;

    #[inline(always)]
    fn bitor(self, other: Area) -> Area {
        Area(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Area {
    type Output = Area;

    #[inline(always)]
    fn not(self) -> Area {
        Area(self.0.map(|word| !word))
    }
}

/// What depends only on a grid's shape, and so is kept from puzzle to puzzle.
#[derive(Clone, Default)]
pub(super) struct Map {
    pub geometry: Geometry,
    pub has_boxes: bool,
    pub slots: Vec<u8>,
    /// For each slot, the others in its row, its column and its box.
    pub peers: Vec<Area>,
    pub houses: Vec<Area>,
    /// Two or more rows or columns that lie side by side, up to half of the grid.
    pub runs: Vec<Area>,
}

impl Map {
    pub fn new(geometry: Geometry, has_boxes: bool) -> Map {
        let side = geometry.side();
        let slots: Vec<u8> =
            (0..geometry.cells()).map(|cell| (cell / side * 16 + cell % side) as u8).collect();
        let area =
            |cells: Vec<u8>| Area::of(&Vec::from_iter(cells.iter().map(|&cell| slots[usize::from(cell)])));
        let rows: Vec<Area> = (0..side as i32).map(|row| area(geometry.row(row))).collect();
        let columns: Vec<Area> = (0..side as i32).map(|column| area(geometry.column(column))).collect();
        let boxes = geometry.boxes().filter(|_| has_boxes).map(area);
        let houses: Vec<Area> = rows.iter().chain(&columns).copied().chain(boxes).collect();
        let union = |areas: &[Area]| areas.iter().fold(Area::default(), |all, &area| all | area);

        let mut peers = vec![Area::default(); 256];
        for &slot in &slots {
            let own = Area::of(&[slot]);
            let own_houses = houses.iter().filter(|&&house| !(house & own).is_empty());
            peers[usize::from(slot)] = own_houses.fold(own, |all, &house| all | house) & !own;
        }
        let runs = (2..=side / 2).flat_map(|len| rows.windows(len).chain(columns.windows(len))).map(union);
        Map { geometry, has_boxes, slots, peers, houses, runs: runs.collect() }
    }
}
