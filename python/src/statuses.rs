//! The status of each row, for the jobs whose tables have no column of statuses.
//!
//! Python gets a status as a code, which is its position in [`names`].

use gridmill::{Reason, Reasons, Status};

/// The code of `ok`, which a job that solves nothing gives to each row that it can read.
pub const OK: u8 = Status::ALL.len() as u8;

/// The name of each code.
pub fn names() -> Vec<&'static str> {
    Status::ALL.iter().map(|status| status.as_str()).chain(["ok"]).collect()
}

/// The status of a readable puzzle with `count` solutions. A negative count means that the number is not known.
pub fn of_count(count: i64, limit: i64) -> Status {
    match count {
        ..0 => Status::Unknown,
        0 => Status::Unsolvable,
        1 if limit == 1 => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}

/// The status of a puzzle that has been audited. A malformed row has no audit.
pub fn of_audit(audit: Option<Reasons>) -> Status {
    let Some(reasons) = audit else { return Status::Malformed };
    // The reasons that are about the number of solutions come first.
    match reasons.iter().next() {
        Some(Reason::Multiple) => Status::Multiple,
        Some(Reason::Unsolvable) => Status::Unsolvable,
        Some(Reason::Unknown) => Status::Unknown,
        _ => Status::Unique,
    }
}

/// Whether a row was audited and has no reason to fail.
pub fn has_passed(audit: Option<Reasons>) -> bool {
    audit == Some(Reasons::default())
}
