//! Arrow IPC files and streams: Feather, and what Hugging Face's `save_to_disk` writes.

mod encode;
mod open;

pub(super) use encode::IpcEncoder;
pub(super) use open::{is_ipc, open};
