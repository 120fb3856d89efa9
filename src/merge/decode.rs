//! Showing an input's fields in their places in a union.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::RecordBatch;
use gridmill_core::Shuffle;
use gridmill_core::grid::Form;
use gridmill_core::grid::relations::clues;

use super::columns::{Constants, InputColumns, REMARK};
use super::union::Union;
use crate::error::Refusal;
use crate::formats::chunk::Chunk;
use crate::formats::decode::{Decoder, Field, Records};
use crate::formats::output::values::FieldValue;
use crate::formats::output::written::write_as_spelt;
use crate::record::{Batch, GridField, Needs, Row, Schema};

pub(crate) struct Merged {
    inner: Arc<dyn Decoder>,
    union: Arc<Union>,
    own: InputColumns,
    schema: Schema,
    places: Vec<Option<usize>>,
    /// Where the grids go that no field of the input holds as they should be written.
    spelt_puzzle: Option<GridField>,
    spelt_answer: Option<GridField>,
    /// The columns that the input lacks, each with any value that it has throughout.
    others: Vec<(usize, Option<String>)>,
    keeps_remarks: bool,
}

impl Merged {
    pub fn new(
        inner: Arc<dyn Decoder>,
        union: &Arc<Union>,
        filename: &str,
        constants: Constants,
    ) -> Result<Merged, Refusal> {
        inner.schema().require_unicode()?;
        let mut own = InputColumns::new(inner.schema(), constants, union.keeps_records);
        if union.is_surveyed {
            own.leave_out_nested();
        }
        let places: Vec<Option<usize>> = union
            .places(&own)
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|_| Refusal::UnforeseenColumns)?;
        let is_unshown = |at: GridField| at.column >= own.schema.names.len();
        let spelt_puzzle =
            union.puzzle.filter(|_| is_unshown(own.puzzle) || places[own.puzzle.column].is_none());
        let spelt_answer =
            own.answer.filter(|&at| is_unshown(at)).and_then(|at| places[at.column]).map(GridField::single);
        let forms = own.schema.notation.forms();
        if let Some(at) = spelt_puzzle.filter(|at| at.is_spread())
            && let Some(form) = forms.iter().find(|form| form.width() != at.width)
        {
            return Err(Refusal::OtherSize {
                later: form.to_string(),
                first: format!("{0}x{0}", at.width.isqrt()),
            });
        }

        let mut others: Vec<Option<Option<String>>> = vec![Some(None); union.names.len()];
        for (name, value) in &own.constants {
            others[union.find(name, false).ok_or(Refusal::UnforeseenColumns)?] = Some(value.clone());
        }
        if let Some(column) = union.filename {
            others[column] = Some(Some(filename.into()));
        }
        for column in
            places.iter().flatten().copied().chain(spelt_puzzle.into_iter().flat_map(GridField::columns))
        {
            others[column] = None;
        }
        let others =
            others.into_iter().enumerate().filter_map(|(column, value)| Some((column, value?))).collect();
        let schema = union.schema(&own.schema);
        let keeps_remarks = union.keeps_records && !own.schema.has_columns();
        Ok(Merged {
            inner,
            union: Arc::clone(union),
            own,
            schema,
            places,
            spelt_puzzle,
            spelt_answer,
            others,
            keeps_remarks,
        })
    }

    fn field<'a>(&'a self, column: usize, value: FieldValue<'a>) -> Field<'a> {
        Field { column: Some(column), name: &self.schema.names[column], is_nested: false, value }
    }

    /// The column for a key that the input's sample lacks, if its values would fit there.
    fn place_of_late(&self, name: &str) -> Option<usize> {
        let column = self.union.find(name, true)?;
        let takes_any = self.union.is_surveyed || self.union.types.field(column).data_type().is_string();
        (takes_any && self.others.contains(&(column, None))).then_some(column)
    }

    fn show_grids(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        let (batch, notation, mut text) = (&records.batch, &self.schema.notation, Vec::new());
        let (line, puzzle) = (records.bytes(&batch.rows[record]), batch.puzzles.bytes(record));
        let variant = records.variant_text(record);
        match self.spelt_puzzle {
            Some(at) if variant.is_some() => {
                visit(self.field(at.column, FieldValue::Text(variant.unwrap_or_default().into())))
            }
            Some(at) if !batch.is_readable(record) => {
                visit(self.field(at.column, FieldValue::Text(line.into())))
            }
            Some(at) if at.is_spread() => {
                for (column, &digit) in at.columns().zip(puzzle) {
                    text.clear();
                    notation.write_digit(digit, &mut text);
                    visit(self.field(column, FieldValue::Text(Cow::Borrowed(&text))));
                }
            }
            Some(at) => {
                write_as_spelt(puzzle, line, notation, &mut text);
                visit(self.field(at.column, FieldValue::Text(Cow::Borrowed(&text))));
            }
            None => {}
        }
        if let Some(at) = self.spelt_answer {
            text.clear();
            if let Some(answer) =
                batch.answer(record).filter(|answer| batch.is_readable(record) && clues(answer) > 0)
            {
                notation.write(answer, &mut text);
            }
            visit(self.field(at.column, FieldValue::Text(text.into())));
        }
    }
}

