//! The answers that `score` finds in a batch's replies.

use gridmill_core::score::Reply;
use gridmill_core::text::Notation;
use gridmill_core::{Puzzle, Puzzles};

use crate::record::Batch;

/// One attempt for each reply. A record that has no reply gets one attempt, with no answer.
#[derive(Default)]
pub(super) struct Attempts {
    /// The record that each attempt belongs to.
    pub records: Vec<usize>,
    pub puzzles: Puzzles,
    /// An attempt with no answer has an empty grid here.
    pub answers: Puzzles,
    /// The number of replies that each record has.
    pub reply_counts: Vec<u64>,
}

impl Attempts {
    /// With `strict`, only an answer that its reply marks as one counts.
    pub fn of(batch: &Batch, replies: &[Vec<Reply>], notation: &Notation, strict: bool) -> Attempts {
        let mut attempts = Attempts::default();
        for (record, replies) in replies.iter().enumerate() {
            let puzzle = batch.puzzles.get(record);
            let replies = if batch.is_readable(record) { &replies[..] } else { &[] };
            for index in 0..replies.len().max(1) {
                let reply = replies.get(index).filter(|reply| reply.is_marked || !strict);
                let answer = reply.and_then(|reply| reply.grid(notation, &puzzle));
                attempts.records.push(record);
                attempts.puzzles.push(&puzzle);
                attempts.answers.push(&answer.unwrap_or(Puzzle::empty(puzzle.shape())));
            }
            attempts.reply_counts.push(replies.len() as u64);
        }
        attempts
    }

    /// The cells of an attempt's answer, if it has one.
    pub fn answer(&self, index: usize) -> Option<&[u8]> {
        let cells = self.answers.bytes(index);
        cells.iter().any(|&digit| digit != 0).then_some(cells)
    }
}
