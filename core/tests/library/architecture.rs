//! The core stays light, and its imports run one way.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use crate::imports::{code, files, files_in_circles, imports, imports_against_the_order, source_folder};

const LAYERS: &[&str] =
    &["control", "random", "variant", "grid", "text", "solver", "rating", "equivalence", "generate", "score"];

const MOST_DEPENDENCIES: usize = 30;

#[test]
fn a_module_imports_only_from_earlier_ones() {
    assert_eq!(imports_against_the_order(LAYERS), Vec::<String>::new());
}

#[test]
fn no_files_import_each_other() {
    let known = imports(&source_folder().join("text/grammar.rs"));
    assert!(known.contains(&source_folder().join("text/tokens.rs")), "imports are not being found");
    assert_eq!(files_in_circles(), Vec::<PathBuf>::new());
}

#[test]
fn every_module_is_a_layer() {
    for file in files(&source_folder()) {
        let module = file.strip_prefix(source_folder()).unwrap().with_extension("");
        let is_listed = LAYERS.iter().any(|layer| module.starts_with(layer));
        assert!(is_listed || module.as_os_str() == "lib", "{} is in no layer", file.display());
    }
}

#[test]
fn no_code_uses_files_threads_networks_or_processes() {
    for file in files(&source_folder()) {
        let code = code(&file);
        for path in code.split("std::").skip(1) {
            // Braces may list several modules, as in `use std::{fmt, fs};`.
            let end = if path.starts_with('{') { ';' } else { ':' };
            let start = path.split([end, ';']).next().unwrap();
            for name in start.split(|c: char| !c.is_alphanumeric() && c != '_') {
                assert!(
                    !["fs", "thread", "net", "process"].contains(&name),
                    "{} uses std::{name}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn the_dependencies_are_few_and_bring_no_threads_arrow_or_c() {
    let arguments = "tree --offline --package gridmill-core --edges normal,build --prefix none".split(' ');
    let tree = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout).unwrap();

    // Each line starts with a name and a version, and the first is the core's own.
    let crates: BTreeSet<Vec<&str>> =
        tree.lines().skip(1).map(|line| line.split(' ').take(2).collect()).collect();
    assert!((1..=MOST_DEPENDENCIES).contains(&crates.len()), "{tree}");
    for name in crates.iter().map(|words| words[0]) {
        let is_heavy = ["rayon", "crossbeam", "arrow", "parquet"].iter().any(|start| name.starts_with(start));
        let builds_c = name.ends_with("-sys") || ["cc", "cmake"].contains(&name);
        assert!(!is_heavy && !builds_c, "the core depends on {name}");
    }
}
