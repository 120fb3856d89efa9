//! Taking the sample of a text, so that the verdict never depends on timing.
//!
//! The sample is a fixed amount from the top. A paused pipe may start its run on less, and the rest of
//! the sample is then collected as the run reads it. If that gives another verdict, the run stops.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::layouts::choose::{Verdict, sniff};
use super::layouts::decoded::Decoded;
use crate::error::{Advice, Refusal, Setting};
use crate::formats::text::reading::Reading;
use crate::formats::text::streamed::Head;
use crate::io::{MAX_RECORD, Reader, Stream, count_lines, whole_lines};
use crate::record::{Request, Schema};

/// The first size of the sample, which holds hundreds of usual records. It doubles while it holds no puzzle.
const FIRST_SAMPLE: usize = 1 << 16;

/// The sample stops doubling once it is larger than this, since it then has room for the longest record.
const LARGE_SAMPLE: usize = 2 * MAX_RECORD;

/// A refusal is believed once this many bytes of whole lines bear it out. With fewer, a long line may hide the records.
const ENOUGH_TO_REFUSE: usize = FIRST_SAMPLE / 2;

/// The bytes that are read at a time.
const BLOCK: usize = 1 << 14;

/// How long a slow pipe may keep its first answers waiting for a full sample.
const SAMPLE_WAIT: Duration = Duration::from_millis(50);

/// Each wait for a pipe that has given no puzzle yet. The waits are repeated, so their length hardly matters.
const IDLE_WAIT: Duration = Duration::from_secs(1);

struct Sampler {
    head: Head,
    /// The bytes that the sample is to have.
    size: usize,
    request: Request,
}

/// Reads the top of a stream and decides how to read it.
pub(super) fn sample(stream: &mut Stream<'_>, request: &Request) -> io::Result<(Reading, Head)> {
    let mut sampler = Sampler::new(request);
    let mut block = [0; BLOCK];
    let mut deadline = Instant::now() + SAMPLE_WAIT;
    loop {
        if let Some(count) = stream.read_now(&mut block)? {
            if let Some(reading) = sampler.add(&block[..count])? {
                return Ok((reading, sampler.head));
            }
            continue;
        }
        let has_resumed = stream.wait(deadline.saturating_duration_since(Instant::now()));
        if has_resumed {
            continue;
        }
        if let Some(reading) = sampler.early_reading() {
            let head = sampler.head.clone();
            let early = reading.clone();
            stream.wrap(|inner| Box::new(Confirming { inner, sampler: Some(sampler), early }));
            return Ok((reading, head));
        }
        while !stream.wait(IDLE_WAIT) {}
        deadline = Instant::now() + SAMPLE_WAIT;
    }
}

impl Sampler {
    fn new(request: &Request) -> Sampler {
        Sampler { head: Head::default(), size: FIRST_SAMPLE, request: request.clone() }
    }

    /// Takes more text, or none at its end. Gives the verdict once the sample is complete.
    fn add(&mut self, text: &[u8]) -> io::Result<Option<Reading>> {
        self.head.text.extend_from_slice(text);
        self.head.has_ended = text.is_empty();
        while self.head.text.len() >= self.size || self.head.has_ended {
            let text = &self.head.text[..self.size.min(self.head.text.len())];
            if ends_in_overlong_line(text) {
                return Err(Refusal::TooLong.at(count_lines(text) + 1));
            }
            let is_last_try = text.len() < self.size || text.len() > LARGE_SAMPLE;
            match self.sniff(text.len()) {
                Ok(verdict) if verdict.has_puzzle || is_last_try => {
                    return verdict.objection.map_or(Ok(Some(verdict.reading)), Err);
                }
                Err(refusal) if is_last_try || whole_lines(text) >= ENOUGH_TO_REFUSE => {
                    return Err(refusal.into());
                }
                _ => self.size *= 2,
            }
        }
        Ok(None)
    }

