//! `check`: an audit of each puzzle and of the answer beside it.

use gridmill_core::grid::Form;
use gridmill_core::{Audit, CheckOptions, Reasons, Solver};

use super::job::{Job, Keeps, Output, Plan, refuse_marks, report_unknown};
use crate::error::Refusal;
use crate::record::{Batch, Counts, Kind, Needs, ResultColumn, Results, Values, WantedAnswers};

type Score = fn(&Audit<u16>) -> u16;

const SCORES: [(&str, Score); 4] = [
    ("blanks", |audit| audit.blanks),
    ("blanks_correct", |audit| audit.blanks_correct),
    ("givens", |audit| audit.givens),
    ("givens_kept", |audit| audit.givens_kept),
];

pub(super) fn score_columns() -> impl Iterator<Item = ResultColumn> {
    let numbers = SCORES.map(|(name, _)| ResultColumn::new(name, Kind::Number));
    [ResultColumn::new("valid", Kind::Flag)].into_iter().chain(numbers)
}

/// The values of the [`score_columns`]. A row whose answer got no verdict has none.
pub(super) struct Scores {
    valid: Vec<Option<bool>>,
    numbers: [Vec<Option<u64>>; SCORES.len()],
}

impl Scores {
    pub fn of(audits: &[Audit<u16>]) -> Scores {
        let column = |score: Score| {
            audits.iter().map(|audit| audit.valid_answer.map(|_| score(audit).into())).collect()
        };
        Scores {
            valid: audits.iter().map(|audit| audit.valid_answer).collect(),
            numbers: SCORES.map(|(_, score)| column(score)),
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = Values<'_>> {
        [Values::Flags(&self.valid)]
            .into_iter()
            .chain(self.numbers.iter().map(|numbers| Values::Scores(numbers)))
    }
}

pub(super) struct Check<'a> {
    pub options: &'a CheckOptions,
}

impl Job for Check<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { drops_records: !self.options.all, ..Plan::default() };
        plan.needs = Needs::reading(WantedAnswers::ToCheck);
        plan.results.repeats_record = true;
        if self.options.all {
            plan.keeps = Keeps::EveryRecord;
            plan.results.columns.extend(score_columns());
        }
        plan.results.columns.push(ResultColumn::new("reasons", Kind::Reasons));
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        if self.options.minimal { refuse_marks("the check for minimal puzzles", form) } else { Ok(()) }
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let audits = batch.puzzles.check(solver, batch.has_answers().then_some(&batch.answers), self.options);
        let audit_of = |record: usize| batch.is_readable(record).then(|| &audits[record]);
        report_unknown(batch, output, |record| audits[record].status);
        let counts = output.counts();
        for record in 0..batch.len() {
            add(counts, audit_of(record));
        }
        for (record, group) in batch.groups.iter().enumerate() {
            let counts = output.counts_of_group(group);
            counts.puzzles += 1;
            counts.malformed += u64::from(!batch.is_readable(record));
            add(counts, audit_of(record));
        }

        let is_written = |&record: &usize| self.options.all || !audit_of(record).is_some_and(Audit::passed);
        let records: Vec<usize> = (0..batch.len()).filter(is_written).collect();
        let reasons: Vec<Reasons> = records.iter().map(|&record| audits[record].reasons).collect();
        if !self.options.all {
            return output.write(Results::new(&records, &[Values::Reasons(&reasons)]));
        }
        let scores = Scores::of(&audits);
        let columns: Vec<Values<'_>> = scores.columns().chain([Values::Reasons(&reasons)]).collect();
        output.write(Results::new(&records, &columns));
    }
}

/// Counts one record's audit. A malformed record has none, and counts as failed.
#[inline]
fn add(counts: &mut Counts, audit: Option<&Audit<u16>>) {
    match audit {
        Some(audit) => counts.add_audit(audit),
        None => counts.failed += 1,
    }
}
