//! Known puzzles, written in each format and spelling that gridmill reads.
#![allow(dead_code)]

use std::io::{Cursor, Write};

use gridmill::{Engine, Format, Input, Shape, StreamOptions, Task};

pub struct Pair {
    pub puzzle: String,
    pub solution: String,
}

pub fn pairs(puzzles: &[gridmill::Grid]) -> Vec<Pair> {
    let pair = |puzzle| Pair {
        puzzle: gridmill::Grid::to_string(puzzle),
        solution: gridmill::solve(puzzle).solution().unwrap().to_string(),
    };
    puzzles.iter().map(pair).collect()
}

/// The cells with something between them, and another mark for blanks.
pub fn spelt(grid: &str, blank: &str, between: &str) -> String {
    let cell = |cell: char| if cell == '.' { blank.into() } else { cell.to_string() };
    grid.chars().map(cell).collect::<Vec<_>>().join(between)
}

pub fn rows(grid: &str, row: impl Fn(usize, &str) -> String) -> Vec<String> {
    let side = grid.len().isqrt();
    (0..side).map(|index| row(index, &grid[index * side..][..side])).collect()
}

pub fn drawn(grid: &str, blank: &str, between: &str) -> String {
    rows(grid, |_, row| spelt(row, blank, between) + "\n").concat()
}

/// The cells as numbers.
pub fn numbers(grid: &str, blank: &str, between: &str) -> String {
    cells(grid)
        .map(|cell| if cell == 0 { blank.into() } else { cell.to_string() })
        .collect::<Vec<_>>()
        .join(between)
}

pub fn nested(grid: &str, blank: &str) -> String {
    format!("[{}]", rows(grid, |_, row| format!("[{}]", numbers(row, blank, ", "))).join(", "))
}

pub fn each(pairs: &[Pair], between: &str, record: impl Fn(usize, &Pair) -> String) -> String {
    pairs.iter().enumerate().map(|(number, pair)| record(number, pair)).collect::<Vec<_>>().join(between)
}

pub fn cells(grid: &str) -> impl Iterator<Item = u8> {
    grid.bytes().map(|cell| char::from(cell).to_digit(17).unwrap_or(0) as u8)
}

pub fn npy(dtype: &str, fortran_order: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if fortran_order { "True" } else { "False" };
    let header =
        format!("{:117}\n", format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}"));
    b"\x93NUMPY\x01\x00\x76\x00".iter().copied().chain(header.bytes()).chain(data).collect()
}

/// Its members are stored, so that one damaged byte is one byte of theirs.
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Its pages are not compressed, for the same reason.
#[cfg(feature = "parquet")]
pub fn parquet(rows: &arrow_array::RecordBatch) -> Vec<u8> {
    let properties = parquet::file::properties::WriterProperties::builder().set_dictionary_enabled(false);
    let mut writer =
        parquet::arrow::ArrowWriter::try_new(Vec::new(), rows.schema(), Some(properties.build())).unwrap();
    writer.write(rows).unwrap();
    writer.into_inner().unwrap()
}

fn written_by_gridmill(pairs: &[Pair], format: Format) -> Vec<u8> {
    let table =
        format!("id,puzzle\n{}", each(pairs, "\n", |number, pair| format!("{number},{}", pair.puzzle)));
    let (mut options, mut output) = (StreamOptions::default(), Vec::new());
    options.write.format = Some(format);
    Engine::new()
        .stream(&Task::default(), [Input::reader("", table.as_bytes())], &mut output, &options, |_| {})
        .unwrap();
    output
}

