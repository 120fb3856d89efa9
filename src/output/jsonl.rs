//! JSON Lines.

use super::{Record, Value};

pub(super) fn write(record: &Record<'_>, names: &[&str], values: &[Value<'_>], out: &mut Vec<u8>) {
    out.extend_from_slice(b"{\"puzzle\":");
    write_value(Value::grid(record.puzzle.ok()), record, out);
    for (name, value) in names.iter().zip(values) {
        out.extend_from_slice(b",\"");
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        write_value(*value, record, out);
    }
    if let Err(fault) = record.puzzle {
        out.extend_from_slice(b",\"error\":");
        out.extend_from_slice(serde_json::Value::from(fault.to_string()).to_string().as_bytes());
    }
    out.extend_from_slice(b"}\n");
}

#[inline(always)]
fn write_value(value: Value<'_>, record: &Record<'_>, out: &mut Vec<u8>) {
    match value {
        Value::Grid(_) | Value::Word(_) => {
            out.push(b'"');
            value.write(record, out);
            out.push(b'"');
        }
        Value::Number(_) => value.write(record, out),
        Value::Count { count, limit_reached } => {
            Value::Number(count).write(record, out);
            out.extend_from_slice(if limit_reached {
                b",\"limit_reached\":true"
            } else {
                b",\"limit_reached\":false"
            });
        }
        Value::Nothing | Value::Malformed | Value::Original => out.extend_from_slice(b"null"),
    }
}
