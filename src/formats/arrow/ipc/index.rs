//! Finding where the messages of an Arrow IPC file or stream are, without decoding them.

use std::io;

use arrow_ipc::reader::read_footer_length;
use arrow_ipc::{Block, MessageHeader, MetadataVersion, root_as_footer, root_as_message};
use arrow_schema::ArrowError;

use crate::io::FileRange;

pub(super) const FILE_MAGIC: &[u8] = b"ARROW1";
/// A file ends with the length of its index, in four bytes, and the magic.
const TAIL_LEN: usize = 4 + FILE_MAGIC.len();
/// A message starts with this, which files from before 2019 leave out. Then comes the length of its header.
pub(super) const CONTINUATION: &[u8] = &[0xFF; 4];
const PREFIX_LEN: u64 = 8;

pub(super) struct Index {
    pub version: MetadataVersion,
    pub dictionaries: Vec<Block>,
    pub batches: Vec<Block>,
    /// The bytes between the last batch and the index of a file.
    pub unlisted_bytes: u64,
}

impl Index {
    /// Reads the index at the end of a file.
    pub fn of_file(file: &FileRange) -> Result<Index, ArrowError> {
        let tail_start = file.range.end.saturating_sub(TAIL_LEN as u64);
        let mut tail = [0; TAIL_LEN];
        tail.copy_from_slice(&file.bytes_at(tail_start, TAIL_LEN as u64)?);
        let index_start = tail_start.saturating_sub(read_footer_length(tail)? as u64);
        let footer = file.bytes_at(index_start, tail_start - index_start)?;
        let footer = root_as_footer(&footer).map_err(invalid)?;
        let batches: Vec<Block> = footer.recordBatches().into_iter().flatten().copied().collect();
        Ok(Index {
            version: footer.version(),
            dictionaries: footer.dictionaries().into_iter().flatten().copied().collect(),
            unlisted_bytes: index_start.saturating_sub(batches.iter().map(end_of).max().unwrap_or(0)),
            batches,
        })
    }

    /// Makes an index for a stream, by stepping from header to header. There is none if the stream has to be read in
    /// order, because it is damaged or its dictionaries change on the way.
    pub fn of_stream(file: &FileRange) -> Option<Index> {
        let version = MetadataVersion::V5;
        let mut index = Index { version, dictionaries: Vec::new(), batches: Vec::new(), unlisted_bytes: 0 };
        let mut offset = 0;
        while offset < file.range.end {
            let prefix = file.bytes_at(offset, PREFIX_LEN).ok()?;
            let header_len = i32::from_le_bytes(prefix.strip_prefix(CONTINUATION)?.try_into().ok()?);
            if header_len == 0 {
                offset += PREFIX_LEN;
                break;
            }
            let header = file.bytes_at(offset + PREFIX_LEN, header_len as u64).ok()?;
            let message = root_as_message(&header).ok()?;
            let metadata_len = header_len.checked_add(PREFIX_LEN as i32)?;
            let block = Block::new(offset as i64, metadata_len, message.bodyLength());
            match message.header_type() {
                MessageHeader::Schema if offset == 0 => index.version = message.version(),
                MessageHeader::DictionaryBatch if index.batches.is_empty() => index.dictionaries.push(block),
                MessageHeader::RecordBatch => index.batches.push(block),
                _ => return None,
            }
            offset = end_of(&block);
        }
        (offset == file.range.end).then_some(index)
    }
}

/// The bytes of a whole message. A negative length counts as more than any file has.
fn len_of(block: &Block) -> u64 {
    (block.metaDataLength() as u64).saturating_add(block.bodyLength() as u64)
}

fn end_of(block: &Block) -> u64 {
    (block.offset() as u64).saturating_add(len_of(block))
}

pub(super) fn read_message(file: &FileRange, block: &Block) -> io::Result<Vec<u8>> {
    file.bytes_at(block.offset() as u64, len_of(block))
}

/// The number of rows that the header of a batch announces.
pub(super) fn rows_in(file: &FileRange, batch: &Block) -> Result<u64, ArrowError> {
    let prefixed = file.bytes_at(batch.offset() as u64, batch.metaDataLength() as u64)?;
    let header = prefixed.strip_prefix(CONTINUATION).unwrap_or(&prefixed).get(size_of::<i32>()..);
    let message = root_as_message(header.unwrap_or_default()).map_err(invalid)?;
    let batch = message.header_as_record_batch().ok_or_else(|| invalid("a listed message is not a batch"))?;
    u64::try_from(batch.length()).map_err(invalid)
}

fn invalid(cause: impl ToString) -> ArrowError {
    ArrowError::IpcError(cause.to_string())
}
