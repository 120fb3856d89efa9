//! Writing a rule's clues in words, one to a line. Prompts are a stored format, so what is written must not change.

use std::sync::LazyLock;

use super::geometry::{Geometry, LARGEST_VARIANT_SIDE};

/// The name of each cell, by its row and its column. Most of a variant's prompt is such names.
static NAMES: LazyLock<[[String; LARGEST_VARIANT_SIDE]; LARGEST_VARIANT_SIDE]> = LazyLock::new(|| {
    std::array::from_fn(|row| std::array::from_fn(|column| format!("r{}c{}", row + 1, column + 1)))
});

/// The clues under one statement. Each line starts with a line break.
pub(super) struct Clues {
    pub text: String,
    /// Some line names a cell twice.
    pub has_repeats: bool,
    grid: Geometry,
    is_in_line: [bool; 256],
}

impl Clues {
    pub fn new(grid: Geometry) -> Clues {
        Clues { text: String::new(), has_repeats: false, grid, is_in_line: [false; 256] }
    }

    /// Starts the next clue.
    pub fn line(&mut self) -> &mut Clues {
        self.is_in_line = [false; 256];
        self.words("\n")
    }

    pub fn words(&mut self, words: &str) -> &mut Clues {
        self.text.push_str(words);
        self
    }

    pub fn number(&mut self, number: i32) -> &mut Clues {
        self.words(itoa::Buffer::new().format(number))
    }

    /// Writes a cell's name, such as `r2c10`.
    pub fn cell(&mut self, cell: u8) -> &mut Clues {
        self.has_repeats |= self.is_in_line[usize::from(cell)];
        self.is_in_line[usize::from(cell)] = true;
        let (row, column) = self.grid.place(cell);
        self.words(&NAMES[row as usize][column as usize])
    }

    pub fn cells(&mut self, cells: &[u8]) -> &mut Clues {
        let Some((&first, rest)) = cells.split_first() else { return self.words("no cells") };
        self.cell(first);
        for &cell in rest {
            self.words(", ").cell(cell);
        }
        self
    }

    /// Writes groups of cells with a bar between each two.
    pub fn groups<'a>(&mut self, groups: impl IntoIterator<Item = &'a [u8]>) -> &mut Clues {
        for (index, group) in groups.into_iter().enumerate() {
            self.words(if index == 0 { "" } else { " | " }).cells(group);
        }
        self
    }

    /// Names the row or the column that some cells fill, as in `row 3`.
    pub fn row_or_column(&mut self, cells: &[u8]) -> &mut Clues {
        let (row, column) = self.grid.place(cells[0]);
        if is_row(cells) {
            self.words("row ").number(row + 1)
        } else {
            self.words("column ").number(column + 1)
        }
    }

    /// Names a row or a column together with the side that its cells start from, as in `row 3 from the left`.
    pub fn view(&mut self, cells: &[u8]) -> &mut Clues {
        let runs_forwards = cells[0] < cells[1];
        let side = match (is_row(cells), runs_forwards) {
            (true, true) => "left",
            (true, false) => "right",
            (false, true) => "top",
            (false, false) => "bottom",
        };
        self.row_or_column(cells).words(" from the ").words(side)
    }
}

/// Whether the cells of a whole row or column are those of a row.
pub(super) fn is_row(cells: &[u8]) -> bool {
    cells[0].abs_diff(cells[1]) == 1
}

/// Lists some items as a sentence does, as in `1, 3 or 5`. `last_word` is the word before the last item.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] => "no digit".into(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {last_word} {last}", earlier.join(", ")),
    }
}
