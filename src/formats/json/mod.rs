//! JSON Lines, read by key, and JSON documents, whose records are first put on lines of their own.

mod collections;
mod decode;
mod document;
mod encode;
mod keys;
mod pattern;
mod scanner;
mod sets;
mod sniff;
mod transcode;

pub(super) use document::{as_lines, document_access, members_of};
pub(super) use encode::JsonEncoder;
pub(super) use sniff::{sniff, sniff_document};
