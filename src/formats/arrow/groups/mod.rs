//! Files whose rows come in groups that can be decoded apart, so that the workers share the decoding.

mod file;
mod group;
mod split;

pub(crate) use file::GroupedFile;
pub(crate) use split::GroupSplitter;
