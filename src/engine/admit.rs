//! Checking that a job can be done on an opened input, and saying how the input will be read.

use gridmill_core::grid::Form;
use gridmill_core::variant::Names;

use super::context::{Context, Opened};
use crate::error::{Error, Refusal};
use crate::formats::{Format, Source};
use crate::jobs::InputSummary;
use crate::jobs::{Job, accept};
use crate::pipeline::Event;
use crate::record::{Request, WantedAnswers};

impl Context<'_> {
    /// Reports the options that an input does not use. Refuses the input if the job cannot be done on it.
    pub fn admit(
        &self,
        job: &dyn Job,
        input: &Opened<'_>,
        request: &Request,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<InputSummary, Error> {
        let layout = input.source.decoder.schema().layout;
        let writes_tokens = self.options.write.format.is_some_and(Format::writes_tokens);
        let has_side_inputs = !self.job.side_inputs(&self.options.read).is_empty();
        for setting in input.source.unused_settings(request, writes_tokens || has_side_inputs) {
            observe(Event::UnusedOption { file: &input.name, setting, layout });
        }
        self.check_contents(job, &input.source, request)
            .map_err(|cause| Error::refused(&input.name, None, cause))?;
        Ok(summary_of(input, request))
    }

    /// Checks that the job takes the input's kind of puzzle, and that the input has the fields that were asked for.
    fn check_contents(&self, job: &dyn Job, source: &Source<'_>, request: &Request) -> Result<(), Refusal> {
        let schema = source.decoder.schema();
        let rules = &request.options.rules;
        let has_rules = Names::of(rules).without_own().add_rules() || schema.rule_columns().are_required;
        accept(job, Form { has_rules, ..schema.notation.form() })?;

        // An empty input lacks nothing.
        if source.top.is_all {
            return Ok(());
        }
        // Some rules, such as killer cages, can only come from each puzzle's own record.
        let lacks_own_rules = !schema.has_variants() && !request.needs.reads_predictions();
        if lacks_own_rules && let Some(variant) = rules.iter().find(|variant| variant.is_own()) {
            return Err(Refusal::NoOwnRules(variant.as_str()));
        }
        if request.needs.answers == WantedAnswers::Replies && schema.answer().is_none() {
            return Err(Refusal::NoReply);
        }
        Ok(())
    }
}

fn summary_of(input: &Opened<'_>, request: &Request) -> InputSummary {
    let schema = input.source.decoder.schema();
    let form = schema.notation.form();
    let columns = schema.columns.as_ref();
    let predictions = request.needs.reads_predictions();
    // In predictions that name no puzzles, the replies' column stands in for the puzzles' one.
    let puzzle = if predictions && schema.puzzle() == schema.answer() { None } else { schema.puzzle() };
    InputSummary {
        name: input.name.clone(),
        layout: schema.layout,
        shape: form.shape,
        mixed_sizes: schema.notation.is_mixed(),
        alphabet: schema.notation.alphabet,
        pencil_marks: form.has_marks,
        rules: request.options.rules.clone(),
        variants: schema.has_variants(),
        puzzle_column: puzzle.map(|at| schema.name_or_number(at.column)),
        answer_column: schema.answer().map(|at| schema.name_or_number(at.column)),
        puzzle_rule: columns.and_then(|columns| columns.puzzle_rule),
        answer_rule: columns.and_then(|columns| columns.answer_rule),
        member: input.source.member.clone(),
        skipped_lines: input.source.top.titles,
        against: request.hints.is_some(),
        predictions,
    }
}
