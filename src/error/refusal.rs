//! Why a whole input cannot be read, or cannot be read on from some line.

use std::io;

use super::advice::{Advice, Setting};
use super::fault::Fault;

/// Why an input is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Refusal {
    #[error("this is {0}")]
    OtherKind(&'static str),
    #[error("{0}")]
    Array(String),
    #[error("this is not in the layout that was named")]
    NotAsNamed,
    #[error("no puzzles were found in any known layout; in the first record: {0}")]
    NoPuzzles(Fault),
    #[error("{0}")]
    Foreign(Fault),
    #[error("the puzzles end in zeros, as numbers do that a spreadsheet has rounded")]
    Rounded,
    #[error("the size is ambiguous: the first puzzles can be read as {0}x{0} or as {1}x{1}")]
    AmbiguousSize(usize, usize),
    #[error("the cells are numbers from 1 to {0}, and may be tokens with 1 for a blank")]
    Tokens(usize),
    #[error("a line holds several puzzles, of which only the first could be read")]
    SeveralOnALine,
    #[error("this starts as JSON does, but most of its lines are not valid")]
    InvalidJsonLines,
    #[error("this is not valid JSON: {0}")]
    InvalidJson(String),
    #[error("more text follows the JSON document; give each document its own file")]
    TextAfterDocument,
    #[error("the columns do not list their rows in the same order")]
    UnevenColumns,
    #[error(
        "the document states rules for all its records, but this record is no object, so it cannot take them"
    )]
    RulesOfDocument,
    #[error("this line names the rules `{0}`, but has no puzzle that they belong to")]
    RulesInTitle(String),
    #[error("the puzzles may be in any of these: {}", listed(.0))]
    AmbiguousMember(Vec<String>),
    #[error("no member matches the pattern; the members are: {}", listed(.0))]
    NoSuchMember(Vec<String>),
    #[error("there are no files to read here{}", if *.skipped > 0 { ", only notes or hidden ones" } else { "" })]
    NoFiles { skipped: usize },
    #[error("this index of a saved dataset is damaged, so it is not known which files belong to the dataset")]
    DamagedIndex,
    #[error("this index of a saved dataset lists '{0}', which is missing")]
    MissingPart(String),
    #[error(
        "more data follows the end of the {0}, as when files have been joined with `cat`; pass each as its own input"
    )]
    DataAfterEnd(&'static str),
    #[error("no column holds puzzles; the columns are {0}")]
    NoPuzzleColumn(String),
    #[error("the puzzle column is ambiguous: it may be {0}")]
    AmbiguousPuzzle(String),
    #[error("the answer column is ambiguous: it may be {0}")]
    AmbiguousAnswer(String),
    #[error(
        "no column is named like a model's reply or holds an assistant's message, and a label is no reply"
    )]
    NoReply,
    #[error("there are labels and a model's replies, in columns {0}; use `score` for the replies")]
    ReplyBesideLabel(String),
    #[error("there are {puzzles} puzzles but {predictions} predictions, so they cannot be paired row by row")]
    OtherLength { puzzles: usize, predictions: usize },
    #[error("pass@{tries} needs that many samples of each puzzle, and one has {samples}")]
    TooFewSamples { tries: u64, samples: u64 },
    #[error("there is no column {wanted}; the columns are {columns}")]
    NoSuchColumn { wanted: String, columns: String },
    #[error("column {0} has its grids inside other text")]
    InProse(String),
    #[error("column {0} looks like the regions of jigsaws")]
    UnnamedRegions(usize),
    #[error("there is a column of cages, but none named sums with their totals")]
    NoSums,
    #[error(
        "the rules name {0}, but no puzzle here has any of its own: no regions, cages or constraint strings"
    )]
    NoOwnRules(&'static str),
    #[error("this format has no room for a variant's rules; write lines, CSV, JSON or Parquet")]
    NoRoomForRules,
    #[error("a record is longer than 1 MiB; check for an unclosed quote or missing line breaks")]
    TooLong,
    #[error("a quote opens here and is never closed")]
    UnclosedQuote,
    #[error("a quote opens here and is not closed until a later row")]
    StrayQuote,
    #[error("this row of a grid is outside its quotes; one above it is missing or stray")]
    LostQuote,
    #[error(
        "a row is missing or extra near this line, and with nothing between the grids it is not known which"
    )]
    ShiftedRows,
    #[error("the input paused, and its first records were read in a way that later ones contradict")]
    Paused(Advice),
    #[error("this text is not UTF-8")]
    NotUnicode,
    #[error("the first records have no field like '{0}', so it has no column")]
    LateField(String),
    #[error(
        "this line has text beside its puzzle, but the first lines have none, so the output has no column for it"
    )]
    LateRemark,
    #[error(
        "this record is under rules that the first records do not name in the same way, so the output has no column for them"
    )]
    LateRules,
    #[error("one input has labels and another has a model's replies, which do not belong in one column")]
    LabelsAndReplies,
    #[error(
        "its {later} cannot share a file with the {first} of an earlier input, since the file would be misread; write them to separate files"
    )]
    OtherNotation { later: String, first: String },
    #[error("the key '{0}' stands for two different puzzles")]
    SharedKey(String),
    #[error("the prediction that is paired with this row names another puzzle or id")]
    OtherPuzzle,
    #[error("the rows from here on cannot be converted: {0}")]
    Unconvertible(String),
    #[error("column '{column}' cannot be written exactly: in this row or a later one, {cause}")]
    InexactValue { column: String, cause: String },
    #[error("an array cannot mark a count that stops at 1; raise the limit")]
    CountOfOne,
    #[error(
        "its columns differ from the output's, which were settled before a named pipe could be looked at"
    )]
    UnforeseenColumns,
    #[error("its batches have columns of different types")]
    OtherTypes,
    #[error("{later} puzzles do not fit in the same array or columns as {first} ones")]
    OtherSize { later: String, first: String },
    #[error("{job} works on {takes}, and these are {found} puzzles")]
    Unsupported { job: &'static str, takes: &'static str, found: String },
    #[error("{0} would break or ignore the rules of a variant, and these are variants")]
    Variants(&'static str),
    #[error("variant rules work up to 16x16, and this is a {0}x{0} puzzle with such rules")]
    LargeVariant(usize),
    #[error(
        "a grid of numbers has spaces in it, so it cannot be written to a table whose delimiter is a space"
    )]
    NumbersAmongSpaces,
    #[error("the field '{0}' may hold rules that gridmill cannot read, which this job would break or ignore")]
    UnreadRules(String),
    #[error("these neighbours would take over 100 million searches; remove or add fewer clues")]
    TooManyNeighbours,
    #[error("there are more puzzles than the {0} that one such file can show")]
    TooManyPictures(usize),
    #[error(
        "columns {0} look like the cages and totals of killers; name them `cages` and `sums` in a header"
    )]
    UnnamedCages(String),
    #[error("columns {0} hold givens and a variant that lacks them; put the givens into the variant's text")]
    GivensBesideVariant(String),
    #[error("the cages leave cells out, and there are no givens, so the grid's size is not known")]
    SizeOfCages,
    #[error(
        "column {0} seems to list the killers' givens, but not as a grid; write them as one, with 0 for a blank"
    )]
    ListedGivens(String),
    #[error(
        "this is {0} table, whose files include rows that have since been deleted or replaced; export it to plain Parquet first"
    )]
    VersionedTable(&'static str),
    #[error(
        "the folder gives '{name}' the value '{in_path}', but this record's own is '{in_record}'; rename the folder or the column"
    )]
    OtherValueInPath { name: String, in_path: String, in_record: String },
    #[error(
        "these are variants, but the puzzles to compare with have no rules, so none can match; write their rules beside them"
    )]
    BareGridsToCompare,
    #[error("a JSON document cannot have comments; remove the lines above its first bracket")]
    CommentAboveDocument,
    #[error("a shard {0}")]
    CannotShard(&'static str),
    #[error("there are no puzzles here to compare with")]
    NothingToCompare,
    #[error("the column to group by has more than {0} values")]
    TooManyGroups(usize),
    #[error("this input cannot be replaced: {0}; write to another file")]
    Replacing(Loss),
}

