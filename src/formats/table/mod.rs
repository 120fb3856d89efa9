//! CSV and its kin, with one puzzle a row.

mod decode;
mod encode;
mod outline;
mod runs;
mod sniff;

pub(super) use encode::TableEncoder;
pub(super) use sniff::sniff;
