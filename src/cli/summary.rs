//! What a finished run says on standard error.

use gridmill::{Stats, Status, Task};
use indicatif::HumanCount;

pub fn summary(stats: &Stats, task: Option<&Task>) -> Vec<String> {
    let counts = &stats.counts;
    let mut parts: Vec<(u64, &str)> =
        Status::ALL.iter().map(|&status| (counts.with_status(status), status.as_str())).collect();
    parts.retain(|&(count, _)| count > 0);
    match task {
        Some(Task::Check(_)) => parts.push((counts.failed, "failed")),
        Some(Task::Dedup(_)) => parts.extend([(counts.duplicates, "dropped"), (counts.written, "written")]),
        _ if counts.written != counts.puzzles => parts.push((counts.written, "written")),
        _ => {}
    }
    let parts: Vec<String> =
        parts.into_iter().map(|(count, word)| format!("{} {word}", HumanCount(count))).collect();
    let colon = if parts.is_empty() { "" } else { ": " };
    let mut lines = vec![format!("{}{colon}{}", plural(counts.puzzles, "puzzle"), parts.join(", "))];

    if counts.answers > 0 {
        // Rounding down keeps 100% for a perfect score.
        let percent = |share: Option<f64>| {
            share.map_or("n/a".into(), |share| format!("{:.2}%", (share * 1e4 + 1e-9).floor() / 1e2))
        };
        lines.push(format!(
            "{}: {} valid, {} of givens kept, {} of blank cells right",
            plural(counts.answers, "answer"),
            percent(counts.valid_answer_share()),
            percent(counts.kept_givens_share()),
            percent(counts.blank_accuracy()),
        ));
    }

    let mut speed = format!(
        "{:.3} s, {} puzzles/s",
        stats.elapsed.as_secs_f64(),
        HumanCount(stats.puzzles_per_second() as u64)
    );
    if task.is_some() {
        speed += &format!(", {:.1} MB/s", stats.megabytes_per_second());
    }
    if matches!(task, Some(Task::Solve(_) | Task::Check(_))) {
        speed += &format!(", {:.2} guesses per puzzle", counts.guesses_per_puzzle());
    }
    lines.push(format!("{speed}, {}, {} kernel", plural(stats.threads as u64, "thread"), stats.kernel));
    lines
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
