//! Reading a format by first turning it into lines that another format decodes.

use std::io::{self, Read};

use crate::io::Reader;

pub(super) trait Transcoder: Send {
    /// Adds some whole lines, and says whether there may be more.
    fn more(&mut self, out: &mut Vec<u8>) -> io::Result<bool>;

    fn into_reader<'a>(self) -> Reader<'a>
    where
        Self: Sized + 'a,
    {
        Box::new(Transcoded { transcoder: self, lines: Vec::new(), used: 0, has_more: true })
    }
}

struct Transcoded<T> {
    transcoder: T,
    lines: Vec<u8>,
    used: usize,
    has_more: bool,
}

impl<T: Transcoder> Read for Transcoded<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.used == self.lines.len() && self.has_more {
            self.lines.clear();
            self.used = 0;
            self.has_more = self.transcoder.more(&mut self.lines)?;
        }
        let count = (&self.lines[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}
