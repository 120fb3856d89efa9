//! Telling the files that lie beside a dataset from those that hold it.
//!
//! A file of puzzles that is skipped is lost in silence, while a note that is read only stops the run. So a name
//! alone decides only if it is well known, or if files of its kind never hold puzzles.

use std::io::{self, Read};

use gridmill_core::Puzzle;
use gridmill_core::grid::CELLS;
use gridmill_core::grid::relations::has_conflict_in_lines;
use gridmill_core::text::{Notation, Surroundings};

use crate::detect::columns::sample::guess_field;
use crate::io::Reader;
use crate::record::ReadOptions;
use crate::record::variants::spells_variant;

/// What Spark, Dask, macOS and Python keep for themselves, without a dot to hide it.
const HIDDEN_NAMES: &str = "_SUCCESS _metadata _common_metadata _temporary _logs _spark_metadata _delta_log \
    __MACOSX __pycache__";
/// Databricks follows these with the number of a transaction.
const NUMBERED_MARKERS: &str = "_started_ _committed_ _committed_vacuum";

/// A project's documents. Each may have one of `DOCUMENT_ENDINGS`, or none.
const DOCUMENTS: &str = "readme license licence license-mit license-apache copying notice citation changelog \
    authors contributing";
const DOCUMENT_ENDINGS: &str = "txt md rst html";
const NOTE_NAMES: &str = "dataset_info.json dataset_infos.json dataset_dict.json dataset-metadata.json \
    datapackage.json requirements.txt makefile thumbs.db";
/// Pictures, programs, citations, checksums and locks.
const NOTE_ENDINGS: &str = "pdf png jpg jpeg gif svg py ipynb sh cff bib crc md5 sha1 sha256 lock";

/// These are usually notes, but puzzles can be read from them, so their text decides.
const DOUBTFUL_NAMES: &str = "metadata.json info.json state.json";
const DOUBTFUL_ENDINGS: &str = "md rst html yaml yml toml ini log";
/// The bytes at the top of such a file in which a puzzle is looked for.
const SEARCHED_BYTES: u64 = 256 << 10;

/// Whether a file or a folder belongs to a program, and not to the user. One such as `.level=1` is a partition.
pub(super) fn is_hidden(name: &str) -> bool {
    let is_numbered = |marker| name.strip_prefix(marker).is_some_and(|number| number.parse::<u64>().is_ok());
    (name.starts_with('.') && !name.contains('='))
        || is_among(HIDDEN_NAMES, name)
        || NUMBERED_MARKERS.split(' ').any(is_numbered)
}

/// Whether a file holds no puzzles of the dataset. It is opened only if its name leaves that in doubt.
pub(super) fn is_note<R: Read>(name: &str, open: impl FnOnce() -> io::Result<R>) -> bool {
    let name = name.to_ascii_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_document = is_among(DOCUMENTS, stem) && (ending.is_empty() || is_among(DOCUMENT_ENDINGS, ending));
    if is_document || is_among(NOTE_NAMES, &name) || is_among(NOTE_ENDINGS, ending) || is_copy(&name) {
        return true;
    }
    if !is_among(DOUBTFUL_NAMES, &name) && !is_among(DOUBTFUL_ENDINGS, ending) {
        return false;
    }
    let mut top = Vec::new();
    let read = open().and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut top));
    // A file that cannot be read stays among the inputs, so that the run reports the cause.
    read.is_ok() && !has_puzzle(&top)
}

/// Whether a member of an archive is read, by the rules that hold for the files of a folder.
pub(crate) fn is_data(name: &str, open: &dyn Fn() -> io::Result<Reader<'static>>) -> bool {
    !is_hidden(name) && !is_note(name, open)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Whether a file repeats another's rows: an editor's backup, or what Hugging Face's `map` has cached.
fn is_copy(name: &str) -> bool {
    const FINGERPRINT_DIGITS: usize = 16;
    let fingerprint = name.strip_prefix("cache-").and_then(|rest| rest.get(..FINGERPRINT_DIGITS));
    let is_cache = fingerprint.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    name.ends_with('~') || (is_cache && name.ends_with(".arrow"))
}

fn has_puzzle(text: &[u8]) -> bool {
    // Tables of figures and rows of dots can have as many cells as a grid.
    let is_sound = |grid: &Puzzle| grid.clues() > 1 && !has_conflict_in_lines(grid.shape(), grid.cells());
    // A long word may be a puzzle in another alphabet, or with an unusual blank.
    let is_puzzle = |word: &[u8]| {
        word.len() >= CELLS
            && word.len().isqrt().pow(2) == word.len()
            && guess_field(&[word], &ReadOptions::default())
                .is_some_and(|guess| guess.puzzles().iter().any(is_sound))
    };
    let mut words = text.split(|byte| byte.is_ascii_whitespace() || b"\"',;".contains(byte));
    Notation::of_any_size().find(text, Surroundings::Prose).iter().any(|grid| is_sound(&grid.puzzle))
        || words.any(|word| is_puzzle(word) || spells_variant(word))
}
