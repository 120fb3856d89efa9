//! Choosing the puzzle's column.

use super::Survey;
use crate::record::columns::GridField;
use crate::record::fault::Refusal;
use crate::record::names::{self, is_one_word};
use crate::record::options::{Column, Request};

impl Survey<'_> {
    pub(super) fn choose_puzzle(
        &self,
        grid_fields: &[GridField],
        request: &Request,
    ) -> Result<GridField, Refusal> {
        let hint = request.hints.as_ref().and_then(|hints| hints.column.as_ref());
        let hinted = hint
            .and_then(|hint| grid_fields.iter().copied().find(|at| Some(at.column) == self.position(hint)));
        // A name means the same in both inputs, unless here it hides solutions. A number need not.
        if let (Some(Column::Name(_)), Some(at)) = (hint, hinted)
            && (!self.is_mostly_full(at) || self.is_named(at, names::ANSWER))
        {
            return Ok(at);
        }
        let mut candidates: Vec<GridField> =
            grid_fields.iter().copied().filter(|&at| !self.is_named(at, names::ANSWER)).collect();
        if candidates.iter().all(|&at| self.is_mostly_full(at)) {
            // Its values may all be damaged or missing, but a column named for the puzzle is still it.
            let is_named = |&at: &GridField| self.is_named(at, names::PUZZLE) && is_one_word(self.name(at));
            let is_lost = |&at: &GridField| {
                candidates.is_empty() || self.is_mostly(|row| row.value(at.column).is_empty())
            };
            let named = self.single_fields().filter(is_named).find(is_lost);
            candidates.extend(named.filter(|named| !grid_fields.contains(named)));
        }
        let preferences: [&dyn Fn(GridField) -> bool; 8] = [
            &|at| self.grids(at).any(|grid| grid.marks().is_some()),
            &|at| !self.is_mostly_full(at),
            &|at| !self.is_prose(at),
            &|at| self.is_named(at, names::PUZZLE),
            &|at| self.grids(at).any(|grid| grid.clues() > 0),
            &|at| self.is_named(at, names::PERHAPS_PUZZLE),
            &|at| !self.is_named(at, names::PERHAPS_ANSWER),
            &|at| Some(at) == hinted,
        ];
        if candidates.iter().any(|&at| !self.is_prose_of_solutions(at)) {
            candidates.retain(|&at| !self.is_prose_of_solutions(at));
        }
        for prefers in preferences {
            if candidates.iter().any(|&at| prefers(at)) {
                candidates.retain(|&at| prefers(at));
            }
        }
        let flag = request.column_flag();
        match candidates[..] {
            [at] => Ok(at),
            [] if self.rows.is_empty() || self.names.len() == 1 && grid_fields.is_empty() => {
                Ok(GridField::single(0))
            }
            [] => {
                let all = self.list(self.single_fields());
                Err(Refusal::new(format!("no column holds puzzles; pick one with {flag} from {all}")))
            }
            // Copies of one column leave nothing to choose.
            [first, ..] if candidates.iter().all(|&other| self.grids(first).eq(self.grids(other))) => {
                Ok(first)
            }
            _ => {
                let has_puzzles =
                    candidates.iter().any(|&at| self.grids(at).next().is_some() || self.is_prose(at));
                let cause = format!(
                    "the puzzle column is ambiguous; pick one with {flag} from {}",
                    self.list(candidates)
                );
                Err(Refusal { has_puzzles, ..Refusal::new(cause) })
            }
        }
    }

    /// Whether a column is reasoning that ends in a full grid.
    fn is_prose_of_solutions(&self, at: GridField) -> bool {
        self.is_mostly(|row| self.grid_in_prose(row, at).is_some_and(|grid| grid.is_full()))
    }
}
