//! Large buffers for results.

use std::mem::MaybeUninit;

/// An empty buffer, or `None` if there is no room for `length` bytes.
pub fn with_room(length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).ok()?;
    prefer_huge_pages(bytes.spare_capacity_mut());
    Some(bytes)
}

/// Asks for huge pages, as NumPy does for its arrays. With small pages, page faults take a third of a call on easy
/// puzzles.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn prefer_huge_pages(bytes: &mut [MaybeUninit<u8>]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = bytes.as_ptr().align_offset(HUGE_PAGE).min(bytes.len());
    let pages = bytes[start..].as_chunks_mut::<HUGE_PAGE>().0.as_flattened_mut();
    if pages.is_empty() {
        return;
    }
    // SAFETY: the range is borrowed here alone, and this advice leaves its contents as they are.
    let _ = unsafe {
        rustix::mm::madvise(pages.as_mut_ptr().cast(), pages.len(), rustix::mm::Advice::LinuxHugepage)
    };
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut [MaybeUninit<u8>]) {}
