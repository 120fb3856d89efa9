//! The table formats that keep old Parquet files beside the current ones, and say in a log which are which.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::tree::{entries, name_of, or_current};
use crate::error::{Error, Refusal};

/// Refuses Parquet files that lie in such a table, at any depth. Reading them all would bring deleted rows back.
pub(super) fn refuse_versioned_tables(files: &[PathBuf]) -> Result<(), Error> {
    let mut seen = HashSet::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "parquet")) {
        for folder in file.ancestors().skip(1).take_while(|&folder| seen.insert(folder)) {
            if let Some(format) = format_of(folder) {
                let name = or_current(folder).display().to_string();
                return Err(Error::refused(&name, None, Refusal::VersionedTable(format)));
            }
        }
    }
    Ok(())
}

fn format_of(folder: &Path) -> Option<&'static str> {
    let is_iceberg_metadata = |file: &PathBuf| name_of(file).contains(".metadata.json");
    if folder.join("_delta_log").is_dir() {
        Some("a Delta Lake")
    } else if folder.join(".hoodie").is_dir() {
        Some("a Hudi")
    } else if entries(&folder.join("metadata")).is_ok_and(|files| files.iter().any(is_iceberg_metadata)) {
        Some("an Iceberg")
    } else {
        None
    }
}
