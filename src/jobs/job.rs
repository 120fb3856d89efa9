//! What a job is. It sees puzzles and gives typed columns, and knows no text and no format.

use std::path::Path;

use arrow_array::RecordBatch;
use gridmill_core::grid::Form;
use gridmill_core::text::Notation;
use gridmill_core::{Rating, Solver, Status};

use super::stats::Stats;
use crate::error::{Error, Refusal};
use crate::record::{Batch, Counts, Needs, ReadOptions, ResultSchema, Results, Row};
use crate::threads::Threads;

/// The [`Plan::grain`] of a job for which a single puzzle can take long: the bytes of one 9x9 puzzle's line.
pub(super) const ONE_LINE: u64 = 82;

/// The work of one task. A run reads the job's side inputs, runs it on each batch of the main inputs, and then lets
/// it finish.
pub(crate) trait Job: Sync {
    fn plan(&self) -> Plan;

    /// The inputs to read before the main ones. `given` holds the caller's options for reading.
    fn side_inputs(&self, _given: &ReadOptions) -> Vec<SideInput<'_>> {
        Vec::new()
    }

    /// How to read the main inputs. A job leaves out any option that is meant for its side inputs.
    fn read_options(&self, given: &ReadOptions) -> ReadOptions {
        given.clone()
    }

    /// Says why the job cannot work on a kind of puzzle, if it cannot.
    fn accept(&self, _form: Form) -> Result<(), Refusal> {
        Ok(())
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output);

    /// Adds to the statistics what the job can tell only once it has seen every record.
    fn finish(&self, _ending: Ending<'_>) -> Result<(), Error> {
        Ok(())
    }
}

/// Records that a job must know before its main inputs, such as the test set that `dedup` compares with.
pub(crate) struct SideInput<'a> {
    pub origin: SideOrigin<'a>,
    pub role: SideRole,
    pub options: ReadOptions,
    /// The job that takes in these records. It writes nothing.
    pub collector: &'a dyn Job,
    /// Called once the input has been read, with its counts. It may add to the run's counts, or refuse the input.
    pub review: fn(read: &Counts, run: &mut Counts) -> Result<(), Refusal>,
}

pub(crate) enum SideOrigin<'a> {
    /// A file, a folder or a pattern.
    Path(&'a Path),
    /// Rows in memory, with the name that messages give them.
    Rows { name: &'static str, batches: &'a [RecordBatch] },
}

/// How a side input is related to the main ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SideRole {
    /// It holds other puzzles. The main inputs' options settle what its own content leaves open.
    ComparedWith,
    /// It holds further fields for the main inputs' records.
    Joined,
}

/// What a job may use as it finishes.
pub(crate) struct Ending<'a> {
    pub stats: &'a mut Stats,
    pub solver: Solver,
    pub threads: &'a Threads,
    pub notify: &'a mut dyn FnMut(Notice<'_>),
}

/// Something that a job tells the caller as it finishes. Each becomes the [`Event`](crate::Event) of its name.
pub(crate) enum Notice<'a> {
    Unmatched { file: &'a str, keys: &'a [String] },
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
        }
    }
}

impl Plan {
    /// The plan of a job that passes records on with all their fields.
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

    /// Says how many more rows the batch will give to each set. If the output is cut into files by rows, later batches
    /// wait for this call, or else for the batch to end.
    fn announce_rows(&mut self, to_come: &[u64]);

    /// The counts that the job adds to. The run itself counts the records that are read, malformed and written.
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

/// Counts the records' statuses and returns them. A malformed record gets that status in place of the one given.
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
    if batch.puzzles.only_form() != Some(Form::CLASSIC) {
        for record in batch.readable().filter(|&record| status(record) == Status::Unknown) {
            output.report_not_unique(record, Status::Unknown);
        }
    }
}

/// Refuses a form that no job can work on, or that this one cannot.
pub(crate) fn accept(job: &dyn Job, form: Form) -> Result<(), Refusal> {
    if form.has_rules && form.shape.is_large() {
        return Err(Refusal::LargeVariant(form.side()));
    }
    job.accept(form)
}

pub(super) fn refuse_rules(job: &'static str, form: Form) -> Result<(), Refusal> {
    if form.has_rules { Err(Refusal::Variants(job)) } else { Ok(()) }
}

/// Refuses a form unless `can` is true. `takes` names the puzzles that the job can work on, for the message.
pub(super) fn require(can: bool, job: &'static str, takes: &'static str, form: Form) -> Result<(), Refusal> {
    if can { Ok(()) } else { Err(Refusal::Unsupported { job, takes, found: form.to_string() }) }
}

pub(super) fn refuse_marks(job: &'static str, form: Form) -> Result<(), Refusal> {
    require(!form.has_marks, job, "puzzles without pencil marks", form)
}

pub(super) fn every_record(batch: &Batch) -> Vec<usize> {
    (0..batch.len()).collect()
}
