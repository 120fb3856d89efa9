//! Numbers and statuses as words, for the summary, the progress bar and `describe`.

use gridmill::Status;
use indicatif::HumanCount;

pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// A rate with at least two significant digits, so that a slow job's is not 0.
pub fn rate(per_second: f64) -> String {
    if !per_second.is_normal() || per_second >= 10.0 {
        return HumanCount(per_second as u64).to_string();
    }
    let decimals = (1.0 - per_second.log10().floor()) as usize;
    format!("{per_second:.decimals$}")
}

/// The words that follow a count of puzzles. A bare "1,000 unique" would read as "1,000 distinct".
pub fn with_status(status: Status) -> &'static str {
    match status {
        Status::Unique => "with a unique solution",
        Status::Multiple => "with multiple solutions",
        other => other.as_str(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_rate_keeps_two_digits() {
        let rates = [0.0, 0.0042, 0.25, 3.17, 42.9, 1234567.8].map(rate);
        assert_eq!(rates, ["0", "0.0042", "0.25", "3.2", "42", "1,234,567"]);
    }
}
