//! `neighbours`: the puzzles with one solution that lie a few clues away.

use gridmill_core::grid::Form;
use gridmill_core::{Grid, Mode, NeighbourOptions, Solver, Status};

use super::job::{Job, ONE_LINE, Output, Plan, count_statuses, require};
use crate::error::Refusal;
use crate::record::{Batch, Kind, ResultColumn, Results, Values};

/// The most searches for the neighbours of one puzzle. So many take a core about half an hour.
const MOST_SEARCHES: f64 = 1e8;

/// The most neighbours that wait to be written.
const WRITTEN_AT_ONCE: usize = 2048;

/// A guess at how many neighbours a puzzle has, which sizes the chunks.
const USUAL_NEIGHBOURS: u64 = 64;

pub(super) struct Neighbours {
    pub options: NeighbourOptions,
}

impl Job for Neighbours {
    fn plan(&self) -> Plan {
        let mut plan = Plan { grain: ONE_LINE, growth: USUAL_NEIGHBOURS, ..Plan::default() };
        plan.writes_in_steps = true;
        plan.drops_records = true;
        plan.results.columns =
            vec![ResultColumn::new("neighbour", Kind::Grid), ResultColumn::status(&[Status::Unique])];
        plan
    }

    fn accept(&self, form: Form) -> Result<(), Refusal> {
        require(form.is_classic(), "neighbours", "classic 9x9 puzzles without pencil marks", form)
    }

    fn run(&self, batch: &Batch, solver: &Solver, output: &mut dyn Output) {
        let readable: Vec<usize> = batch.readable().collect();
        let puzzles = batch.puzzles.select(readable.iter().copied());
        let puzzles = puzzles.classic();
        let is_too_large = |puzzle: &Grid| self.options.searches(puzzle.clues()) > MOST_SEARCHES;
        if let Some(index) = puzzles.iter().position(is_too_large) {
            return output.refuse(readable[index], Refusal::TooManyNeighbours);
        }
        let solved = batch.puzzles.solve(solver, Mode::Prove);
        count_statuses(batch, output, solved.iter().map(|outcome| outcome.status));

        let mut malformed = (0..batch.len()).filter(|&record| batch.rows[record].fault.is_some()).peekable();
        let mut rows = Vec::new();
        solver.neighbours(&puzzles, self.options, |index, neighbour| {
            while let Some(record) = malformed.next_if(|&record| record < readable[index]) {
                rows.push((record, None));
            }
            rows.push((readable[index], Some(*neighbour)));
            if rows.len() >= WRITTEN_AT_ONCE {
                write(&std::mem::take(&mut rows), output);
            }
        });
        rows.extend(malformed.map(|record| (record, None)));
        write(&rows, output);
    }
}

/// Each row is a record, with a neighbour unless it is malformed.
fn write(rows: &[(usize, Option<Grid>)], output: &mut dyn Output) {
    let records: Vec<usize> = rows.iter().map(|&(record, _)| record).collect();
    let grids: Vec<Option<&[u8]>> =
        rows.iter().map(|(_, grid)| grid.as_ref().map(|own| &own.cells()[..])).collect();
    let statuses: Vec<Status> =
        grids.iter().map(|grid| grid.map_or(Status::Malformed, |_| Status::Unique)).collect();
    output.write(Results::new(&records, &[Values::Grids(&grids), Values::Statuses(&statuses)]));
}
