//! One puzzle a line, and perhaps other text around it.

pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod grids;
mod iss;
mod remark;
pub(crate) mod titles;
pub(crate) mod variants;

pub(crate) use decode::Lines;
pub(crate) use encode::LineEncoder;
pub(crate) use iss::join_into_one;
