//! The options that subcommands share, and what they mean to the library.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gridmill::{
    Alphabet, Column, Compression, Effort, Encoding, Engine, Format, Kernel, Layout, ReadOptions, Shape,
    Shard, Variant, WriteOptions,
};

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

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files of puzzles in any layout, folders, quoted patterns such as 'data/**/*.csv', or a puzzle. None, or `-`, means standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// The layout, if detection gets it wrong
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL.iter().map(|&layout| (layout.as_str(), layout))))]
    from: Option<Layout>,

    /// The character between a table's fields, or `tab`
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// The encoding of text that is not UTF-8, such as latin1 or shift_jis
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// The puzzle's column, by name, by a path such as messages.-1.content, or by number from 1
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<Column>,

    /// The column of answers, for `check`, `score` and `shuffle` [default: detected, if there is one]
    #[arg(long, value_name = "NAME|NUMBER")]
    answer: Option<Column>,

    /// Take grids out of prose: the last one with blanks in a prompt, and a reply's answer
    #[arg(long)]
    extract: bool,

    /// The file to read in a zip archive, or the key in a JSON document; a pattern such as '*' reads several
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// The column with each cell's jigsaw region [default: one named `regions`]
    #[arg(long, value_name = "NAME|NUMBER")]
    regions: Option<Column>,
    /// Add a column with the name of each record's file
    #[arg(long)]
    pub with_filename: bool,
    #[command(flatten)]
    size: SizeArgs,
}

#[derive(Args)]
pub struct SizeArgs {
    /// The cells in a row, from 4 to 36, or `any` to read mixed sizes [default: detected in each input, or else 9]
    #[arg(long, value_name = "N|any", value_parser = size)]
    size: Option<Size>,

    /// A box's rows and columns, such as 3x2 [default: as square as can be, and wider than tall]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<Shape>,

    /// The symbols for the digits, such as 1-9A-G, 0-9a-f or A-P, or `numbers`
    #[arg(long, value_name = "SYMBOLS")]
    pub alphabet: Option<Alphabet>,
    /// Variant rules for every puzzle, in any mix. `classic` says that a record's prose or drawings add no rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    #[arg(value_parser = one_of(Variant::ALL.iter().map(|&variant| (variant.as_str(), variant))))]
    pub rules: Vec<Variant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Of(Shape),
    Any,
}

/// Parses `--size`, which is `any`, a side such as `16`, or `16x16`.
fn size(text: &str) -> Result<Size> {
    if text.eq_ignore_ascii_case("any") {
        return Ok(Size::Any);
    }
    let side = match text.split_once(['x', 'X']) {
        Some((rows, columns)) if rows == columns => rows,
        _ => text,
    };
    Ok(Size::Of(Shape::of_side(side.parse()?)?))
}

impl SizeArgs {
    /// The one shape that the flags name.
    pub fn shape(&self) -> Result<Shape> {
        match (self.size, self.boxes) {
            (Some(Size::Any), _) => bail!("puzzles are generated in one size; run once for each"),
            (Some(Size::Of(usual)), Some(boxes)) if usual.side() != boxes.side() => {
                bail!("boxes of {boxes} do not make a {0}x{0} grid", usual.side())
            }
            (_, Some(shape)) | (Some(Size::Of(shape)), None) => Ok(shape),
            (None, None) => Ok(Shape::CLASSIC),
        }
    }
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\r\n.".contains(&byte) => Ok(byte),
        _ => Err("expected `tab`, or one ASCII character that is not a letter, digit, dot or quote"),
    }
}

impl InputArgs {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.layout = self.from;
        options.delimiter = self.delimiter;
        options.encoding = self.encoding;
        options.column = self.column.clone();
        options.answer = self.answer.clone();
        options.extract = self.extract;
        options.member = self.member.clone();
        match self.size.size {
            Some(Size::Of(shape)) => options.size = Some(shape.side()),
            Some(Size::Any) => options.any_size = true,
            None => {}
        }
        options.shape = self.size.boxes;
        options.alphabet = self.size.alphabet;
        options.rules = self.size.rules.clone();
        options.regions = self.regions.clone();
        options
    }
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Args)]
#[command(next_help_heading = "Output and running")]
pub struct RunArgs {
    /// Write here, all or nothing. An ending that names a format sets it; .gz and .zst compress; DIR/ is a folder
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// The output format [default: like the input]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::names()))]
    to: Option<Format>,

    /// With -o DIR/: write numbered parts of this many rows
    #[arg(long, value_name = "N", requires = "output")]
    pub rows_per_file: Option<NonZeroU64>,
    /// Compress text, where no ending says so
    #[arg(long, value_name = "KIND", value_parser = one_of([("gz", Compression::Gzip), ("zst", Compression::Zstd)]))]
    compress: Option<Compression>,
    /// What arrays of integers add to each cell, in NumPy and Parquet input and in NumPy output
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=246))]
    pub token_offset: u8,

    /// Worker threads [default: all available cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// The SIMD kernel: avx512, avx2, sse, neon or portable [default: the fastest that this CPU runs]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Kernel>,

    /// The dead ends that one puzzle may meet before it is given up as unknown, or `unlimited`
    #[arg(long, value_name = "N", default_value_t = Effort::default())]
    effort: Effort,

    /// Do share I of N. The shares' outputs, joined in order, are the whole job's
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Write the summary's figures to a file as JSON
    #[arg(long, value_name = "FILE")]
    pub stats_json: Option<PathBuf>,

    /// No progress bar and no summary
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
            bail!("--compress does not agree with the output's name; end that in .gz or .zst instead");
        }
        options.compression = options.compression.or(self.compress);
        options.token_offset = self.token_offset;
        Ok(options)
    }
}

#[derive(Args)]
pub struct SeedArg {
    /// The same seed gives the same output [default: drawn at random, and reported]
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
            bail!("--shard needs --seed, so that every shard draws from the same one");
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

/// Which puzzles count as the same.
#[derive(Args)]
pub struct AlikeArgs {
    /// What is compared. Puzzles cut from equivalent grids have equivalent solutions [default: solution for 9x9 puzzles in `split` and for --against, and otherwise puzzle]
    #[arg(long, value_name = "WHAT")]
    pub by: Option<By>,
    /// Only identical puzzles are alike, and not all equivalent ones
    #[arg(long)]
    pub exact: bool,
}
