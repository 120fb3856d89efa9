//! Finding the field that holds the puzzles, where those are plain grids.

use gridmill_core::Puzzle;
use gridmill_core::text::Notation;

use super::profile::Profile;
use super::puzzle_rules::choose_puzzle;
use super::sample::Sample;
use crate::error::Refusal;
use crate::record::{Chat, Column, Columns, GridField, ReadOptions, Request, fields_in_order, prompt_in};

/// The field that holds the puzzles.
struct PuzzleField {
    at: GridField,
    notation: Notation,
    profile: Profile,
    /// The rule that chose the field, if one did.
    detection_rule: Option<&'static str>,
}

impl PuzzleField {
    /// A field that is taken without being compared with others.
    fn given(sample: Sample<'_>, at: GridField, notation: Notation) -> PuzzleField {
        let profile = Profile::of_puzzles(sample, at, &notation);
        PuzzleField { at, notation, profile, detection_rule: None }
    }
}

/// Chooses the puzzle's field and its notation, and gives each record's puzzle.
pub(super) fn settle_puzzle(
    whole: Sample<'_>,
    request: &Request,
    columns: &mut Columns,
) -> Result<Vec<Option<Puzzle>>, Refusal> {
    let options = &request.options;
    let prompts;
    let mut sample = whole;
    if request.needs.judges() {
        prompts = only_prompts(whole, options, columns.answer);
        sample.rows = &prompts;
    }
    let PuzzleField { at, notation, profile, detection_rule } = match sample.find(options.column.as_ref())? {
        Some(column) => named_puzzle(sample, column, options),
        None => detect_puzzle(sample, request)?,
    };
    if profile.is_prose() && !options.extract {
        return Err(Refusal::InProse(sample.list([at.column])));
    }
    columns.puzzle = at;
    columns.notation = notation;
    columns.puzzle_rule = detection_rule;
    columns.expects_blanks = profile.has_blanks();
    columns.has_chats =
        request.needs.judges() && whole.values(at.column).any(|value| Chat::of(value).is_some());
    Ok(profile.grids)
}

/// The records without the fields that only seem to ask a puzzle: a reply that repeats it, or a system's example.
/// Of a chat, only the user's message is left.
fn only_prompts<'a>(
    sample: Sample<'a>,
    options: &ReadOptions,
    reply: Option<GridField>,
) -> Vec<Vec<&'a [u8]>> {
    let is_hidden = |column: usize| {
        let is_reply = reply.is_some_and(|at| at.columns().contains(&column));
        options.column.is_none() && (is_reply || sample.meaning(column).is_system_prompt)
    };
    let are_hidden: Vec<bool> = (0..sample.width()).map(is_hidden).collect();
    sample.map_fields(
        |column, field| {
            if are_hidden[column] && Chat::of(field).is_none() { b"" } else { prompt_in(field) }
        },
    )
}

fn named_puzzle(sample: Sample<'_>, column: usize, options: &ReadOptions) -> PuzzleField {
    let notation =
        sample.guess_from(column, options).map_or_else(|| options.notation(), |guess| guess.notation);
    PuzzleField::given(sample, sample.field_from(column, options), notation)
}

