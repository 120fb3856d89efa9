//! Taking the sample of a text, so that the verdict never depends on timing.
//!
//! The sample is a fixed amount from the top. A paused pipe may start its run on less, and the rest of
//! the sample is then collected as the run reads it. If that gives another verdict, the run stops.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::layouts::choose::{Verdict, sniff};
use crate::error::{Advice, Refusal, Setting};
use crate::formats::text::reading::Reading;
use crate::formats::text::streamed::Head;
use crate::io::{MAX_RECORD, Reader, Stream, count_lines, whole_lines};
use crate::record::{Request, Schema};

/// The size of the sample. It doubles while it holds no puzzle.
const SAMPLE: usize = 1 << 16;

/// How long a slow pipe may keep its first answers waiting for a full sample.
const SAMPLE_WAIT: Duration = Duration::from_millis(50);

struct Sampler {
    head: Head,
    size: usize,
    request: Request,
}

/// Reads the top of a stream and decides how to read it.
pub(crate) fn sample(stream: &mut Stream<'_>, request: &Request) -> io::Result<(Reading, Head)> {
    let mut sampler = Sampler { head: Head::default(), size: SAMPLE, request: request.clone() };
    let mut block = [0; 1 << 14];
    let mut deadline = Instant::now() + SAMPLE_WAIT;
    loop {
        match stream.read_now(&mut block)? {
            Some(count) => {
                if let Some(reading) = sampler.add(&block[..count])? {
                    return Ok((reading, sampler.head));
                }
            }
            None if stream.wait(deadline.saturating_duration_since(Instant::now())) => {}
            None => {
                if let Ok(Verdict { reading, has_puzzle: true, objection: None }) =
                    sampler.sniff(sampler.head.text.len())
                {
                    let (head, early) = (sampler.head.clone(), reading.clone());
                    stream.wrap(|inner| Box::new(Confirming { inner, sampler: Some(sampler), early }));
                    return Ok((reading, head));
                }
                while !stream.wait(Duration::from_secs(1)) {}
                deadline = Instant::now() + SAMPLE_WAIT;
            }
        }
    }
}

impl Sampler {
    /// Takes more text, or none at its end. Gives the verdict once the sample is complete.
    fn add(&mut self, text: &[u8]) -> io::Result<Option<Reading>> {
        self.head.text.extend_from_slice(text);
        self.head.has_ended = text.is_empty();
        while self.head.text.len() >= self.size || self.head.has_ended {
            let text = &self.head.text[..self.size.min(self.head.text.len())];
            let is_last_try = text.len() < self.size || text.len() > 2 * MAX_RECORD;
            if text.len() - whole_lines(text) > MAX_RECORD + 1 && !text.contains(&0) {
                return Err(Refusal::TooLong.at(count_lines(text) + 1));
            }
            match self.sniff(text.len()) {
                Ok(verdict) if verdict.has_puzzle || is_last_try => {
                    return verdict.objection.map_or(Ok(Some(verdict.reading)), Err);
                }
                Err(refusal) if is_last_try || whole_lines(text) >= SAMPLE / 2 => return Err(refusal.into()),
                _ => self.size *= 2,
            }
        }
        Ok(None)
    }

    /// The whole lines in the first `size` bytes.
    fn sample(&self, size: usize) -> &[u8] {
        let text = &self.head.text[self.head.start()..size.min(self.head.text.len())];
        let is_all = self.head.has_ended && self.head.text.len() < self.size;
        let is_endless = size > 2 * MAX_RECORD && whole_lines(text) == 0;
        if is_all || is_endless { text } else { &text[..whole_lines(text)] }
    }

    fn sniff(&self, size: usize) -> Result<Verdict, Refusal> {
        sniff(self.sample(size), &self.request)
    }
}

/// Passes a text on, and fails once its full sample contradicts an early verdict.
struct Confirming<'a> {
    inner: Reader<'a>,
    sampler: Option<Sampler>,
    early: Reading,
}

impl Read for Confirming<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let Some(sampler) = self.sampler.as_mut().filter(|_| !buffer.is_empty()) else { return Ok(count) };
        let Some(full) = sampler.add(&buffer[..count])? else { return Ok(count) };
        let sample = sampler.sample(sampler.size);
        let puzzles = |reading: &Reading| reading.records(sample).0.puzzles;
        let (early, schema) = (self.early.decoder.schema(), full.decoder.schema());
        if !early.reads_like(schema)
            || self.early.preamble.len != full.preamble.len
            || puzzles(&self.early).all_bytes() != puzzles(&full).all_bytes()
        {
            return Err(Refusal::Paused(advice(early, schema)).into());
        }
        self.sampler = None;
        Ok(count)
    }
}

/// The option that says what the first records did not show.
fn advice(early: &Schema, full: &Schema) -> Advice {
    match (full.puzzle(), full.answer()) {
        _ if early.layout != full.layout => Setting::Layout.advised_as(full.layout.as_str()),
        _ if full.notation.is_mixed() && !early.notation.is_mixed() => Setting::Size.advised_as("any"),
        _ if early.notation.form() != full.notation.form() => {
            Setting::Size.advised_as(full.notation.form().side())
        }
        (Some(at), _) if early.puzzle() != Some(at) => {
            Setting::Column.advised_as(full.name_or_number(at.column))
        }
        (_, Some(at)) => Setting::Answer.advised_as(full.name_or_number(at.column)),
        _ => Setting::Layout.advised_as(full.layout.as_str()),
    }
}
