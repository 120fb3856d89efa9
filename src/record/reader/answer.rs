//! Reading a record's answer, where it is more than one byte for each cell.

use gridmill_core::Puzzle;
use gridmill_core::text::{Entry, Surroundings};

use super::texts::prompt_opens_thinking;
use crate::cells::Stencil;
use crate::record::batch::Batch;
use crate::record::columns::{GridField, entry, field};
use crate::record::replies::reply_in;
use crate::record::stated::Record;

#[derive(Default)]
pub(super) struct AnswerReader {
    stencil: Stencil,
}

impl AnswerReader {
    /// Adds the answer to the batch's last puzzle. The cells that a model garbled are blank. If it lost count of the
    /// cells, all of them are.
    #[inline(never)]
    pub fn read(&mut self, record: Record<'_>, at: GridField, batch: &mut Batch) {
        let notation = &record.columns.notation;
        let form = batch.answer_form();
        if at.has_column_per_cell() {
            let digit = |column| entry(field(record.fields, column), notation).map_or(0, Entry::digit);
            let digits: Vec<u8> = at.columns().map(digit).collect();
            batch.push_answer(Puzzle::from_cells(form.shape, &digits));
            return;
        }
        let text = field(record.fields, at.column);
        if self.stencil.form() == form && self.stencil.read(text, notation, &mut batch.answers) {
            return;
        }
        let answer = if let Some(grid) = notation.find_as(form, text, Surroundings::Nothing).pop() {
            self.stencil.learn(text, &grid);
            Some(grid.puzzle)
        } else if record.columns.in_prose {
            let mut reply = reply_in(&record.text(at.column));
            if prompt_opens_thinking(record) {
                reply.start_inside_thinking();
            }
            reply.grid(notation, &batch.puzzles.get(batch.len() - 1))
        } else {
            Some(notation.garbled(form.shape, text))
        };
        batch.push_answer(answer);
    }
}
