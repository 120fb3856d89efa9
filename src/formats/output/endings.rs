//! What the ending of an output's name asks for.

use std::path::Path;

use crate::error::Error;
use crate::formats::table::{Format, WriteOptions};
use crate::io::Compression;

const FORMATS: &[(&str, Format)] = &[
    ("csv", Format::Csv),
    ("tsv tab", Format::Tsv),
    ("jsonl ndjson jsonlines ldjson jl", Format::Jsonl),
    ("json", Format::Json),
    ("parquet parq pq pqt", Format::Parquet),
    ("arrow feather ipc", Format::Arrow),
    ("arrows", Format::ArrowStream),
    ("npy", Format::Npy),
    ("npz", Format::Npz),
    ("svg", Format::Svg),
    ("html htm", Format::Html),
];

const COMPRESSIONS: &[(&str, Compression)] =
    &[("gz gzip", Compression::Gzip), ("zst zstd", Compression::Zstd)];

/// These follow `.parquet` to say how its pages are compressed. The file is still plain Parquet.
const PARQUET_CODECS: &str = "gzip zstd snappy brotli lz4";

/// Endings that promise a format which gridmill does not write. Any other, such as `.out`, promises nothing.
const FOREIGN: &str = "7z br bz2 lz lz4 lzma rar snappy sz tar tbz2 tgz txz xz z zip \
    avro lance orc bson cbor msgpack pb tfrecord tfrecords \
    h5 hdf hdf5 joblib mat nc pickle pkl pt pth rdata rds safetensors zarr dta sas7bdat sav \
    db duckdb sql sqlite sqlite3 doc docx numbers ods xls xlsb xlsm xlsx \
    gif iss jpeg jpg opensudoku pdf png toml xml yaml yml";

fn is_among(ending: &str, endings: &str) -> bool {
    endings.split(' ').any(|known| known == ending)
}

fn look_up<T: Copy>(ending: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(endings, _)| is_among(ending, endings)).map(|&(_, value)| value)
}

impl WriteOptions {
    /// The format and compression that a file's name asks for. `asked` is a format that has been named as well.
    pub fn for_file(path: &Path, asked: Option<Format>) -> Result<WriteOptions, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut endings: Vec<&str> = name.split('.').skip(1).collect();
        let mut options = WriteOptions::default();
        if let [.., inner, outer] = endings[..]
            && look_up(inner, FORMATS) == Some(Format::Parquet)
            && is_among(outer, PARQUET_CODECS)
        {
            endings.pop();
        } else if let Some(compression) = endings.last().and_then(|last| look_up(last, COMPRESSIONS)) {
            options.compression = Some(compression);
            endings.pop();
        }
        let ending = endings.pop().unwrap_or_default();
        if is_among(ending, FOREIGN) {
            return Err(Error::Options(format!(
                "cannot write .{ending} files; use .parquet, .arrow, .npy, .npz, .svg or .html, or .csv, .tsv, .jsonl, .json or .txt with .gz or .zst to compress"
            )));
        }
        let named = look_up(ending, FORMATS);
        if let (Some(asked), Some(named)) = (asked, named)
        && asked != named
        && (asked.is_binary() || named.is_binary())
        // Hugging Face names its streams so.
        && (asked, named) != (Format::ArrowStream, Format::Arrow)
        {
            return Err(Error::Options(format!(
                "another format is named than the ending .{ending}; change one of them"
            )));
        }
        options.format = asked.or(named);
        Ok(options)
    }
}
