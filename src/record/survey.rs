//! Choosing how to read records that have fields: a profile for each field, and then the rules.

use super::columns::{Columns, GridField, Role};
use super::guess::Guess;
use super::options::{Column, Request};
use super::profile::Profile;
use super::rules::{choose_puzzle, role_of};
use super::sample::Sample;
use super::schema::list_columns;
use crate::error::Refusal;
use crate::puzzle::Notation;

/// Decides what the columns hold.
pub(crate) fn survey(sample: Sample<'_>, request: &Request) -> Result<Columns, Refusal> {
    let (options, needs) = (&request.options, request.needs);
    let (puzzle, notation, rule) = match &options.column {
        Some(column) => {
            let (at, guess) = sample.field_from(find(sample, column)?, options);
            (at, guess.map_or_else(|| options.notation(), |guess| guess.notation), None)
        }
        None => detect_puzzle(sample, request)?,
    };
    let (profile, puzzles) = Profile::of_puzzles(sample, puzzle, &notation);
    if profile.is_prose() && !options.extract {
        return Err(Refusal::InProse(list_columns(sample.names, [puzzle.column])));
    }
    let named_answer = options.answer.as_ref().map(|column| find(sample, column)).transpose()?;
    let named_answer = named_answer.map(|column| sample.field_from(column, options).0);
    let mut columns = Columns {
        in_prose: options.extract,
        puzzle,
        puzzle_rule: rule,
        expects_blanks: profile.has_blanks(),
        group: options.group_by.as_ref().map(|column| find(sample, column)).transpose()?,
        detects_answer: needs.answers && named_answer.is_none(),
        ..Columns::new(notation)
    };

    let mut answers = Vec::new();
    for at in every_field(sample, request, puzzle, named_answer) {
        let is_answer = Some(at) == named_answer && (needs.answers || needs.rearranging);
        if at == puzzle || !(is_answer || columns.detects_answer || needs.rearranging) {
            columns.roles.push((at, if at == puzzle { Role::Puzzle } else { Role::Other }));
            continue;
        }
        let profile = Profile::beside(sample, at, &columns.notation, &puzzles);
        let (role, rule) = role_of(&profile);
        let (role, rule) = if is_answer { (Role::Label, None) } else { (role, Some(rule)) };
        columns.roles.push((at, role));
        if role.is_moved() && !profile.is_prose() && profile.grids() > 0 {
            columns.moved_whole.push(at.column);
        }
        if is_answer || named_answer.is_none() && role >= Role::RareAnswers {
            answers.push(Answer { at, role, rule, profile });
        }
    }
    if let Some(answer) = choose_answer(sample, answers, request)? {
        columns.answer = Some(answer.at);
        columns.answer_rule = answer.rule;
    }
    Ok(columns)
}

fn detect_puzzle(
    sample: Sample<'_>,
    request: &Request,
) -> Result<(GridField, Notation, Option<&'static str>), Refusal> {
    let with_grids = sample.grid_fields(&request.options);
    let best: Option<&Guess> = with_grids.iter().map(|(_, guess)| guess).max_by_key(|guess| guess.score);
    let usual = best.map_or_else(|| request.options.notation(), |guess| guess.notation.clone());
    let fields = fields_in_order(sample.width(), with_grids.iter().map(|&(at, _)| at).collect());
    let notation_of = |at: GridField| {
        with_grids.iter().find(|(own, _)| *own == at).map_or(&usual, |(_, guess)| &guess.notation)
    };

    let hint = request.hints.as_ref().and_then(|hints| hints.column.as_ref());
    let hinted = hint.and_then(|hint| find(sample, hint).ok());
    let profile = |&at: &GridField| Profile {
        is_hinted: hinted == Some(at.column),
        ..Profile::of_puzzles(sample, at, notation_of(at)).0
    };
    let profiles: Vec<Profile> = fields.iter().map(profile).collect();
    // A name means the same in both inputs, unless here it hides solutions. A number need not.
    let has_hinted_name = |field: &Profile| {
        let may_be_puzzle = field.grids() > 0 && (field.has_blanks() || field.name.is_answer());
        field.is_hinted && may_be_puzzle && matches!(hint, Some(Column::Name(_)))
    };
    let chosen = match profiles.iter().position(has_hinted_name) {
        Some(index) => Ok((index, "the input's column")),
        None => choose_puzzle(&profiles),
    };
    // A header with too few names can make the puzzles pass for answers, and leave their solutions unnamed.
    let is_unnamed_solution =
        |index: usize| fields[index].column >= sample.names.len() && !profiles[index].has_blanks();
    match chosen {
        Ok((index, _)) if is_unnamed_solution(index) => {
            Err(Refusal::NoPuzzleColumn(list_columns(sample.names, 0..sample.names.len())))
        }
        Ok((index, rule)) => Ok((fields[index], notation_of(fields[index]).clone(), Some(rule))),
        Err(tied) if !tied.is_empty() => Err(Refusal::AmbiguousPuzzle(list_columns(
            sample.names,
            tied.into_iter().map(|index| fields[index].column),
        ))),
        Err(_) if sample.rows.is_empty() || fields.len() == 1 && with_grids.is_empty() => {
            Ok((GridField::single(0), usual, None))
        }
        Err(_) => Err(Refusal::NoPuzzleColumn(list_columns(sample.names, 0..sample.names.len()))),
    }
}

