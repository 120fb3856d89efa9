//! The encoder for SVG and HTML. Workers draw the cards, and the joiner lays them out once it has them all, since
//! the solutions follow the last puzzle.

use std::io::{self, Write};

use super::card::draw_card;
use super::page::{page, picture};
use crate::error::Refusal;
use crate::formats::output::card::Card;
use crate::formats::output::encoded::Contents;
use crate::formats::output::rows::UnwritableRow;
use crate::formats::{Encoded, Encoder, Joiner, Rows};
use crate::io::Compression;
use crate::record::{Brief, Kind, ResultColumn, ResultSchema};

/// The most puzzles on a page. A browser takes seconds to show so many.
const MOST_PUZZLES: usize = 1000;

/// The most puzzles on a page that shows their steps. A puzzle has about sixty steps, each with its own picture.
const MOST_EXPLAINED: usize = 20;

#[derive(Clone)]
pub(crate) struct PictureEncoder {
    columns: Vec<ResultColumn>,
    /// The output is an HTML page, and not a single SVG picture.
    is_page: bool,
}

impl PictureEncoder {
    pub fn new(results: &ResultSchema, is_page: bool) -> PictureEncoder {
        PictureEncoder { columns: results.columns.clone(), is_page }
    }

    fn most_cards(&self) -> usize {
        if !self.is_page {
            1
        } else if self.columns.iter().any(|column| column.kind == Kind::Steps) {
            MOST_EXPLAINED
        } else {
            MOST_PUZZLES
        }
    }

    /// Whether the job is run for its solutions, so that a single picture shows the solution and not the puzzle.
    fn shows_solution(&self) -> bool {
        self.columns.iter().any(|column| column.name == "solution" && !matches!(column.brief, Brief::Hidden))
    }
}

impl Encoder for PictureEncoder {
    fn encode(&self, rows: &Rows<'_>, out: &mut Encoded) -> Result<(), Refusal> {
        let mut cards = match out.contents.take() {
            Contents::Cards(cards) => cards,
            _ => Vec::new(),
        };
        for row in rows.iter() {
            let card = draw_card(rows, row, &self.columns);
            out.contents_size += approximate_size(&card);
            cards.push(card);
        }
        out.contents = Contents::Cards(cards);
        Ok(())
    }

    fn first_unwritable_row(&self, rows: &Rows<'_>) -> Option<UnwritableRow> {
        let most = self.most_cards();
        if rows.records.len() > most { Some((0, Refusal::TooManyPictures(most))) } else { None }
    }

    fn carries_fields(&self) -> bool {
        true
    }

    fn joiner(&self, compression: Option<Compression>, _: bool) -> io::Result<Box<dyn Joiner>> {
        Ok(Box::new(CardJoiner { encoder: self.clone(), compression, cards: Vec::new() }))
    }
}

/// About how much memory a card takes. It is never 0, or else its piece would not be joined.
fn approximate_size(card: &Card) -> usize {
    match &card.puzzle {
        Some(picture) => picture.body.0.len() * (1 + card.steps.len()),
        None => 1,
    }
}

struct CardJoiner {
    encoder: PictureEncoder,
    compression: Option<Compression>,
    cards: Vec<Card>,
}

impl Joiner for CardJoiner {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        if let Contents::Cards(cards) = piece.contents.take() {
            self.cards.extend(cards);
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
            picture(&self.cards.pop().unwrap_or_default(), self.encoder.shows_solution())
        };
        let text = markup.into_string() + "\n";
        match self.compression {
            Some(compression) => compression.write(text.as_bytes(), output),
            None => output.write_all(text.as_bytes()),
        }
    }
}
