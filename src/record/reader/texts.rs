//! Reading the fields that stay text: a record's group, key, id and replies.

use gridmill_core::score::{Reply, opens_thinking};
use gridmill_core::text::bare;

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
    }
    if needs.reads_replies()
        && let Some(at) = columns.answer
    {
        batch.replies.push(replies(record, at));
    }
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
