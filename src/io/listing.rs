//! The files that a folder or a pattern stands for.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use super::input::Input;
use super::notes::{is_hidden, is_note};
use crate::error::{Error, Refusal};

/// What Hive, Spark and DuckDB name the folder of a null.
const NULLS: [&str; 2] = ["__HIVE_DEFAULT_PARTITION__", "NULL"];

/// The inputs that a path stands for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing {
    /// They are in the order of their paths.
    pub inputs: Vec<Input<'static>>,
    /// The notes and hidden files that were left out. A hidden folder counts as one.
    pub skipped: u64,
    /// The path named one file, and no folder or pattern.
    is_one_file: bool,
}

impl Listing {
    /// Lists the files in a folder at any depth, or those that match a pattern such as `data/**/*.parquet`. A folder
    /// such as `level=easy` in their paths gives them a column. Any other path stands for itself.
    pub fn of(path: impl AsRef<Path>) -> Result<Listing, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let matches = if path.is_dir() {
            vec![path.to_owned()]
        } else if is_pattern(&name) && !path.exists() {
            matches_of(&name).map_err(|cause| Error::reading(&name, cause))?
        } else {
            return Ok(Listing { inputs: vec![Input::file(path)], skipped: 0, is_one_file: true });
        };
        let (mut files, mut skipped) = (Vec::new(), Vec::new());
        for found in &matches {
            // What the user has spelt out is wanted, whatever it is called.
            let mut unspelt = found.iter().filter(|part| !path.iter().any(|spelt| spelt == *part));
            let is_unwanted = unspelt.any(|part| is_hidden(&part.to_string_lossy()));
            if is_unwanted || !found.is_dir() && is_named(found, is_note) {
                skipped.push(found.clone());
            } else {
                walk(found, &mut files, &mut skipped).map_err(|cause| Error::reading(&name, cause.into()))?;
            }
        }
        for paths in [&mut files, &mut skipped] {
            paths.sort();
            paths.dedup();
        }
        if files.is_empty() {
            return Err(Error::refused(&name, None, Refusal::NoFiles { skipped: skipped.len() }));
        }
        let input =
            |file: PathBuf| Input { is_part: true, partitions: partitions_in(&file), ..Input::file(file) };
        Ok(Listing {
            inputs: files.into_iter().map(input).collect(),
            skipped: skipped.len() as u64,
            is_one_file: false,
        })
    }

    /// Leaves out the files that a run writes, by whichever path they were found. One that was named stays.
    pub fn leave_out(&mut self, outputs: &[PathBuf]) {
        let is_output =
            |path: &Path| outputs.iter().any(|output| same_file::is_same_file(path, output).unwrap_or(false));
        self.inputs.retain(|input| self.is_one_file || !input.path().is_some_and(is_output));
    }
}

pub(crate) fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

fn matches_of(pattern: &str) -> io::Result<Vec<PathBuf>> {
    let matches = glob::glob(pattern).map_err(io::Error::other)?;
    matches.collect::<Result<_, _>>().map_err(io::Error::other)
}

fn is_named(path: &Path, is_such: fn(&str) -> bool) -> bool {
    is_such(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn walk(root: &Path, files: &mut Vec<PathBuf>, skipped: &mut Vec<PathBuf>) -> Result<(), walkdir::Error> {
    let mut entries = WalkDir::new(root).follow_links(true).into_iter();
    while let Some(entry) = entries.next().transpose()? {
        let kind = entry.file_type();
        if entry.depth() > 0 && is_named(entry.path(), is_hidden) {
            if kind.is_dir() {
                entries.skip_current_dir();
            }
            skipped.push(entry.into_path());
        } else if kind.is_file() && !is_named(entry.path(), is_note) {
            files.push(entry.into_path());
        } else if !kind.is_dir() {
            skipped.push(entry.into_path());
        }
    }
    Ok(())
}

fn partitions_in(file: &Path) -> Vec<(String, Option<String>)> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let partition = |folder: &std::ffi::OsStr| {
        let (name, value) = folder.to_str()?.split_once('=').filter(|(name, _)| !name.is_empty())?;
        Some((decoded(name), (!NULLS.contains(&value)).then(|| decoded(value))))
    };
    file.parent().into_iter().flatten().filter_map(partition).collect()
}
