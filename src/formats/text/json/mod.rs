//! JSON Lines, read by key, and JSON documents, whose records are first put on lines of their own.

pub(crate) mod array;
pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod keys;
mod members;
mod pattern;
pub(crate) mod scanner;
pub(crate) mod transcode;
pub(crate) mod zipped;

pub(crate) use encode::JsonEncoder;
