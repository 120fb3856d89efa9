//! CSV and its kin, with one puzzle a row.

mod decode;
mod encode;
mod plain;
mod sniff;

pub(super) use decode::Table;
pub(super) use encode::TableEncoder;
pub(super) use sniff::sniff;
