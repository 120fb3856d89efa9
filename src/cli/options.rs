//! The options that subcommands share, and what they mean to the library.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gridmill::{Compression, Effort, Engine, Format, Kernel, Shard, WriteOptions};

use super::console::say;

/// A larger number of threads is taken for a typing mistake.
pub const MOST_THREADS: i64 = 4096;

/// Parses one of some names, and offers them in help and completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |chosen| {
        choices.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value).ok_or("unknown name")
    })
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Args)]
#[command(next_help_heading = "Output and running")]
pub struct RunArgs {
    /// Write to this file, which appears only if the run finishes. Its ending sets the format, and .gz or .zst
    /// compresses it. A name that ends in / is a folder [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// The output format [default: from the output's ending, or else like the input]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::names()))]
    to: Option<Format>,

    /// Write numbered files of this many rows each, into the folder that -o DIR/ names
    #[arg(long, value_name = "N", requires = "output")]
    pub rows_per_file: Option<NonZeroU64>,
    /// Compress text that goes to standard output or to a folder. For a single file, end its name in .gz or .zst
    /// instead
    #[arg(long, value_name = "KIND", value_parser = one_of([("gz", Compression::Gzip), ("zst", Compression::Zstd)]))]
    compress: Option<Compression>,
    /// The number that is added to every cell in arrays of integers. With 1, a blank is 1 and the digit 9 is 10. It
    /// applies to NumPy and Parquet input, and to NumPy output
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=246))]
    pub token_offset: u8,

    /// The number of worker threads [default: all available cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// The SIMD instructions that the solver uses: avx512, avx2, sse, neon or portable [default: the fastest that
    /// this CPU runs]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Kernel>,

    /// Give up on a puzzle after its search has met this many dead ends, and report it as `unknown`. With
    /// `unlimited`, never give up
    #[arg(long, value_name = "N", default_value_t = Effort::default())]
    effort: Effort,

    /// Divide the job into N shards, and run only shard I. The outputs of all the shards, joined in order, equal
    /// the output of the whole job
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Write the run's statistics to this file as JSON
    #[arg(long, value_name = "FILE")]
    pub stats_json: Option<PathBuf>,

    /// Show no progress bar and no summary. Errors and warnings are still shown
    #[arg(short, long)]
    pub quiet: bool,
}

impl RunArgs {
    pub fn engine(&self) -> Engine {
        Engine::new()
            .with_threads(self.threads.map_or(0, usize::from))
            .with_kernel(self.kernel.unwrap_or_default())
            .with_effort(self.effort)
    }

    /// The output, if it is a folder.
    pub fn folder(&self) -> Option<&Path> {
        let path = self.output.as_deref()?;
        let ends_with_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let is_name_for_parts = self.rows_per_file.is_some() && path.extension().is_none() && !is_dash(path);
        (ends_with_slash || path.is_dir() || is_name_for_parts).then_some(path)
    }

    /// The most rows in each file of a folder. An SVG file has room for only one.
    pub fn rows_in_a_part(&self) -> Option<NonZeroU64> {
        if self.rows_per_file.is_none() && self.to == Some(Format::Svg) {
            return Some(NonZeroU64::MIN);
        }
        self.rows_per_file
    }

    pub fn write_options(&self) -> Result<WriteOptions> {
        let file = if self.folder().is_some() { None } else { self.output.as_deref() };
        let mut options = WriteOptions::for_file(file.unwrap_or(Path::new("")), self.to)?;
        if self.rows_per_file.is_some() && file.is_some() {
            bail!("--rows-per-file writes to a folder; end the name after -o with a /");
        }
        let has_file_name = file.is_some_and(|file| !is_dash(file));
        if has_file_name && self.compress.is_some() && self.compress != options.compression {
            bail!(
                "--compress does not agree with the output's name; end the name in .gz or .zst, and leave \
                 out --compress"
            );
        }
        options.compression = options.compression.or(self.compress);
        options.token_offset = self.token_offset;
        Ok(options)
    }
}

#[derive(Args)]
pub struct SeedArg {
    /// The seed of the random numbers. The same seed gives the same output [default: a random seed, which is
    /// printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArg {
    /// The seed that was given, or else a random one, which is reported so that the run can be repeated.
    pub fn resolve(&self, run: &RunArgs) -> Result<u64> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        if run.shard.is_some() {
            bail!("--shard needs --seed, so that all the shards use the same random numbers");
        }
        let seed = RandomState::new().hash_one(0);
        say(format_args!("seed: {seed}"));
        Ok(seed)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum By {
    Puzzle,
    Solution,
}

// These flags say which puzzles count as the same. A doc comment here would replace the subcommand's own summary.
#[derive(Args)]
pub struct AlikeArgs {
    // Each subcommand has its own default, and so its own help.
    #[arg(long, value_name = "WHAT")]
    pub by: Option<By>,
    /// Match only identical grids. By default, grids also match if they are equivalent, which means that
    /// relabelling digits, swapping rows or columns, or transposing turns one into the other
    #[arg(long)]
    pub exact: bool,
}
