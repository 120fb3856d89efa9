//! Telling, by their names, the files that lie beside a dataset from those that hold it.

const HIDDEN_STARTS: [char; 2] = ['.', '_'];
const NOTE_STARTS: &str = "readme license licence copying citation changelog";
const NOTE_ENDS: &str = ".md .rst .pdf .png .jpg .jpeg .gif .svg .html .py .ipynb .sh .yaml .yml .toml .cff .bib \
    .crc .md5 .sha1 .sha256 .lock .log .ini thumbs.db ~ metadata.json info.json infos.json state.json dataset_dict.json";

/// A folder such as `_level=1` holds a partition.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with(HIDDEN_STARTS) && !name.contains('=')
}

pub(super) fn is_note(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    // Hugging Face keeps the results of `map` beside the rows that they were made from.
    let is_cache = name.starts_with("cache-") && name.ends_with(".arrow");
    is_cache
        || NOTE_STARTS.split(' ').any(|start| name.starts_with(start))
        || NOTE_ENDS.split(' ').any(|end| name.ends_with(end))
}
