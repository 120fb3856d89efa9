//! A text that has been opened gives the same records however it is cut into chunks.

use gridmill_core::{Cancel, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::layouts::examples::PUZZLE;
use super::open;
use crate::error::{Fault, Refusal};
use crate::io::Input;
use crate::record::{Batch, Needs, Request};

/// Each record's line and puzzle, when the input is cut into chunks of the sizes given.
fn records(input: Input<'_>, sizes: &[usize]) -> Vec<(u64, Result<Puzzle, Fault>)> {
    let mut source = open(input, &Request::default()).unwrap();
    let mut found = Vec::new();
    let mut lines = source.top.lines;
    let mut sizes = sizes.iter().cycle();
    while let Some(mut chunk) =
        source.splitter.next(*sizes.next().unwrap(), &Vec::new, &Cancel::new()).unwrap()
    {
        let mut batch = Batch::default();
        chunk.load(Vec::new).unwrap();
        if let Err(refusal) = source.decoder.decode(&mut chunk, Needs::default(), &mut batch) {
            assert_eq!(refusal, Refusal::UnclosedQuote);
            assert!(chunk.is_speculative);
            source.splitter.cut_surely(chunk.offset + chunk.at.offset as u64);
        }
        let rows = batch.rows.iter().zip(batch.puzzles.iter());
        found.extend(
            rows.map(|(row, puzzle)| (lines + u64::from(row.line), row.fault.map_or(Ok(puzzle), Err))),
        );
        lines += u64::from(chunk.at.line);
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cuts_anywhere_give_the_same_records(
        layout in 0..4usize,
        picks in prop::collection::vec(0..4usize, 0..30),
        newline in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        sizes in prop::collection::vec(1..300usize, 1..6),
    ) {
        let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[row * 9..][..9])).collect();
        let pieces = match layout {
            0 => [format!("{PUZZLE}\n"), format!("7 {PUZZLE} \"x\n"), "\n# note\n".into(), "bad\n".into()],
            1 => [format!("1,{PUZZLE},\n"), format!("\"a\n\"\"\n\",\"{PUZZLE}\",b\"\n"), "# \"\n,,\n".into(), "2,bad,\n".into()],
            2 => [format!("\n{grid}"), format!("Grid\n{grid}"), format!("\n{}", &grid[10..]), format!("\n{grid}{grid}")],
            _ => [grid.clone(), format!("\nGrid\n{grid}"), grid.replace('5', "?"), format!("{PUZZLE}\n")],
        };
        let top = ["Title\n", "id,puzzle,note\n", "2\n", "2\n"][layout];
        let body: String = [0; 40].iter().chain(&picks).map(|&pick| pieces[pick].as_str()).collect();
        // The comment makes the file too long to be served from its sample.
        let text = format!("{top}{body}#{}", " ".repeat(1 << 16)).replace('\n', newline);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();

        let whole = records(Input::reader("", text.as_bytes()), &[1 << 18]);
        prop_assert!(whole.len() >= 40 + picks.iter().filter(|&&pick| pick < 2).count());
        prop_assert_eq!(&records(Input::reader("", text.as_bytes()), &sizes), &whole);
        prop_assert_eq!(&records(Input::file(file.path()), &sizes), &whole);
    }
}
