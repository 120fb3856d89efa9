//! The files that a job reads before its inputs: those to compare with, and predictions.

use std::path::Path;

use super::context::Context;
use crate::error::{Error, Refusal};
use crate::formats::Discard;
use crate::io::Listing;
use crate::jobs::{Job, Task};
use crate::pipeline::{Event, InputSummary, Writer};
use crate::record::{Counts, ReadOptions, Request};

impl Context<'_> {
    pub fn read_against(&self, writer: &mut Writer<'_, '_>) -> Result<Vec<InputSummary>, Error> {
        let options = self.plan.against_options.clone().with_cells_of(&self.options.read);
        let request = Request {
            hints: Some(self.options.read.clone()),
            ..self.request(options, self.job.plan().needs)
        };
        let mut summaries = Vec::new();
        for path in &self.plan.against {
            let counts = self.read_beside(self.job, path, &request, &mut summaries, writer)?;
            if counts.puzzles == counts.malformed {
                return Err(Error::refused(&path.display().to_string(), None, Refusal::NothingToCompare));
            }
            writer.counts.malformed += counts.malformed;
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
            self.read_beside(job, path, &request, &mut summaries, writer)?;
        }
        Ok(summaries)
    }

    /// Runs a job on a file, a folder or a pattern, and gives the counts of all that it read.
    fn read_beside(
        &self,
        job: &dyn Job,
        path: &Path,
        request: &Request,
        summaries: &mut Vec<InputSummary>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<Counts, Error> {
        let listing = Listing::of(path)?;
        let mut counts = Counts::default();
        writer.skipped_files += listing.skipped;
        for input in self.members(listing.inputs, request)? {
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