/// The most names that a message lists.
const MOST_LISTED: usize = 30;

fn listed(names: &[String]) -> String {
    names[..names.len().min(MOST_LISTED)].join(", ")
}

/// What would be lost if an output took the place of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Loss {
    #[error("this job does not write every record as it came")]
    Records,
    #[error("its puzzles would give way to the results")]
    Puzzles,
    #[error("the output has another format")]
    Format,
    #[error("the records are only one part of it")]
    Container,
    #[error("its titles and comments would be lost")]
    Remarks,
    #[error("the text of its malformed records would be lost")]
    Malformed,
}

impl Refusal {
    /// The option with which the input might be read.
    pub fn advice(&self) -> Option<Advice> {
        Some(match self {
            Refusal::NoPuzzles(fault) | Refusal::Foreign(fault) => return fault.advice(),
            Refusal::Paused(advice) => advice.clone(),
            Refusal::Rounded => Setting::Layout.advised(),
            Refusal::SeveralOnALine | Refusal::InvalidJsonLines => Setting::Layout.advised_as("lines"),
            Refusal::AmbiguousSize(..) | Refusal::SizeOfCages => Setting::Size.advised(),
            Refusal::Tokens(_) => Setting::TokenOffset.advised_as(1),
            Refusal::AmbiguousMember(_) => Setting::Member.advised(),
            Refusal::NoPuzzleColumn(_) | Refusal::AmbiguousPuzzle(_) => Setting::Column.advised(),
            Refusal::AmbiguousAnswer(_) | Refusal::NoReply | Refusal::ReplyBesideLabel(_) => {
                Setting::Answer.advised()
            }
            Refusal::OtherLength { .. } => Setting::Key.advised(),
            Refusal::UnnamedRegions(column) => Setting::Regions.advised_as(column),
            Refusal::InProse(_) => Setting::Extract.advised(),
            Refusal::NotUnicode => Setting::Encoding.advised(),
            Refusal::UnreadRules(_) | Refusal::BareGridsToCompare => Setting::Rules.advised_as("classic"),
            Refusal::RulesInTitle(names) => Setting::Rules.advised_as(names),
            Refusal::OtherPuzzle => Setting::Key.advised(),
            Refusal::NumbersAmongSpaces
            | Refusal::LateField(_)
            | Refusal::LateRemark
            | Refusal::LateRules => Setting::Format.advised_as("jsonl"),
            Refusal::TooManyPictures(most) => Setting::RowsPerFile.advised_as(most),
            _ => return None,
        })
    }

    /// Blames a line, counted from 1, while the refusal travels through readers.
    pub(crate) fn at(self, line: u64) -> io::Error {
        io::Error::other(LocatedError { line: Some(line), cause: self })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct LocatedError {
    pub line: Option<u64>,
    pub cause: Refusal,
}

impl From<Refusal> for io::Error {
    fn from(cause: Refusal) -> io::Error {
        io::Error::other(LocatedError { line: None, cause })
    }
}
