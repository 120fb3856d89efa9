//! Imports run one way: a module uses only those before it, and no files import each other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 14] = [
    "variant", "puzzle", "error", "cancel", "threads", "solver", "rating", "ops", "record", "jobs", "io",
    "formats", "pipeline", "engine",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Without its comments and its tests.
fn code(file: &Path) -> String {
    let source = fs::read_to_string(file).unwrap();
    let lines = source.split("\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_module_imports_only_from_earlier_ones() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in files(&source_folder().join(layer)) {
            for path in code(&file).split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
                assert!(LAYERS[..=index].contains(&used), "{} uses crate::{path}", file.display());
            }
        }
    }
}

/// The file that a path such as `super::chunk::Cursor` leads to, if it is one of the project's.
fn target(file: &Path, path: &[&str]) -> Option<PathBuf> {
    let mut module = if file.ends_with("mod.rs") { file.parent()?.into() } else { file.with_extension("") };
    let file_of = |module: &Path| {
        [module.with_extension("rs"), module.join("mod.rs")].into_iter().find(|file| file.exists())
    };
    for step in path {
        match *step {
            "crate" => module = source_folder(),
            "super" => _ = module.pop(),
            name if file_of(&module.join(name)).is_some() => module.push(name),
            _ => break,
        }
    }
    file_of(&module).filter(|found| found != file)
}

fn imports(file: &Path) -> Vec<PathBuf> {
    let (code, mut found) = (code(file), Vec::new());
    for statement in code.split("use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (start, list) = statement.split_once('{').unwrap_or((statement, ""));
        for item in list.split([',', '}']) {
            let path: Vec<&str> = start
                .split("::")
                .chain(item.split("::"))
                .map(str::trim)
                .filter(|step| !step.is_empty())
                .collect();
            found.extend(target(file, &path).filter(|_| list.is_empty() || !item.trim().is_empty()));
        }
    }
    found
}

#[test]
fn no_files_import_each_other() {
    let mut left: BTreeMap<PathBuf, Vec<PathBuf>> =
        files(&source_folder()).into_iter().map(|file| (file.clone(), imports(&file))).collect();
    assert!(
        left[&source_folder().join("formats/decode.rs")].contains(&source_folder().join("formats/chunk.rs"))
    );
    // What is left once every file that cannot be in a circle has been taken away.
    while let Some(free) = left.keys().find(|&file| {
        left[file].iter().all(|used| !left.contains_key(used))
            || left.values().all(|used| !used.contains(file))
    }) {
        left.remove(&free.clone());
    }
    assert_eq!(left.keys().collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}
