//! Finding, before any work, an input that is missing and an output that would spoil another file.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use gridmill::{Input, Listing};
use same_file::Handle;

use super::destination::{folder_of, follow_links, is_stream};
use super::options::is_dash;

/// A regular file, by whichever path or descriptor it is reached.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    ToBeMade(PathBuf),
}

impl Identity {
    fn of_handle(handle: io::Result<Handle>) -> Option<Identity> {
        let handle = handle.ok()?;
        handle.as_file().metadata().ok()?.is_file().then_some(Identity::Existing(handle))
    }

    fn of_argument(path: &Path) -> Option<Identity> {
        if is_dash(path) { Identity::of_handle(Handle::stdin()) } else { Identity::of_path(path) }
    }

    fn of_path(path: &Path) -> Option<Identity> {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => Identity::of_handle(Handle::from_path(path)),
            // Opening a FIFO would wait for its other end.
            Ok(_) => None,
            Err(_) => {
                let target = follow_links(path).ok()?;
                Some(Identity::ToBeMade(folder_of(&target).canonicalize().ok()?.join(target.file_name()?)))
            }
        }
    }
}

pub struct Output {
    /// What messages call it.
    label: &'static str,
    identity: Option<Identity>,
    /// It takes its file's place at the end, instead of being written into it.
    is_renamed: bool,
    pub may_replace_input: bool,
}

impl Output {
    pub fn standard() -> Output {
        Output::named("the standard output", Path::new("-"))
    }

    pub fn named(label: &'static str, path: &Path) -> Output {
        Output {
            label,
            identity: if is_dash(path) {
                Identity::of_handle(Handle::stdout())
            } else {
                Identity::of_path(path)
            },
            is_renamed: !is_dash(path) && !is_stream(path),
            may_replace_input: false,
        }
    }

    /// Whether it would take the place of the file that a path leads to.
    pub fn replaces(&self, input: &Path) -> bool {
        self.is_renamed && self.lands_on(&Identity::of_argument(input))
    }

    fn lands_on(&self, file: &Option<Identity>) -> bool {
        file.is_some() && self.identity == *file
    }
}

/// What shows that a file has been written to, or that another has taken its place.
#[derive(PartialEq)]
pub struct Version {
    identity: Option<Identity>,
    size_and_time: Option<(u64, Option<SystemTime>)>,
}

impl Version {
    pub fn of(path: &Path) -> Version {
        let size_and_time = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        Version { identity: Identity::of_path(path), size_and_time }
    }
}

/// Fails if an input is missing, or if an output would spoil an input or another output.
///
/// `arguments` name what the run reads: files, folders, patterns or standard input.
pub fn check(arguments: &[PathBuf], outputs: &[Output]) -> Result<()> {
    for argument in arguments {
        if is_dash(argument) {
            check_named(argument, outputs)?;
            continue;
        }
        for file in Listing::of(argument)?.inputs.iter().filter_map(Input::path) {
            if file == argument {
                file.metadata().with_context(|| file.display().to_string())?;
                check_named(file, outputs)?;
            } else {
                check_listed(file, argument, outputs)?;
            }
        }
    }
    for (index, later) in outputs.iter().enumerate() {
        for earlier in outputs[..index].iter().filter(|earlier| later.lands_on(&earlier.identity)) {
            // Two outputs that are both sent to one descriptor follow each other there.
            if earlier.is_renamed || later.is_renamed {
                bail!(
                    "{} would overwrite the output that goes to {}; give each its own file",
                    later.label,
                    earlier.label
                );
            }
        }
    }
    Ok(())
}

/// Whether any output is a regular file. If none is, the inputs need not be opened to be compared with them.
fn may_collide(outputs: &[Output]) -> bool {
    outputs.iter().any(|output| output.identity.is_some())
}

fn check_named(path: &Path, outputs: &[Output]) -> Result<()> {
    if !may_collide(outputs) {
        return Ok(());
    }
    let name = path.display();
    let input = Identity::of_argument(path);
    for output in outputs.iter().filter(|output| output.lands_on(&input)) {
        if !output.is_renamed {
            bail!("{name}: this input is also {}; write to another file", output.label);
        }
        if !output.may_replace_input {
            bail!("{name}: {} would overwrite this input; write to another file", output.label);
        }
    }
    Ok(())
}

/// A file that a folder or a pattern stands for is never replaced. It may be an earlier run's output, whose records
/// would then be read a second time.
fn check_listed(file: &Path, argument: &Path, outputs: &[Output]) -> Result<()> {
    if !may_collide(outputs) {
        return Ok(());
    }
    let input = Identity::of_path(file);
    if let Some(output) = outputs.iter().find(|output| output.lands_on(&input)) {
        bail!(
            "{}: this file is read as part of '{}', so {} cannot write to it; write to another place, or remove the \
             file if it is an earlier output",
            file.display(),
            argument.display(),
            output.label
        );
    }
    Ok(())
}
