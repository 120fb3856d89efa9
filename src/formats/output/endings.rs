//! What the ending of an output's name asks for.

use std::path::Path;

use super::options::WriteOptions;
use crate::error::Error;
use crate::formats::table::Format;
use crate::io::Compression;

/// These follow `.parquet` to say how its pages are compressed. The file is still plain Parquet.
const PARQUET_CODECS: &str = "gzip zstd snappy brotli lz4";

/// Endings that promise a format which gridmill does not write. Any other, such as `.out`, promises nothing.
const FOREIGN: &str = "7z br bz2 lz lz4 lzma rar snappy sz tar tbz2 tgz txz xz z zip \
    avro lance orc bson cbor msgpack pb tfrecord tfrecords \
    h5 hdf hdf5 joblib mat nc pickle pkl pt pth rdata rds safetensors zarr dta sas7bdat sav \
    db duckdb sql sqlite sqlite3 doc docx numbers ods xls xlsb xlsm xlsx \
    gif iss jpeg jpg opensudoku pdf png toml xml yaml yml";

impl WriteOptions {
    /// The format and compression that a file's name asks for. `asked` is a format that has been named as well.
    pub fn for_file(path: &Path, asked: Option<Format>) -> Result<WriteOptions, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut endings: Vec<&str> = name.split('.').skip(1).collect();
        let mut options = WriteOptions::default();
        if ends_with_parquet_codec(&endings) {
            endings.pop();
        } else if let Some(compression) = endings.last().copied().and_then(compression_of) {
            options.compression = Some(compression);
            endings.pop();
        }
        let ending = endings.pop().unwrap_or_default();
        if is_among(ending, FOREIGN) {
            return Err(Error::Options(format!(
                "cannot write .{ending} files; use .parquet, .arrow, .npy, .npz, .svg or .html, or .csv, .tsv, .jsonl, .json or .txt with .gz or .zst to compress"
            )));
        }
        let named = Format::of_ending(ending);
        if let (Some(asked), Some(named)) = (asked, named)
            && !may_be_named_as(asked, named)
        {
            return Err(Error::Options(format!(
                "the output's name ends in .{ending}, but another format was asked for; change the name \
                 or the format"
            )));
        }
        options.format = asked.or(named);
        Ok(options)
    }
}

fn is_among(ending: &str, endings: &str) -> bool {
    endings.split(' ').any(|known| known == ending)
}

fn compression_of(ending: &str) -> Option<Compression> {
    match ending {
        "gz" | "gzip" => Some(Compression::Gzip),
        "zst" | "zstd" => Some(Compression::Zstd),
        _ => None,
    }
}

/// Whether a name is like `train.parquet.gzip`.
fn ends_with_parquet_codec(endings: &[&str]) -> bool {
    let [.., inner, outer] = endings else { return false };
    Format::of_ending(inner) == Some(Format::Parquet) && is_among(outer, PARQUET_CODECS)
}

/// Whether a file in the format `asked` may have an ending of the format `named`. Any text may pass for any other.
fn may_be_named_as(asked: Format, named: Format) -> bool {
    let are_both_text = !asked.is_binary() && !named.is_binary();
    // Hugging Face gives its streams the ending `.arrow`.
    let is_stream_named_as_file = asked == Format::ArrowStream && named == Format::Arrow;
    asked == named || are_both_text || is_stream_named_as_file
}
