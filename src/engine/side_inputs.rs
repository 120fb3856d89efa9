//! Reading the inputs that a job must know before its main ones.

use super::context::Context;
use crate::detect::Listing;
use crate::error::Error;
use crate::formats::Discard;
use crate::io::Input;
use crate::jobs::{InputSummary, Job, SideInput, SideOrigin, SideRole};
use crate::pipeline::{Event, Writer};
use crate::record::{Counts, Request};

impl Context<'_> {
    /// Reads each of the job's side inputs, and says how each file of them was read.
    pub fn read_side_inputs(&self, writer: &mut Writer<'_, '_>) -> Result<Vec<InputSummary>, Error> {
        let mut summaries = Vec::new();
        for side in self.job.side_inputs(&self.options.read) {
            let role = side.role;
            self.read_side_input(side, &mut summaries, writer).map_err(|error| match role {
                SideRole::ComparedWith => error.in_against(),
                SideRole::Joined => error,
            })?;
        }
        Ok(summaries)
    }

    fn read_side_input(
        &self,
        side: SideInput<'_>,
        summaries: &mut Vec<InputSummary>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<(), Error> {
        let mut request = self.request(side.options, side.collector.plan().needs);
        if side.role == SideRole::ComparedWith {
            request.hints = Some(self.options.read.clone());
        }
        let (name, inputs) = match side.origin {
            SideOrigin::Path(path) => {
                let listing = Listing::of(path)?;
                writer.stats.skipped_files += listing.skipped;
                (path.display().to_string(), listing.inputs)
            }
            SideOrigin::Rows { name, batches } => (name.into(), vec![Input::arrow(name, batches.to_vec())]),
        };
        let mut counts = Counts::default();
        for input in self.members(inputs, &request)? {
            summaries.push(self.collect(side.collector, input, &request, &mut counts, writer)?);
        }
        (side.review)(&counts, &mut writer.stats.counts).map_err(|cause| Error::refused(&name, None, cause))
    }

    /// Runs a collector on one file, and adds what it has read to `counts`.
    fn collect(
        &self,
        collector: &dyn Job,
        input: Input<'_>,
        request: &Request,
        counts: &mut Counts,
        writer: &mut Writer<'_, '_>,
    ) -> Result<InputSummary, Error> {
        let mut input = self.open(input, request, &mut writer.stats.busy)?;
        let mut summary = self.admit(collector, &input, request, writer.observe)?;
        // Progress is measured in the main inputs.
        let mut observe = |event: Event<'_>| {
            if !matches!(event, Event::Progress { .. }) {
                (writer.observe)(event);
            }
        };
        let done = self.run_unwritten(collector, &Discard, &input.name, &mut input.source, &mut observe)?;
        writer.stats.busy += &done.busy;
        *counts += &done.counts;
        summary.skipped_lines += done.titles;
        Ok(summary)
    }
}
