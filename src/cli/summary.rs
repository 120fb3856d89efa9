//! What a finished run says on standard error.

use std::collections::BTreeMap;
use std::time::Duration;

use gridmill::{Counts, Stats, Status, Task};
use indicatif::HumanCount;

use super::readings::readings;
use super::wording::{plural, rate, with_status};

/// The inputs and the groups that get a line each. The statistics JSON has them all.
const MOST_LINES: usize = 50;

const MOST_BARS: usize = 12;

/// In megabytes a second. A slower job is not held up by its input, and the figure would show as 0.
const SLOWEST_SHOWN_READING: f64 = 0.1;

/// In a shorter run, there is little to gain and starting up blurs the picture.
const LONG_RUN: Duration = Duration::from_secs(2);

pub fn summary(stats: &Stats, task: Option<&Task>) -> Vec<String> {
    let mut lines = at_most(readings(&stats.inputs).into_iter(), "inputs");
    if stats.skipped_files > 0 {
        lines.push(format!(
            "skipped {} (documentation, hidden, empty or already listed)",
            plural(stats.skipped_files, "file")
        ));
    }
    if let Some(Task::Describe(_)) = task {
        lines.extend(missing_rules(&stats.counts));
        lines.push(speed(stats, task));
        return lines;
    }
    let mut totals = statuses(&stats.counts, task);
    totals.extend(output_counts(&stats.counts, task));
    lines.push(outcomes(&stats.counts, totals));
    lines.extend(scores(&stats.counts, Some(&stats.pass_at)));
    let group = |(value, counts): (&String, &Counts)| {
        let scores = scores(counts, stats.pass_at_of_groups.get(value))
            .map_or(String::new(), |scores| format!("; {scores}"));
        format!("  '{value}': {}{scores}", outcomes(counts, statuses(counts, task)))
    };
    lines.extend(at_most(stats.groups.iter().map(group), "groups"));
    lines.extend(bars(rating_bars(stats)));
    lines.extend(missing_rules(&stats.counts));
    lines.push(speed(stats, task));
    lines.extend(bottleneck(stats));
    lines
}

/// What the output lacks. This is said even if the summary is not.
pub fn warnings(counts: &Counts) -> Vec<String> {
    let mut lines = Vec::new();
    if counts.written_without_rules > 0 {
        lines.push(format!(
"warning: the output format cannot store rules, so it holds only the givens of {}; to keep the rules, \
             choose lines, csv, jsonl or parquet with --to",
            plural(counts.written_without_rules, "variant puzzle")
        ));
    }
    if counts.unlabelled > 0 {
        lines.push(format!(
            "warning: the array of solutions has zeros for {} with no readable label",
            plural(counts.unlabelled, "record")
        ));
    }
    lines
}

fn at_most(lines: impl ExactSizeIterator<Item = String>, things: &str) -> Vec<String> {
    let more = lines.len().saturating_sub(MOST_LINES);
    let note = (more > 0).then(|| format!("... and {more} more {things}, which --stats-json lists"));
    lines.take(MOST_LINES).chain(note).collect()
}

