//! The solver on each dataset and kernel beside the textbook search, and the other jobs on one core.

#[path = "../tests/support/puzzles.rs"]
mod puzzles;
#[path = "../tests/support/textbook.rs"]
mod textbook;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridmill::{Answer, GenerateOptions, Kernel, Mode, Solver};
use puzzles::{MANY, dataset, grid};

/// The textbook search takes milliseconds for a puzzle, so it gets only the first few.
const TEXTBOOK_PUZZLES: usize = 20;

fn solve(criterion: &mut Criterion) {
    for name in ["easy.csv", "minimal.txt", "hard.txt"] {
        let puzzles = dataset(name);
        let mut answers = vec![Answer::default(); puzzles.len()];
        let mut group = criterion.benchmark_group(format!("solve/{name}"));
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for kernel in Kernel::available() {
            let solver = Solver::with_kernel(kernel);
            group.bench_function(kernel.name(), |bencher| {
                bencher.iter(|| solver.solve_batch(&puzzles, Mode::Prove, &mut answers))
            });
        }
        group.throughput(Throughput::Elements(TEXTBOOK_PUZZLES as u64)).sample_size(10);
        let search = || {
            puzzles[..TEXTBOOK_PUZZLES]
                .iter()
                .map(|puzzle| textbook::solutions(puzzle.cells(), 2).len())
                .sum::<usize>()
        };
        group.bench_function("textbook", |bencher| bencher.iter(search));
    }
}

fn other_jobs(criterion: &mut Criterion) {
    let (solver, puzzles) = (Solver::new(), &dataset("minimal.txt")[..1000]);
    criterion.bench_function("count/76215", |bencher| bencher.iter(|| solver.count(&[grid(MANY)], u64::MAX)));
    let mut group = criterion.benchmark_group("jobs");
    group.throughput(Throughput::Elements(1000));
    group.bench_function("generate", |bencher| {
        bencher.iter(|| solver.generate(&GenerateOptions::default(), 0..1000))
    });
    group.bench_function("canon", |bencher| bencher.iter(|| solver.canon(puzzles)));
}

criterion_group!(benches, solve, other_jobs);
criterion_main!(benches);
