//! Solves a file of 81-character lines in memory, and prints the seconds that solving took.
//!
//! `cargo run --release --example time_solve FILE [THREADS]`

use std::{env, error::Error, fs, time::Instant};

use gridmill::{Engine, Grid, Mode};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: time_solve FILE [THREADS]")?;
    let threads = env::args().nth(2).map_or(Ok(0), |threads| threads.parse())?;
    let puzzles: Vec<Grid> = fs::read_to_string(path)?.lines().map(str::parse).collect::<Result<_, _>>()?;
    let started = Instant::now();
    let answers = Engine::new().with_threads(threads).solve(&puzzles, Mode::Prove)?;
    println!("{}", started.elapsed().as_secs_f64());
    eprintln!(
        "{} of {} have a solution",
        answers.iter().filter_map(|answer| answer.solution()).count(),
        answers.len()
    );
    Ok(())
}
