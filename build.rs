//! Records the compiler's version, which `gridmill bench` puts in its results.

use std::process::Command;

fn main() {
    let compiler = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = match Command::new(compiler).arg("--version").output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into_owned(),
        _ => "unknown".into(),
    };
    println!("cargo::rustc-env=GRIDMILL_COMPILER={}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
