//! What the fields beside the puzzle are, and which of them holds the answers.

use gridmill_core::text::Notation;
use gridmill_core::{Alphabet, Puzzle};

use super::profile::Profile;
use super::replies::{ReplyField, reply_fields};
use super::role_rules::role_of;
use super::sample::Sample;
use crate::error::Refusal;
use crate::record::{AnswerKind, Columns, GridField, Request, Role, WantedAnswers, fields_in_order};

/// The keys with which `solve` starts a JSON record. The input's own solution may follow them.
const KEYS_OF_SOLVE: [&str; 3] = ["puzzle", "solution", "status"];

/// A field beside the puzzle that has been looked at.
struct Candidate {
    at: GridField,
    role: Role,
    /// The rule that gave the field its role, unless the user named it as the answer.
    detection_rule: Option<&'static str>,
    profile: Profile,
}

impl Candidate {
    fn detected(at: GridField, profile: Profile) -> Candidate {
        let (mut role, rule) = role_of(&profile);
        if role == Role::Label && profile.name.is_reply() {
            role = Role::Reply;
        }
        Candidate { at, role, detection_rule: Some(rule), profile }
    }

    fn named(at: GridField, profile: Profile) -> Candidate {
        Candidate { at, role: Role::Label, detection_rule: None, profile }
    }

    /// Whether a shuffle leaves nothing of the field as it was.
    fn is_moved_whole(&self) -> bool {
        self.role.is_moved() && !self.profile.is_prose() && self.profile.meant_as_grids() > 0
    }

    /// Unless answers are to be extracted from it, prose is likely to hold them only if its name says so.
    fn is_likely_answer(&self, extracts: bool) -> bool {
        let is_unread_prose = self.profile.is_prose() && !extracts && !self.profile.name.is_answer();
        self.role > Role::RareAnswers && !is_unread_prose
    }
}

/// Gives every field its role, and chooses the answer.
pub(super) fn settle_other_fields(
    sample: Sample<'_>,
    request: &Request,
    named_answer: Option<GridField>,
    puzzles: &[Option<Puzzle>],
    columns: &mut Columns,
) -> Result<(), Refusal> {
    let needs = request.needs;
    let mut answers = assign_roles(sample, request, named_answer, puzzles, columns);
    if needs.answers == WantedAnswers::ToCheck || needs.rearranges() {
        refuse_answers_in_digits(sample, &answers, puzzles, &columns.notation)?;
    }
    if needs.wants_labels() {
        answers.retain(|answer| answer.role == Role::Label && !answer.profile.is_prose());
    }
    if needs.judges()
        && columns.detects_answer
        && let Some(chat) = chat_to_check(sample, request, &answers)?
    {
        columns.answer = Some(GridField::single(chat.column));
        columns.answer_rule = Some(chat.detection_rule());
    } else if let Some(answer) = choose_answer(sample, answers, request)? {
        columns.answer = Some(answer.at);
        columns.answer_rule = answer.detection_rule;
    }
    columns.answer_kind = columns.answer.map(|at| kind_of_answer(sample, at, columns));
    Ok(())
}

/// Refuses answers in digits beside puzzles in letters. They would all be unreadable, and so be judged wrong.
fn refuse_answers_in_digits(
    sample: Sample<'_>,
    answers: &[Candidate],
    puzzles: &[Option<Puzzle>],
    notation: &Notation,
) -> Result<(), Refusal> {
    if notation.is_digit(b'1') {
        return Ok(());
    }
    let in_digits = Notation::new(notation.forms().to_vec(), Alphabet::usual_for(notation.form().side()));
    for answer in answers.iter().filter(|answer| answer.profile.alone == 0) {
        let profile = Profile::beside(sample, answer.at, &in_digits, puzzles);
        if profile.full * 2 > profile.filled {
            return Err(Refusal::AnswersInDigits(sample.list([answer.at.column])));
        }
    }
    Ok(())
}

/// Gives every field its role, and returns those that may hold the answers. A field is looked at only if the job
/// has a use for what it holds.
fn assign_roles(
    sample: Sample<'_>,
    request: &Request,
    named_answer: Option<GridField>,
    puzzles: &[Option<Puzzle>],
    columns: &mut Columns,
) -> Vec<Candidate> {
    let needs = request.needs;
    let wants_grids = needs.wants_labels() || needs.rearranges();
    let mut answers = Vec::new();
    for at in every_field(sample, request, columns.puzzle, named_answer.or(columns.answer)) {
        let is_named = Some(at) == named_answer && (needs.keeps_answers() || wants_grids);
        let role = if at == columns.puzzle {
            Role::Puzzle
        } else if Some(at) == columns.answer {
            Role::Reply
        } else if is_named || wants_grids || columns.detects_answer {
            let profile = Profile::beside(sample, at, &columns.notation, puzzles);
            let field =
                if is_named { Candidate::named(at, profile) } else { Candidate::detected(at, profile) };
            let role = field.role;
            if field.is_moved_whole() {
                columns.moved_whole.push(at.column);
            }
            if is_named || (named_answer.is_none() && role >= Role::RareAnswers) {
                answers.push(field);
            }
            role
        } else {
            Role::Other
        };
        columns.roles.push((at, role));
    }
    answers
}

/// The record's fields. A grid that has a column for each cell is one field.
fn every_field(
    sample: Sample<'_>,
    request: &Request,
    puzzle: GridField,
    answer: Option<GridField>,
) -> Vec<GridField> {
    let spreads = sample.spreads(&request.options).into_iter().map(|(at, _)| at);
    fields_in_order(sample.names.len(), [puzzle].into_iter().chain(answer).chain(spreads).collect())
}

