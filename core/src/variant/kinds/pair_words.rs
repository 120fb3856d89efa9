//! Saying in words which pairs of digits a table allows.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::variant::clues::listed;
use crate::variant::sets::digits;

/// The ways in which the first digit may compare with the second, each with its words.
const ORDERS: [(&[Ordering], &str); 6] = [
    (&[Less], "less than"),
    (&[Less, Equal], "less than or equal to"),
    (&[Greater], "greater than"),
    (&[Greater, Equal], "greater than or equal to"),
    (&[Equal], "equal to"),
    (&[Less, Greater], "different from"),
];

/// The sentences for a table, which has the set of digits that may follow each digit.
pub(super) fn table_in_words(followers: &[i32]) -> String {
    relation(followers).unwrap_or_else(|| spelt_out(followers))
}

/// A short sentence, if one allows exactly the table's pairs. Prompts are a stored format, so none may be added.
fn relation(followers: &[i32]) -> Option<String> {
    let side = followers.len() as i32;
    let is_exactly = |allows: &dyn Fn(i32, i32) -> bool| {
        let agrees = |a: i32, b: i32| allows(a, b) == (followers[a as usize - 1] >> (b - 1) & 1 == 1);
        (1..=side).all(|a| (1..=side).all(|b| agrees(a, b)))
    };
    if let Some((_, order)) =
        ORDERS.iter().find(|(allowed, _)| is_exactly(&|a, b| allowed.contains(&a.cmp(&b))))
    {
        return Some(format!("The first digit is {order} the second."));
    }
    for n in 1..side {
        if is_exactly(&|a, b| (a - b).abs() == n) {
            return Some(format!("The two digits differ by exactly {n}."));
        }
        if is_exactly(&|a, b| (a - b).abs() != n) {
            return Some(format!("The two digits do not differ by exactly {n}."));
        }
        if is_exactly(&|a, b| (a - b).abs() >= n) {
            return Some(format!("The two digits differ by at least {n}."));
        }
        if is_exactly(&|a, b| (a - b).abs() <= n) {
            return Some(format!("The two digits differ by at most {n}."));
        }
        if is_exactly(&|a, b| a == n * b || b == n * a) {
            return Some(format!("One of the two digits is {n} times the other."));
        }
        if is_exactly(&|a, b| a != n * b && b != n * a) {
            return Some(format!("Neither of the two digits is {n} times the other."));
        }
    }
    let total = (2..=2 * side).find(|&total| is_exactly(&|a, b| a + b == total))?;
    Some(format!("The two digits add up to {total}."))
}

/// A sentence for each set of first digits that have the same followers.
fn spelt_out(followers: &[i32]) -> String {
    let mut sentences = Vec::new();
    for (index, set) in followers.iter().enumerate() {
        if followers[..index].contains(set) {
            continue;
        }
        let firsts = listed((1..=followers.len()).filter(|first| followers[first - 1] == *set), "or");
        sentences.push(match *set as u16 {
            0 => format!("The first digit is not {firsts}."),
            set => format!("If the first digit is {firsts}, the second is {}.", listed(digits(set), "or")),
        });
    }
    sentences.join(" ")
}
