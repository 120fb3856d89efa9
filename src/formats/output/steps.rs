//! A puzzle's steps as JSON, which is how every format with named columns holds them.

use gridmill_core::{Candidate, Step};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct StepObject<'a> {
    technique: &'static str,
    rating: f64,
    #[serde(serialize_with = "candidate_list")]
    placements: &'a [Candidate],
    #[serde(serialize_with = "candidate_list")]
    removals: &'a [Candidate],
    text: &'a str,
}

/// Rows and columns are counted from 1.
#[derive(Serialize)]
struct CandidateObject {
    row: usize,
    column: usize,
    digit: u8,
}

fn candidate_list<S: Serializer>(candidates: &[Candidate], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(candidates.iter().map(|candidate| CandidateObject {
        row: candidate.cell() / 9 + 1,
        column: candidate.cell() % 9 + 1,
        digit: candidate.digit(),
    }))
}

/// Writes the steps as a JSON array of objects.
#[inline(never)]
pub(crate) fn write_steps(steps: &[Step], out: &mut Vec<u8>) {
    let objects = steps.iter().map(|step| StepObject {
        technique: step.technique.as_str(),
        rating: step.rating.to_f64(),
        placements: step.placement.as_slice(),
        removals: &step.removals,
        text: &step.text,
    });
    let mut serializer = serde_json::Serializer::new(out);
    serializer.collect_seq(objects).expect("numbers and strings can always be written to a vector");
}

/// The JSON array that `write_steps` writes, as a text of its own.
pub(crate) fn steps_as_json(steps: &[Step]) -> String {
    let mut json = Vec::new();
    write_steps(steps, &mut json);
    String::from_utf8(json).expect("JSON is UTF-8")
}
