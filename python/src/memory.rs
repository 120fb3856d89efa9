//! Large buffers for results.

/// Zeroed bytes, or `None` if there is no room for them.
pub fn zeroed(length: usize) -> Option<Vec<u8>> {
    // `vec!` gets zeroed pages for free, but aborts the interpreter if there are too few.
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(length).ok()?;
    drop(std::hint::black_box(trial));
    let mut bytes = vec![0; length];
    prefer_huge_pages(&mut bytes);
    Some(bytes)
}

/// As NumPy does for its arrays. Faulting in small pages takes a third of a call on easy puzzles.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn prefer_huge_pages(bytes: &mut [u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = bytes.as_ptr().align_offset(HUGE_PAGE).min(bytes.len());
    let pages = bytes[start..].as_chunks_mut::<HUGE_PAGE>().0.as_flattened_mut();
    // SAFETY: the range is borrowed here alone, and this advice leaves its contents as they are.
    let _ = unsafe {
        rustix::mm::madvise(pages.as_mut_ptr().cast(), pages.len(), rustix::mm::Advice::LinuxHugepage)
    };
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_: &mut [u8]) {}
