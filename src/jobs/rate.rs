//! The jobs `rate` and `explain`: how hard each puzzle is, and the steps that solve it.

use gridmill_core::grid::Form;
use gridmill_core::{Difficulty, Explanation, Mode, RateOptions, Rating, Solver, Status, Step, Unrated};

use super::job::{Job, Keeps, ONE_LINE, Output, Plan, count_statuses, every_record, refuse_rules, require};
use super::steps::add_as_comments;
use crate::error::Refusal;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

/// The `version` beside each list of steps. New keys do not change it.
const STEPS_VERSION: u64 = 1;

/// A puzzle's steps take about this many times the room of its own text.
const EXPLANATION_GROWTH: u64 = 64;

pub(crate) const RATING_COLUMNS: [ResultColumn; 4] = [
    ResultColumn::hidden("er", Kind::Rating),
    ResultColumn::hidden("ep", Kind::Rating),
    ResultColumn::hidden("ed", Kind::Rating),
    ResultColumn::hidden("technique", Kind::Name),
];

/// The values of `RATING_COLUMNS` for some puzzles.
#[derive(Default)]
pub(crate) struct RatingValues {
    er: Vec<Option<Rating>>,
    ep: Vec<Option<Rating>>,
    ed: Vec<Option<Rating>>,
    techniques: Vec<Option<&'static str>>,
}

impl RatingValues {
    /// An outcome is `None` for a puzzle that was not given to the rater.
    pub fn new(outcomes: impl Iterator<Item = Option<Result<Difficulty, Unrated>>>) -> RatingValues {
        let mut values = RatingValues::default();
        for outcome in outcomes {
            let difficulty = outcome.and_then(Result::ok);
            values.er.push(difficulty.map(|difficulty| difficulty.er));
            values.ep.push(difficulty.map(|difficulty| difficulty.ep));
            values.ed.push(difficulty.map(|difficulty| difficulty.ed));
            values.techniques.push(outcome.and_then(technique_name));
        }
        values
    }

    pub fn columns(&self) -> impl Iterator<Item = Values<'_>> {
        let ratings = [&self.er, &self.ep, &self.ed].map(|ratings| Values::Ratings(ratings));
        ratings.into_iter().chain([Values::Names(&self.techniques)])
    }
}

fn technique_name(outcome: Result<Difficulty, Unrated>) -> Option<&'static str> {
    match outcome {
        Ok(difficulty) => difficulty.technique.map(|technique| technique.as_str()),
        Err(Unrated::AboveMax) => Some("above_max"),
        Err(_) => None,
    }
}

pub(super) struct Rate<'a> {
    pub options: &'a RateOptions,
    pub explains: bool,
}

impl Job for Rate<'_> {
    fn plan(&self) -> Plan {
        let mut plan = Plan { keeps: Keeps::EveryRecord, grain: ONE_LINE, ..Plan::default() };
        plan.results.repeats_record = true;
        plan.results.prefers_lines = self.explains;
        plan.results.columns.extend(RATING_COLUMNS);
        plan.results.columns.push(ResultColumn::hidden("status", Kind::Status));
        if self.explains {
            plan.growth = EXPLANATION_GROWTH;
            plan.results.columns.push(ResultColumn::hidden("version", Kind::Number));
            plan.results.columns.push(ResultColumn::hidden("steps", Kind::Steps));
        }
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_rules("rating", form)?;
        require(form.is_classic(), "rating", "9x9 puzzles without pencil marks", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let solved = batch.puzzles.solve(solver, Mode::Prove);
        let statuses = count_statuses(batch, output, solved.iter().map(|outcome| outcome.status));
        let paths = self.follow_paths(batch, &statuses, solver);
        for path in paths.iter().flatten() {
            match path.difficulty {
                Ok(difficulty) => output.count_rating(difficulty.er),
                Err(_) => output.counts().above_max += 1,
            }
        }

        let ratings = RatingValues::new(paths.iter().map(|path| Some(path.as_ref()?.difficulty)));
        let mut columns: Vec<Values<'_>> = ratings.columns().collect();
        columns.push(Values::Statuses(&statuses));
        let versions: Vec<u64>;
        let steps: Vec<Option<&[Step]>>;
        if self.explains {
            versions = vec![STEPS_VERSION; batch.len()];
            steps = paths.iter().map(|path| Some(path.as_ref()?.steps.as_slice())).collect();
            columns.extend([Values::Numbers(&versions), Values::Steps(&steps)]);
        }
        let remarks: Vec<String> =
            paths.iter().zip(&statuses).map(|(path, &status)| self.remark(path.as_ref(), status)).collect();
        output.write(Results { remarks: &remarks, ..Results::new(&every_record(batch), &columns) });
    }
}

impl Rate<'_> {
    /// The way to each record's solution. Only a puzzle with a unique solution has one.
    fn follow_paths(&self, batch: &Batch, statuses: &[Status], solver: &Solver) -> Vec<Option<Explanation>> {
        let grids = batch.puzzles.classic();
        let grid_to_rate = |record: usize| match statuses[record] {
            Status::Unique => grids.get(record),
            _ => None,
        };
        let to_rate = (0..batch.len()).filter_map(grid_to_rate);
        let mut paths = solver.follow_paths(to_rate, self.options, self.explains).into_iter();
        (0..batch.len()).map(|record| grid_to_rate(record).and_then(|_| paths.next())).collect()
    }

    /// What follows a puzzle in the formats without columns: its ratings and steps, or else its status.
    fn remark(&self, path: Option<&Explanation>, status: Status) -> String {
        let Some(path) = path else { return status.to_string() };
        let mut text = match path.difficulty {
            Ok(difficulty) => difficulty.to_string(),
            Err(_) => format!("ED>{}", self.options.max.unwrap_or(Rating::HIGHEST)),
        };
        add_as_comments(&path.steps, &mut text);
        text
    }
}
