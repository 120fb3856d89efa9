//! Known puzzles in any format and spelling, damaged in any one place, are read right or not quietly.

use gridmill::{Engine, Format, Input, Puzzle, Shard, Shuffle, StreamOptions, Task};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::files::{Pair, every_spelling};
use crate::run::{check, run, solve};
use crate::{pairs, puzzles_of, sized_pairs};

const DAMAGE: &[u8] = b"\n\r\t ,;:|\"'[]{}<>#?+-.07ax\\\0\xFF";

#[test]
fn every_spelling_gives_its_puzzles() {
    read_every_spelling(&[(9, 2), (9, 12), (9, 1000)]);
}

#[test]
fn every_spelling_gives_its_puzzles_at_other_sizes() {
    read_every_spelling(&[(4, 2), (4, 16), (6, 5), (8, 2), (16, 2)]);
}

fn read_every_spelling(sides_and_counts: &[(usize, usize)]) {
    let mut misreads = Vec::new();
    for &(side, count) in sides_and_counts {
        let pairs = sized_pairs(side, count);
        for (name, bytes) in every_spelling(&pairs) {
            let outcome = solve(&bytes).and_then(|ran| {
                Ok((
                    ran.puzzles() == puzzles_of(&pairs),
                    check(&bytes)?.stats.counts.failed,
                    ran.messages.into_iter().next(),
                ))
            });
            if !matches!(outcome, Ok((true, 0, None))) {
                misreads.push(format!("{count} of side {side} in {name}: {outcome:?}"));
            }
        }
    }
    assert!(misreads.is_empty(), "{}", misreads.join("\n"));
}

#[test]
fn every_spelling_is_shuffled_into_every_format_with_its_solutions() {
    shuffle_into_every_format(&pairs(12));
}

#[test]
fn small_grids_are_shuffled_into_every_format() {
    shuffle_into_every_format(&sized_pairs(4, 5));
}

#[test]
fn large_grids_are_shuffled_into_every_format() {
    shuffle_into_every_format(&sized_pairs(12, 2));
}

fn shuffle_into_every_format(pairs: &[Pair]) {
    let shuffled = |(pair, number): (&Pair, u64)| {
        let grid: Puzzle = pair.puzzle.parse().unwrap();
        Shuffle::of_shape(grid.shape(), 0, number, 0).apply_to(&grid).unwrap().to_string()
    };
    let expected: Vec<String> = pairs.iter().zip(0..).map(shuffled).collect();
    let mut formats = vec![None];
    formats.extend(
        [Format::Lines, Format::Csv, Format::Tsv, Format::Jsonl, Format::Json, Format::Grid, Format::Npy]
            .map(Some),
    );
    formats.extend(cfg!(feature = "parquet").then_some(Some(Format::Parquet)));
    for (name, bytes) in every_spelling(pairs) {
        for &format in &formats {
            let output =
                run(&Task::Shuffle(Default::default()), &bytes, |options| options.write.format = format)
                    .unwrap()
                    .output;
            let read_back = solve(&output).unwrap_or_else(|error| panic!("{name} to {format:?}: {error}"));
            assert_eq!(read_back.puzzles(), expected, "{name} to {format:?}");
            assert_eq!(check(&output).unwrap().stats.counts.failed, 0, "{name} to {format:?}");
        }
    }
}

#[test]
fn shards_of_a_document_or_an_array_join_into_the_whole() {
    let task = Task::Shuffle(Default::default());
    let is_cut_after_copying = |name: &str| {
        name.starts_with("np") || name == "Parquet" || name.starts_with("JSON") && name != "JSON Lines"
    };
    for (name, bytes) in every_spelling(&pairs(40)).into_iter().filter(|(name, _)| is_cut_after_copying(name))
    {
        let shard =
            |number| run(&task, &bytes, |options| options.shard = Shard::new(number, 3).ok()).unwrap().output;
        assert_eq!([1, 2, 3].map(shard).concat(), run(&task, &bytes, |_| {}).unwrap().output, "{name}");
    }
}

#[test]
fn damage_in_a_small_file_never_passes_as_other_puzzles() {
    damage(&pairs(7), 60);
}

/// The smallest of these files is twice the sample, and has chunks for every worker.
#[test]
fn damage_in_a_large_file_never_passes_as_other_puzzles() {
    damage(&pairs(1600), 8);
}

#[test]
fn damage_never_passes_at_other_sizes_either() {
    for (side, count) in [(4, 7), (6, 4), (12, 3)] {
        damage(&sized_pairs(side, count), 5);
    }
}

