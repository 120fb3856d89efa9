//! Imports run one way: a module uses only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "error", "cancel", "threads", "puzzle", "solver", "rating", "ops", "record", "jobs", "io", "formats",
    "pipeline", "engine",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_imports_only_from_earlier_ones() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source
                .split("#[cfg(test)]\nmod")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.trim().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
                assert!(LAYERS[..=index].contains(&used), "{} uses crate::{path}", file.display());
            }
        }
    }
}