/// A number of records, and the words that follow it.
type Tally = (u64, &'static str);

fn outcomes(counts: &Counts, tallies: Vec<Tally>) -> String {
    let parts: Vec<String> =
        tallies.into_iter().map(|(count, words)| format!("{} {words}", HumanCount(count))).collect();
    let colon = if parts.is_empty() { "" } else { ": " };
    format!("{}{colon}{}", plural(counts.puzzles, "puzzle"), parts.join(", "))
}

/// What was found out about the puzzles, in the whole run or in one group.
fn statuses(counts: &Counts, task: Option<&Task>) -> Vec<Tally> {
    let mut tallies: Vec<Tally> =
        Status::ALL.iter().map(|&status| (counts.with_status(status), with_status(status))).collect();
    tallies.push((counts.unjudged, "with no verdict"));
    tallies.push((counts.above_max, "rated above --max"));
    tallies.retain(|&(count, _)| count > 0);
    if let Some(Task::Check(_)) = task {
        tallies.push((counts.failed, "failed"));
    }
    tallies
}

/// What was dropped and written, if that is not one row for each puzzle. Only a whole run counts these.
fn output_counts(counts: &Counts, task: Option<&Task>) -> Vec<Tally> {
    let mut tallies = Vec::new();
    match task {
        Some(Task::Check(_)) => {}
        Some(Task::Dedup(options)) => {
            tallies.push((counts.duplicates, "dropped"));
            if !options.against.is_empty() {
                tallies.push((counts.leaks, "of them for matching --against"));
            }
            tallies.push((counts.written, "written"));
        }
        _ if counts.written != counts.puzzles => tallies.push((counts.written, "written")),
        _ => {}
    }
    tallies
}

fn scores(counts: &Counts, pass_at: Option<&BTreeMap<u64, f64>>) -> Option<String> {
    // Rounding down keeps 100% for a perfect score.
    let percent = |share: Option<f64>| {
        share.map_or("n/a".into(), |share| format!("{:.2}%", (share * 1e4 + 1e-9).floor() / 1e2))
    };
    let mut parts = vec![
        format!("{} valid", percent(counts.valid_answer_share())),
        format!("{} of givens kept", percent(counts.kept_givens_share())),
        format!("{} of blank cells right", percent(counts.blank_accuracy())),
    ];
    for (count, lack) in [(counts.unanswered, "with no grid"), (counts.unpredicted, "with no reply")] {
        if count > 0 {
            parts.push(format!("{} {lack}", HumanCount(count)));
        }
    }
    for (tries, &share) in pass_at.into_iter().flatten() {
        parts.push(format!("pass@{tries} {}", percent(Some(share))));
    }
    (counts.answers > 0).then(|| format!("{}: {}", plural(counts.answers, "answer"), parts.join(", ")))
}

/// A bar for each whole number of the ratings, or for each rating if there are few.
pub fn rating_bars(stats: &Stats) -> Vec<(String, u64)> {
    let mut bars: BTreeMap<String, u64> = BTreeMap::new();
    for (rating, count) in &stats.ratings {
        let label = if stats.ratings.len() <= MOST_BARS {
            format!("ER {rating:>4}")
        } else {
            format!("ER {:>2}.x", rating.tenths() / 10)
        };
        *bars.entry(label).or_default() += count;
    }
    bars.into_iter().collect()
}

pub fn bars(counts: Vec<(String, u64)>) -> Vec<String> {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let bar = |(label, count): (String, u64)| {
        format!("  {label} {:40} {}", "#".repeat((count * 40).div_ceil(most) as usize), HumanCount(count))
    };
    counts.into_iter().map(bar).collect()
}

fn missing_rules(counts: &Counts) -> Option<String> {
    let most_are_multiple = counts.multiple * 2 > counts.puzzles;
    if !most_are_multiple || counts.variants > 0 {
        return None;
    }
    Some(
        "note: most of these puzzles have multiple solutions; if they are variants, name their rules, as in \
         --rules diagonal"
            .into(),
    )
}

fn speed(stats: &Stats, task: Option<&Task>) -> String {
    let mut speed =
        format!("{:.3} s, {} puzzles/s", stats.elapsed.as_secs_f64(), rate(stats.puzzles_per_second()));
    if task.is_some() && stats.megabytes_per_second() >= SLOWEST_SHOWN_READING {
        speed += &format!(", {:.1} MB/s", stats.megabytes_per_second());
    }
    if matches!(task, Some(Task::Solve(_) | Task::Check(_))) {
        speed += &format!(", {:.2} guesses per puzzle", stats.counts.guesses_per_puzzle());
    }
    format!("{speed}, {}, {} kernel", plural(stats.threads as u64, "thread"), stats.kernel)
}

/// Names a stage with one thread that took most of a long run, and longer than each worker.
fn bottleneck(stats: &Stats) -> Option<String> {
    let busy = &stats.busy;
    let stages = [
        (
            busy.reading,
            "reading",
            "use a plain file of lines, CSV or Parquet on a local disk, which all threads can read at once",
        ),
        (
            busy.decompressing,
            "decompressing",
            "unpack the input first, or use `gridmill convert` to store it as .zst or Parquet",
        ),
        (
            busy.writing,
            "writing",
            "end the output's name in .zst to write less, or write several files with -o DIR/ --rows-per-file N",
        ),
    ];
    let (time, stage, remedy) = stages.into_iter().max()?;
    let share = time.div_duration_f64(stats.elapsed);
    let held_back = stats.elapsed >= LONG_RUN && share > 0.6 && time > busy.working / stats.threads as u32;
    held_back.then(|| format!("note: {stage} took {:.0}% of the time; {remedy}", share.min(1.0) * 100.0))
}

#[cfg(test)]
mod tests {
    use gridmill::{Engine, StreamOptions};

    use super::*;

    /// The note for a run on four threads, with times in tenths of a second.
    fn note(elapsed: u64, [decompressing, working, writing]: [u64; 3]) -> String {
        let engine = Engine::new().with_threads(4);
        let mut stats =
            engine.stream(&Task::Canon, [], Vec::new(), &StreamOptions::default(), |_| {}).unwrap();
        let time = |tenths| Duration::from_millis(100 * tenths);
        stats.elapsed = time(elapsed);
        stats.busy.decompressing = time(decompressing);
        stats.busy.working = time(working);
        stats.busy.writing = time(writing);
        let note = bottleneck(&stats).unwrap_or_default();
        note.split(';').next().unwrap().into()
    }

    #[test]
    fn only_a_stage_that_holds_up_a_long_run_is_named() {
        assert_eq!(note(100, [95, 120, 20]), "note: decompressing took 95% of the time");
        assert_eq!(note(100, [30, 120, 90]), "note: writing took 90% of the time");
        assert_eq!(note(100, [70, 390, 20]), "");
        assert_eq!(note(10, [9, 4, 1]), "");
    }
}
