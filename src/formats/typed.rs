//! Finding the puzzles in rows that come as typed columns, once their values are text.

use std::borrow::Cow;

use super::notations::{Trial, choose_notation};
use super::numbers::refuse_tokens;
use crate::record::{Batch, Columns, Needs, Refusal, Request, Row, SampleRow, survey};

pub(super) fn survey_typed(
    names: &[String],
    rows: &[Vec<&[u8]>],
    request: &Request,
) -> Result<Columns, Refusal> {
    let attempt = |request: &Request| {
        let sample_row = |fields| {
            SampleRow::new(
                Vec::from_iter(<[&[u8]]>::iter(fields).map(|&field| Cow::Borrowed(field))),
                &request.notation,
            )
        };
        let sample: Vec<SampleRow<'_>> = rows.iter().map(Vec::as_slice).map(sample_row).collect();
        let (columns, mut batch) = (survey(names, &sample, request)?, Batch::default());
        batch.start(request.notation.form);
        rows.iter().for_each(|fields| columns.read(fields, Row::default(), Needs::default(), &mut batch));
        Ok(Trial { reading: columns, batch })
    };
    let trial = choose_notation(&rows.concat().join(&b','), request, attempt);
    if !trial.as_ref().is_ok_and(Trial::is_mostly_readable) {
        refuse_tokens(rows.iter().flatten().copied())?;
    }
    Ok(trial?.reading)
}
