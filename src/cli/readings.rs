//! The summary's lines that say how each input was read.

use gridmill::{InputSummary, Shape};
use indicatif::HumanCount;

use super::wording::plural;

/// So many inputs that were read alike still get a line each.
const FEW_INPUTS: usize = 3;

pub fn readings(all: &[InputSummary]) -> Vec<String> {
    // The parts of a dataset are mostly read alike, and one line does for them.
    let alike = all.chunk_by(|a, b| reading(a) == reading(b) && a.against == b.against);
    alike.flat_map(inputs).collect()
}

fn inputs(alike: &[InputSummary]) -> Vec<String> {
    let line = |input: &InputSummary, others: &str| {
        format!("{}{}{others}: {}", if input.against { "against " } else { "" }, input.name, reading(input))
    };
    if alike.len() > FEW_INPUTS {
        return vec![line(&alike[0], &format!(" and {} more", HumanCount(alike.len() as u64 - 1)))];
    }
    alike.iter().map(|input| line(input, "")).collect()
}

fn reading(input: &InputSummary) -> String {
    let mut parts = vec![format!("read as {}", input.layout.as_str())];
    let shape = input.shape;
    let alphabet = input.alphabet.to_string();
    if input.predictions {
        parts.push("predictions".into());
    } else if input.pencil_marks {
        parts.push("pencil marks".into());
    } else if input.mixed_sizes && input.variants {
        // Each variant puzzle states its own size.
    } else if input.mixed_sizes {
        parts.push(format!("mixed sizes, digits {alphabet}"));
    } else if shape != Shape::CLASSIC || alphabet != "1-9" {
        parts.push(format!("{0}x{0} with boxes of {shape}, digits {alphabet}", shape.side()));
    }
    let mut rules: Vec<&str> = input.rules.iter().map(|variant| variant.as_str()).collect();
    if input.variants {
        rules.push("each puzzle's own");
    }
    if !rules.is_empty() {
        parts.push(format!("rules: {}", rules.join(" + ")));
    }
    let unnamed_member = input.member.as_ref().filter(|member| !input.name.ends_with(&format!("/{member}")));
    parts.extend(unnamed_member.map(|member| format!("member '{member}'")));
    let columns = [
        ("puzzles", &input.puzzle_column, input.puzzle_rule),
        ("answers", &input.answer_column, input.answer_rule),
    ];
    for (what, column, rule) in columns {
        let rule = rule.map_or(String::new(), |rule| format!(" (detected by: {rule})"));
        parts.extend(column.as_ref().map(|column| format!("{what} in column '{column}'{rule}")));
    }
    if input.skipped_lines > 0 {
        parts.push(format!("{} skipped", plural(input.skipped_lines, "title line")));
    }
    parts.join(", ")
}
