//! Making the encoder for a run's format.

use std::sync::Arc;

use gridmill_core::text::Notation;

use crate::draw::PictureEncoder;
use crate::error::Error;
#[cfg(feature = "parquet")]
use crate::formats::arrow::ipc::IpcEncoder;
use crate::formats::arrow::memory::TableBuilder;
use crate::formats::arrow::numpy::ArrayEncoder;
#[cfg(feature = "parquet")]
use crate::formats::arrow::parquet::ParquetEncoder;
use crate::formats::output::with_extras::WithExtras;
use crate::formats::text::csv::CsvEncoder;
use crate::formats::text::grids::GridEncoder;
use crate::formats::text::json::JsonEncoder;
use crate::formats::text::lines::{LineEncoder, Lines};
use crate::formats::{Decoder, Encoder, Extras, Format, WriteOptions};
use crate::record::{ResultSchema, Schema};

/// Stands for the input of a run that has none, or whose inputs are empty.
pub(crate) fn no_input(notation: Notation) -> impl Decoder {
    Lines::new(notation)
}

/// The encoder for a run. `columns` is the first input's schema, or what several have been merged into.
pub(crate) fn encoder(
    options: &WriteOptions,
    first: &Schema,
    columns: &Schema,
    results: &ResultSchema,
    extras: &Extras,
) -> Result<Arc<dyn Encoder>, Error> {
    let format = options.format_for(first, results);
    if options.compression.is_some() && format.is_binary() {
        return Err(Error::Options(
            "Parquet, Arrow and NumPy output cannot be compressed as a whole; leave out the gzip or zstd \
             compression"
                .into(),
        ));
    }
    if options.with_filename && !format.has_room_for_filenames() {
        return Err(Error::Options(
            "the output format has no column for file names; write CSV, JSON or Parquet".into(),
        ));
    }
    let has_room_for_prose = format.has_named_columns() || matches!(format, Format::Pretty | Format::Memory);
    if results.has_prose() && !has_room_for_prose {
        return Err(Error::Options(
            "the output format cannot store prompts; write CSV, JSON or Parquet, or use the format \
             `pretty` to read them"
                .into(),
        ));
    }
    let csv_delimiter = match first.delimiter() {
        None | Some(b'\t') => b',',
        Some(delimiter) => delimiter,
    };
    let results = &extras.after(results);
    let inner: Arc<dyn Encoder> = match format {
        Format::Lines => Arc::new(LineEncoder::new(results, extras.named)),
        Format::Csv => Arc::new(CsvEncoder::new(columns, results, csv_delimiter)),
        Format::Tsv => Arc::new(CsvEncoder::new(columns, results, b'\t')),
        Format::Jsonl | Format::Json => Arc::new(JsonEncoder::new(first, results, format == Format::Json)),
        #[cfg(feature = "parquet")]
        Format::Parquet => Arc::new(ParquetEncoder::new(columns, results).map_err(Error::Write)?),
        #[cfg(feature = "parquet")]
        Format::Arrow | Format::ArrowStream => {
            Arc::new(IpcEncoder::new(columns, results, format == Format::ArrowStream))
        }
        #[cfg(not(feature = "parquet"))]
        Format::Parquet | Format::Arrow | Format::ArrowStream => {
            return Err(Error::Options("this build has no support for Parquet and Arrow files".into()));
        }
        Format::Npy | Format::Npz => {
            Arc::new(ArrayEncoder::new(columns, results, format == Format::Npz, options.token_offset)?)
        }
        Format::Svg | Format::Html => Arc::new(PictureEncoder::new(results, format == Format::Html)),
        Format::Memory => Arc::new(TableBuilder::new(columns, results, extras.named)),
        Format::Grid => Arc::new(GridEncoder::plain(first, results)),
        Format::Pretty => Arc::new(GridEncoder::boxed(results, options.styled)),
    };
    if format.has_named_columns() {
        Ok(Arc::new(WithExtras::new(inner, extras.clone(), format)))
    } else {
        Ok(inner)
    }
}
