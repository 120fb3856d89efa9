//! The folders that Hugging Face's `save_to_disk` writes. Saving again leaves the earlier files behind, so only an
//! index says which of them are the dataset.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::error::{Error, Refusal};

/// Each kind of index, with the key of its list: the folders of a `DatasetDict`, or the files of a `Dataset`.
const INDEXES: [(&str, &str); 2] = [("dataset_dict.json", "splits"), ("state.json", "_data_files")];

/// The files or folders that a folder's index lists, in its order, if the folder has an index.
pub(super) fn listed_in(folder: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
    for (file, key) in INDEXES {
        let index = folder.join(file);
        if !index.is_file() {
            continue;
        }
        let name = index.display().to_string();
        let text = fs::read(&index).map_err(|cause| Error::reading(&name, cause))?;
        // Another program's file may have the same name.
        if memchr::memmem::find(&text, format!("\"{key}\"").as_bytes()).is_none() {
            continue;
        }
        let refuse = |cause| Error::refused(&name, None, cause);
        let listed = names_under(key, &text).ok_or_else(|| refuse(Refusal::DamagedIndex))?;
        if let Some(missing) = listed.iter().find(|entry| !folder.join(entry).exists()) {
            return Err(refuse(Refusal::MissingPart(missing.clone())));
        }
        return Ok(Some(listed.iter().map(|entry| folder.join(entry)).collect()));
    }
    Ok(None)
}

/// A split is listed as `"train"`, and a file as `{"filename": "data-00000-of-00001.arrow"}`.
fn names_under(key: &str, json: &[u8]) -> Option<Vec<String>> {
    let index: Value = serde_json::from_slice(json).ok()?;
    let name = |entry: &Value| entry.get("filename").unwrap_or(entry).as_str().map(String::from);
    index.get(key)?.as_array()?.iter().map(name).collect()
}
