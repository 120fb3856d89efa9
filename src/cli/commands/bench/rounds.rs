//! Sharing out the time. Every case runs once in each round, so that drift hits them all alike.

use std::time::Instant;

use anyhow::Result;

const ROUNDS: usize = 9;

/// Fewer samples would say too little about their spread.
const FEWEST_ROUNDS: usize = 5;

/// Warming up takes about as long as this many rounds.
const WARM_UP_ROUNDS: usize = 3;

/// The time for each sample, if so many cases share so many seconds.
pub fn sample_seconds(seconds: f64, cases: usize) -> f64 {
    seconds / (cases * (ROUNDS + WARM_UP_ROUNDS)) as f64
}

/// Runs all the rounds, or fewer if they would take longer than the time allowed.
pub fn run(seconds: f64, mut round: impl FnMut() -> Result<()>) -> Result<()> {
    let started = Instant::now();
    for done in 1..=ROUNDS {
        round()?;
        if done >= FEWEST_ROUNDS && started.elapsed().as_secs_f64() > seconds {
            break;
        }
    }
    Ok(())
}
