//! Imports run one way: a module uses only those before it, and no files import each other. The core has its own test.

#[path = "support/imports.rs"]
mod imports;

use std::path::PathBuf;

use imports::{code, files, files_in_circles, imports, imports_against_the_order, source_folder};

const LAYERS: &[&str] = &[
    "cells", "error", "threads", "seen", "record", "jobs", "io", "formats", "detect", "merge", "draw",
    "pipeline", "engine",
];

#[test]
fn every_module_has_its_place_in_the_order() {
    for entry in std::fs::read_dir(source_folder()).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        assert!(LAYERS.contains(&module) || ["cli", "lib", "main"].contains(&module), "{module}");
    }
}

#[test]
fn a_module_imports_only_from_earlier_ones() {
    assert_eq!(imports_against_the_order(LAYERS), Vec::<String>::new());
}

#[test]
fn no_files_import_each_other() {
    let known = imports(&source_folder().join("formats/decode.rs"));
    assert!(known.contains(&source_folder().join("formats/chunk.rs")), "imports are not being found");
    assert_eq!(files_in_circles(), Vec::<PathBuf>::new());
}

#[test]
fn the_pipeline_and_the_engine_name_no_job() {
    let jobs =
        ["Solve", "Count", "Check", "Score", "Dedup", "Split", "Describe", "Convert", "Minimize", "PassAt"];
    for file in ["pipeline", "engine"].iter().flat_map(|layer| files(&source_folder().join(layer))) {
        let code = code(&file);
        assert!(!code.contains("Task::"), "{} looks at the task", file.display());
        for word in code.split(|letter: char| !letter.is_alphanumeric()) {
            assert!(!jobs.contains(&word), "{} names {word}", file.display());
        }
    }
}

#[test]
fn nothing_is_passed_as_any() {
    for file in files(&source_folder()) {
        assert!(!code(&file).contains("dyn Any"), "{}", file.display());
    }
}

/// The library's modules are private, so a `gridmill::` path can reach only what it exports. The command lies inside
/// the library's crate, though, where the compiler would let it name those modules.
#[test]
fn the_command_uses_only_the_public_interface() {
    for file in files(&source_folder().join("cli")) {
        let code = code(&file);
        let name = file.display();
        for path in code.split("crate::").skip(1) {
            assert!(path.starts_with("cli::"), "{name} uses crate::{}", path.lines().next().unwrap());
        }
        for layer in LAYERS {
            assert!(!code.contains(&format!("gridmill::{layer}::")), "{name} uses gridmill::{layer}");
        }
        assert!(!code.contains("gridmill_core"), "{name} uses the core directly");
        for used in imports(&file) {
            assert!(used.starts_with(source_folder().join("cli")), "{name} imports {}", used.display());
        }
    }
}
