//! The techniques that look for a fixed pattern, one family to a file.

pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod sets;
pub(super) mod singles;
pub(super) mod wings;
