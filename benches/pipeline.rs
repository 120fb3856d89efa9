//! The whole pipeline, from a file in the page cache to discarded text, on one core and on all.

#[path = "../tests/support/puzzles.rs"]
mod puzzles;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridmill::{Engine, Input, StreamOptions, Task};

const REPEATS: usize = 20;

fn pipeline(criterion: &mut Criterion) {
    for name in ["easy.csv", "minimal.txt", "hard.txt"] {
        let text = std::fs::read_to_string(puzzles::dataset_path(name)).unwrap();
        let body = text.trim_start_matches("puzzle,solution\n");
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, body.repeat(REPEATS)).unwrap();

        let mut group = criterion.benchmark_group(format!("pipeline/{name}"));
        group.throughput(Throughput::Elements((body.lines().count() * REPEATS) as u64)).sample_size(20);
        for (label, engine) in [("one thread", Engine::new().with_threads(1)), ("all cores", Engine::new())] {
            let (task, options) = (Task::default(), StreamOptions::default());
            let run = || {
                engine.stream(&task, [Input::file(file.path())], std::io::sink(), &options, |_| {}).unwrap()
            };
            group.bench_function(label, |bencher| bencher.iter(run));
        }
    }
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