impl Decoder for Merged {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn decode(&self, chunk: &mut Chunk, needs: Needs, batch: &mut Batch) -> Result<(), Refusal> {
        let of_input = if self.spelt_answer.is_some() { needs.keeping_answers() } else { needs };
        let decoded = self.inner.decode(chunk, of_input, batch);
        // A job that judges answers tells an input with none from one whose answers are all missing.
        if needs.keeps_answers() && !needs.judges() && !self.union.answers.is_empty() {
            for record in batch.answers.len()..batch.len() {
                batch.answers.push_filled(Form::plain(batch.puzzles.shape(record)), 0);
            }
        }
        decoded
    }

    fn fields(&self, records: &Records, record: usize, visit: &mut dyn FnMut(Field<'_>)) {
        self.show_grids(records, record, visit);
        let mut late = Vec::new();
        let mut show = |field: Field<'_>| match field.column.map(|own| (own, self.places.get(own))) {
            Some((own, Some(&Some(column)))) => {
                let is_nested = field.is_nested && (self.union.are_alike || !self.own.is_grid(own));
                visit(Field { is_nested, ..self.field(column, field.value) });
            }
            Some((_, Some(None))) => {}
            Some((surplus, None)) => {
                visit(Field { column: Some(surplus - self.places.len() + self.schema.names.len()), ..field })
            }
            None => {
                let column = self.place_of_late(field.name);
                late.extend(column);
                visit(Field { column, ..field });
            }
        };
        self.inner.fields(records, record, &mut show);
        if self.keeps_remarks && records.batch.is_readable(record) {
            let remark = self.inner.remark(records.bytes(&records.batch.rows[record]));
            let column = self.own.fields.iter().position(|field| field.name() == REMARK);
            if column.is_some() || !remark.is_empty() {
                show(Field {
                    column,
                    name: REMARK,
                    is_nested: false,
                    value: FieldValue::Text(remark.into()),
                });
            }
        }
        for (column, value) in self.others.iter().filter(|(column, _)| !late.contains(column)) {
            let value = match value {
                None => FieldValue::Json(b"null"),
                Some(number) if self.union.types.field(*column).data_type().is_numeric() => {
                    FieldValue::Json(number.as_bytes())
                }
                Some(text) => FieldValue::Text(text.as_bytes().into()),
            };
            visit(self.field(*column, value));
        }
    }

    fn remark(&self, text: &[u8]) -> Vec<u8> {
        self.inner.remark(text)
    }

    fn own_column(&self, column: usize) -> Option<usize> {
        self.places[..self.own.schema.names.len()].iter().position(|&place| place == Some(column))
    }

    fn is_irregular(&self, row: &Row) -> bool {
        self.inner.is_irregular(row) || self.keeps_remarks
    }

    fn rearrange_text(&self, text: &[u8], puzzle: &[u8], shuffle: &Shuffle, out: &mut Vec<u8>) {
        self.inner.rearrange_text(text, puzzle, shuffle, out);
    }

    fn rearrange_rows(
        &self,
        source: &Records,
        records: &[usize],
        shuffles: &[Shuffle],
    ) -> Result<Option<RecordBatch>, Refusal> {
        self.inner.rearrange_rows(source, records, shuffles)
    }
}
