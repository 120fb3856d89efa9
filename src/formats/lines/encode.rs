use crate::formats::encode::{Encoded, Encoder, MALFORMED, Rows, write_value};
use crate::record::{Layout, ResultSchema, Value};

pub(in crate::formats) struct LineEncoder {
    pub results: ResultSchema,
}

impl Encoder for LineEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) {
        let out = &mut out.bytes;
        let has_own_lines = matches!(rows.input.schema().layout, Layout::Lines | Layout::Jsonl);
        for row in rows.iter() {
            let Ok(puzzle) = row.puzzle else {
                out.extend_from_slice(MALFORMED);
                out.push(b'\n');
                continue;
            };
            let start = out.len();
            if self.results.repeats_record && has_own_lines && !row.bytes.is_empty() {
                out.extend_from_slice(row.bytes);
            } else if self.results.repeats_record {
                write_value(Value::Grid(puzzle), out);
            }
            for value in row.brief_values(&self.results.columns) {
                if out.len() > start {
                    out.push(b' ');
                }
                write_value(value, out);
            }
            out.push(b'\n');
        }
    }
}
