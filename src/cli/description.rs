//! What `describe` writes for people.

use gridmill::{Stats, Status, Task};
use indicatif::HumanCount;

use super::summary::{bars, plural, rating_bars, scores};

pub fn text(stats: &Stats, task: &Task) -> String {
    let (Some(found), Task::Describe(options), counts) = (&stats.description, task, &stats.counts) else {
        return String::new();
    };
    let listed = |parts: Vec<(u64, String)>| {
        let present = parts.into_iter().filter(|(count, _)| *count > 0);
        let words: Vec<String> =
            present.map(|(count, word)| format!("{} {word}", HumanCount(count))).collect();
        if words.is_empty() { "none".into() } else { words.join(", ") }
    };
    let distinct = |count: u64, classes: Option<u64>| match classes {
        Some(1) => format!("{} distinct, in 1 class", HumanCount(count)),
        Some(classes) => format!("{} distinct, in {} classes", HumanCount(count), HumanCount(classes)),
        None => format!("{} distinct; classes are not known for these", HumanCount(count)),
    };
    let wrong = counts.answers - counts.valid_answers;
    let labels = scores(counts, None)
        .map_or("none".into(), |scores| format!("{} wrong of {scores}", HumanCount(wrong)));
    let mut lines = vec![
        format!("records    {}", HumanCount(counts.puzzles)),
        format!(
            "sizes      {}",
            listed(found.sizes.iter().map(|(size, &count)| (count, format!("are {size}"))).collect())
        ),
        format!(
            "statuses   {}",
            listed(
                Status::ALL.iter().map(|&status| (counts.with_status(status), status.to_string())).collect()
            )
        ),
        format!("puzzles    {}", distinct(found.distinct, found.distinct_classes)),
        format!("solutions  {}", distinct(found.distinct_solutions, found.distinct_solution_classes)),
        format!("labels     {labels}"),
        "clues".into(),
    ];
    lines.extend(bars(found.clues.iter().map(|(clues, &count)| (format!("{clues:>7}"), count)).collect()));
    if found.rating_sample > 0 {
        lines.push(format!(
            "ratings of a sample of {}, from the distinct 9x9 ones with one solution",
            plural(found.rating_sample, "puzzle")
        ));
        let mut ratings = rating_bars(stats);
        ratings.extend(
            options
                .rate
                .max
                .filter(|_| counts.above_max > 0)
                .map(|max| (format!("ER >{:<3}", max.to_string()), counts.above_max)),
        );
        lines.extend(bars(ratings));
    }
    lines.join("\n") + "\n"
}