fn damage(pairs: &[Pair], rounds: usize) {
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let expected = puzzles_of(pairs);
    let engine = Engine::new().with_threads(3);
    let mut random = ChaCha8Rng::seed_from_u64(2580);
    let mut misreads = Vec::new();
    let mut runs = 0;
    let mut finished_runs = 0;
    for (name, clean) in every_spelling(pairs) {
        let all: Vec<Option<String>> = expected.iter().cloned().map(Some).collect();
        assert_eq!(written(&engine, &clean), (all, true), "{name}, undamaged");
        for _ in 0..rounds {
            let mut below = |bound: usize| random.next_u32() as usize % bound;
            let (at, byte) = (below(clean.len()), DAMAGE[below(DAMAGE.len())]);
            let (removed, added) = [(1, Some(byte)), (0, Some(byte)), (1, None)][below(3)];
            let mut bytes = clean.clone();
            bytes.splice(at..at + removed, added);
            // That is how a record is left out on purpose, and how a member of an archive is hidden.
            let line_start = clean[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let makes_comment = added == Some(b'#')
                && clean[line_start..at].trim_ascii().is_empty()
                && (removed == 0 || name.contains("' '") || !b".0123456789".contains(&clean[at]));
            let is_in_directory = name == "npz" && clean[..at].windows(4).any(|bytes| bytes == b"PK\x01\x02");
            if makes_comment || is_in_directory {
                continue;
            }
            let (found, is_finished) = written(&engine, &bytes);
            runs += 1;
            finished_runs += usize::from(is_finished);
            if !are_in_place(&found, &expected, is_finished) {
                let around = String::from_utf8_lossy(&bytes[at.saturating_sub(20)..bytes.len().min(at + 20)]);
                let (added, records) = (added.map(char::from), found.len());
                misreads.push(format!(
                    "{name}, byte {at}: -{removed} +{added:?} in {around:?}, {records} records"
                ));
            }
        }
    }
    assert!(misreads.is_empty(), "{}", misreads.join("\n"));
    // A reader that stopped at any damage would misread nothing. Only binary files and JSON documents have to stop.
    assert!(finished_runs * 2 > runs, "only {finished_runs} of {runs} runs came to their end");
}

/// The puzzles that are written for a file, with `None` for a malformed one, and whether the run came to its end.
fn written(engine: &Engine, bytes: &[u8]) -> (Vec<Option<String>>, bool) {
    let (file, mut options, mut output) =
        (tempfile::NamedTempFile::new().unwrap(), StreamOptions::default(), Vec::new());
    std::fs::write(&file, bytes).unwrap();
    options.write.format = Some(Format::Jsonl);
    let outcome = engine.stream(&Task::Read, [Input::file(file.path())], &mut output, &options, |_| {});
    let puzzle = |line: &str| Some(line.strip_prefix(r#"{"puzzle":""#)?.split_once('"')?.0.to_string());
    (String::from_utf8(output).unwrap().lines().map(puzzle).collect(), outcome.is_ok())
}

/// Whether the records are the expected ones in order, but for those that one damaged byte can reach. It can
/// change a cell, or split a record or join two, which must then be malformed.
fn are_in_place(found: &[Option<String>], expected: &[String], is_finished: bool) -> bool {
    let intact =
        found.iter().zip(expected).take_while(|(found, expected)| found.as_ref() == Some(expected)).count();
    let (found, expected) = (&found[intact..], &expected[intact..]);
    let is_near = |a: &String, b: &String| {
        a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() <= 1
    };
    let fits = |odd: usize, spoilt: usize| {
        let ((odd, rest), (spoilt, expected_rest)) =
            (found.split_at_checked(odd)?, expected.split_at_checked(spoilt)?);
        let is_accounted_for = odd.len() == spoilt.len() || odd.contains(&None);
        let are_near = odd.iter().flatten().all(|puzzle| spoilt.iter().any(|own| is_near(puzzle, own)));
        let is_right = |(found, expected): (&Option<String>, &String)| {
            found.as_ref().is_none_or(|found| found == expected)
        };
        let is_whole =
            if is_finished { rest.len() == expected_rest.len() } else { rest.len() <= expected_rest.len() };
        Some(is_accounted_for && are_near && is_whole && rest.iter().zip(expected_rest).all(is_right))
    };
    (0..=3).any(|odd| (0..=2).any(|spoilt| fits(odd, spoilt) == Some(true)))
}
