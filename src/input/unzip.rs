//! Reading the puzzles out of a zip archive.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::open::{Reader, refusal};

/// Opens the wanted member, or the only one that can hold puzzles. `wrap` sees the raw bytes.
pub(super) fn open_member<'a>(
    file: File,
    wanted: Option<&str>,
    wrap: impl FnOnce(Reader<'a>) -> Reader<'a>,
) -> io::Result<Reader<'a>> {
    let corrupt = |error| io::Error::other(format!("the zip archive is truncated or corrupt: {error}"));
    let mut archive = ZipArchive::new(file).map_err(corrupt)?;
    let names: Vec<String> =
        archive.file_names().map(|name| name.map(String::from)).collect::<Result<_, _>>().map_err(corrupt)?;
    if names.iter().any(|name| name.starts_with("xl/") || name == "content.xml") {
        return Err(refusal(
            "this is a spreadsheet workbook (xlsx or ods); save it as CSV, with the puzzles as text",
        ));
    }
    let name = choose(&names, wanted)?;
    let index = names.iter().position(|other| other == name).unwrap_or(0);

    // The archive's own reader borrows it, so the member's bytes are read from the file instead.
    let member = archive.by_index_raw(index).map_err(corrupt)?;
    let (method, size, crc) = (member.compression(), member.compressed_size(), member.crc32());
    let is_readable =
        !member.encrypted() && [CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method);
    let Some(start) = member.data_start().filter(|_| is_readable) else {
        return Err(refusal(format!(
            "'{name}' is encrypted, or compressed by another method than deflate; unzip it first"
        )));
    };
    drop(member);
    let mut file = archive.into_inner();
    file.seek(SeekFrom::Start(start))?;
    let raw = wrap(Box::new(file.take(size)));
    let text: Reader =
        if method == CompressionMethod::Stored { raw } else { Box::new(DeflateDecoder::new(raw)) };
    Ok(Box::new(Checked { text: CrcReader::new(text), crc }))
}

fn choose<'n>(names: &'n [String], wanted: Option<&str>) -> io::Result<&'n str> {
    let base = |name: &str| name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase();
    let is_file = |name: &&str| {
        !name.starts_with("__MACOSX/") && !base(name).is_empty() && !base(name).starts_with('.')
    };
    let files: Vec<&str> = names.iter().map(String::as_str).filter(is_file).collect();
    let is_note = |name: &str| {
        let name = base(name);
        ["readme", "license", "licence"].iter().any(|start| name.starts_with(start))
            || [".md", ".json", ".pdf", ".png", ".jpg", ".html"].iter().any(|end| name.ends_with(end))
    };
    let is_chosen = |name: &&str| wanted.map_or(files.len() == 1 || !is_note(name), |wanted| wanted == *name);
    match files.iter().copied().filter(is_chosen).collect::<Vec<_>>()[..] {
        [name] => Ok(name),
        _ if files.is_empty() => Err(refusal("the zip archive holds no files")),
        _ => Err(refusal(format!(
            "pick a file in the zip archive with --member from: {}",
            files[..files.len().min(30)].join(", ")
        ))),
    }
}

/// Fails at the end of the text if its checksum is not the archive's.
struct Checked<R> {
    text: CrcReader<R>,
    crc: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.text.read(buffer)? {
            0 if !buffer.is_empty() && self.text.crc().sum() != self.crc => {
                Err(io::Error::other("wrong checksum"))
            }
            count => Ok(count),
        }
    }
}
