//! Writing `.npy` and `.npz` files. An array's header gives its number of rows, so the rows wait in temporary files
//! until the last has come.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::row::MAGIC;
use crate::formats::join::Joiner;
use crate::formats::output::encoded::Encoded;

/// NumPy starts the data at a multiple of this.
const ALIGNMENT: usize = 64;
const BUFFER: usize = 1 << 20;

pub(super) struct ArrayKind {
    pub name: &'static str,
    pub dtype: &'static str,
    /// How many numbers a row has.
    pub items: usize,
    /// How many bytes a row has.
    pub row_size: usize,
}

/// An array whose rows are waiting in a temporary file.
struct WaitingArray {
    kind: ArrayKind,
    data: BufWriter<File>,
}

pub(super) struct ArrayJoiner {
    arrays: Vec<WaitingArray>,
    is_archive: bool,
    rows: u64,
}

impl ArrayJoiner {
    pub fn new(kinds: impl Iterator<Item = ArrayKind>, is_archive: bool) -> io::Result<ArrayJoiner> {
        let mut arrays = Vec::new();
        for kind in kinds {
            arrays.push(WaitingArray { kind, data: BufWriter::with_capacity(BUFFER, tempfile::tempfile()?) });
        }
        Ok(ArrayJoiner { arrays, is_archive, rows: 0 })
    }
}

impl Joiner for ArrayJoiner {
    fn join(&mut self, piece: &mut Encoded, _: &mut dyn Write) -> io::Result<()> {
        self.rows += piece.rows;
        let mut rest = &piece.bytes[..];
        while !rest.is_empty() {
            for WaitingArray { kind, data } in &mut self.arrays {
                data.write_all(&rest[..kind.row_size])?;
                rest = &rest[kind.row_size..];
            }
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut dyn Write) -> io::Result<()> {
        if !self.is_archive {
            return self.arrays.drain(..).try_for_each(|array| array.write(self.rows, output));
        }
        let mut archive = ZipWriter::new_stream(output);
        let stored =
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).large_file(true);
        for array in self.arrays.drain(..) {
            archive.start_file(format!("{}.npy", array.kind.name), stored)?;
            array.write(self.rows, &mut archive)?;
        }
        archive.finish()?;
        Ok(())
    }
}

impl WaitingArray {
    fn write(self, rows: u64, output: &mut dyn Write) -> io::Result<()> {
        output.write_all(&header(&self.kind, rows))?;
        let mut data = self.data.into_inner()?;
        data.rewind()?;
        io::copy(&mut BufReader::with_capacity(BUFFER, data), output)?;
        Ok(())
    }
}

/// The start of a `.npy` file: the magic, the version 1.0, the length of a padded dictionary, and that dictionary.
fn header(kind: &ArrayKind, rows: u64) -> Vec<u8> {
    let shape = if kind.items == 1 { format!("({rows},)") } else { format!("({rows}, {})", kind.items) };
    let dictionary = format!("{{'descr': '{}', 'fortran_order': False, 'shape': {shape}, }}", kind.dtype);
    let prefix = MAGIC.len() + 4;
    let len = (prefix + dictionary.len() + 1).next_multiple_of(ALIGNMENT) - prefix;
    let padded = format!("{dictionary:width$}\n", width = len - 1);
    [MAGIC, &[1, 0], &(len as u16).to_le_bytes(), padded.as_bytes()].concat()
}
