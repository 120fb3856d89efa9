//! A puzzle's steps as JSON.

use gridmill_core::{Candidate, Step};
use serde::Serialize;

#[derive(Serialize)]
struct StepObject<'a> {
    technique: &'static str,
    rating: f64,
    placements: Vec<CandidateObject>,
    removals: Vec<CandidateObject>,
    text: &'a str,
}

#[derive(Serialize)]
struct CandidateObject {
    row: usize,
    column: usize,
    digit: u8,
}

fn objects(candidates: &[Candidate]) -> Vec<CandidateObject> {
    let object = |candidate: &Candidate| CandidateObject {
        row: candidate.cell() / 9 + 1,
        column: candidate.cell() % 9 + 1,
        digit: candidate.digit(),
    };
    candidates.iter().map(object).collect()
}

pub(super) fn as_json(steps: &[Step]) -> String {
    let mut all = Vec::new();
    for step in steps {
        all.push(StepObject {
            technique: step.technique.as_str(),
            rating: step.rating.to_f64(),
            placements: objects(step.placement.as_slice()),
            removals: objects(&step.removals),
            text: &step.text,
        });
    }
    serde_json::to_string(&all).expect("numbers and strings can always be written")
}
