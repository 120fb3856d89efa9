use gridmill_core::grid::Form;
use gridmill_core::{Difficulty, Explanation, Mode, RateOptions, Rating, Solver, Status, Step, Unrated};

use super::job::{Job, Keeps, ONE_LINE, Output, Plan, count_statuses, every_record, refuse_rules, require};
use super::steps::as_json;
use crate::error::Refusal;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

/// The `version` beside each list of steps. New keys do not change it.
const STEPS_VERSION: u64 = 1;

pub(crate) const RATING_COLUMNS: [ResultColumn; 4] = [
    ResultColumn::hidden("er", Kind::Rating),
    ResultColumn::hidden("ep", Kind::Rating),
    ResultColumn::hidden("ed", Kind::Rating),
    ResultColumn::hidden("technique", Kind::Name),
];

/// The values of those columns.
pub(crate) struct RatingValues {
    ratings: [Vec<Option<Rating>>; 3],
    techniques: Vec<Option<&'static str>>,
}

impl RatingValues {
    pub fn new(outcomes: impl Iterator<Item = Option<Result<Difficulty, Unrated>>> + Clone) -> RatingValues {
        let column = |rating: fn(Difficulty) -> Rating| {
            outcomes.clone().map(|outcome| outcome?.ok().map(rating)).collect()
        };
        let ratings = [column(|rated| rated.er), column(|rated| rated.ep), column(|rated| rated.ed)];
        let technique = |outcome: Option<Result<Difficulty, Unrated>>| match outcome? {
            Ok(rated) => rated.technique.map(|technique| technique.as_str()),
            Err(unrated) => (unrated == Unrated::AboveMax).then_some("above_max"),
        };
        RatingValues { ratings, techniques: outcomes.map(technique).collect() }
    }

    pub fn columns(&self) -> impl Iterator<Item = Values<'_>> {
        self.ratings.iter().map(|ratings| Values::Ratings(ratings)).chain([Values::Names(&self.techniques)])
    }
}

/// A puzzle's steps take about this many times its own text.
const EXPLANATION_GROWTH: u64 = 64;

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
            plan.results.columns.extend([
                ResultColumn::hidden("version", Kind::Number),
                ResultColumn::hidden("steps", Kind::Json),
            ]);
        }
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        refuse_rules("rating", form)?;
        require(form.is_classic(), "rating", "9x9 puzzles with givens", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let (solved, grids) = (batch.puzzles.solve(solver, Mode::Prove), batch.puzzles.classic());
        let statuses = count_statuses(batch, output, solved.iter().map(|outcome| outcome.status));
        let to_rate = |record: usize| grids.get(record).filter(|_| statuses[record] == Status::Unique);
        let mut rated = solver
            .follow_paths((0..batch.len()).filter_map(to_rate), self.options, self.explains)
            .into_iter();
        let paths: Vec<Option<Explanation>> =
            (0..batch.len()).map(|record| to_rate(record).and_then(|_| rated.next())).collect();
        for path in paths.iter().flatten() {
            match path.difficulty {
                Ok(difficulty) => output.count_rating(difficulty.er),
                Err(_) => output.counts().above_max += 1,
            }
        }

        let values = RatingValues::new(paths.iter().map(|path| path.as_ref().map(|path| path.difficulty)));
        let mut columns: Vec<Values<'_>> = values.columns().chain([Values::Statuses(&statuses)]).collect();
        let (versions, steps): (Vec<u64>, Vec<Option<String>>);
        if self.explains {
            versions = vec![STEPS_VERSION; batch.len()];
            steps = paths.iter().map(|path| path.as_ref().map(|path| as_json(&path.steps))).collect();
            columns.extend([Values::Numbers(&versions), Values::Json(&steps)]);
        }
        let remark = |(path, status): (&Option<Explanation>, &Status)| {
            path.as_ref().map_or(status.to_string(), |path| self.in_words(path))
        };
        let remarks: Vec<String> = paths.iter().zip(&statuses).map(remark).collect();
        output.write(Results { remarks: &remarks, ..Results::new(&every_record(batch), &columns) });
    }
}

impl Rate<'_> {
    /// The steps are comments, so the text can be read as puzzles again.
    fn in_words(&self, path: &Explanation) -> String {
        let mut text = match path.difficulty {
            Ok(difficulty) => difficulty.to_string(),
            Err(_) => format!("ED>{}", self.options.max.unwrap_or(Rating::HIGHEST)),
        };
        for (number, Step { technique, rating, text: sentence, .. }) in (1..).zip(&path.steps) {
            text += &format!("\n# {number}. {} ({rating}): {sentence}", technique.as_str().replace('_', " "));
        }
        text
    }
}
