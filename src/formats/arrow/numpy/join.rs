//! Writing `.npy` and `.npz` files. A header gives the number of rows, so those wait in temporary files.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::row::MAGIC;
use crate::formats::encode::{Encoded, Joiner};

/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;
const BUFFER: usize = 1 << 20;

pub(crate) struct ArrayKind {
    pub name: &'static str,
    pub dtype: &'static str,
    /// The numbers in a row, and its bytes.
    pub items: usize,
    pub row_size: usize,
}

pub(crate) struct ArrayJoiner {
    arrays: Vec<(ArrayKind, BufWriter<File>)>,
    is_archive: bool,
    rows: u64,
}

impl ArrayJoiner {
    pub fn new(kinds: impl Iterator<Item = ArrayKind>, is_archive: bool) -> io::Result<ArrayJoiner> {
        let arrays = kinds.map(|kind| Ok((kind, BufWriter::with_capacity(BUFFER, tempfile::tempfile()?))));
        Ok(ArrayJoiner { arrays: arrays.collect::<io::Result<_>>()?, is_archive, rows: 0 })
    }
}

impl Joiner for ArrayJoiner {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        self.rows += piece.rows;
        let mut rest = &piece.bytes[..];
        while !rest.is_empty() {
            for (kind, data) in &mut self.arrays {
                data.write_all(&rest[..kind.row_size])?;
                rest = &rest[kind.row_size..];
            }
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        if !self.is_archive {
            return self
                .arrays
                .drain(..)
                .try_for_each(|(kind, data)| write_array(&kind, self.rows, data, output));
        }
        let mut archive = ZipWriter::new_stream(output);
        let stored =
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).large_file(true);
        for (kind, data) in self.arrays.drain(..) {
            archive.start_file(format!("{}.npy", kind.name), stored)?;
            write_array(&kind, self.rows, data, &mut archive)?;
        }
        archive.finish()?;
        Ok(())
    }
}

fn write_array(kind: &ArrayKind, rows: u64, data: BufWriter<File>, output: &mut dyn Write) -> io::Result<()> {
    let shape = if kind.items == 1 { format!("({rows},)") } else { format!("({rows}, {})", kind.items) };
    let dictionary = format!("{{'descr': '{}', 'fortran_order': False, 'shape': {shape}, }}", kind.dtype);
    let prefix = MAGIC.len() + 4;
    let len = (prefix + dictionary.len() + 1).next_multiple_of(ALIGNMENT) - prefix;
    let padded = format!("{dictionary:width$}\n", width = len - 1);
    output.write_all(&[MAGIC, &[1, 0], &(len as u16).to_le_bytes(), padded.as_bytes()].concat())?;
    let mut data = data.into_inner()?;
    data.rewind()?;
    io::copy(&mut BufReader::with_capacity(BUFFER, data), output).map(drop)
}
