//! Why a whole input cannot be read, or cannot be read on from some line.

use std::io;

use super::advice::{Advice, Setting};
use super::fault::Fault;
use super::loss::Loss;

/// Why an input is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Refusal {
    #[error("this input is {0}")]
    OtherKind(&'static str),
    #[error("{0}")]
    Array(String),
    #[error(
        "this input is not in the layout that was named; leave the layout out, and gridmill will detect \
         it"
    )]
    NotAsNamed,
    #[error("no puzzles were found in any layout that gridmill knows; in the first record, {0}")]
    NoPuzzles(Fault),
    #[error("{0}")]
    Foreign(Fault),
    #[error("the puzzles end in zeros, so a spreadsheet has probably rounded them as numbers")]
    Rounded,
    #[error("the size is ambiguous: the first puzzles can be read as {0}x{0} or as {1}x{1}")]
    AmbiguousSize(usize, usize),
    #[error(
        "the cells are numbers up to {0}, with no 0, so they may be tokens in which 1 is a blank and each digit \
         is one higher"
    )]
    Tokens(usize),
    #[error("a line holds several puzzles, and gridmill reads only one puzzle from each line")]
    SeveralOnALine,
    #[error("this input starts like JSON Lines, but most of its lines are not valid JSON")]
    InvalidJsonLines,
    #[error("this input is not valid JSON: {0}")]
    InvalidJson(String),
    #[error("more text follows the JSON document; give each document its own file")]
    TextAfterDocument,
    #[error("the columns of this JSON document do not list their rows in the same order")]
    UnevenColumns,
    #[error(
        "the JSON document states rules for all its records, but this record is not a JSON object, so the \
         rules cannot be added to it"
    )]
    RulesOfDocument,
    #[error(
        "this line names the rules `{0}`, but it has no puzzle, so it is not clear which puzzles they \
         apply to"
    )]
    RulesInTitle(String),
    #[error("this input has several members, and the puzzles may be in any of these: {}", listed(.0))]
    AmbiguousMember(Vec<String>),
    #[error("no member of this input matches the name or pattern that was given; its members are: {}", listed(.0))]
    NoSuchMember(Vec<String>),
    #[error(
        "there are no files to read here{}",
        if *.skipped > 0 { ", apart from hidden files and documentation such as a README" } else { "" }
    )]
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
    #[error("the puzzle column is ambiguous: the puzzles could be in any of {0}")]
    AmbiguousPuzzle(String),
    #[error("the answer column is ambiguous: the answers could be in any of {0}")]
    AmbiguousAnswer(String),
    #[error(
        "there are no replies to score: no column is named like a model's reply or holds an assistant's \
         message, and a column of solutions does not count as one; a file that has only the replies \
         must be given as the predictions"
    )]
    NoReply,
    #[error(
        "columns {0} hold labels and a model's replies, so it is not clear which to check (`score` is \
         made for replies)"
    )]
    ReplyBesideLabel(String),
    #[error(
        "the puzzles are written in letters, but the answers in column {0} are written in digits; write both with \
         the same symbols"
    )]
    AnswersInDigits(String),
    #[error("there are {puzzles} puzzles but {predictions} predictions, so they cannot be paired row by row")]
    OtherLength { puzzles: usize, predictions: usize },
    #[error("pass@{tries} needs at least {tries} samples of each puzzle, but one puzzle has only {samples}")]
    TooFewSamples { tries: u64, samples: u64 },
    #[error("there is no column {wanted}; the columns are {columns}")]
    NoSuchColumn { wanted: String, columns: String },
    #[error("{0}; the key may have one name among the puzzles and another among the predictions")]
    NoSuchKey(String),
    #[error("column {0} has its grids inside other text, such as a prompt")]
    InProse(String),
    #[error("column {0} looks like the regions of jigsaw puzzles, but its name does not say so")]
    UnnamedRegions(usize),
    #[error("there is a column of killer cages, but no column named `sums` with their totals")]
    NoSums,
    #[error(
        "the rules name {0}, which needs each puzzle's own regions, cages or constraint string, but no \
         puzzle here has any"
    )]
    NoOwnRules(&'static str),
    #[error("the output format cannot store a variant's rules; write lines, CSV, JSON or Parquet")]
    NoRoomForRules,
    #[error("a record is longer than 1 MiB; check for an unclosed quote or missing line breaks")]
    TooLong,
    #[error("a quote opens here and is never closed")]
    UnclosedQuote,
    #[error("a quote opens here and is not closed until a later row")]
    StrayQuote,
    #[error("this row of a grid is outside its quotes, so a quote above it is missing or extra")]
    LostQuote,
    #[error(
        "a row is missing or extra near this line, and nothing separates the grids, so gridmill cannot \
         tell where the next grid starts"
    )]
    ShiftedRows,
    #[error(
        "the input paused, so gridmill detected its layout from the first few records, and later records \
         contradict that layout"
    )]
    Paused(Advice),
    #[error("this text is not UTF-8")]
    NotUnicode,
    #[error(
        "this record has the field '{0}', but the first records do not, so the output has no column for \
         it"
    )]
    LateField(String),
    #[error(
        "this line has text beside its puzzle, but the first lines have none, so the output has no column for it"
    )]
    LateRemark,
    #[error(
        "this record names its rules differently from the first records, so the output has no column for \
         them"
    )]
    LateRules,
    #[error("one input has labels and another has a model's replies, which do not belong in one column")]
    LabelsAndReplies,
    #[error(
        "this input has {later} and an earlier input has {first}, so a file with both would be misread; \
         write them to separate files"
    )]
    OtherNotation { later: String, first: String },
    #[error("two different puzzles have the key '{0}', so their replies cannot be told apart")]
    SharedKey(String),
    #[error(
        "the prediction that is paired with this row names another puzzle or id, so the two files may be \
         in different orders"
    )]
    OtherPuzzle,
    #[error("the rows from here on cannot be converted: {0}")]
    Unconvertible(String),
    #[error("column '{column}' cannot be written exactly: in this row or a later one, {cause}")]
    InexactValue { column: String, cause: String },
    #[error(
        "with a limit of 1, an array cannot show whether a count is exact or has reached the limit; raise \
         the limit"
    )]
    CountOfOne,
    #[error(
        "this named pipe has other columns than the output, whose columns were chosen before the pipe \
         could be read; save the pipe's data to a file first"
    )]
    UnforeseenColumns,
    #[error("the batches of this table do not all have the same column types")]
    OtherTypes,
    #[error(
        "{later} puzzles do not fit in the same array or columns as {first} puzzles; write each size to \
         its own file"
    )]
    OtherSize { later: String, first: String },
    #[error("{job} works only on {takes}, and this input has {found} puzzles")]
    Unsupported { job: &'static str, takes: &'static str, found: String },
    #[error("{0} works only on puzzles with the classic rules, and this input has variants")]
    Variants(&'static str),
    #[error(
        "{job} can tell which puzzles are equivalent only for classic 4x4, 6x6 and 9x9 puzzles, and this input \
         has {found} puzzles"
    )]
    NoClasses { job: &'static str, found: String },
    #[error("variant rules work up to 16x16, but this is a {0}x{0} puzzle with variant rules")]
    LargeVariant(usize),
    #[error(
        "a grid of numbers has spaces in it, so it cannot be written to a table whose delimiter is a space"
    )]
    NumbersAmongSpaces,
    #[error(
        "the field '{0}' may hold rules that gridmill cannot read, and this job would give wrong results \
         if it ignored them"
    )]
    UnreadRules(String),
    #[error("finding these neighbours would take over 100 million searches; remove or add fewer clues")]
    TooManyNeighbours,
    #[error("there are more puzzles than one file of this picture format can show, which is {0}")]
    TooManyPictures(usize),
    #[error(
        "columns {0} look like the cages and totals of killers; name them `cages` and `sums` in a header"
    )]
    UnnamedCages(String),
    #[error(
        "of columns {0}, one holds givens and the other holds a variant without those givens; put the \
         givens into the variant's text"
    )]
    GivensBesideVariant(String),
    #[error("the cages do not cover every cell and there are no givens, so the grid's size is not known")]
    SizeOfCages,
    #[error(
        "column {0} seems to list the givens of killer puzzles, but not as a grid; write them as a grid, \
         with 0 for a blank"
    )]
    ListedGivens(String),
    #[error(
        "this is {0} table, whose files include rows that have since been deleted or replaced; export it to plain Parquet first"
    )]
    VersionedTable(&'static str),
    #[error(
        "a folder in this file's path gives '{name}' the value '{in_path}', but this record has the value \
         '{in_record}'; rename the folder or the column"
    )]
    OtherValueInPath { name: String, in_path: String, in_record: String },
    #[error(
        "this input has variants, but the puzzles to compare with have no rules, so none of them can \
         match; if both are under the same rules, name those for the whole run"
    )]
    BareGridsToCompare,
    #[error("a JSON document cannot have comments; remove the lines above its first bracket")]
    CommentAboveDocument,
    #[error("this run cannot be divided into shards, because {0}")]
    CannotShard(&'static str),
    #[error("there are no puzzles here to compare with")]
    NothingToCompare,
    #[error("the column to group by has more than {0} different values; group by a column with fewer")]
    TooManyGroups(usize),
    #[error("the output cannot replace this input, because {0}; write to another file")]
    Replacing(Loss),
}

/// The most names that a message lists.
const MOST_LISTED: usize = 30;

fn listed(names: &[String]) -> String {
    names[..names.len().min(MOST_LISTED)].join(", ")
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
            Refusal::NoSuchKey(_) => Setting::Key.advised_as("PUZZLE_COLUMN=PREDICTION_COLUMN"),
            Refusal::OtherLength { .. } => Setting::Key.advised(),
            Refusal::UnnamedRegions(column) => Setting::Regions.advised_as(column),
            Refusal::InProse(_) => Setting::Extract.advised(),
            Refusal::NoClasses { .. } => Setting::Exact.advised(),
            Refusal::NotUnicode => Setting::Encoding.advised(),
            Refusal::UnreadRules(_) => Setting::Rules.advised_as("classic"),
            Refusal::BareGridsToCompare => Setting::Rules.advised(),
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