/// Each way to write the puzzles, by name.
pub fn every_spelling(pairs: &[Pair]) -> Vec<(String, Vec<u8>)> {
    let side = pairs[0].puzzle.len().isqrt();
    let mut texts: Vec<(String, String)> = Vec::new();
    let mut add =
        |name: &str, top: &str, between: &str, end: &str, record: &dyn Fn(usize, &Pair) -> String| {
            texts.push((name.into(), format!("{top}{}{end}", each(pairs, between, record))));
        };
    for blank in [".", "0", "?", "o", "·", "#", "+", " "] {
        add(&format!("lines with '{blank}'"), "", "\n", "\n", &|_, pair| spelt(&pair.puzzle, blank, ""));
        add(&format!("table with '{blank}'"), "id,puzzle,solution\n", "\n", "\n", &|number, pair| {
            format!("{number},{},{}", spelt(&pair.puzzle, blank, ""), pair.solution)
        });
    }
    for blank in ["0", ".", "-", "?", "q", "·", "#", "+", "-1", " "] {
        add(&format!("grids with '{blank}'"), "", "\n", "", &|_, pair| drawn(&pair.puzzle, blank, " "));
    }
    for blank in ["0", "", "-1"] {
        add(&format!("a column for each cell with '{blank}'"), "", "\n", "\n", &|_, pair| {
            spelt(&pair.puzzle, blank, ",")
        });
    }
    for blank in ["0", "null", "-1", "\"\"", "\".\""] {
        add(&format!("JSON lists with {blank}"), "[", ", ", "]", &|number, pair| {
            format!(r#"{{"id": {number}, "board": {}}}"#, nested(&pair.puzzle, blank))
        });
    }
    add("lines with solutions", "", "\n", "\n", &|_, pair| format!("{} {}", pair.puzzle, pair.solution));
    add("table from R", "\"puzzle\",\"solution\"\n", "", "", &|number, pair| {
        format!("\"{}\",\"{}\",\"{}\"\n", number + 1, pair.puzzle, pair.solution)
    });
    add("a list in a program", "puzzles = [\n", "", "]\n", &|_, pair| format!("    '{}',\n", pair.puzzle));
    add("grids in a program", "", "\n", "", &|_, pair| {
        format!("grid = {}\n", nested(&pair.puzzle, "0").replace("], ", "],\n"))
    });
    add("grids with named rows", "", "\n", "", &|_, pair| {
        rows(&pair.puzzle, |index, row| format!("Row {}: {}\n", index + 1, spelt(row, ".", " "))).concat()
    });
    add("titled lines", "", "", "", &|number, pair| format!("Grid {number}\n{}\n", pair.puzzle));
    add("XML", "<?xml version=\"1.0\"?>\n<opensudoku>\n", "", "</opensudoku>\n", &|_, pair| {
        format!("  <game data='{}' />\n", spelt(&pair.puzzle, "0", ""))
    });
    if side > 9 {
        add("lines of numbers", "", "\n", "\n", &|_, pair| numbers(&pair.puzzle, "0", " "));
        add("columns of numbers", "", "\n", "\n", &|_, pair| numbers(&pair.puzzle, "0", ","));
        for (blank, between) in [("0", " "), (".", "  "), ("..", " "), ("-", "\t"), ("", ",")] {
            add(&format!("grids of numbers with '{blank}'"), "", "\n", "", &|_, pair| {
                rows(&pair.puzzle, |_, row| numbers(row, blank, between) + "\n").concat()
            });
        }
    }
    add("HoDoKu", "", "\n", "\n", &|_, pair| {
        format!(":0100:3:{}::123 456::", pair.puzzle.replace('5', if side == 9 { "+5" } else { "5" }))
    });
    add("quoted grids", "id,puzzle\n", "\n", "\n", &|number, pair| {
        format!("{number},\"{}\"", drawn(&pair.puzzle, "0", " "))
    });
    add("joined grids", "", "", "", &|_, pair| drawn(&pair.puzzle, "0", ""));
    add("titled grids", "", "", "", &|number, pair| {
        format!("Grid {number}\n{}", drawn(&pair.puzzle, "0", ""))
    });
    add("grids with solutions", "", "\n", "", &|_, pair| {
        drawn(&pair.puzzle, ".", " ") + "\n" + &drawn(&pair.solution, ".", " ")
    });
    add("barred grids", "", "\n", "", &|_, pair| {
        rows(&pair.puzzle.replace('.', " "), |_, row| {
            let width = Shape::of_side(side).unwrap().box_columns();
            (0..side).step_by(width).map(|start| format!("|{}", &row[start..][..width])).collect::<String>()
                + "|\n"
        })
        .concat()
    });
    add("labelled grids", "", "", "", &|_, pair| {
        let row = |index, row: &str| format!("{},{}\n", index + 1, spelt(row, "", ","));
        format!(
            "{}\n{}",
            (1..=side).map(|number| format!(",{number}")).collect::<String>(),
            rows(&pair.puzzle, row).concat()
        )
    });
    let object =
        |_, pair: &Pair| format!(r#"{{"solution": "{}", "puzzle": "{}"}}"#, pair.solution, pair.puzzle);
    add("JSON Lines", "", "\n", "\n", &object);
    add("nested JSON Lines", "", "\n", "\n", &|number, pair| {
        format!(r#"{{"n": NaN, "meta": {}}}"#, object(number, pair))
    });
    add("JSON array", "[\n  ", ",\n  ", "\n]\n", &object);
    add("JSON strings", "[", ", ", "]", &|_, pair| format!("\"{}\"", pair.puzzle));
    add("JSON pairs", "[", ", ", "]", &|_, pair| format!(r#"["{}", "{}"]"#, pair.puzzle, pair.solution));
    add("JSON under a key", r#"{"size": [9, 9], "data": {"rows": ["#, ", ", "]}}", &object);
    add("JSON columns", r#"{"quizzes": {"#, ", ", "}}", &|number, pair| {
        format!(r#""{number}": "{}""#, pair.puzzle)
    });

    let mut files: Vec<(String, Vec<u8>)> =
        texts.into_iter().map(|(name, text)| (name, text.into())).collect();
    let array = |grid: fn(&Pair) -> &str| {
        npy(
            "|u1",
            false,
            &format!("({}, {side}, {side})", pairs.len()),
            pairs.iter().flat_map(|pair| cells(grid(pair))),
        )
    };
    let (puzzles, solutions) = (array(|pair| &pair.puzzle), array(|pair| &pair.solution));
    files.push(("npz".into(), zip(&[("y.npy", &solutions), ("x.npy", &puzzles)])));
    files.push(("npy".into(), puzzles));
    files.push(("written JSON".into(), written_by_gridmill(pairs, Format::Json)));
    #[cfg(feature = "parquet")]
    {
        let column = |grid: fn(&Pair) -> &String| {
            std::sync::Arc::new(arrow_array::StringArray::from_iter_values(pairs.iter().map(grid)))
                as arrow_array::ArrayRef
        };
        let columns = [("puzzle", column(|pair| &pair.puzzle)), ("solution", column(|pair| &pair.solution))];
        files.push(("Arrow stream".into(), written_by_gridmill(pairs, Format::ArrowStream)));
        files.push(("Parquet".into(), parquet(&arrow_array::RecordBatch::try_from_iter(columns).unwrap())));
    }
    files
}