    /// How to read a paused pipe, if the text so far has a puzzle and raises no objection.
    fn early_reading(&self) -> Option<Reading> {
        match self.sniff(self.head.text.len()) {
            Ok(Verdict { reading, has_puzzle: true, objection: None }) => Some(reading),
            _ => None,
        }
    }

    /// The whole lines in the first `size` bytes.
    fn sample(&self, size: usize) -> &[u8] {
        let text = &self.head.text[self.head.start()..size.min(self.head.text.len())];
        let is_all = self.head.has_ended && self.head.text.len() < self.size;
        let is_endless = size > LARGE_SAMPLE && whole_lines(text) == 0;
        if is_all || is_endless { text } else { &text[..whole_lines(text)] }
    }

    fn sniff(&self, size: usize) -> Result<Verdict, Refusal> {
        sniff(self.sample(size), &self.request)
    }
}

/// Whether a text's last line is too long for a record. A binary file is refused later, with a better message.
fn ends_in_overlong_line(text: &[u8]) -> bool {
    text.len() - whole_lines(text) > MAX_RECORD + 1 && !text.contains(&0)
}

/// Passes a text on, and fails once its full sample contradicts an early verdict.
struct Confirming<'a> {
    inner: Reader<'a>,
    /// It is dropped once the early verdict has been confirmed.
    sampler: Option<Sampler>,
    early: Reading,
}

impl Read for Confirming<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        // Reading into no room does not show that the text has ended.
        if buffer.is_empty() {
            return Ok(count);
        }
        let Some(sampler) = &mut self.sampler else { return Ok(count) };
        let Some(full) = sampler.add(&buffer[..count])? else { return Ok(count) };
        if !read_alike(&self.early, &full, sampler.sample(sampler.size)) {
            return Err(Refusal::Paused(advice(self.early.decoder.schema(), full.decoder.schema())).into());
        }
        self.sampler = None;
        Ok(count)
    }
}

/// Whether two readings find the same puzzles in the same places of a sample.
fn read_alike(early: &Reading, full: &Reading, sample: &[u8]) -> bool {
    let puzzles = |reading: &Reading| Decoded::of(sample, reading).batch.puzzles;
    early.decoder.schema().reads_like(full.decoder.schema())
        && early.preamble.len == full.preamble.len
        && puzzles(early).all_bytes() == puzzles(full).all_bytes()
}

/// The option that says what the first records did not show.
fn advice(early: &Schema, full: &Schema) -> Advice {
    let layout = Setting::Layout.advised_as(full.layout.as_str());
    if early.layout != full.layout {
        return layout;
    }
    if full.notation.is_mixed() && !early.notation.is_mixed() {
        return Setting::Size.advised_as("any");
    }
    if early.notation.form() != full.notation.form() {
        return Setting::Size.advised_as(full.notation.form().side());
    }
    if let Some(puzzle) = full.puzzle()
        && early.puzzle() != Some(puzzle)
    {
        return Setting::Column.advised_as(full.name_or_number(puzzle.column));
    }
    match full.answer() {
        Some(answer) => Setting::Answer.advised_as(full.name_or_number(answer.column)),
        None => layout,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::layouts::examples::PUZZLE;

    #[test]
    fn the_verdict_waits_for_a_full_sample_or_the_end() {
        let mut sampler = Sampler::new(&Request::default());
        assert!(sampler.add(format!("{PUZZLE}\n").as_bytes()).unwrap().is_none());
        assert!(sampler.early_reading().is_some());
        assert!(sampler.add(b"").unwrap().is_some());
    }

    #[test]
    fn a_sample_with_no_puzzle_doubles() {
        let mut sampler = Sampler::new(&Request::default());
        assert!(sampler.add("#\n".repeat(FIRST_SAMPLE / 2).as_bytes()).unwrap().is_none());
        assert_eq!(sampler.size, 2 * FIRST_SAMPLE);
    }
}
