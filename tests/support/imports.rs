//! Reading which modules and files of the crate under test import which others.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The source files of a module, which is a folder or a single file.
pub fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

pub fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A file's text, without its comments and its tests.
pub fn code(file: &Path) -> String {
    let source = fs::read_to_string(file).unwrap();
    let lines = source.split("\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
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

/// The files of the crate that a file imports from.
pub fn imports(file: &Path) -> Vec<PathBuf> {
    let code = code(file);
    let mut found = Vec::new();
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

/// Each use of `crate::` in some layers that leads to a later layer, or to none of them.
pub fn imports_against_the_order(layers: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        for file in files(&source_folder().join(layer)) {
            for path in code(&file).split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphabetic()).next().unwrap();
                if !layers[..=index].contains(&used) {
                    found.push(format!("{} uses crate::{used}", file.display()));
                }
            }
        }
    }
    found
}

/// The files that are left once every file that cannot be in a circle of imports has been taken away.
pub fn files_in_circles() -> Vec<PathBuf> {
    let mut left: BTreeMap<PathBuf, Vec<PathBuf>> =
        files(&source_folder()).into_iter().map(|file| (file.clone(), imports(&file))).collect();
    while let Some(free) = left.keys().find(|&file| {
        left[file].iter().all(|used| !left.contains_key(used))
            || left.values().all(|used| !used.contains(file))
    }) {
        left.remove(&free.clone());
    }
    left.into_keys().collect()
}
