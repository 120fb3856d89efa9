//! Choosing how to read records that have fields: a profile for each field, and then the rules.

use gridmill_core::Puzzle;
use gridmill_core::text::{Notation, bare};

use super::answers::settle_others;
use super::profile::Profile;
use super::puzzle_rules::choose_puzzle;
use super::sample::Sample;
use super::variant_rules::{note_stated_rules, rule_fields_of, settle_fpuzzles, without_rules};
use crate::detect::notation::Guess;
use crate::error::Refusal;
use crate::record::chat::{Chat, prompt_in};
use crate::record::columns::{Columns, GridField, Role, RuleColumns, fields_in_order};
use crate::record::names::{Name, Suggestion};
use crate::record::options::{Column, Request};
use crate::record::replies::detect_reply;
use crate::record::schema::list_columns;
use crate::record::variants::{
    inline_column, read_variant, refuse_givens_elsewhere, refuse_unnamed_layouts, spells_variant,
};

/// Decides what the columns hold.
pub(crate) fn survey(sample: Sample<'_>, request: &Request) -> Result<Columns, Refusal> {
    let (options, needs) = (&request.options, request.needs);
    let named = |column: &Option<Column>| column.as_ref().map(|column| find(sample, column)).transpose();
    let named_answer = named(&options.answer)?.map(|column| sample.field_from(column, options));
    let reply = match named_answer {
        _ if !needs.reads_replies() => None,
        Some(at) => Some((at, None)),
        None => Some(detect_reply(sample, request)?),
    };
    let is_paired_by_row = needs.pairs_predictions() && options.key.is_none();
    let mut columns = Columns {
        in_prose: options.extract,
        answer: reply.map(|(at, _)| at),
        answer_rule: reply.and_then(|(_, rule)| rule),
        group: named(&options.group_by)?,
        key: named(&options.key)?,
        id: sample.names.iter().position(|name| name.eq_ignore_ascii_case("id")).filter(|_| is_paired_by_row),
        sample_steps: request.sample_steps.clone(),
        detects_answer: needs.keeps_answers()
            && named_answer.is_none()
            && !needs.reads_replies()
            && !needs.wants_labels(),
        ..Columns::new(options.notation())
    };
    if let Some(at) = columns.answer.filter(|_| needs.reads_predictions()) {
        return Ok(of_predictions(sample, request, at, columns));
    }
    columns.rules = RuleColumns::of(sample, named(&options.regions)?)?;
    columns.rule_fields = rule_fields_of(sample);
    let request = &Request { options: columns.rules.with_size(sample, options.clone()), ..request.clone() };
    let whole = sample;
    let rows = without_rules(whole, &columns, named(&options.column)?);
    let sample = Sample { rows: &rows, ..whole };
    if options.column.is_none() {
        refuse_unnamed_layouts(sample, columns.rules)?;
    }
    let puzzles = if settle_fpuzzles(whole, request, &mut columns) {
        vec![None; rows.len()]
    } else if let Some(puzzles) = settle_variants(sample, request, &mut columns)? {
        puzzles
    } else {
        settle_puzzle(sample, request, &mut columns)?
    };
    columns.rules.are_inline |= sample.column(columns.puzzle.column).into_iter().any(spells_variant);
    settle_others(sample, request, named_answer, &puzzles, &mut columns)?;
    for (_, role) in columns.roles.iter_mut().filter(|(at, _)| columns.rules.contain(at.column)) {
        *role = Role::Rules;
    }
    note_stated_rules(whole, &mut columns);
    Ok(columns)
}

/// A prediction need not name its puzzle. If a field with a puzzle's or a prompt's name does, that is read too.
fn of_predictions(sample: Sample<'_>, request: &Request, reply: GridField, columns: Columns) -> Columns {
    let may_name_puzzle = |column: usize| {
        let name = Name::of(sample.name(column));
        let is_named =
            matches!(name.suggests, Suggestion::Puzzle | Suggestion::PerhapsPuzzle) || name.is_prompt;
        is_named && !name.is_label || column == reply.column
    };
    let are_kept: Vec<bool> = (0..sample.width()).map(may_name_puzzle).collect();
    let rows: Vec<Vec<&[u8]>> = sample
        .rows
        .iter()
        .map(|row| {
            row.iter()
                .zip(&are_kept)
                .map(|(&field, &is_kept)| if is_kept { field } else { &field[..0] })
                .collect()
        })
        .collect();
    let sample = Sample { rows: &rows, ..sample };
    let mut naming = Columns { roles: vec![(reply, Role::Reply)], ..columns.clone() };
    let puzzles = match settle_variants(sample, request, &mut naming) {
        Ok(None) => settle_puzzle(sample, request, &mut naming).ok(),
        found => found.ok().flatten(),
    };
    let is_reply_itself = naming.puzzle == reply && !naming.has_chats;
    if !is_reply_itself && puzzles.into_iter().flatten().flatten().any(|puzzle| !puzzle.is_full()) {
        return Columns { puzzle_rule: None, ..naming };
    }
    Columns { puzzle: reply, lacks_puzzles: true, roles: vec![(reply, Role::Reply)], ..columns }
}

