//! Rates side by side with their ratios: those of several files, or those of gridmill and its rivals.

use std::collections::BTreeSet;

use super::document::{Document, Section, Table, decimals, figure};
use super::table::{runner, title};
use crate::cli::commands::bench::results::{Named, Results, Sweep};
use crate::cli::commands::bench::row::{GRIDMILL, Label, Row};

const NOISE_MARK: &str = "~";
const WORK_DIFFERS: &str = "other work";
const WORK_UNKNOWN: &str = "work unknown";

/// What each mark in a column of ratios means.
const MARKS: [(&str, &str); 3] = [
    (NOISE_MARK, "the difference is within the noise"),
    (WORK_DIFFERS, "the job, its options or the puzzles differ, so there is no ratio"),
    (WORK_UNKNOWN, "a file does not say which puzzles were timed, so there is no ratio"),
];

/// Three files fit in one table if their names are no wider than a rate.
const SHORT_NAME: usize = 12;

/// Each file's sweep of one case. The first is the base of the ratios.
type Match<'a> = Vec<Option<Sweep<'a>>>;

pub fn of_files(all: &[Named]) -> Document {
    let mut document = Document::default();
    for file in all {
        let results = &file.results;
        let parts = [results.machine.describe(), results.describe_origin(), results.describe_job()];
        document.introduction.push(format!("{}: {}", name(file), parts.join("; ")));
        document.notes.extend(results.warnings.iter().map(|warning| format!("{}: {warning}", name(file))));
    }
    let (base, others) = (&all[0], &all[1..]);
    document.introduction.push(format!("Rates are puzzles/s. A ratio over 1 is faster than {}.", name(base)));
    let has_short_names = all.iter().all(|file| name(file).chars().count() <= SHORT_NAME);
    for others in others.chunks(if has_short_names { 2 } else { 1 }) {
        let files: Vec<&Named> = [base].into_iter().chain(others).collect();
        let mut headings = vec!["threads".into(), name(base).into()];
        headings.extend(others.iter().flat_map(|file| [name(file).into(), "ratio".into()]));
        let sections = matches(&files).iter().map(|sweeps| section(title_of(sweeps), sweeps)).collect();
        document.tables.push(Table { headings, sections });
    }
    explain_marks(&mut document);
    document
}

/// Adds a table for each rival in a race, with gridmill's lead over it.
pub fn add_leads(document: &mut Document, results: &Results) {
    let solvers = results.rows.iter().map(|row| &row.label.solver);
    let rivals: BTreeSet<&String> = solvers.filter(|&solver| solver != GRIDMILL).collect();
    let sweeps_of = |solver| results.sweeps().filter(move |sweep| sweep[0].label.solver == solver);
    for &rival in &rivals {
        let mut sections = Vec::new();
        for theirs in sweeps_of(rival.as_str()) {
            for own in sweeps_of(GRIDMILL).filter(|own| is_same_set(&own[0].label, &theirs[0].label)) {
                sections.push(section(title(&own[0].label), &[Some(theirs), Some(own)]));
            }
        }
        let headings = ["threads", rival, GRIDMILL, "lead"].map(String::from).into();
        document.tables.push(Table { headings, sections });
    }
    if !rivals.is_empty() {
        document.notes.push("lead: gridmill's puzzles/s divided by the other solver's".into());
    }
    explain_marks(document);
}

fn name(file: &Named) -> &str {
    file.name.as_deref().unwrap_or_default()
}

fn is_same_set(one: &Label, other: &Label) -> bool {
    one.set == other.set && one.work == other.work
}

/// Pairs up the files' sweeps. One that has no partner is a match of its own.
fn matches<'a>(files: &[&'a Named]) -> Vec<Match<'a>> {
    // Two machines may each have a different best kernel, and those are what their owners want to compare.
    let kernels_must_agree = files.iter().any(|file| file.results.has_several_kernels());
    let mut matches: Vec<Match<'a>> = Vec::new();
    for (column, file) in files.iter().enumerate() {
        for sweep in file.results.sweeps() {
            let own = &sweep[0].label;
            let find = |is_partner: &dyn Fn(&Label) -> bool| {
                matches.iter().position(|sweeps| {
                    let Some(other) = labels(sweeps).next() else { return false };
                    let is_same_runner =
                        other.solver == own.solver && (other.kernel == own.kernel || !kernels_must_agree);
                    sweeps[column].is_none()
                        && is_same_runner
                        && other.stage == own.stage
                        && is_partner(other)
                })
            };
            let by_work = find(&|other| own.work.is_some() && other.work == own.work);
            let place = by_work.or_else(|| find(&|other| other.set == own.set)).unwrap_or(matches.len());
            if place == matches.len() {
                matches.push(vec![None; files.len()]);
            }
            matches[place][column] = Some(sweep);
        }
    }
    matches
}

fn labels<'a>(sweeps: &[Option<Sweep<'a>>]) -> impl Iterator<Item = &'a Label> {
    sweeps.iter().flatten().map(|sweep| &sweep[0].label)
}

/// Names a match as a sweep is named. Where the files differ, it gives each one's word, as in "avx2 / avx512".
fn title_of(sweeps: &[Option<Sweep<'_>>]) -> String {
    let each = |word: fn(&Label) -> String| {
        let words: Vec<String> = labels(sweeps).map(word).collect();
        if words.iter().all(|word| *word == words[0]) { words[0].clone() } else { words.join(" / ") }
    };
    format!(
        "{}: {} {}",
        each(|label| label.set.clone()),
        each(runner),
        each(|label| label.stage.name().into())
    )
}

fn section(title: String, sweeps: &[Option<Sweep<'_>>]) -> Section {
    let thread_counts: BTreeSet<usize> =
        sweeps.iter().flatten().copied().flatten().map(|row| row.threads).collect();
    let rate = |row: Option<&Row>| row.map_or(String::new(), |row| figure(row.puzzles_per_second));
    let mut rows = Vec::new();
    for threads in thread_counts {
        let mut found = sweeps.iter().map(|&sweep| sweep?.iter().find(|row| row.threads == threads));
        let base = found.next().flatten();
        let mut cells = vec![threads.to_string(), rate(base)];
        for row in found {
            cells.push(rate(row));
            cells.push(row.zip(base).map_or(String::new(), |(row, base)| ratio(row, base)));
        }
        rows.push(cells);
    }
    Section { title, rows }
}

fn ratio(row: &Row, base: &Row) -> String {
    if row.label.work.is_none() || base.label.work.is_none() {
        return WORK_UNKNOWN.into();
    }
    if row.label.work != base.label.work {
        return WORK_DIFFERS.into();
    }
    let ratio = row.ratio_to(base);
    let places = decimals(ratio.value);
    // An uncertainty is rounded up, so that a small one is never shown as none.
    let unit = 0.1_f64.powi(places as i32);
    let uncertainty = (ratio.uncertainty / unit).ceil() * unit;
    let mark = if ratio.is_within_noise() { NOISE_MARK } else { " " };
    format!("{:.places$} ±{uncertainty:.places$}{mark}", ratio.value)
}

fn explain_marks(document: &mut Document) {
    for (mark, meaning) in MARKS {
        let sections = document.tables.iter().flat_map(|table| &table.sections);
        if sections.flat_map(|section| &section.rows).flatten().any(|cell| cell.ends_with(mark)) {
            document.notes.push(format!("{mark}: {meaning}"));
        }
    }
}
