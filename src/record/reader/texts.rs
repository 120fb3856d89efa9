//! Reading the fields that stay text: a record's group, key, id and replies.

use gridmill_core::Puzzles;
use gridmill_core::grid::Form;
use gridmill_core::score::{Reply, opens_thinking};
use gridmill_core::text::{bare, has_clues_in_words, states_further_rules};

use crate::record::batch::Batch;
use crate::record::chat::Chat;
use crate::record::columns::{GridField, field};
use crate::record::needs::Needs;
use crate::record::replies::{replies_in, reply_in};
use crate::record::stated::Record;

/// A marker such as `<think>` starts within so many bytes of a prompt's end, even with escapes and the end of a chat.
const MARKER_TAIL: usize = 96;

/// Each such marker has one of these bytes, as it is or as an escape.
const MARKER_BYTES: &[u8] = b"<[\xE2\\";

#[inline(never)]
pub(super) fn read_texts(record: Record<'_>, needs: Needs, batch: &mut Batch) {
    let columns = record.columns;
    let string = |column: usize| as_string(bare(&record.text(column)));
    batch.groups.extend(columns.group.map(string));
    batch.keys.extend(columns.key.map(string));
    batch.ids.extend(columns.id.map(string));
    if needs.scores() {
        batch.opens_thinking.push(prompt_opens_thinking(record));
        if batch.is_readable(batch.len() - 1) && !needs.reads_predictions() {
            note_lost_rules(record, &mut batch.puzzles);
        }
    }
    if needs.reads_replies()
        && let Some(at) = columns.answer
    {
        batch.replies.push(replies(record, at));
    }
}

/// A puzzle beside a prompt that states further rules has lost those, as when a log leaves out the column `rules`. It
/// then counts as a puzzle whose rules cannot all be read. The record's puzzle is the last.
fn note_lost_rules(record: Record<'_>, puzzles: &mut Puzzles) {
    let last = puzzles.len() - 1;
    let form = Form::plain(puzzles.shape(last));
    if form.shape.is_large() {
        return;
    }
    let asks_more = |&column: &usize| {
        asks_variant(record, column) && states_further_rules(field(record.fields, column), &puzzles.get(last))
    };
    let Some(column) = (0..record.fields.len()).find(asks_more) else { return };
    let name = record.columns.rule_fields.fields.get(column).map_or("prompt", |named| &named.name);
    let puzzle = puzzles.pop();
    let mut rules = puzzle.rules_to_change();
    rules.add_unread(name, field(record.fields, column));
    let mut puzzle = puzzle.with_all(rules);
    if let Some(label) = record.label(form) {
        puzzle = puzzle.with_label(&label);
    }
    puzzles.push(&puzzle);
}

/// Whether a field holds the prompt of a variant or of pencil marks. What the model says does not count.
fn asks_variant(record: Record<'_>, column: usize) -> bool {
    let is_reply = record.columns.answer.is_some_and(|at| at.column == column);
    let text = field(record.fields, column);
    if is_reply && !record.columns.has_chats || !has_clues_in_words(text) {
        return false;
    }
    Chat::of(&record.text(column)).map_or(!is_reply, |chat| chat.has_clues_in_words())
}

/// Text that is not UTF-8 is escaped, so that different values stay different.
fn as_string(text: &[u8]) -> String {
    match str::from_utf8(text) {
        Ok(text) => text.to_string(),
        Err(_) => text.escape_ascii().to_string(),
    }
}

fn replies(record: Record<'_>, at: GridField) -> Vec<Reply> {
    if let Some(steps) = &record.columns.sample_steps {
        replies_in(&record.text(at.column), steps)
    } else if at.has_column_per_cell() {
        let cells: Vec<&[u8]> = at.columns().map(|column| bare(field(record.fields, column))).collect();
        let list = [b"[", &cells.join(&b',')[..], b"]"].concat();
        vec![Reply::new(&list)]
    } else {
        vec![reply_in(&record.text(at.column))]
    }
}

/// Whether a field other than the reply ends in a marker such as `<think>`. The reply then starts with its thinking.
pub(super) fn prompt_opens_thinking(record: Record<'_>) -> bool {
    let ends_in_marker = |field: &[u8]| {
        let tail = &field[field.len().saturating_sub(MARKER_TAIL)..];
        if !tail.iter().any(|byte| MARKER_BYTES.contains(byte)) {
            return false;
        }
        let text = (record.unquote)(field);
        Chat::of(&text).map_or_else(|| opens_thinking(&text), |chat| chat.opens_thinking())
    };
    let reply = record.columns.answer.map(|at| at.column);
    record.fields.iter().enumerate().any(|(column, field)| Some(column) != reply && ends_in_marker(field))
}