/// Gives each record's puzzle, if those are whole variants or are killers with no column of givens.
fn settle_variants(
    sample: Sample<'_>,
    request: &Request,
    columns: &mut Columns,
) -> Result<Option<Vec<Option<Puzzle>>>, Refusal> {
    let options = &request.options;
    let named = options.column.as_ref().map(|column| find(sample, column)).transpose()?;
    let inline = match named {
        Some(column) => sample.column(column).into_iter().any(spells_variant).then_some(column),
        None => inline_column(sample)?,
    };
    if let Some(column) = inline {
        columns.puzzle = GridField::single(column);
        columns.puzzle_rule = named.is_none().then_some("variants");
        columns.notation = options.notation_of_variants();
        let read = |field: &[u8]| {
            read_variant(bare(field), &columns.notation).map_or(columns.notation.whole(field), Result::ok)
        };
        let puzzles: Vec<Option<Puzzle>> = sample.column(column).into_iter().map(read).collect();
        if named.is_none() {
            refuse_givens_elsewhere(sample, options, column, &puzzles)?;
        }
        return Ok(Some(puzzles));
    }
    let Some([cages, _]) = columns.rules.cages.filter(|&[cages, _]| named.is_none_or(|named| named == cages))
    else {
        return Ok(None);
    };
    let has_blanks = |(at, guess): &(GridField, Guess)| {
        !Name::of(sample.name(at.column)).may_be_answer()
            && guess.puzzles().iter().any(|puzzle| !puzzle.is_full())
    };
    if named.is_none() && sample.grid_fields(options).iter().any(has_blanks) {
        return Ok(None);
    }
    columns.puzzle = GridField::single(cages);
    columns.puzzle_rule = named.is_none().then_some("cages");
    columns.rules.lack_givens = true;
    columns.notation = if options.any_size { options.notation_of_variants() } else { options.notation() };
    Ok(Some(vec![Some(Puzzle::empty(columns.notation.form().shape)); sample.rows.len()]))
}

/// Gives each record's puzzle.
fn settle_puzzle(
    whole: Sample<'_>,
    request: &Request,
    columns: &mut Columns,
) -> Result<Vec<Option<Puzzle>>, Refusal> {
    let options = &request.options;
    let prompts = request.needs.judges().then(|| prompts(whole, request, columns.answer));
    let sample = Sample { rows: prompts.as_deref().unwrap_or(whole.rows), ..whole };
    (columns.puzzle, columns.notation, columns.puzzle_rule) = match &options.column {
        Some(column) => {
            let column = find(sample, column)?;
            let guess = sample.guess_from(column, options);
            (
                sample.field_from(column, options),
                guess.map_or_else(|| options.notation(), |guess| guess.notation),
                None,
            )
        }
        None => detect_puzzle(sample, request)?,
    };
    let (profile, puzzles) = Profile::of_puzzles(sample, columns.puzzle, &columns.notation);
    if profile.is_prose() && !options.extract {
        return Err(Refusal::InProse(list_columns(sample.names, [columns.puzzle.column])));
    }
    columns.expects_blanks = profile.has_blanks();
    columns.has_chats = request.needs.judges()
        && whole.column(columns.puzzle.column).iter().any(|value| Chat::of(value).is_some());
    Ok(puzzles)
}

/// The records without what only seems to ask a puzzle: a reply that repeats it, or a system's example.
fn prompts<'a>(sample: Sample<'a>, request: &Request, reply: Option<GridField>) -> Vec<Vec<&'a [u8]>> {
    let is_no_prompt = |column: usize| {
        let is_reply = reply.is_some_and(|at| at.columns().contains(&column));
        request.options.column.is_none() && (is_reply || Name::of(sample.name(column)).is_system_prompt)
    };
    let are_no_prompts: Vec<bool> = (0..sample.width()).map(is_no_prompt).collect();
    let prompt = |(&field, &is_no_prompt): (&&'a [u8], &bool)| {
        if is_no_prompt && Chat::of(field).is_none() { &field[..0] } else { prompt_in(field) }
    };
    sample.rows.iter().map(|row| row.iter().zip(&are_no_prompts).map(prompt).collect()).collect()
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
