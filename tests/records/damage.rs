//! Known puzzles in any format and spelling, damaged in any one place, are read right or not quietly.

use gridmill::{Format, Shard, Shuffle, SizedGrid, SizedShuffle, Task};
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
        let grid: SizedGrid = pair.puzzle.parse().unwrap();
        match grid.to_grid() {
            Some(classic) => Shuffle::new(0, number, 0).apply(&classic).to_string(),
            None => SizedShuffle::new(grid.shape(), 0, number, 0).apply(&grid).unwrap().to_string(),
        }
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
fn damage_in_one_place_never_passes_as_other_puzzles() {
    damage(&pairs(7), 60);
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
    let mut random = ChaCha8Rng::seed_from_u64(2580);
    let mut misreads = Vec::new();
    for (name, clean) in every_spelling(pairs) {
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
            if makes_comment || name == "npz" && clean[..at].windows(4).any(|bytes| bytes == b"PK\x01\x02") {
                continue;
            }
            let Ok(ran) = solve(&bytes) else { continue };
            let found = ran.puzzles();
            // A cell that is damaged into another cell is another puzzle.
            let changed_cells =
                found.concat().bytes().zip(expected.concat().bytes()).filter(|(a, b)| a != b).count();
            // Parquet pages are compressed and need have no checksums, so there one byte can be many cells.
            let is_misread = found.len() != expected.len() || changed_cells > 1 && name != "Parquet";
            if ran.stats.counts.malformed == 0 && is_misread {
                let around = String::from_utf8_lossy(&bytes[at.saturating_sub(20)..bytes.len().min(at + 20)])
                    .into_owned();
                misreads.push(format!(
                    "{name}, byte {at}: -{removed} +{:?} in {around:?}, {} records",
                    added.map(char::from),
                    found.len()
                ));
            }
        }
    }
    assert!(misreads.is_empty(), "{}", misreads.join("\n"));
}
