//! Workers draw the cards. They are laid out once all are there, since solutions follow the last puzzle.

use std::io::{self, Write};

use super::card::{Card, solves};
use super::page::{page, picture};
use crate::error::Refusal;
use crate::formats::encode::{Encoded, Encoder, Joiner};
use crate::formats::output::rows::Rows;
use crate::io::Compression;
use crate::record::{Kind, ResultColumn, ResultSchema};

/// A browser takes seconds to show so many. A puzzle has about sixty steps.
const MOST_PUZZLES: usize = 1000;
const MOST_EXPLAINED: usize = 20;

#[derive(Clone)]
pub(crate) struct PictureEncoder {
    columns: Vec<ResultColumn>,
    is_page: bool,
}

impl PictureEncoder {
    pub fn new(results: &ResultSchema, is_page: bool) -> PictureEncoder {
        PictureEncoder { columns: results.columns.clone(), is_page }
    }

    fn most_cards(&self) -> usize {
        if !self.is_page {
            1
        } else if self.columns.iter().any(|column| column.kind == Kind::Json) {
            MOST_EXPLAINED
        } else {
            MOST_PUZZLES
        }
    }
}

impl Encoder for PictureEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let mut cards: Box<Vec<Card>> =
            out.contents.take().and_then(|own| own.downcast().ok()).unwrap_or_default();
        for row in rows.iter() {
            let card = Card::of(rows, row, &self.columns);
            out.contents_size +=
                card.puzzle.as_ref().map_or(1, |own| own.body.0.len() * (1 + card.steps.len()));
            cards.push(card);
        }
        out.contents = Some(cards);
        Ok(())
    }

    fn obstacle(&self, rows: &Rows<'_>) -> Option<(usize, Refusal)> {
        (rows.records.len() > self.most_cards()).then(|| (0, Refusal::TooManyPictures(self.most_cards())))
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn joiner(&self, compression: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(Sheet { encoder: self.clone(), compression, cards: Vec::new() }))
    }
}

struct Sheet {
    encoder: PictureEncoder,
    compression: Option<Compression>,
    cards: Vec<Card>,
}

impl Joiner for Sheet {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        if let Some(Ok(mut cards)) = piece.contents.take().map(|contents| contents.downcast::<Vec<Card>>()) {
            self.cards.append(&mut cards);
        }
        if self.cards.len() > self.encoder.most_cards() {
            return Err(Refusal::TooManyPictures(self.encoder.most_cards()).into());
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let markup = if self.encoder.is_page {
            page(&self.cards)
        } else {
            picture(&self.cards.pop().unwrap_or_default(), solves(&self.encoder.columns))
        };
        let text = markup.into_string() + "\n";
        match self.compression {
            Some(compression) => compression.write(text.as_bytes(), output),
            None => output.write_all(text.as_bytes()),
        }
    }
}
