//! The files that a job reads before its inputs: those to compare with, and predictions.

use std::path::Path;

use super::context::Context;
use crate::error::{Error, Refusal};
use crate::formats::Discard;
use crate::io::{Input, Listing};
use crate::jobs::{Job, Task};
use crate::pipeline::{Event, InputSummary, Writer};
use crate::record::{Column, Counts, ReadOptions, Request};

/// What messages call the rows in memory that are compared with.
const AGAINST_ROWS: &str = "against";

impl Context<'_> {
    pub fn read_against(&self, writer: &mut Writer<'_, '_>) -> Result<Vec<InputSummary>, Error> {
        let mut summaries = Vec::new();
        let Some(job) = self.job.against() else { return Ok(summaries) };
        let request = |options: ReadOptions| Request {
            hints: Some(self.options.read.clone()),
            ..self.request(options.with_cells_of(&self.options.read), job.plan().needs)
        };
        let compared = |name: &str, counts: Counts, writer: &mut Writer<'_, '_>| {
            if counts.puzzles == counts.malformed {
                return Err(Error::refused(name, None, Refusal::NothingToCompare));
            }
            writer.counts.malformed += counts.malformed;
            Ok(())
        };
        for path in &self.plan.against {
            let request = request(self.plan.against_options.clone());
            let counts =
                self.read_beside(job, self.listed(path, writer)?, &request, &mut summaries, writer)?;
            compared(&path.display().to_string(), counts, writer)?;
        }
        if let Some(rows) = &self.plan.against_rows {
            let request = request(ReadOptions { column: Some(Column::Number(1)), ..ReadOptions::default() });
            let counts = self.read_beside(
                job,
                vec![Input::arrow(AGAINST_ROWS, rows.clone())],
                &request,
                &mut summaries,
                writer,
            )?;
            compared(AGAINST_ROWS, counts, writer)?;
        }
        Ok(summaries)
    }

    /// A prediction that is malformed is reported, and then scored as one with no answer.
    pub fn read_predictions(&self, writer: &mut Writer<'_, '_>) -> Result<Vec<InputSummary>, Error> {
        let (read, mut summaries) = (&self.options.read, Vec::new());
        if let (Task::Score(score), Some(job)) = (self.task, self.job.predictions())
            && let Some(path) = &score.predictions
        {
            let key = read.key.as_ref().map(|key| score.prediction_key.as_ref().unwrap_or(key).clone());
            let options = ReadOptions { answer: read.answer.clone(), key, ..ReadOptions::default() };
            let request = self.request(options.with_cells_of(read), job.plan().needs);
            self.read_beside(job, self.listed(path, writer)?, &request, &mut summaries, writer)?;
        }
        Ok(summaries)
    }

    /// The inputs that a file, a folder or a pattern stands for.
    fn listed(&self, path: &Path, writer: &mut Writer<'_, '_>) -> Result<Vec<Input<'static>>, Error> {
        let listing = Listing::of(path)?;
        writer.skipped_files += listing.skipped;
        Ok(listing.inputs)
    }

    /// Runs a job on some inputs, and gives the counts of all that it read.
    fn read_beside(
        &self,
        job: &dyn Job,
        inputs: Vec<Input<'_>>,
        request: &Request,
        summaries: &mut Vec<InputSummary>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<Counts, Error> {
        let mut counts = Counts::default();
        for input in self.members(inputs, request)? {
            let mut input = self.open(input, request, &mut writer.busy)?;
            let mut summary = self.admit(&input, request, writer)?;
            let mut observe = |event: Event<'_>| {
                if !matches!(event, Event::Progress { .. }) {
                    (writer.observe)(event);
                }
            };
            let done = self.run_unwritten(job, &Discard, &input.name, &mut input.source, &mut observe)?;
            writer.busy += &done.busy;
            counts += &done.counts;
            summary.skipped_lines += done.titles;
            summaries.push(summary);
        }
        Ok(counts)
    }
}
