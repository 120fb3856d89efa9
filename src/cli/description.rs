//! What `describe` writes for people.

use gridmill::{Stats, Status, Task};
use indicatif::HumanCount;

use super::summary::{bars, rating_bars};
use super::wording::{plural, with_status};

pub fn text(stats: &Stats, task: &Task) -> String {
    let (Some(found), Task::Describe(options)) = (&stats.description, task) else {
        return String::new();
    };
    let counts = &stats.counts;
    let sizes = found.sizes.iter().map(|(size, &count)| (count, format!("are {size}")));
    let statuses = Status::ALL.iter().map(|&status| (counts.with_status(status), with_status(status).into()));
    let labels = [
        (counts.valid_answers, "valid".into()),
        (counts.answers - counts.valid_answers - found.missing_labels, "wrong".into()),
        (found.missing_labels, "missing or unreadable".into()),
    ];
    let mut lines = vec![
        format!("records    {}", HumanCount(counts.puzzles)),
        format!("sizes      {}", listed(sizes)),
        format!("statuses   {}", listed(statuses)),
        format!("puzzles    {}", distinct(found.distinct, found.distinct_classes)),
        format!("solutions  {}", distinct(found.distinct_solutions, found.distinct_solution_classes)),
        format!("labels     {}", listed(labels.into_iter())),
        "clues".into(),
    ];
    lines.extend(bars(found.clues.iter().map(|(clues, &count)| (format!("{clues:>7}"), count)).collect()));
    if found.rating_sample > 0 {
        lines.push(format!(
            "ratings of a sample of {}, from the distinct 9x9 ones with one solution",
            plural(found.rating_sample, "puzzle")
        ));
        let mut ratings = rating_bars(stats);
        if counts.above_max > 0
            && let Some(max) = options.rate.max
        {
            ratings.push((format!("ER >{:<3}", max.to_string()), counts.above_max));
        }
        lines.extend(bars(ratings));
    }
    lines.join("\n") + "\n"
}

/// The counts that are not 0, each with its word, as in `98 valid, 2 wrong`.
fn listed(parts: impl Iterator<Item = (u64, String)>) -> String {
    let present = parts.filter(|(count, _)| *count > 0);
    let words: Vec<String> = present.map(|(count, word)| format!("{} {word}", HumanCount(count))).collect();
    if words.is_empty() { "none".into() } else { words.join(", ") }
}

fn distinct(count: u64, classes: Option<u64>) -> String {
    match classes {
        Some(1) => format!("{} distinct, in 1 class", HumanCount(count)),
        Some(classes) => format!("{} distinct, in {} classes", HumanCount(count), HumanCount(classes)),
        None => format!("{} distinct; gridmill cannot tell which of these are equivalent", HumanCount(count)),
    }
}
