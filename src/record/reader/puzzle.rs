//! Reading a record's puzzle, where it is more than one byte for each cell.

use gridmill_core::grid::{Form, Naming};
use gridmill_core::text::{Mark, Surroundings, bare, has_clues_in_words};
use gridmill_core::variant::Names;
use gridmill_core::variant::names::{before_tags, ends_in_tag};
use gridmill_core::variant::spelling::may_be_variant;
use gridmill_core::{Puzzle, Puzzles};

use crate::cells::Stencil;
use crate::error::{Cause, Fault};
use crate::record::chat::prompt_in;
use crate::record::columns::{Columns, field, read_spread};
use crate::record::fpuzzles::fpuzzles_object;
use crate::record::needs::Needs;
use crate::record::stated::{Record, Stated};
use crate::record::variants::{geometry_of_layout, read_variant};

#[derive(Default)]
pub(super) struct PuzzleReader {
    stencil: Stencil,
    /// Room for a puzzle that has yet to get its rules.
    givens: Puzzles,
    naming: Naming,
}

impl PuzzleReader {
    /// Adds the record's puzzle. If some of its rules cannot be read, the record's label goes with it.
    #[inline(never)]
    pub fn read(
        &mut self,
        record: Record<'_>,
        needs: Needs,
        may_state_rules: bool,
        puzzles: &mut Puzzles,
    ) -> Result<(), Fault> {
        let index = puzzles.len();
        if may_state_rules {
            self.read_with_rules(record, puzzles)?;
        } else if let Err(fault) = self.read_field(record, puzzles) {
            if !needs.reads_predictions() {
                return Err(fault);
            }
            // A prediction whose puzzle cannot be read names none.
            puzzles.push_filled(record.columns.notation.form(), 0);
        }
        if puzzles.unread(index).is_some()
            && let Some(label) = record.label(Form::plain(puzzles.shape(index)))
        {
            let labelled = puzzles.pop().with_label(&label);
            puzzles.push(&labelled);
        }
        Ok(())
    }

    fn read_with_rules(&mut self, record: Record<'_>, puzzles: &mut Puzzles) -> Result<(), Fault> {
        let mut givens = std::mem::take(&mut self.givens);
        givens.truncate(0);
        if record.columns.rules.lack_givens {
            givens.push_filled(form_of_cages(record), 0);
        } else if record.columns.rule_fields.are_fpuzzles {
            givens.push(&read_fpuzzles(record)?);
        } else {
            self.read_field(record, &mut givens)?;
        }
        let source = givens.rules(0).and_then(|rules| rules.source.as_deref()).unwrap_or_default();
        let stated = Stated::in_record(record, source);
        puzzles.push(&stated.apply(givens.get(0), record.columns, &mut self.naming)?);
        self.givens = givens;
        Ok(())
    }

    /// Reads the puzzle's own field, with any tag at its end.
    #[inline(never)]
    fn read_field(&mut self, record: Record<'_>, puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, puzzle: at, has_chats, lacks_puzzles, .. } = record.columns;
        if *lacks_puzzles {
            puzzles.push(&Puzzle::empty(notation.form().shape));
            return Ok(());
        }
        if at.has_column_per_cell() {
            puzzles.push(&read_spread(record.fields, *at, notation)?);
            return Ok(());
        }
        let mut text = field(record.fields, at.column);
        if *has_chats {
            text = prompt_in(text);
        }
        if !ends_in_tag(bare(text)) {
            return self.read_text(record, text, puzzles);
        }
        let text = (record.unquote)(text);
        self.read_text(record, before_tags(bare(&text)), puzzles)?;
        let tagged = self.naming.apply(puzzles.pop(), Names::in_tags(&text), false);
        puzzles.push(&tagged);
        Ok(())
    }

    /// Reads a grid, a whole variant, or prose that holds a grid.
    fn read_text(&mut self, record: Record<'_>, text: &[u8], puzzles: &mut Puzzles) -> Result<(), Fault> {
        let Columns { notation, in_prose, .. } = record.columns;
        // Where a space is the blank, it is no padding.
        let run = if notation.blank == Some(Mark::SPACE) { text } else { bare(text) };
        if notation.read_run(run, puzzles) || self.stencil.read(text, notation, puzzles) {
            return Ok(());
        }
        if may_be_variant(bare(text))
            && let Some(variant) = read_variant(bare(&(record.unquote)(text)), notation)
        {
            puzzles.push(&variant?);
            return Ok(());
        }
        let is_puzzle = |puzzle: &Puzzle| notation.forms().contains(&puzzle.form());
        if let Some(grid) = notation.find(text, Surroundings::Nothing).pop()
            && is_puzzle(&grid.puzzle)
        {
            self.stencil.learn(text, &grid);
            puzzles.push(&grid.puzzle);
        } else if has_clues_in_words(text) {
            return Err(Cause::CluesInWords.into());
        } else if *in_prose && let Some(puzzle) = notation.puzzle_in_prose(text).filter(is_puzzle) {
            puzzles.push(&puzzle);
        } else if *in_prose && bare(text).contains(&b' ') {
            return Err(Cause::NoGridInProse.into());
        } else {
            return Err(Fault::of(text, notation));
        }
        Ok(())
    }
}

/// The form of a killer that has no givens. Where sizes are mixed, its cages tell the size.
fn form_of_cages(record: Record<'_>) -> Form {
    let Columns { notation, puzzle: cages, .. } = record.columns;
    if notation.is_mixed()
        && let Some(geometry) = geometry_of_layout(&record.text(cages.column))
        && let Some(&form) = notation.forms().iter().find(|form| form.side() == geometry.side())
    {
        return form;
    }
    notation.form()
}

/// Reads a record whose columns are the keys of f-puzzles.
fn read_fpuzzles(record: Record<'_>) -> Result<Puzzle, Fault> {
    let names = record.columns.rule_fields.fields.iter().map(|named| named.name.as_str());
    let object = fpuzzles_object(names.enumerate().map(|(column, name)| (name, record.text(column))));
    read_variant(&object, &record.columns.notation).ok_or(Cause::Missing)?
}
