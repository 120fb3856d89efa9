//! Opening small text files ahead of their turn, on every thread.
//!
//! Most of the time for such a file goes into detecting how to read it. That would otherwise be done on one thread,
//! and twice: to settle the output's columns, and again when the file's turn comes. A file that is opened ahead is
//! held in memory, so it keeps no descriptor open.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::context::{Context, Opened, Waiting};
use crate::error::Error;
use crate::io::Input;
use crate::jobs::BusyTime;
use crate::record::{Layout, Request};

/// A file under this size is read whole to be sampled, so holding it costs no further reading.
const SMALL_FILE_BYTES: u64 = 60 << 10;

/// Only so many inputs are considered, which bounds the memory. Later ones are opened when their turn comes.
const MOST_FILES_AHEAD: usize = 512;

/// So many files are worth waking a thread for.
const FILES_IN_A_BATCH: usize = 8;

impl Context<'_> {
    /// The inputs in their order, with the small text files among them already open.
    pub fn open_small_files<'a>(
        &self,
        inputs: Vec<Input<'a>>,
        request: &Request,
        busy: &mut BusyTime,
    ) -> Result<Vec<Waiting<'a>>, Error> {
        let started = Instant::now();
        // A shard has to seek in its files.
        let is_useful = inputs.len() > 1 && self.options.shard.is_none();
        let files = if is_useful { leading_files(&inputs) } else { Vec::new() };
        let open_each = |batch: &[SmallFile]| -> Vec<_> {
            batch.iter().map(|file| (file.index, self.open_in_memory(file, request))).collect()
        };
        let opened =
            self.engine.map(files.chunks(FILES_IN_A_BATCH).collect(), |_, batch| open_each(batch))?;

        let mut waiting: Vec<Waiting<'a>> = inputs.into_iter().map(Waiting::Unopened).collect();
        for (index, file) in opened.into_iter().flatten() {
            if let Some(file) = file {
                waiting[index] = Waiting::Open(Box::new(file));
            }
        }
        busy.reading += started.elapsed();
        Ok(waiting)
    }

    /// Gives `None` for a file that must be opened in the usual way. That includes one with a fault, which is then
    /// reported in its turn.
    fn open_in_memory(&self, file: &SmallFile, request: &Request) -> Option<Opened<'static>> {
        // Binary and compressed formats, which are not UTF-8, need the file itself or keep large buffers.
        let text = std::fs::read_to_string(&file.path).ok()?;
        let mut input = Input::reader(file.name.clone(), Cursor::new(text));
        input.partitions.clone_from(&file.partitions);
        let opened = self.open(input, request, &mut BusyTime::default()).ok()?;
        // JSON may be read twice, and from memory that would take a temporary file.
        let layout = opened.source.decoder.schema().layout;
        let may_be_read_twice =
            layout == Layout::Json || layout == Layout::Jsonl && self.plan.results.keeps_records;
        if may_be_read_twice { None } else { Some(opened) }
    }
}

/// What another thread needs to open an input.
struct SmallFile {
    /// Its place among the inputs.
    index: usize,
    name: String,
    path: PathBuf,
    partitions: Vec<(String, Option<String>)>,
}

/// The small files before the first input that is not a regular file. A file after a pipe may be complete only once
/// the pipe has been read.
fn leading_files(inputs: &[Input<'_>]) -> Vec<SmallFile> {
    let mut files = Vec::new();
    for (index, input) in inputs.iter().enumerate().take(MOST_FILES_AHEAD) {
        let Some(path) = input.path() else { break };
        let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) else { break };
        // A size of 0 says nothing about a file in `/proc`.
        if (1..SMALL_FILE_BYTES).contains(&metadata.len()) && !is_named_as_document(path) {
            let name = input.name.clone();
            files.push(SmallFile { index, name, path: path.into(), partitions: input.partitions.clone() });
        }
    }
    files
}

/// Such a file would be opened ahead in vain.
fn is_named_as_document(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "json")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, StreamOptions};

    const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn write_files(folder: &Path, texts: &[String]) -> Vec<Input<'static>> {
        let write = |(number, text): (usize, &String)| {
            let path = folder.join(format!("{number}.csv"));
            std::fs::write(&path, text).unwrap();
            Input::file(path)
        };
        texts.iter().enumerate().map(write).collect()
    }

    fn solve(inputs: Vec<Input<'_>>) -> (String, Result<(), Error>) {
        let mut output = Vec::new();
        let engine = Engine::new().with_threads(3);
        let result =
            engine.stream(&Default::default(), inputs, &mut output, &StreamOptions::default(), |_| {});
        (String::from_utf8(output).unwrap(), result.map(drop))
    }

    #[test]
    fn files_opened_ahead_keep_their_order_and_columns_among_the_others() {
        let mut texts: Vec<String> = (0..40).map(|id| format!("id,puzzle\n{id},{PUZZLE}\n")).collect();
        texts[7] = format!("level,puzzle\neasy,{PUZZLE}\n");
        texts[9] += &format!("9,{PUZZLE}\n").repeat(SMALL_FILE_BYTES as usize / PUZZLE.len());
        texts[11].clear();
        let folder = tempfile::tempdir().unwrap();
        let (from_files, result) = solve(write_files(folder.path(), &texts));
        result.unwrap();

        let (from_readers, _) = solve(texts.iter().map(|text| Input::reader("", text.as_bytes())).collect());
        assert_eq!(from_files.lines().next(), Some("id,puzzle,level,solution,status"));
        assert_eq!(from_files, from_readers);
    }

    #[test]
    fn a_file_that_cannot_be_opened_ahead_is_refused_in_its_turn() {
        let mut texts = vec![format!("{PUZZLE}\n"); 40];
        texts[20] = "%PDF-1.7\n".into();
        texts[30] = texts[20].clone();
        let folder = tempfile::tempdir().unwrap();
        let (output, result) = solve(write_files(folder.path(), &texts));
        assert_eq!(output.lines().count(), 20);
        assert!(result.unwrap_err().to_string().contains("20.csv"));
    }

    #[test]
    fn files_after_a_stream_are_not_opened_ahead() {
        let folder = tempfile::tempdir().unwrap();
        let mut inputs = write_files(folder.path(), &vec![format!("{PUZZLE}\n"); 4]);
        inputs.insert(2, Input::reader("", PUZZLE.as_bytes()));
        assert_eq!(Vec::from_iter(leading_files(&inputs).iter().map(|file| file.index)), [0, 1]);
    }
}
