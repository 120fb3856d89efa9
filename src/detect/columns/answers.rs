//! What the fields beside the puzzle are, and which of them holds the answers.

use gridmill_core::Puzzle;

use super::profile::Profile;
use super::puzzle_rules::role_of;
use super::sample::Sample;
use crate::error::Refusal;
use crate::record::columns::{AnswerKind, Columns, GridField, Role, fields_in_order};
use crate::record::names::Name;
use crate::record::needs::WantedAnswers;
use crate::record::options::Request;
use crate::record::replies::{ReplyField, reply_fields};
use crate::record::schema::list_columns;

/// Gives every field its role, and chooses the answer.
pub(crate) fn settle_others(
    sample: Sample<'_>,
    request: &Request,
    named_answer: Option<GridField>,
    puzzles: &[Option<Puzzle>],
    columns: &mut Columns,
) -> Result<(), Refusal> {
    let (needs, puzzle) = (request.needs, columns.puzzle);
    let mut answers = Vec::new();
    for at in every_field(sample, request, puzzle, named_answer.or(columns.answer)) {
        let is_answer =
            Some(at) == named_answer && (needs.keeps_answers() || needs.wants_labels() || needs.rearranges());
        if at != puzzle && Some(at) == columns.answer {
            columns.roles.push((at, Role::Reply));
            continue;
        }
        if at == puzzle
            || !(is_answer || columns.detects_answer || needs.wants_labels() || needs.rearranges())
        {
            columns.roles.push((at, if at == puzzle { Role::Puzzle } else { Role::Other }));
            continue;
        }
        let profile = Profile::beside(sample, at, &columns.notation, puzzles);
        let (role, rule) = role_of(&profile);
        let (role, rule) = if is_answer { (Role::Label, None) } else { (role, Some(rule)) };
        let role =
            if role == Role::Label && !is_answer && profile.name.is_reply() { Role::Reply } else { role };
        columns.roles.push((at, role));
        if role.is_moved() && !profile.is_prose() && profile.grids() > 0 {
            columns.moved_whole.push(at.column);
        }
        if is_answer || named_answer.is_none() && role >= Role::RareAnswers {
            answers.push(Answer { at, role, rule, profile });
        }
    }
    if needs.wants_labels() {
        answers.retain(|answer| answer.role == Role::Label && !answer.profile.is_prose());
    }
    if needs.judges()
        && columns.detects_answer
        && let Some(chat) = reply_to_check(sample, request, &answers)?
    {
        columns.answer = Some(GridField::single(chat.column));
        columns.answer_rule = Some(chat.rule());
    } else if let Some(answer) = choose_answer(sample, answers, request)? {
        columns.answer = Some(answer.at);
        columns.answer_rule = answer.rule;
    }
    columns.answer_kind = columns.answer.map(|at| kind_of_answer(sample, at, columns));
    Ok(())
}

fn kind_of_answer(sample: Sample<'_>, at: GridField, columns: &Columns) -> AnswerKind {
    let name = Name::of(sample.name(at.column));
    if name.is_reply() || !columns.roles.contains(&(at, Role::Label)) {
        AnswerKind::Reply
    } else if name.mentions_reply {
        AnswerKind::Either
    } else {
        AnswerKind::Label
    }
}

/// Refuses to choose between labels and replies. Gives a chat whose assistant has the only answers.
fn reply_to_check(
    sample: Sample<'_>,
    request: &Request,
    answers: &[Answer],
) -> Result<Option<ReplyField>, Refusal> {
    let mut replies = reply_fields(sample, &request.options);
    replies.retain(|reply| !reply.is_empty);
    let Some(&reply) = replies.first() else { return Ok(None) };
    let is_label = |answer: &&Answer| {
        answer.role == Role::Label && !answer.profile.name.mentions_reply && answer.at.column != reply.column
    };
    if let Some(label) = answers.iter().find(is_label) {
        Err(Refusal::ReplyBesideLabel(list_columns(sample.names, [label.at.column, reply.column])))
    } else if replies.len() > 1 {
        Err(Refusal::AmbiguousAnswer(list_columns(sample.names, replies.iter().map(|reply| reply.column))))
    } else if !reply.is_chat {
        Ok(None)
    } else if request.options.extract {
        Ok(Some(reply))
    } else {
        Err(Refusal::InProse(list_columns(sample.names, [reply.column])))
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
    let needs = request.needs;
    let Some(first) = answers.first().filter(|_| {
        needs.answers == WantedAnswers::OnlyLabel || needs.keeps_answers() && !needs.wants_labels()
    }) else {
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
