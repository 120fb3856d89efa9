//! Wiring inputs, a job and an output format to the pipeline.

use std::time::Instant;

use super::context::Context;
use super::inputs::read_inputs;
use super::options::StreamOptions;
use super::parallel::Engine;
use crate::error::{Error, Refusal};
use crate::formats::{Format, WriteOptions};
use crate::io::Input;
use crate::jobs::{Ending, Order, Plan, Stats, Task};
use crate::pipeline::{Buffers, Event, Sink, Writer};
use crate::record::{Needs, Remarks, WantedAnswers};

impl Engine {
    /// Runs a task on every record of the inputs and writes the results in order, in flat memory.
    ///
    /// A malformed record keeps its place and is counted. `observe` hears of it, and of progress.
    /// Inputs with different columns are merged by name. The output is any writer, or [`Sink::parts`].
    /// It is flushed after each block, and is the same at any thread count.
    ///
    /// ```
    /// use gridmill::{Engine, Input, StreamOptions, Task};
    ///
    /// let csv = "id,puzzle\n\
    ///     7,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
    /// let input = Input::reader("example", csv.as_bytes());
    /// let mut output = Vec::new();
    /// let stats = Engine::new().stream(&Task::default(), [input], &mut output, &StreamOptions::default(), |_| {})?;
    /// assert_eq!(stats.counts.unique, 1);
    /// assert!(output.starts_with(b"id,puzzle,solution,status\n7,53..7"));
    /// # Ok::<(), gridmill::Error>(())
    /// ```
    pub fn stream<'a, 'sink>(
        &self,
        task: &Task,
        inputs: impl IntoIterator<Item = Input<'a>>,
        output: impl Into<Sink<'sink>>,
        options: &StreamOptions,
        mut observe: impl FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        self.run_stream(task, inputs.into_iter().collect(), output.into(), options, &mut observe)
    }

    fn run_stream(
        &self,
        task: &Task,
        inputs: Vec<Input<'_>>,
        sink: Sink<'_>,
        options: &StreamOptions,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Stats, Error> {
        let started = Instant::now();
        let job = task.job(sink.has_parts)?;
        options.read.usual_shape()?;
        let mut plan = job.plan();
        if options.shard.is_some() && plan.order == Order::Serial {
            let cause = Refusal::CannotShard("this job needs to see all the records together");
            return Err(Error::refused("", None, cause));
        }
        let may_merge =
            inputs.len() > 1 || options.read.member.as_deref().is_some_and(crate::detect::is_pattern);
        plan.needs = with_needs_of_output(&plan, &options.write, may_merge);
        let context = Context { engine: self, job: &*job, plan, options, buffers: Buffers::default() };
        let mut writer = Writer::new(observe);

        let side_inputs = context.read_side_inputs(&mut writer)?;
        writer.stats.inputs = read_inputs(&context, inputs, sink, &mut writer)?;
        writer.stats.inputs.extend(side_inputs);
        self.cancel.check()?;

        job.finish(Ending {
            stats: &mut writer.stats,
            solver: self.solver_with(&self.cancel),
            threads: &self.threads,
            notify: &mut |notice| (writer.observe)(Event::of_notice(notice)),
        })?;
        self.cancel.check()?;
        writer.finish()?;
        Ok(writer.into_stats(self.threads(), self.kernel, self.effort, started))
    }
}

/// What a job needs of each record, together with what the output's format does.
fn with_needs_of_output(plan: &Plan, write: &WriteOptions, may_merge: bool) -> Needs {
    let mut needs = plan.needs;
    let writes_answers = write.format.is_some_and(Format::writes_answers);
    let has_own_solutions = plan.results.columns.iter().any(|column| column.name == "solution");
    // Merged inputs get their labels in one column, whatever each calls it.
    let lines_up_labels = may_merge && write.format.is_none_or(Format::has_columns);
    if needs.answers == WantedAnswers::None {
        if writes_answers && !has_own_solutions {
            needs.answers = WantedAnswers::OnlyLabel;
        } else if writes_answers || lines_up_labels {
            needs.answers = WantedAnswers::AnyLabel;
        }
    }
    // In memory, the rearranged answers are results and not fields.
    let returns_rearranged_answers = needs.rearranges() && write.format == Some(Format::Memory);
    if writes_answers || returns_rearranged_answers {
        needs = needs.keeping_answers();
    }
    let may_have_named_columns = match write.format {
        Some(format) => format.has_named_columns(),
        None => may_merge || write.with_filename,
    };
    if may_have_named_columns {
        needs.remarks = Remarks::Kept;
    }
    needs
}
