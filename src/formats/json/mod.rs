//! JSON Lines.

mod encode;

pub(super) use encode::JsonEncoder;
