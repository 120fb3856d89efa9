use std::io;
use std::sync::Arc;

use parquet::arrow::arrow_reader::ArrowReaderMetadata;

use super::decode::Parquet;
use super::file::{FileBytes, ParquetFile, guarded};
use super::split::GroupSplitter;
use super::texts::Texts;
use crate::formats::source::{Opened, Source, Top};
use crate::formats::typed::survey_typed;
use crate::io::{Stream, refusal};
use crate::record::{Layout, Request, SAMPLE_RECORDS, Schema};

/// The index is at the file's end, so a pipe is first copied to a temporary file.
pub(in crate::formats) fn open<'a>(mut stream: Stream<'a>, request: &Request) -> io::Result<Opened<'a>> {
    if !stream.peek()?.starts_with(b"PAR1") {
        return Ok(Opened::Other(stream));
    }
    let bytes = FileBytes(stream.as_file()?);
    let file =
        ParquetFile { metadata: guarded(|| ArrowReaderMetadata::load(&bytes, Default::default()))?, bytes };
    let types = Arc::clone(file.metadata.schema());
    let token_offset = request.options.token_offset;

    let (mut texts, mut rows): (Vec<Texts>, usize) = (Vec::new(), 0);
    if let Some(batch) = guarded(|| file.reader(file.groups().collect(), SAMPLE_RECORDS)?.next().transpose())?
    {
        let read = |(field, array)| {
            Texts::new(field, array, token_offset)
                .map_err(|error| refusal(format!("column '{}' cannot be read: {error}", field.name())))
        };
        texts = types.fields().iter().zip(batch.columns()).map(read).collect::<Result<_, _>>()?;
        rows = batch.num_rows();
    }
    let sample: Vec<Vec<&[u8]>> =
        (0..rows).map(|row| texts.iter().map(|texts| texts.get(row)).collect()).collect();
    let names: Vec<String> = types.fields().iter().map(|field| field.name().clone()).collect();
    let columns = survey_typed(&names, &sample, request)?;
    let decoder =
        Parquet { schema: Schema::new(Layout::Parquet, names, &columns), columns, types, token_offset };
    Ok(Opened::Source(Source {
        decoder: Arc::new(decoder),
        imitated: None,
        splitter: Box::new(GroupSplitter::new(file.clone(), file.groups())),
        top: Top::default(),
        member: stream.member,
        raw_bytes: None,
    }))
}
