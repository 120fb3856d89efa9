//! The files that a folder or a pattern stands for.

use std::collections::HashSet;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::notes::{is_hidden, is_note};
use super::pattern::{Matches, is_pattern};
use super::saved::listed_in;
use super::tree::{Visited, entries, name_of};
use super::versioned::refuse_versioned_tables;
use crate::error::{Error, Refusal};
use crate::io::Input;

/// What Hive, Spark and DuckDB name the folder of a null.
const NULLS: [&str; 2] = ["__HIVE_DEFAULT_PARTITION__", "NULL"];

/// The inputs that a path stands for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The files, each of them once. They are in the order of their paths, or of a saved dataset's index.
    pub inputs: Vec<Input<'static>>,
    /// The number of files that were left out: notes, hidden and empty files, further links to a file, and those that a
    /// saved dataset's index does not list. A whole folder that is left out counts as one.
    pub skipped: u64,
}

impl Listing {
    /// Lists the files in a folder at any depth, or those that match a pattern such as `data/**/*.parquet`. A folder
    /// such as `level=easy` in their paths gives them a column. Any other path stands for itself.
    ///
    /// Empty files are left out, so an output that has just been created in the folder is never read back.
    pub fn of(path: impl AsRef<Path>) -> Result<Listing, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let mut walk = Walk::default();
        if path.is_dir() {
            walk.add(path)?;
        } else if is_pattern(&name) && !path.exists() {
            let matches = Matches::of(&name).map_err(|cause| Error::reading(&name, cause))?;
            walk.skipped.extend(matches.hidden);
            for found in &matches.paths {
                walk.add(found)?;
            }
        } else {
            return Ok(Listing { inputs: vec![Input::file(path)], skipped: 0 });
        }
        if walk.files.is_empty() && !walk.has_empty_file {
            return Err(Error::refused(&name, None, Refusal::NoFiles { skipped: walk.skipped.len() }));
        }
        refuse_versioned_tables(&walk.files)?;
        let input = |file: PathBuf| Input { partitions: partitions_in(&file), ..Input::file(file) };
        Ok(Listing {
            inputs: walk.files.into_iter().map(input).collect(),
            skipped: walk.skipped.len() as u64,
        })
    }
}

/// What has been found so far.
#[derive(Default)]
struct Walk {
    files: Vec<PathBuf>,
    skipped: HashSet<PathBuf>,
    /// A dataset may have no records, but it cannot have no files.
    has_empty_file: bool,
    visited: Visited,
    /// A pattern such as `data/**/*` matches both a folder and the files in it.
    tried: HashSet<PathBuf>,
}

impl Walk {
    fn add(&mut self, path: &Path) -> Result<(), Error> {
        if !self.tried.insert(path.to_owned()) {
            return Ok(());
        }
        // Opening a named pipe would wait for its other end.
        let open = || if path.is_file() { File::open(path) } else { Err(io::ErrorKind::InvalidInput.into()) };
        if !path.is_dir() && is_note(&name_of(path), open) {
            self.skip(path);
            return Ok(());
        }
        let metadata = path.metadata().map_err(|cause| Error::reading(&path.display().to_string(), cause))?;
        if !self.visited.insert(path, &metadata) {
            self.skip(path);
        } else if metadata.is_dir() {
            self.add_folder(path)?;
        } else {
            self.add_file(path, &metadata);
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, metadata: &Metadata) {
        if metadata.is_file() && metadata.len() > 0 {
            self.files.push(path.to_owned());
        } else {
            self.has_empty_file |= metadata.is_file();
            self.skip(path);
        }
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let all = entries(folder).map_err(|cause| Error::reading(&folder.display().to_string(), cause))?;
        let visible = || all.iter().filter(|path| !is_hidden(&name_of(path))).cloned().collect();
        for path in listed_in(folder)?.unwrap_or_else(visible) {
            self.add(&path)?;
        }
        for path in all {
            if self.tried.insert(path.clone()) {
                self.skip(&path);
            }
        }
        Ok(())
    }

    fn skip(&mut self, path: &Path) {
        self.skipped.insert(path.to_owned());
    }
}

fn partitions_in(file: &Path) -> Vec<(String, Option<String>)> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let partition = |folder: &std::ffi::OsStr| {
        let (name, value) = folder.to_str()?.split_once('=').filter(|(name, _)| !name.is_empty())?;
        Some((decoded(name), (!NULLS.contains(&value)).then(|| decoded(value))))
    };
    file.parent().into_iter().flatten().filter_map(partition).collect()
}
