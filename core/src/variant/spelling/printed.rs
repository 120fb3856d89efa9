//! Reading lists and dictionaries as Python prints them, which is how a data frame saves them to CSV.
//!
//! Quotes are skipped, since a table may have doubled or escaped them. So every plain value is read as a string.

use serde_json::{Map, Value};

/// The reader recurses, so this bounds its stack.
const DEEPEST: usize = 12;

const PUNCTUATION: &[u8] = b"[](){},:";

/// Reads a text such as `[{'cells': [(0, 0), array([0, 1])], 'sum': 9}]`.
pub(super) fn read(text: &[u8]) -> Option<Value> {
    let mut reader = Reader { rest: text };
    let value = reader.value(0)?;
    (reader.word().is_empty() && reader.rest.is_empty()).then_some(value)
}

struct Reader<'a> {
    rest: &'a [u8],
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            return None;
        }
        let word = self.word();
        if self.takes(b'(') {
            let items = self.items(b')', depth)?;
            // A call such as `array([0, 1], dtype=int8)` stands for its first argument.
            return if word.is_empty() { Some(Value::Array(items)) } else { items.into_iter().next() };
        }
        match word.as_str() {
            "" if self.takes(b'[') => self.items(b']', depth).map(Value::Array),
            "" if self.takes(b'{') => self.members(depth).map(Value::Object),
            "" | "None" | "null" | "nan" => Some(Value::Null),
            _ => Some(Value::String(word)),
        }
    }

    /// Reads the rest of a list. NumPy prints no commas between its items.
    fn items(&mut self, closing: u8, depth: usize) -> Option<Vec<Value>> {
        let mut items = Vec::new();
        while !self.takes(closing) {
            let before = self.rest.len();
            items.push(self.value(depth + 1)?);
            if self.rest.len() == before {
                return None;
            }
            self.takes(b',');
        }
        Some(items)
    }

    fn members(&mut self, depth: usize) -> Option<Map<String, Value>> {
        let mut members = Map::new();
        while !self.takes(b'}') {
            let key = self.word();
            if !self.takes(b':') {
                return None;
            }
            members.insert(key, self.value(depth + 1)?);
            self.takes(b',');
        }
        Some(members)
    }

    /// Passes the text up to the next punctuation, and gives it without its quotes.
    fn word(&mut self) -> String {
        let end = self.rest.iter().position(|byte| PUNCTUATION.contains(byte)).unwrap_or(self.rest.len());
        let word = String::from_utf8_lossy(&self.rest[..end]).replace("\\n", " ");
        self.rest = &self.rest[end..];
        word.trim_matches(|symbol: char| symbol.is_whitespace() || "\"'\\".contains(symbol)).to_string()
    }

    /// Passes a mark of punctuation, if it comes next.
    fn takes(&mut self, mark: u8) -> bool {
        let Some(rest) = self.rest.trim_ascii_start().strip_prefix(&[mark]) else { return false };
        self.rest = rest;
        true
    }
}