/// The record's fields, of which a spread grid is one.
fn every_field(
    sample: Sample<'_>,
    request: &Request,
    puzzle: GridField,
    answer: Option<GridField>,
) -> Vec<GridField> {
    let spreads = sample.spreads(&request.options).into_iter().map(|(at, _)| at);
    fields_in_order(sample.names.len(), [puzzle].into_iter().chain(answer).chain(spreads).collect())
}

/// Fills the gaps between some fields with single columns. Of two that overlap, the earlier in the list stays.
fn fields_in_order(width: usize, given: Vec<GridField>) -> Vec<GridField> {
    let end = given.iter().map(|at| at.columns().end).fold(width, usize::max);
    let (mut is_taken, mut fields) = (vec![false; end], Vec::new());
    for at in given.into_iter().chain((0..end).map(GridField::single)) {
        if !is_taken[at.columns()].contains(&true) {
            is_taken[at.columns()].fill(true);
            fields.push(at);
        }
    }
    fields.sort_by_key(|at| at.column);
    fields
}

/// A field that may hold the answers.
struct Answer {
    at: GridField,
    role: Role,
    rule: Option<&'static str>,
    profile: Profile,
}

fn choose_answer(
    sample: Sample<'_>,
    mut answers: Vec<Answer>,
    request: &Request,
) -> Result<Option<Answer>, Refusal> {
    // Unless it is to be extracted, prose counts only where its name says so or nothing else has answers.
    let is_likely = |answer: &Answer| {
        let is_unread_prose =
            answer.profile.is_prose() && !request.options.extract && !answer.profile.name.is_answer();
        answer.role > Role::RareAnswers && !is_unread_prose
    };
    if answers.iter().any(is_likely) {
        answers.retain(is_likely);
    }
    let Some(first) = answers.first().filter(|_| request.needs.answers) else {
        return Ok(answers.into_iter().next());
    };
    // What `solve` writes as JSON starts with its own solution, and may carry the input's.
    let is_own_output = sample.names.starts_with(&["puzzle", "solution", "status"].map(String::from));
    let is_same_solution = |other: &Answer| {
        is_own_output
            && sample.name(other.at.column).contains("solution")
            && other.profile.digest == first.profile.digest
    };
    if !answers[1..].iter().all(is_same_solution) {
        return Err(Refusal::AmbiguousAnswer(list_columns(
            sample.names,
            answers.iter().map(|answer| answer.at.column),
        )));
    }
    if first.profile.is_prose() && !request.options.extract && !request.takes_any_answer {
        return Err(Refusal::InProse(list_columns(sample.names, [first.at.column])));
    }
    Ok(answers.into_iter().next())
}

fn find(sample: Sample<'_>, wanted: &Column) -> Result<usize, Refusal> {
    let names = sample.names;
    let (found, wanted) = match wanted {
        Column::Number(number) => {
            (number.checked_sub(1).filter(|&column| column < names.len()), number.to_string())
        }
        Column::Name(name) => {
            let loose = name.trim().to_lowercase();
            let loosely = || names.iter().position(|other| other.to_lowercase() == loose);
            (names.iter().position(|other| other == name).or_else(loosely), format!("'{name}'"))
        }
    };
    found.ok_or_else(|| Refusal::NoSuchColumn { wanted, columns: list_columns(names, 0..names.len()) })
}
