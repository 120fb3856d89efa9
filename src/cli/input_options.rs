//! The options that say how inputs are read, and what size and rules their puzzles have.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridmill::{Alphabet, Column, Encoding, Layout, ReadOptions, Shape, Variant};

use super::options::one_of;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The inputs: files in any layout, folders, quoted patterns such as 'data/**/*.csv', or a puzzle itself.
    /// Without any, or with `-`, gridmill reads standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,

    /// Read the input in this layout [default: detected]
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL.iter().map(|&layout| (layout.as_str(), layout))))]
    from: Option<Layout>,

    /// The character between the fields of a CSV file, or `tab` [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// The encoding of text that is not UTF-8, such as latin1 or shift_jis
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// The column that holds the puzzles. Give its name, its number from 1, or a path into nested data such as
    /// messages.-1.content [default: detected]
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<Column>,

    /// The column that holds each puzzle's solution, or a model's answer to it [default: detected, if there is one]
    #[arg(long, value_name = "NAME|NUMBER")]
    answer: Option<Column>,

    /// Look for grids inside other text. The puzzle is the last grid with blanks in a prompt, and the answer is
    /// taken from the reply
    #[arg(long)]
    extract: bool,

    /// Which file of a zip archive, or which key of a JSON document, to read. A pattern such as '*' reads several
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// The column that holds the regions of jigsaw puzzles, with a label for each cell [default: the column named
    /// `regions`]
    #[arg(long, value_name = "NAME|NUMBER")]
    regions: Option<Column>,
    /// Add a column with the name of the file that each record came from
    #[arg(long)]
    pub with_filename: bool,
    #[command(flatten)]
    size: SizeArgs,
}

#[derive(Args)]
pub struct SizeArgs {
    /// The number of cells in a row, from 4 to 36, or `any` to read a mix of sizes [default: detected in each
    /// input, or else 9]
    #[arg(long, value_name = "N|any", value_parser = size)]
    size: Option<Size>,

    /// The rows and columns of a box, such as 3x2 [default: as square as possible, and wider than tall]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<Shape>,

    /// The symbols that stand for the digits, such as 1-9A-G, 0-9a-f or A-P, or `numbers` for decimal numbers
    #[arg(long, value_name = "SYMBOLS")]
    pub alphabet: Option<Alphabet>,
    /// Apply these variant rules to every puzzle. `classic` tells gridmill that any prose or drawings in a record
    /// add no rules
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
            (Some(Size::Any), _) => bail!(
                "`generate` makes puzzles of one size, so --size cannot be `any`; run it once for each \
                 size"
            ),
            (Some(Size::Of(usual)), Some(boxes)) if usual.side() != boxes.side() => {
                bail!("boxes of {boxes} do not make a {0}x{0} grid; change --box or --size", usual.side())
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
