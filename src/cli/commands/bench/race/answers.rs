//! Checking another solver's output. It must have a line for each puzzle, in order.
//!
//! A solution may stand anywhere in its line, such as after the puzzle or before a count. Lines without a full grid,
//! such as a heading or a summary, are passed over.

use anyhow::{Result, bail, ensure};
use gridmill::{Alphabet, Puzzle, Status};

use crate::cli::commands::bench::workload::{Workload, line_of};

/// What a line says about one puzzle.
#[derive(Debug, PartialEq)]
enum Reply {
    Solution,
    /// The line has a full grid that does not solve the puzzle.
    WrongGrid,
    /// The line has no grid, but it has the word `multiple`, or it is the puzzle with a count over 1.
    Several,
    Nothing,
}

/// Checks the output for some copies of a workload.
pub fn check(output: &str, workload: &Workload, copies: usize) -> Result<()> {
    let puzzles: Vec<Puzzle> = workload.puzzles.iter().collect();
    let texts: Vec<String> = puzzles.iter().map(line_of).collect();
    let mut lines = output.lines().zip(1..);
    for (index, number) in (0..puzzles.len()).cycle().take(copies * puzzles.len()).zip(1..) {
        let text = &texts[index];
        loop {
            let Some((line, line_number)) = lines.next() else {
                bail!("its output has no answer to puzzle {number}, which is {text}");
            };
            match (reply(line, &puzzles[index], text), workload.statuses[index]) {
                (Reply::Solution, _)
                | (Reply::Several, Status::Multiple)
                | (Reply::Nothing, Status::Unsolvable) => break,
                (Reply::WrongGrid, _) | (Reply::Several, Status::Unsolvable) => {
                    bail!(
                        "line {line_number} of its output is a wrong answer to puzzle {number}, which is {text}"
                    );
                }
                (Reply::Several | Reply::Nothing, _) => {}
            }
        }
    }
    let last = puzzles.len() - 1;
    for (line, line_number) in lines {
        let has_grid =
            matches!(reply(line, &puzzles[last], &texts[last]), Reply::Solution | Reply::WrongGrid);
        ensure!(!has_grid, "line {line_number} of its output has a grid, but no puzzle is left for it");
    }
    Ok(())
}

/// Reads a line as the reply to a puzzle, which the solver was given as `text`.
fn reply(line: &str, puzzle: &Puzzle, text: &str) -> Reply {
    // A puzzle that is its own solution has to stay in the line.
    let rest = if puzzle.solves(puzzle) { line.into() } else { line.replacen(text, " ", 1) };
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '.';
    let words: Vec<&str> = rest.split(is_separator).filter(|word| !word.is_empty()).collect();

    let runs: Vec<Puzzle> = words.iter().filter_map(|word| grid_in_a_word(word, puzzle)).collect();
    if !runs.is_empty() {
        return if runs.iter().all(|grid| grid.solves(puzzle)) { Reply::Solution } else { Reply::WrongGrid };
    }
    // A count beside a grid of numbers looks like one of its cells, so every place is tried.
    let spaced = grids_of_numbers(&words, puzzle);
    if !spaced.is_empty() {
        return if spaced.iter().any(|grid| grid.solves(puzzle)) {
            Reply::Solution
        } else {
            Reply::WrongGrid
        };
    }
    let is_count_over_one = |word: &str| word.parse::<u64>().is_ok_and(|count| count > 1);
    let is_puzzle_with_count = rest != line && matches!(words[..], [word] if is_count_over_one(word));
    if is_puzzle_with_count || words.iter().any(|word| word.eq_ignore_ascii_case("multiple")) {
        return Reply::Several;
    }
    Reply::Nothing
}

/// The full grid that a word spells with one symbol for each cell.
fn grid_in_a_word(word: &str, puzzle: &Puzzle) -> Option<Puzzle> {
    let shape = puzzle.shape();
    if word.len() != shape.cells() {
        return None;
    }
    let digit = |symbol: u8| {
        let place =
            Alphabet::LONG_FROM_ONE.symbols().iter().position(|own| own.eq_ignore_ascii_case(&symbol))?;
        Some(place as u8 + 1)
    };
    Puzzle::from_cells(shape, &word.bytes().map(digit).collect::<Option<Vec<u8>>>()?)
}

/// Every full grid that some words in a row spell with one number for each cell.
fn grids_of_numbers(words: &[&str], puzzle: &Puzzle) -> Vec<Puzzle> {
    let shape = puzzle.shape();
    let numbers: Vec<u8> = words.iter().map(|word| word.parse().unwrap_or(0)).collect();
    let full = numbers.windows(shape.cells()).filter(|cells| !cells.contains(&0));
    full.filter_map(|cells| Puzzle::from_cells(shape, cells)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str = "1..4..1..3..4..3";

    fn read(line: &str) -> Reply {
        reply(line, &PUZZLE.parse().unwrap(), PUZZLE)
    }

    #[test]
    fn a_solution_is_found_in_each_usual_style() {
        for line in [
            "1234341223414123",
            "1234341223414123 unique",
            "1..4..1..3..4..3:1:1234341223414123",
            "7,\"1004001003004003\",\"1234341223414123\"",
            "1 1 2 3 4 3 4 1 2 2 3 4 1 4 1 2 3",
            "[[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,3]]",
        ] {
            assert_eq!(read(line), Reply::Solution, "{line}");
        }
    }

    #[test]
    fn a_grid_must_keep_the_givens_and_the_rules() {
        assert_eq!(read("2134342113424213"), Reply::WrongGrid);
        assert_eq!(read("1234341223414133"), Reply::WrongGrid);
        assert_eq!(read("1234341223414123 1234341223414133"), Reply::WrongGrid);
        let diagonal: Puzzle = format!("{PUZZLE} rules=diagonal").parse().unwrap();
        assert_eq!(reply("1234341223414123", &diagonal, &line_of(&diagonal)), Reply::WrongGrid);
    }

    #[test]
    fn a_count_is_a_claim_only_beside_the_puzzle() {
        assert_eq!(read("1..4..1..3..4..3:2"), Reply::Several);
        assert_eq!(read("1..4..1..3..4..3:0"), Reply::Nothing);
        assert_eq!(read("8192"), Reply::Nothing);
        assert_eq!(read(PUZZLE), Reply::Nothing);
    }
}
