//! The names of rules as records hold them: in a field such as `diagonal,antiknight`, or in a tag such as
//! `rules=diagonal` after a puzzle.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Range};

use super::whole::Variant;

/// What a tag starts with.
pub const TAG: &str = "rules=";

const UNKNOWN_NAME: &str = "unknown";

/// A set of the names of rules, such as `diagonal`. It displays as those names, joined by commas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Names(u32);

impl Names {
    /// The empty set.
    pub const NONE: Names = Names(0);

    /// The name `unknown` says that a puzzle has a further rule, which is not written down.
    pub const UNKNOWN: Names = Names(1 << 31);

    /// The names of some variants.
    #[inline]
    pub fn of(variants: &[Variant]) -> Names {
        variants.iter().fold(Names::NONE, |names, &variant| names | variant.into())
    }

    /// Reads a list in any letter case and punctuation. It gives `None` if a word is no name, as in prose.
    pub fn parse(text: &[u8]) -> Option<Names> {
        let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",;+|[]\"'".contains(byte);
        let mut names = Names::NONE;
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            names |= Names::of_word(word)?;
        }
        Some(names)
    }

    fn of_word(word: &[u8]) -> Option<Names> {
        let letters = || word.iter().filter(|byte| !b"-_".contains(byte)).map(u8::to_ascii_lowercase);
        if letters().eq(UNKNOWN_NAME.bytes()) {
            return Some(Names::UNKNOWN);
        }
        Variant::ALL
            .iter()
            .find(|variant| letters().eq(variant.as_str().bytes()))
            .map(|&variant| variant.into())
    }

    /// The names in all the tags of a text. A tag with a word that is no name counts as `unknown`.
    #[inline]
    pub fn in_tags(text: &[u8]) -> Names {
        let names = |tag: Range<usize>| Names::parse(&text[tag][TAG.len()..]).unwrap_or(Names::UNKNOWN);
        tags(text).map(names).fold(Names::NONE, Names::bitor)
    }

    /// The variants that are named, in the order of [`Variant::ALL`].
    #[inline]
    pub fn variants(self) -> impl Iterator<Item = Variant> {
        Variant::ALL.iter().copied().filter(move |&variant| self.contains(variant))
    }

    /// Whether this set has all the other's names.
    #[inline]
    pub fn contains(self, other: impl Into<Names>) -> bool {
        other.into().without(self).is_empty()
    }

    /// The names of this set that the other lacks.
    #[must_use]
    #[inline]
    pub fn without(self, other: impl Into<Names>) -> Names {
        Names(self.0 & !other.into().0)
    }

    /// The names that are in both sets.
    #[must_use]
    #[inline]
    pub fn shared_with(self, other: Names) -> Names {
        Names(self.0 & other.0)
    }

    /// Leaves out the variants, such as `jigsaw` and `killer`, whose rules are not told by their names.
    #[must_use]
    #[inline]
    pub fn without_own(self) -> Names {
        self.variants().filter(|variant| variant.is_own()).fold(self, Names::without)
    }

    /// Whether any of the names makes a puzzle a variant.
    #[inline]
    pub fn add_rules(self) -> bool {
        self.variants().any(|variant| variant != Variant::Classic)
    }

    /// Whether there are no names.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Names::NONE
    }
}

impl From<Variant> for Names {
    #[inline]
    fn from(variant: Variant) -> Names {
        Names(1 << variant as u32)
    }
}

impl BitOr for Names {
    type Output = Names;

    #[inline]
    fn bitor(self, other: Names) -> Names {
        Names(self.0 | other.0)
    }
}

impl BitOrAssign for Names {
    #[inline]
    fn bitor_assign(&mut self, other: Names) {
        *self = *self | other;
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unknown = self.contains(Names::UNKNOWN).then_some(UNKNOWN_NAME);
        let words: Vec<&str> = self.variants().map(Variant::as_str).chain(unknown).collect();
        f.write_str(&words.join(","))
    }
}

/// Where each tag stands in a text. A tag is a word of its own, so one in a link's query is none.
///
/// People also type `Rules="diagonal"` and `rules: diagonal`. After a colon only names count, since prose may follow one.
#[inline]
pub fn tags(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let word = TAG.trim_end_matches('=').as_bytes();
    memchr::memchr2_iter(b'=', b':', text).filter_map(move |sign| {
        let start = sign.checked_sub(word.len())?;
        let starts_word = text[..start].last().is_none_or(|byte| b" \t,;|\"[(".contains(byte));
        if !starts_word || !text[start..sign].eq_ignore_ascii_case(word) {
            return None;
        }
        let after = &text[sign + 1..];
        let list = &after[..list_len(after)];
        let has_names = Names::parse(list).is_some_and(|names| !names.is_empty());
        (text[sign] == b'=' || has_names).then_some(start..sign + 1 + list.len())
    })
}

/// The length of the list of names that a text starts with. It goes on after a space only if another name follows.
fn list_len(text: &[u8]) -> usize {
    if let [quote @ (b'"' | b'\''), inside @ ..] = text
        && let Some(len) = memchr::memchr(*quote, inside)
    {
        return len + 2;
    }
    let is_in_list = |byte: &&u8| byte.is_ascii_alphanumeric() || b",+_-".contains(byte);
    let word_end = |start: usize| start + text[start..].iter().take_while(is_in_list).count();
    let mut end = word_end(0);
    while text.get(end) == Some(&b' ') && (end == 0 || text[end - 1] == b',') {
        let next_end = word_end(end + 1);
        if Names::parse(&text[end + 1..next_end]).is_none_or(Names::is_empty) {
            break;
        }
        end = next_end;
    }
    end
}

/// The part of a text that stands before its first tag.
#[inline]
pub fn before_tags(text: &[u8]) -> &[u8] {
    tags(text).next().map_or(text, |tag| text[..tag.start].trim_ascii_end())
}

/// Whether a tag is the last thing in a text. In a field, only such a tag counts, since prose may quote one.
#[inline]
pub fn ends_in_tag(text: &[u8]) -> bool {
    tags(text).last().is_some_and(|tag| tag.end == text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_in_any_case_and_punctuation() {
        let both = Names::of(&[Variant::Diagonal, Variant::AntiKnight]);
        for text in ["diagonal,antiknight", "Anti-Knight + DIAGONAL", r#"["diagonal", "anti_knight"]"#] {
            assert_eq!(Names::parse(text.as_bytes()), Some(both), "{text}");
        }
        assert_eq!(both.to_string(), "diagonal,antiknight");
        assert_eq!(Names::parse(b"The diagonal rises."), None);
    }

    #[test]
    fn a_tag_is_read_as_people_type_it() {
        for text in
            ["Rules=diagonal,antiking", r#"rules="diagonal, antiking""#, "[rules=diagonal, antiking] 7"]
        {
            assert_eq!(Names::in_tags(text.as_bytes()).to_string(), "diagonal,antiking", "{text}");
        }
        assert_eq!(Names::in_tags(b"rules: windoku, hard").to_string(), "windoku");
        assert_eq!(Names::in_tags(b"Rules: fill each row"), Names::NONE);
    }

    #[test]
    fn only_a_word_of_its_own_is_a_tag() {
        assert_eq!(Names::in_tags(b"1..4 rules=windoku 7.2 rules=zigzag").to_string(), "windoku,unknown");
        assert_eq!(Names::in_tags(b"https://example.org/?rules=windoku myrules=windoku"), Names::NONE);
        assert_eq!(before_tags(b"1..4 rules=windoku"), b"1..4");
    }
}
