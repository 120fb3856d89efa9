//! JSON Lines, read by key, and JSON documents, whose records are first put on lines of their own.

mod collections;
mod decode;
mod document;
mod encode;
mod scanner;
mod sniff;
mod split;
mod transcode;
mod values;

pub(super) use document::open;
pub(super) use encode::JsonEncoder;
pub(super) use sniff::sniff;
