//! Fields that give each cell's region or cage, and the cages' totals.

use super::arguments::number;
use crate::variant::fault::{Problem, RuleError};
use crate::variant::geometry::Geometry;
use crate::variant::kinds::regions_of;

/// Past so many cells, a text is no layout.
const TOO_MANY: usize = 257;

/// A list of labels is shorter than this, even if each has an indented line.
const LONGEST_LIST: usize = 8 << 10;

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii_whitespace() || b",;|/[]()\"'".contains(byte))
        .filter(|word| !word.is_empty())
}

/// Reads a layout of regions or cages, in which a label is a character or a word of a list. It gives a number for
/// each cell, counting the labels from 0 as they first appear.
pub fn labels(text: &[u8]) -> Vec<u8> {
    let is_square = |count: usize| count >= 16 && count.isqrt().pow(2) == count;
    if is_square(text.len()) && text.iter().fold(true, |all, byte| all & byte.is_ascii_alphanumeric()) {
        let (mut numbers, mut count) = ([u8::MAX; 128], 0);
        let label = |&byte: &u8| {
            let number = &mut numbers[usize::from(byte & 127)];
            let is_new = *number == u8::MAX;
            *number = if is_new { count } else { *number };
            count += u8::from(is_new);
            *number
        };
        return text.iter().take(TOO_MANY).map(label).collect();
    }
    let list: Vec<&[u8]> = words(text).take(TOO_MANY).collect();
    // Sixteen words may also be the rows of a 16x16 grid.
    if is_square(list.len()) && list.iter().all(|word| word.len() < list.len().isqrt()) {
        return numbered(list.into_iter());
    }
    let all = String::from_utf8_lossy(text);
    if is_square(all.chars().count()) && !all.contains(char::is_whitespace) {
        return numbered(all.chars());
    }
    numbered(String::from_utf8_lossy(&list.concat()).chars())
}

fn numbered<T: PartialEq>(labels: impl Iterator<Item = T>) -> Vec<u8> {
    let mut met = Vec::new();
    let number = |label: T| {
        met.iter().position(|earlier| *earlier == label).unwrap_or_else(|| {
            met.push(label);
            met.len() - 1
        }) as u8
    };
    labels.take(TOO_MANY).map(number).collect()
}

/// Writes a character for each label. The characters are digits and then letters, starting from `first`.
pub fn label_text(labels: &[u8], first: char) -> String {
    let symbols: Vec<char> = ('1'..='9')
        .chain('A'..='Z')
        .chain('a'..='z')
        .chain('\u{100}'..='\u{24F}')
        .skip_while(|&own| own != first)
        .collect();
    labels.iter().map(|&label| symbols[usize::from(label)]).collect()
}

/// Reads the totals of some cages, of which there must be one for each label.
pub fn totals(text: &[u8], labels: &[u8]) -> Result<Vec<i32>, RuleError> {
    let totals: Result<Vec<i32>, Problem> =
        words(text).map(|word| number(word.strip_suffix(b".0").unwrap_or(word))).collect();
    let cages = labels.iter().max().map_or(0, |&last| usize::from(last) + 1);
    totals.ok().filter(|totals| totals.len() == cages).ok_or(Problem::Totals.of("sums"))
}

/// Whether a text or a list has labels as a jigsaw's regions do: equally many of each, and mostly in runs.
pub fn looks_like_regions(text: &[u8]) -> bool {
    if !is_short_list(text) {
        return are_in_runs(text) && are_full_regions(&labels(text), text.len());
    }
    let labels = labels(text);
    are_in_runs(&labels)
        && are_full_regions(&labels, labels.len())
        && !are_usual_groups(&labels)
        && !lists_cells(text, labels.len().isqrt())
}

/// Whether a list's items are cells, such as `[0, 1]` or `"r1c2"`. Those of a cage can pass for a 4x4 grid's labels.
fn lists_cells(list: &[u8], side: usize) -> bool {
    let inner_lists = list[1..].iter().filter(|byte| b"[(".contains(byte)).count();
    inner_lists > side || words(list).all(|word| matches!(word, [b'R' | b'r', _, b'C' | b'c', _]))
}

/// Whether a text is a list that could have a label for each cell, with or without its brackets.
fn is_short_list(text: &[u8]) -> bool {
    let starts_list = matches!(text, [b'[' | b'(', ..] | [_, b' ' | b',', ..] | [_, _, b' ' | b',', ..]);
    starts_list && text.len() <= LONGEST_LIST && !text.contains(&b'{') && words(text).nth(TOO_MANY).is_none()
}

/// Whether some labels only number each cell's row, column or box, as datasets for training often do.
fn are_usual_groups(labels: &[u8]) -> bool {
    let Some(grid) = Geometry::of_side(labels.len().isqrt()) else { return false };
    let are_numbered_by = |group_of: &dyn Fn(usize) -> usize| {
        labels.iter().enumerate().all(|(cell, &label)| usize::from(label) == group_of(cell))
    };
    are_numbered_by(&|cell| cell / grid.side())
        || are_numbered_by(&|cell| cell % grid.side())
        || are_numbered_by(&|cell| grid.box_of(cell as u8))
}

/// Whether a text has one byte for each cell, and many of them are the same as their neighbours.
fn are_in_runs(text: &[u8]) -> bool {
    let Some(grid) = Geometry::of_side(text.len().isqrt()).filter(|grid| grid.cells() == text.len()) else {
        return false;
    };
    // Most grids fail this quick test: the first cell's region must go on to the right or downwards.
    if text[0] != text[1] && text[0] != text[grid.side()] {
        return false;
    }
    if memchr::memchr_iter(text[0], text).count() != grid.side() {
        return false;
    }
    let in_runs = grid.neighbours().filter(|&(a, b)| text[usize::from(a)] == text[usize::from(b)]).count();
    in_runs * 3 >= grid.neighbours().count()
}

/// Whether some labels put each of so many cells into a region that is as large as a row.
fn are_full_regions(labels: &[u8], cells: usize) -> bool {
    let regions = Geometry::of_side(cells.isqrt()).and_then(|grid| regions_of(labels, grid).ok());
    regions.is_some_and(|regions| regions.len() == cells)
}

/// Adds up the digits that a solution has in each cage. `cages` has the number of each cell's cage.
pub fn totals_of_cages(cages: &[u8], solution: &[u8]) -> Vec<i32> {
    let mut totals = vec![0; cages.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    for (&cage, &digit) in cages.iter().zip(solution) {
        totals[usize::from(cage)] += i32::from(digit);
    }
    totals
}
