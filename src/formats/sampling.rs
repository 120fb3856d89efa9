//! Taking the sample of a text, so that the verdict never depends on timing.
//!
//! The sample is a fixed amount from the top. A paused pipe may start its run on less, and the rest of
//! the sample is then collected as the run reads it. If that gives another verdict, the run stops.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::sniff::{Reading, Sniffer, Verdict, sniff};
use crate::io::{MAX_RECORD, Reader, Stream, count_lines, whole_lines};
use crate::puzzle::BYTE_ORDER_MARK;
use crate::record::{Fatal, Layout, Refusal, Request};

/// The size of the sample. It doubles while it holds no puzzle.
const SAMPLE: usize = 1 << 16;

/// How long a slow pipe may keep its first answers waiting for a full sample.
const SAMPLE_WAIT: Duration = Duration::from_millis(50);

/// The top of a text.
#[derive(Clone, Default)]
pub(super) struct Head {
    pub text: Vec<u8>,
    pub has_ended: bool,
}

impl Head {
    /// Where the text starts, after a byte-order mark.
    pub fn start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }
}

struct Sampler {
    head: Head,
    size: usize,
    request: Request,
    formats: &'static [(Layout, Sniffer)],
}

/// Reads the top of a stream and decides how to read it.
pub(super) fn sample(
    stream: &mut Stream<'_>,
    request: &Request,
    formats: &'static [(Layout, Sniffer)],
) -> io::Result<(Reading, Head)> {
    let mut sampler = Sampler { head: Head::default(), size: SAMPLE, request: request.clone(), formats };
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
                if let Ok(Verdict { reading, has_puzzle: true }) = sampler.sniff(sampler.head.text.len()) {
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
    fn add(&mut self, text: &[u8]) -> Result<Option<Reading>, Refusal> {
        self.head.text.extend_from_slice(text);
        self.head.has_ended = text.is_empty();
        while self.head.text.len() >= self.size || self.head.has_ended {
            let text = &self.head.text[..self.size.min(self.head.text.len())];
            let is_last_try = text.len() < self.size || text.len() > 2 * MAX_RECORD;
            if text.len() - whole_lines(text) > MAX_RECORD + 1 && !text.contains(&0) {
                return Err(Refusal::at(count_lines(text) + 1, Fatal::TooLong));
            }
            match self.sniff(text.len()) {
                Ok(verdict) if verdict.has_puzzle || is_last_try => return Ok(Some(verdict.reading)),
                Err(refusal) if is_last_try || whole_lines(text) >= SAMPLE / 2 => return Err(refusal),
                _ => self.size *= 2,
            }
        }
        Ok(None)
    }

    fn sniff(&self, size: usize) -> Result<Verdict, Refusal> {
        let text = &self.head.text[self.head.start()..size];
        let is_all = self.head.has_ended && size < self.size;
        let is_endless = size > 2 * MAX_RECORD && whole_lines(text) == 0;
        let sample = if is_all || is_endless { text } else { &text[..whole_lines(text)] };
        sniff(sample, &self.request, self.formats)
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
        self.sampler = None;
        if full.decoder.equals(&*self.early.decoder) && full.preamble.len == self.early.preamble.len {
            return Ok(count);
        }
        let schema = full.decoder.schema();
        let mut flags = format!("--from {}", schema.layout.as_str());
        if !schema.notation.form.is_classic() {
            flags += &format!(" --box {}", schema.notation.shape());
        }
        for (flag, column) in [("--column", schema.puzzle_column()), ("--answer", schema.answer_column())] {
            flags.extend(column.map(|column| format!(" {flag} '{column}'")));
        }
        Err(Refusal::new(format!(
            "the input paused, and its first records were read in a way that later ones contradict; \
             pass {flags}, or save it to a file first"
        ))
        .into())
    }
}
