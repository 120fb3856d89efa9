//! Scoring replies of about 10 kB on one core, from JSON Lines in memory to discarded text.

#[path = "../tests/support/puzzles.rs"]
mod puzzles;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridmill::{Engine, Grid, Input, StreamOptions, Task};
use serde_json::json;

const REPLIES: usize = 5000;
const REASONING_BYTES: usize = 10_000;

/// A Markdown table.
fn drawn(grid: &Grid) -> String {
    let row = |cells: &[u8]| cells.iter().map(|cell| format!("| {cell} ")).collect::<String>() + "|\n";
    grid.cells().chunks(9).map(row).collect()
}

fn reasoning(puzzle: &Grid) -> String {
    let steps =
        "Look at **row 3**, which lacks 1, 4 and 7. Column 5 already has a 4, so that cell must be 7.\n";
    let round = format!("{}So far the grid is:\n{}\n", steps.repeat(20), drawn(puzzle));
    round.repeat(REASONING_BYTES / round.len())
}

fn replies(criterion: &mut Criterion) {
    let puzzles = puzzles::dataset("easy.csv");
    let endings = [
        ("tagged", "<answer>\n@</answer>"),
        ("untagged", "The solution is:\n@Each row is fine."),
        ("no answer", ""),
    ];
    for (name, ending) in endings {
        let record = |puzzle: &Grid| {
            let answer = drawn(gridmill::solve(puzzle).solution().unwrap());
            let response = reasoning(puzzle) + &ending.replace('@', &answer);
            format!("{}\n", json!({"puzzle": puzzle.to_string(), "response": response}))
        };
        let log: String = puzzles[..REPLIES].iter().map(record).collect();
        let (engine, task) = (Engine::new().with_threads(1), Task::Score(Default::default()));
        let run = || {
            let input = Input::reader("log", log.as_bytes());
            engine.stream(&task, [input], std::io::sink(), &StreamOptions::default(), |_| {}).unwrap()
        };
        let mut group = criterion.benchmark_group("replies");
        group.throughput(Throughput::BytesDecimal(log.len() as u64)).sample_size(10);
        group.bench_function(name, |bencher| bencher.iter(run));
    }
}

criterion_group!(benches, replies);
criterion_main!(benches);
