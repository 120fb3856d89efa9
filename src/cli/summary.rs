//! What a finished run says on standard error.

use gridmill::{Counts, InputSummary, Stats, Status, Task};
use indicatif::HumanCount;

/// The inputs and the groups that get a line each. The statistics JSON has them all.
const MOST_LINES: usize = 50;

pub fn summary(stats: &Stats, task: Option<&Task>) -> Vec<String> {
    let mut lines = at_most(stats.inputs.iter().map(input), "inputs");
    lines.push(outcomes(&stats.counts, task));
    lines.extend(scores(&stats.counts));
    let group = |(value, counts): (&String, &Counts)| {
        let scores = scores(counts).map_or(String::new(), |scores| format!("; {scores}"));
        format!("  '{value}': {}{scores}", outcomes(counts, task))
    };
    lines.extend(at_most(stats.groups.iter().map(group), "groups"));
    lines.push(speed(stats, task));
    lines
}

fn at_most(lines: impl ExactSizeIterator<Item = String>, things: &str) -> Vec<String> {
    let more = lines.len().saturating_sub(MOST_LINES);
    let note = (more > 0).then(|| format!("... and {more} more {things}, which --stats-json lists"));
    lines.take(MOST_LINES).chain(note).collect()
}

fn input(input: &InputSummary) -> String {
    let mut parts = vec![format!("read as {}", input.layout.as_str())];
    parts.extend(input.member.as_ref().map(|member| format!("member '{member}'")));
    parts.extend(input.puzzle_column.as_ref().map(|column| format!("puzzles in column '{column}'")));
    parts.extend(input.answer_column.as_ref().map(|column| format!("answers in column '{column}'")));
    if input.skipped_lines > 0 {
        parts.push(format!("{} skipped", plural(input.skipped_lines, "title line")));
    }
    format!("{}{}: {}", if input.against { "against " } else { "" }, input.name, parts.join(", "))
}

fn outcomes(counts: &Counts, task: Option<&Task>) -> String {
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
    format!("{}{colon}{}", plural(counts.puzzles, "puzzle"), parts.join(", "))
}

fn scores(counts: &Counts) -> Option<String> {
    // Rounding down keeps 100% for a perfect score.
    let percent = |share: Option<f64>| {
        share.map_or("n/a".into(), |share| format!("{:.2}%", (share * 1e4 + 1e-9).floor() / 1e2))
    };
    (counts.answers > 0).then(|| {
        format!(
            "{}: {} valid, {} of givens kept, {} of blank cells right",
            plural(counts.answers, "answer"),
            percent(counts.valid_answer_share()),
            percent(counts.kept_givens_share()),
            percent(counts.blank_accuracy()),
        )
    })
}

fn speed(stats: &Stats, task: Option<&Task>) -> String {
    let mut speed = format!(
        "{:.3} s, {} puzzles/s",
        stats.elapsed.as_secs_f64(),
        HumanCount(stats.puzzles_per_second() as u64)
    );
    if task.is_some() {
        speed += &format!(", {:.1} MB/s", stats.megabytes_per_second());
    }
    if matches!(task, Some(Task::Solve(_) | Task::Check(_))) {
        speed += &format!(", {:.2} guesses per puzzle", stats.counts.guesses_per_puzzle());
    }
    format!("{speed}, {}, {} kernel", plural(stats.threads as u64, "thread"), stats.kernel)
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
