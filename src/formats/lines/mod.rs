//! One puzzle a line, and perhaps other text around it.

mod decode;
mod encode;
mod sniff;
mod titles;
mod variants;

pub(super) use decode::Lines;
pub(super) use encode::LineEncoder;
pub(super) use sniff::{are_variants, sniff};
