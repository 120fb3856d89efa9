//! What the arguments that name inputs stand for: files, folders, patterns, standard input or puzzles.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridmill::{Input, Listing, ParseGridError, Puzzle};

use super::options::is_dash;

#[derive(Default)]
pub struct Inputs {
    pub inputs: Vec<Input<'static>>,
    /// The arguments that name files, folders or patterns, where `-` is standard input.
    pub paths: Vec<PathBuf>,
    pub skipped_files: u64,
}

impl Inputs {
    pub fn named_by(arguments: &[PathBuf]) -> Result<Inputs> {
        let mut all = Inputs::default();
        let standard = [PathBuf::from("-")];
        for argument in if arguments.is_empty() { &standard } else { arguments } {
            if is_dash(argument) {
                all.inputs.push(Input::stdin());
                all.paths.push(argument.clone());
            } else if let Some(puzzle) = puzzle_in(argument)? {
                all.inputs.push(Input::reader("<argument>", Cursor::new(puzzle)));
            } else {
                let listing = Listing::of(argument)?;
                all.skipped_files += listing.skipped;
                all.paths.push(argument.clone());
                all.inputs.extend(listing.inputs);
            }
        }
        Ok(all)
    }
}

/// The argument's text, if it is a puzzle and no file's name.
fn puzzle_in(argument: &Path) -> Result<Option<String>> {
    if argument.symlink_metadata().is_ok() {
        return Ok(None);
    }
    let Some(text) = argument.to_str() else { return Ok(None) };
    match text.parse::<Puzzle>() {
        Ok(_) => Ok(Some(text.into())),
        Err(ParseGridError::Rule(cause)) => {
            bail!("{text}: there is no such file, and the text is not a puzzle either: {cause}")
        }
        // A drawn grid is read as a file's text is.
        Err(_) if text.contains('\n') => Ok(Some(text.into())),
        Err(_) if is_meant_as_9x9(text) => {
            bail!(
                "{text}: there is no such file, and the text is not a puzzle either: it has {} cells, not \
                 81",
                text.len()
            )
        }
        Err(_) => Ok(None),
    }
}

/// Whether a text is so like a 9x9 puzzle that it is more likely a mistyped one than a missing file's name.
fn is_meant_as_9x9(text: &str) -> bool {
    const FEWEST_CELLS: usize = 60;
    text.len() >= FEWEST_CELLS && text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
}
