//! Choosing the answer's column, and the columns that are rearranged with the puzzle.

use super::Survey;
use crate::puzzle::has_letters;
use crate::puzzle::relations::{is_attempt, is_companion, is_copy};
use crate::record::columns::{GridField, Role};
use crate::record::fault::Refusal;
use crate::record::names::{self, is_one_word, names_an_attempt};
use crate::record::options::Needs;
use crate::record::sample::SampleRow;

/// What the sample says of a field beside the puzzle. Later ones are likelier to be the answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// It holds no grids.
    Other,
    Unrelated,
    /// It repeats the puzzle, whole, minimised or inside a prompt.
    Copy,
    /// A few rows hold an answer, or prose holds them.
    FewAnswers,
    /// It is named as a model's attempt or has some attempts, and may be mostly garbled.
    Attempts,
    /// It mostly holds answers, or has the plain name of such a column.
    Label,
}

impl Survey<'_> {
    /// `given` is the answer that the user has named.
    pub(super) fn settle_answers(
        &mut self,
        grid_fields: &[GridField],
        given: Option<GridField>,
        needs: Needs,
    ) -> Result<(), Refusal> {
        let detects = needs.rearranging || needs.answers && given.is_none();
        let mut verdicts = if detects { self.verdicts(grid_fields) } else { Vec::new() };
        if let Some(given) = given {
            verdicts.retain(|&(at, _)| at != given);
            verdicts.push((given, Verdict::Label));
        }
        let with = |least: Verdict| {
            verdicts.iter().filter(move |&&(_, verdict)| verdict >= least).map(|&(at, _)| at)
        };
        let mut answers: Vec<GridField> = with(Verdict::Attempts).collect();
        if answers.is_empty() {
            answers.extend(with(Verdict::FewAnswers));
        }
        if needs.answers {
            self.columns.answer =
                given.map_or_else(|| self.only_answer(&answers), |given| Ok(Some(given)))?;
            self.columns.answer.map_or(Ok(()), |answer| self.refuse_prose(answer))?;
            let others = verdicts.iter().filter(|&&(_, verdict)| verdict == Verdict::Other);
            self.columns.unanswered = others.map(|&(at, _)| at).collect();
            self.columns.first_unseen = detects.then_some(self.names.len());
        } else if needs.rearranging {
            self.columns.answer = given.or(answers.first().copied());
            self.columns.labels = with(Verdict::Label).collect();
            self.columns.roles = self.roles(&verdicts);
        }
        Ok(())
    }

    fn only_answer(&self, answers: &[GridField]) -> Result<Option<GridField>, Refusal> {
        match answers {
            [] | [_] => Ok(answers.first().copied()),
            // What `solve` writes as JSON starts with its own solution, and may carry the input's.
            [first, others @ ..]
                if self.names.starts_with(&["puzzle", "solution", "status"].map(String::from))
                    && others.iter().all(|&other| {
                        self.is_named(other, &["solution"]) && self.grids(*first).eq(self.grids(other))
                    }) =>
            {
                Ok(Some(*first))
            }
            _ => {
                let listed = self.list(answers.iter().copied());
                Err(Refusal::among_puzzles(format!(
                    "the answer column is ambiguous; pick one with --answer from {listed}"
                )))
            }
        }
    }

    fn roles(&self, verdicts: &[(GridField, Verdict)]) -> Vec<Role> {
        let mut roles = Vec::new();
        for &(at, verdict) in verdicts.iter().chain([&(self.columns.puzzle, Verdict::Copy)]) {
            roles.resize(roles.len().max(at.column + 1), Role::Unknown);
            roles[at.column] = match verdict {
                Verdict::Unrelated => Role::Unrelated,
                _ if at.is_spread() => Role::Spread,
                Verdict::Label => Role::Label,
                Verdict::Copy | Verdict::Attempts => Role::Companion,
                Verdict::Other | Verdict::FewAnswers => Role::Unknown,
            };
        }
        roles
    }

    /// A verdict on each field other than the puzzle's, in order.
    fn verdicts(&self, grid_fields: &[GridField]) -> Vec<(GridField, Verdict)> {
        let puzzle = self.columns.puzzle;
        let mut is_taken = vec![false; self.names.len()];
        for column in grid_fields.iter().chain([&puzzle]).flat_map(|at| at.columns()) {
            is_taken.get_mut(column).into_iter().for_each(|taken| *taken = true);
        }
        let with_grids =
            grid_fields.iter().filter(|&&at| at != puzzle).map(|&at| (at, self.verdict(at, true)));
        let without =
            self.single_fields().filter(|at| !is_taken[at.column]).map(|at| (at, self.verdict(at, false)));
        let mut verdicts: Vec<_> = with_grids.chain(without).collect();
        verdicts.sort_by_key(|(at, _)| at.column);
        verdicts
    }

    fn verdict(&self, at: GridField, mostly_has_grids: bool) -> Verdict {
        let name = self.name(at);
        let is_named = self.is_named(at, names::ANSWER);
        let may_be_named = is_named || self.is_named(at, names::PERHAPS_ANSWER);
        let count = |test: fn(&[u8], &[u8]) -> bool| self.count(|row| self.passes(row, at, test));
        let is_mostly = |test| count(test) * 2 >= self.data_rows.max(1);
        let attempts = count(is_attempt);
        let is_prose = self.is_prose(at);
        // A model may garble every answer, but a column of short values is a count or a flag.
        let is_text = !self.is_mostly(|row| is_number_or_flag(row.value(at.column)));

        if is_named && is_one_word(name) && (is_text || mostly_has_grids) {
            Verdict::Label
        } else if is_mostly(is_copy) && (is_prose || !may_be_named) && !names_an_attempt(name) {
            Verdict::Copy
        } else if mostly_has_grids && !is_prose && may_be_named {
            Verdict::Label
        } else if is_mostly(|grid, puzzle| !is_companion(grid, puzzle)) && !may_be_named {
            Verdict::Unrelated
        } else if mostly_has_grids && !is_prose && attempts > 0 {
            Verdict::Label
        } else if names_an_attempt(name) && is_text && self.count(|row| !row.value(at.column).is_empty()) > 0
        {
            Verdict::Attempts
        } else if attempts == 0 {
            Verdict::Other
        } else if (may_be_named || attempts * 10 >= self.data_rows)
            && (!is_prose || self.columns.spelling.in_prose)
        {
            Verdict::Attempts
        } else {
            Verdict::FewAnswers
        }
    }

    /// Whether a row has a grid in a field, alone or in prose, that passes a test beside its puzzle.
    fn passes(&self, row: &SampleRow, at: GridField, test: fn(&[u8], &[u8]) -> bool) -> bool {
        let grid = self.grid_in_prose(row, at).unwrap_or_else(|| self.columns.lossy_grid(&row.fields, at));
        grid.clues() > 0
            && self
                .columns
                .grid(&row.fields, self.columns.puzzle)
                .is_ok_and(|puzzle| test(grid.cells(), puzzle.cells()))
    }
}

fn is_number_or_flag(value: &[u8]) -> bool {
    let is_flag =
        ["true", "false", "yes", "no"].iter().any(|flag| value.eq_ignore_ascii_case(flag.as_bytes()));
    is_flag || (1..9).contains(&value.len()) && !has_letters(value)
}