fn kind_of_answer(sample: Sample<'_>, at: GridField, columns: &Columns) -> AnswerKind {
    let name = sample.meaning(at.column);
    if name.is_reply() || !columns.roles.contains(&(at, Role::Label)) {
        AnswerKind::Reply
    } else if name.mentions_reply {
        AnswerKind::Either
    } else {
        AnswerKind::Label
    }
}

/// Gives a chat whose assistant has the only answers. It refuses to choose between labels and replies.
fn chat_to_check(
    sample: Sample<'_>,
    request: &Request,
    answers: &[Candidate],
) -> Result<Option<ReplyField>, Refusal> {
    let mut replies = reply_fields(sample, &request.options);
    replies.retain(|reply| !reply.is_empty);
    let Some(&reply) = replies.first() else { return Ok(None) };
    let is_label = |answer: &&Candidate| {
        answer.role == Role::Label && !answer.profile.name.mentions_reply && answer.at.column != reply.column
    };
    if let Some(label) = answers.iter().find(is_label) {
        Err(Refusal::ReplyBesideLabel(sample.list([label.at.column, reply.column])))
    } else if replies.len() > 1 {
        Err(Refusal::AmbiguousAnswer(sample.list(replies.iter().map(|reply| reply.column))))
    } else if !reply.is_chat {
        Ok(None)
    } else if request.options.extract {
        Ok(Some(reply))
    } else {
        Err(Refusal::InProse(sample.list([reply.column])))
    }
}

/// Takes the first likely answer, or else the first of any. A job that depends on the choice must have just one.
fn choose_answer(
    sample: Sample<'_>,
    mut answers: Vec<Candidate>,
    request: &Request,
) -> Result<Option<Candidate>, Refusal> {
    let Request { options, needs, .. } = request;
    if answers.iter().any(|answer| answer.is_likely_answer(options.extract)) {
        answers.retain(|answer| answer.is_likely_answer(options.extract));
    }
    let must_be_certain =
        needs.answers == WantedAnswers::OnlyLabel || (needs.keeps_answers() && !needs.wants_labels());
    if must_be_certain && let [first, others @ ..] = &answers[..] {
        if !others.iter().all(|other| repeats_own_solution(sample, first, other)) {
            return Err(Refusal::AmbiguousAnswer(sample.list(answers.iter().map(|answer| answer.at.column))));
        }
        if first.profile.is_prose() && !options.extract && !request.takes_any_answer {
            return Err(Refusal::InProse(sample.list([first.at.column])));
        }
    }
    Ok(answers.into_iter().next())
}

/// Whether the input is what `solve` wrote, and another field has the same solutions as the first.
fn repeats_own_solution(sample: Sample<'_>, first: &Candidate, other: &Candidate) -> bool {
    sample.names.starts_with(&KEYS_OF_SOLVE.map(String::from))
        && sample.name(other.at.column).contains("solution")
        && other.profile.has_same_grids(&first.profile)
}

#[cfg(test)]
mod tests {
    use gridmill_core::text::Notation;

    use super::*;
    use crate::detect::columns::testing::{PUZZLE, SOLUTION, Table, request};
    use crate::record::WantedAnswers::{AnyLabel, LabelOrReply, OnlyLabel, ToCheck};

    /// The column and the kind of the answer, among some fields that follow a puzzle.
    fn answer(wanted: WantedAnswers, fields: &[(&str, &str)]) -> Result<(usize, AnswerKind), Refusal> {
        let table = Table::of(&[&[("puzzle", PUZZLE)], fields].concat());
        let request = request(wanted);
        let mut columns = Columns::new(Notation::default());
        columns.detects_answer = !request.needs.wants_labels();
        settle_other_fields(table.sample(), &request, None, &[PUZZLE.parse().ok()], &mut columns)?;
        Ok((columns.answer.unwrap().column, columns.answer_kind.unwrap()))
    }

    #[test]
    fn two_labels_are_refused_only_if_the_choice_matters() {
        let fields = [("a", SOLUTION), ("b", SOLUTION)];
        assert_eq!(answer(AnyLabel, &fields), Ok((1, AnswerKind::Label)));
        assert!(matches!(answer(OnlyLabel, &fields), Err(Refusal::AmbiguousAnswer(_))));
    }

    #[test]
    fn the_output_of_solve_may_have_its_solution_twice() {
        let fields = [("solution", SOLUTION), ("status", "unique"), ("input_solution", SOLUTION)];
        assert_eq!(answer(OnlyLabel, &fields), Ok((1, AnswerKind::Label)));
    }

    #[test]
    fn prose_is_the_answer_only_if_nothing_else_is() {
        let prose = format!("It is {SOLUTION} here");
        assert_eq!(answer(LabelOrReply, &[("a", &prose), ("b", SOLUTION)]), Ok((2, AnswerKind::Label)));
        assert!(matches!(answer(LabelOrReply, &[("a", &prose)]), Err(Refusal::InProse(_))));
    }

    #[test]
    fn a_reply_beside_a_label_is_not_checked_by_guess() {
        let fields = [("solution", SOLUTION), ("response", "I give up")];
        assert!(matches!(answer(ToCheck, &fields), Err(Refusal::ReplyBesideLabel(_))));
    }

    #[test]
    fn the_name_says_whose_the_answers_are() {
        assert_eq!(answer(ToCheck, &[("response", SOLUTION)]), Ok((1, AnswerKind::Reply)));
        assert_eq!(answer(ToCheck, &[("output", SOLUTION)]), Ok((1, AnswerKind::Either)));
    }
}
