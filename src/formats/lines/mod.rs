//! One puzzle a line, and perhaps other text around it.

mod decode;
mod encode;
mod iss;
mod remark;
mod sniff;
mod titles;
mod variants;

pub(super) use decode::Lines;
pub(super) use encode::LineEncoder;
pub(super) use iss::{is_one_string, join_into_one};
pub(super) use sniff::{are_variants, sniff};
