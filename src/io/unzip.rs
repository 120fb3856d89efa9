//! Finding the puzzles in a zip archive, and extracting them.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use self_cell::{MutBorrow, self_cell};
use zip::read::ZipFile;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::counted::Counted;
use super::decompress::{Reader, explained, inflated};
use super::file_range::FileRange;
use super::input::Member;
use crate::error::Refusal;
use crate::record::Request;

type Zip = ZipArchive<Counted<FileRange>>;
type Extraction<'a> = ZipFile<'a, Counted<FileRange>>;

/// Tells a member that holds puzzles from a note, given its name and a way to open it.
pub(crate) type IsData = fn(&str, &dyn Fn() -> io::Result<Reader<'static>>) -> bool;

self_cell!(
    /// A member's reader, with the archive that it borrows.
    struct OpenMember {
        owner: MutBorrow<Zip>,
        #[not_covariant]
        dependent: Extraction,
    }
);

impl Read for OpenMember {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, extraction| extraction.read(buffer))
    }
}

pub(crate) struct Archive {
    is_data: IsData,
    zip: Zip,
    /// Its files, without folders and what operating systems leave in them.
    pub files: Vec<String>,
}

impl Archive {
    pub(super) fn new(file: Counted<FileRange>, is_data: IsData) -> io::Result<Archive> {
        let bytes = file.inner.clone();
        let zip = ZipArchive::new(file).map_err(corrupt)?;
        if !is_whole_file(&zip, &bytes)? {
            return Err(Refusal::DataAfterEnd("zip or .npz archive").into());
        }
        if zip.has_duplicate_names() {
            return Err(Refusal::OtherKind("an archive with two members of one name; unpack it first").into());
        }
        let names = zip.file_names().map(|name| name.map(String::from));
        let mut files: Vec<String> = names.collect::<Result<_, _>>().map_err(corrupt)?;
        if files.iter().any(|name| name.starts_with("xl/workbook.") || name == "content.xml") {
            return Err(Refusal::OtherKind(
                "a spreadsheet workbook (xlsx or ods); save it as CSV, with the puzzles as text",
            )
            .into());
        }
        files.retain(|name| {
            !name.starts_with("__MACOSX/") && !base_name(name).is_empty() && !base_name(name).starts_with('.')
        });
        Ok(Archive { is_data, zip, files })
    }

    /// The member that was asked for, or the only one that can hold puzzles.
    pub(super) fn choose_member(&self, request: &Request) -> io::Result<String> {
        let mut candidates: Vec<&String> = self.files.iter().collect();
        if let Some(wanted) = &request.options.member {
            candidates.retain(|&name| name == wanted);
        }
        let hint = request.hints.as_ref().and_then(|hints| hints.member.as_deref());
        let preferences: [&dyn Fn(&str) -> bool; 2] =
            [&|name| self.holds_data(name), &|name| Some(name) == hint];
        for prefers in preferences {
            if candidates.iter().any(|name| prefers(name)) {
                candidates.retain(|name| prefers(name));
            }
        }
        match candidates[..] {
            [name] => Ok(name.clone()),
            _ if self.files.is_empty() => Err(Refusal::OtherKind("a zip archive with no files").into()),
            _ => Err(Refusal::AmbiguousMember(self.files.clone()).into()),
        }
    }

    /// The members that hold data, in the order of their names.
    pub fn into_members(self) -> Vec<Member> {
        let mut names = self.files.clone();
        names.retain(|name| self.holds_data(name));
        names.sort();
        let archive = Arc::new(self);
        let member = |name: String| {
            let archive = Arc::clone(&archive);
            let own = name.clone();
            Member { name, open: Arc::new(move || archive.extract(&own)), is_transcoded: false }
        };
        names.into_iter().map(member).collect()
    }

    fn holds_data(&self, name: &str) -> bool {
        (self.is_data)(base_name(name), &|| self.extract(name))
    }

    pub fn extract(&self, name: &str) -> io::Result<Reader<'static>> {
        self.open_member(name).map(|member| explained("zip", member)).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                io::Error::other(format!("'{name}' cannot be extracted ({error}); unzip it first"))
            }
            _ => corrupt(error),
        })
    }

    fn open_member(&self, name: &str) -> Result<Reader<'static>, ZipError> {
        let archive = || MutBorrow::new(self.zip.clone());
        let member = OpenMember::try_new(archive(), |zip| zip.borrow_mut().by_name(name))?;
        let (method, checksum, len) =
            member.with_dependent(|_, file| (file.compression(), file.crc32(), file.size()));
        if method != CompressionMethod::Deflated {
            return Ok(Box::new(member));
        }
        // The crate's own inflating reads 8 KiB at a time.
        let index = self.zip.index_for_name(name).ok_or(ZipError::FileNotFound)?;
        let deflated = OpenMember::try_new(archive(), |zip| zip.borrow_mut().by_index_raw(index))?;
        Ok(Box::new(inflated(deflated, checksum, len)))
    }
}

fn corrupt(error: ZipError) -> io::Error {
    io::Error::other(format!("the zip archive is truncated or corrupt: {error}"))
}

/// Whether an archive fills its file. Of two that have been joined, the `zip` crate would read just one.
fn is_whole_file(zip: &Zip, file: &FileRange) -> io::Result<bool> {
    // The record that ends an archive follows the index's last entry. Its last field is the length of a comment.
    const END_SIGNATURE: &[u8] = b"PK\x05\x06";
    const END_LEN: u64 = 22;

    let last_entry = match zip.len().checked_sub(1) {
        Some(last) => zip.by_index_data(last).map_err(corrupt)?.central_header_start(),
        None => 0,
    };
    let Some(record) = file.part(last_entry..file.range.end).find(END_SIGNATURE)? else { return Ok(false) };
    let mut rest = BufReader::new(file.part(record + END_LEN - 2..file.range.end));
    let mut comment_len = [0; 2];
    rest.read_exact(&mut comment_len)?;
    // Some archivers pad a file with zeros, and a download may add a line break.
    for byte in rest.bytes().skip(u16::from_le_bytes(comment_len).into()) {
        if !b"\0\r\n".contains(&byte?) {
            return Ok(false);
        }
    }
    Ok(zip.offset() == 0)
}

fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
