//! Recognising an `.iss` file, which is one constraint string however many lines it has.

const COMPRESSED_ENDINGS: [&str; 4] = [".gz", ".zst", ".xz", ".bz2"];

/// Whether a file's name ends in `.iss`, perhaps with a compression after that. Only the name tells such a file from
/// one with a short puzzle on each line.
pub(super) fn is_one_string(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let unpacked = COMPRESSED_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    unpacked.ends_with(".iss")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ending_counts_in_any_case_and_under_compression() {
        assert!(is_one_string("killer.ISS"));
        assert!(is_one_string("sets/killer.iss.gz"));
        assert!(!is_one_string("sets.iss/killer.txt"));
    }
}
