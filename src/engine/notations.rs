//! Whether the puzzles of several inputs can share a file. A reader settles on one alphabet for a file, and on one
//! shape of box for each size.

use gridmill_core::{Alphabet, Shape};

use crate::error::Refusal;
use crate::formats::Format;
use crate::record::{ResultSchema, Schema};

/// The boxes and the alphabets of the inputs so far.
#[derive(Default)]
pub(super) struct Notations {
    shapes: Vec<Shape>,
    alphabets: Vec<Alphabet>,
}

impl Notations {
    /// Adds an input, unless its puzzles would be misread beside the earlier ones.
    pub fn add(&mut self, input: &Schema, format: Format, results: &ResultSchema) -> Result<(), Refusal> {
        let holds_puzzles = format.has_columns() || results.brief_holds_puzzles();
        if !holds_puzzles || format.is_picture() {
            return Ok(());
        }
        // A variant's text says itself what its boxes and digits are.
        if input.has_variants() && input.notation.is_mixed() {
            return Ok(());
        }
        for form in input.notation.forms() {
            self.add_shape(form.shape)?;
        }
        // An array has numbers from 1 in any alphabet.
        if format.writes_tokens() { Ok(()) } else { self.add_alphabet(input.notation.alphabet) }
    }

    fn add_shape(&mut self, shape: Shape) -> Result<(), Refusal> {
        match self.shapes.iter().find(|earlier| earlier.side() == shape.side()) {
            Some(earlier) if *earlier != shape => {
                return Err(Refusal::OtherNotation {
                    later: format!("boxes of {shape}"),
                    first: format!("boxes of {earlier}"),
                });
            }
            Some(_) => {}
            None => self.shapes.push(shape),
        }
        Ok(())
    }

    fn add_alphabet(&mut self, alphabet: Alphabet) -> Result<(), Refusal> {
        if let Some(earlier) = self.alphabets.iter().find(|earlier| !agree(earlier, &alphabet)) {
            return Err(Refusal::OtherNotation {
                later: format!("digits {alphabet}"),
                first: format!("digits {earlier}"),
            });
        }
        if !self.alphabets.contains(&alphabet) {
            self.alphabets.push(alphabet);
        }
        Ok(())
    }
}

/// Whether two alphabets have the same symbol for each digit that both have, as `1-9` and `1-9A-G` do.
fn agree(one: &Alphabet, other: &Alphabet) -> bool {
    one.symbols().iter().zip(other.symbols()).all(|(own, other)| own.eq_ignore_ascii_case(other))
}