fn detect_puzzle(sample: Sample<'_>, request: &Request) -> Result<PuzzleField, Refusal> {
    let with_grids = sample.grid_fields(&request.options);
    let best = with_grids.iter().map(|(_, guess)| guess).max_by_key(|guess| guess.score);
    let usual = best.map_or_else(|| request.options.notation(), |guess| guess.notation.clone());
    let notation_of = |at: GridField| {
        with_grids.iter().find(|(own, _)| *own == at).map_or(&usual, |(_, guess)| &guess.notation)
    };
    let fields = fields_in_order(sample.width(), with_grids.iter().map(|&(at, _)| at).collect());

    let hint = request.hints.as_ref().and_then(|hints| hints.column.as_ref());
    let hinted = sample.find(hint).unwrap_or(None);
    let profile = |&at: &GridField| Profile {
        is_hinted: hinted == Some(at.column),
        ..Profile::of_puzzles(sample, at, notation_of(at))
    };
    let mut profiles: Vec<Profile> = fields.iter().map(profile).collect();
    let choice = match field_with_hinted_name(&profiles, hint) {
        Some(index) => Ok((index, "the input's column")),
        None => choose_puzzle(&profiles),
    };
    match choice {
        Ok((index, rule)) => {
            let at = fields[index];
            let profile = profiles.swap_remove(index);
            if is_unnamed_solution(sample, at, &profile) {
                return Err(Refusal::NoPuzzleColumn(sample.list_all()));
            }
            Ok(PuzzleField { at, notation: notation_of(at).clone(), profile, detection_rule: Some(rule) })
        }
        Err(tied) if !tied.is_empty() => {
            Err(Refusal::AmbiguousPuzzle(sample.list(tied.into_iter().map(|index| fields[index].column))))
        }
        Err(_) => {
            let has_no_choice = sample.rows.is_empty() || (fields.len() == 1 && with_grids.is_empty());
            if !has_no_choice {
                return Err(Refusal::NoPuzzleColumn(sample.list_all()));
            }
            Ok(PuzzleField::given(sample, GridField::single(0), usual))
        }
    }
}

/// The field that has the name of the main input's puzzles, unless it holds solutions here. A name means the same in
/// both inputs, but a number need not.
fn field_with_hinted_name(fields: &[Profile], hint: Option<&Column>) -> Option<usize> {
    let Some(Column::Name(_)) = hint else { return None };
    let may_be_puzzle =
        |field: &Profile| field.meant_as_grids() > 0 && (field.has_blanks() || field.name.is_answer());
    fields.iter().position(|field| field.is_hinted && may_be_puzzle(field))
}

/// A header with too few names can make the puzzles pass for answers, and leave their solutions unnamed.
fn is_unnamed_solution(sample: Sample<'_>, at: GridField, profile: &Profile) -> bool {
    at.column >= sample.names.len() && !profile.has_blanks()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION, Table, request};
    use crate::record::WantedAnswers;

    fn puzzle_column(table: &Table<'_>, request: &Request) -> Result<usize, Refusal> {
        let mut columns = Columns::new(Notation::default());
        settle_puzzle(table.sample(), request, &mut columns)?;
        Ok(columns.puzzle.column)
    }

    #[test]
    fn a_hinted_name_is_followed_unless_it_holds_solutions() {
        let hinting = |column| Request {
            hints: Some(ReadOptions { column: Some(column), ..ReadOptions::default() }),
            ..Request::default()
        };
        let table = Table::of(&[("puzzle", PUZZLE), ("b", PUZZLE), ("c", SOLUTION)]);
        assert_eq!(puzzle_column(&table, &hinting(Column::Name("b".into()))), Ok(1));
        assert_eq!(puzzle_column(&table, &hinting(Column::Name("c".into()))), Ok(0));
        assert_eq!(puzzle_column(&table, &hinting(Column::Number(2))), Ok(0));
    }

    #[test]
    fn solutions_without_a_name_are_not_taken_for_puzzles() {
        let table = Table::new(&["solution"], &[&[PUZZLE, SOLUTION]]);
        assert!(matches!(puzzle_column(&table, &Request::default()), Err(Refusal::NoPuzzleColumn(_))));
    }

    #[test]
    fn a_puzzle_in_prose_is_read_only_if_that_is_asked_for() {
        let prompt = format!("Solve {PUZZLE} now");
        let table = Table::of(&[("text", &prompt)]);
        assert!(matches!(puzzle_column(&table, &Request::default()), Err(Refusal::InProse(_))));
        assert_eq!(puzzle_column(&table, &request(WantedAnswers::Replies)), Ok(0));
    }

    #[test]
    fn the_example_in_a_system_prompt_is_not_the_puzzle() {
        let prompt = format!("Solve {PUZZLE} now");
        let table = Table::of(&[("system", PUZZLE), ("user", &prompt)]);
        assert_eq!(puzzle_column(&table, &request(WantedAnswers::Replies)), Ok(1));
    }
}
