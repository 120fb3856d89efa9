//! CSV and its kin, with one puzzle a row.

pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod fields;
mod runs;

pub(crate) use encode::CsvEncoder;
