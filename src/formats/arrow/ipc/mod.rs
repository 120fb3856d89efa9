//! Arrow IPC files and streams: Feather, and what Hugging Face's `save_to_disk` writes.

pub(crate) mod encode;
mod file;
mod index;
mod open;

pub(crate) use encode::IpcEncoder;
pub(crate) use open::{is_ipc, open};
