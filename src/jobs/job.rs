//! What a job is. It sees puzzles and gives typed columns, and knows no text and no format.

use std::collections::BTreeMap;
use std::path::PathBuf;

use arrow_array::RecordBatch;
use gridmill_core::grid::Form;
use gridmill_core::text::Notation;
use gridmill_core::{Grid, Rating, Solver, Status};

use super::pass_at::PassAt;
use crate::error::Refusal;
use crate::record::{Batch, Counts, Description, Needs, ReadOptions, ResultSchema, Results, Row};

/// The grain of a job for which a single puzzle can take long.
pub(crate) const ONE_LINE: u64 = 82;

pub(crate) trait Job: Sync {
    fn plan(&self) -> Plan;

    /// Says why the job cannot work on a kind of puzzle, if it cannot.
    fn accept(&self, _form: Form) -> Result<(), Refusal> {
        Ok(())
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output);

    /// The job that must first be run on the puzzles that this one compares with, if there are any.
    fn against(&self) -> Option<&dyn Job> {
        None
    }

    /// The job that must first be run on the file of predictions, if there is one.
    fn predictions(&self) -> Option<&dyn Job> {
        None
    }

    fn finish(&self) -> Result<Findings, Refusal> {
        Ok(Findings::default())
    }
}

/// What a job can tell only once it has seen every record.
#[derive(Default)]
pub(crate) struct Findings {
    /// The key of each prediction that has no puzzle.
    pub unmatched: Vec<String>,
    pub pass_at: PassAt,
    pub pass_at_of_groups: BTreeMap<String, PassAt>,
    pub description: Option<Description>,
    /// Puzzles for the engine to rate, on all its threads.
    pub to_rate: Vec<Grid>,
}

/// What the rest of a run must know about its job.
pub(crate) struct Plan {
    pub results: ResultSchema,
    pub needs: Needs,
    pub order: Order,
    pub keeps: Keeps,
    /// The fewest bytes of input that are worth a thread.
    pub grain: u64,
    /// About how many times as large as the input the output is.
    pub growth: u64,
    /// Some records may give no output.
    pub drops_records: bool,
    /// It may write several times for one batch.
    pub writes_in_steps: bool,
    /// The sets that it deals rows into, each with files of its own. The last is for malformed records.
    pub sets: Vec<String>,
    /// The files and the rows that [`Job::against`] runs on, and how to read the files.
    pub against: Vec<PathBuf>,
    pub against_rows: Option<Vec<RecordBatch>>,
    pub against_options: ReadOptions,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            results: ResultSchema::default(),
            needs: Needs::default(),
            order: Order::Any,
            keeps: Keeps::Less,
            grain: 4096,
            growth: 1,
            drops_records: false,
            writes_in_steps: false,
            sets: Vec::new(),
            against: Vec::new(),
            against_rows: None,
            against_options: ReadOptions::default(),
        }
    }
}

impl Plan {
    /// For a job that passes records on with all that they have.
    pub(super) fn keeping_records() -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, ..Plan::default() };
        plan.results.repeats_record = true;
        plan.results.keeps_records = true;
        plan
    }
}

/// What a job's output keeps of its input. The output may replace the input only if the job says that nothing is lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeps {
    /// Every record is written as it came, with the job's values added.
    EveryRecord,
    /// Records are written as they came, except the copies that the user has asked to drop.
    AllButCopies,
    /// Records may be dropped or changed. This holds for any job that does not say otherwise.
    Less,
}

/// How much a record's result depends on the records before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Any,
    /// It depends on their number, which is in [`Batch::first_number`].
    Numbered,
    /// It depends on the records themselves: see [`Output::wait_for_turn`].
    Serial,
}

/// Where a job puts what it finds.
pub(crate) trait Output {
    /// Writes rows. It is called once for a batch, unless the job writes in steps.
    fn write(&mut self, results: Results<'_>);

    /// Says how many more rows the batch will give to each set. Where files are cut by their rows, later batches
    /// wait for this, or else for the batch to end.
    fn announce_rows(&mut self, to_come: &[u64]);

    /// The run itself counts the records that are read, malformed and written.
    fn counts(&mut self) -> &mut Counts;

    fn counts_of_group(&mut self, group: &str) -> &mut Counts;

    /// How the input writes its cells.
    fn notation(&self) -> &Notation;

    fn count_rating(&mut self, rating: Rating);

    /// Tells the user that a record has no solution or several, or is unknown.
    fn report_not_unique(&mut self, record: usize, status: Status);

    /// Stops the run because of a record.
    fn refuse(&mut self, record: usize, cause: Refusal);

    /// Waits until every earlier batch has passed its turn. If this gives `false`, the batch will be read
    /// again, and the job must leave it alone.
    #[must_use]
    fn wait_for_turn(&mut self) -> bool;

    fn pass_turn(&mut self);
}

/// Counts and returns the status of each record: the one given for it, unless it is malformed.
#[inline]
pub(super) fn count_statuses(
    batch: &Batch,
    output: &mut dyn Output,
    statuses: impl Iterator<Item = Status>,
) -> Vec<Status> {
    let status_of =
        |(row, status): (&Row, Status)| if row.fault.is_some() { Status::Malformed } else { status };
    let statuses: Vec<Status> = batch.rows.iter().zip(statuses).map(status_of).collect();
    for &status in Status::ALL.iter().filter(|&&status| status != Status::Malformed) {
        let count: u32 = statuses.iter().map(|&other| u32::from(other == status)).sum();
        *output.counts().of_status(status) += u64::from(count);
    }
    report_unknown(batch, output, |record| statuses[record]);
    statuses
}

/// Tells the user of each record that is unknown.
pub(super) fn report_unknown(batch: &Batch, output: &mut dyn Output, status: impl Fn(usize) -> Status) {
    if batch.puzzles.has_variants() {
        for record in batch.readable().filter(|&record| status(record) == Status::Unknown) {
            output.report_not_unique(record, Status::Unknown);
        }
    }
}

pub(super) fn refuse_rules(job: &'static str, form: Form) -> Result<(), Refusal> {
    if form.has_rules { Err(Refusal::Variants(job)) } else { Ok(()) }
}

/// Refuses a form unless a job can work on it. `takes` says which puzzles it can.
pub(super) fn require(can: bool, job: &'static str, takes: &'static str, form: Form) -> Result<(), Refusal> {
    if can { Ok(()) } else { Err(Refusal::Unsupported { job, takes, found: form.to_string() }) }
}

pub(super) fn refuse_marks(job: &'static str, form: Form) -> Result<(), Refusal> {
    require(!form.has_marks, job, "puzzles with givens", form)
}

pub(super) fn refuse_without_canonical_form(job: &'static str, form: Form) -> Result<(), Refusal> {
    refuse_rules(job, form)?;
    require(form.has_canonical_form(), job, "4x4, 6x6 and 9x9 puzzles with givens", form)
}

pub(super) fn every_record(batch: &Batch) -> Vec<usize> {
    (0..batch.len()).collect()
}

/// Does nothing, so that a run only counts records.
pub(crate) struct Skip;

impl Job for Skip {
    fn plan(&self) -> Plan {
        Plan::default()
    }

    fn run(&self, _: &Batch, _: &Solver, _: &mut dyn Output) {}
}
