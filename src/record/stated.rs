//! The rules that one record states beside its puzzle, in whichever fields and at whichever depth.

use std::borrow::Cow;

use gridmill_core::Puzzle;
use gridmill_core::grid::{Form, Naming};
use gridmill_core::text::bare;
use gridmill_core::variant::names::ends_in_tag;
use gridmill_core::variant::spelling::{labels, looks_like_regions, totals};
use gridmill_core::variant::{Names, Problem};

use super::columns::{Columns, Role, field};
use super::json::{first_value, json_text, keys_inside};
use super::names::Name;
use super::rule_fields::NamedField;
use super::rule_names::RuleField;
use super::variants::geometry_of_layout;
use crate::error::{Cause, Fault};

/// Takes a format's quotes and escapes off a field.
pub(crate) type Unquote = fn(&[u8]) -> Cow<'_, [u8]>;

/// A value of a JSON or Arrow record that is not among its fields.
#[derive(Clone, Copy)]
pub(crate) struct Unlisted<'a> {
    /// Its key, which may be in the quotes of JSON.
    pub key: &'a [u8],
    pub json: &'a [u8],
    /// The sample lacks this key. Otherwise it is a column, and only some of the values inside it are fields.
    pub is_late: bool,
}

/// All that a record holds.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub fields: &'a [&'a [u8]],
    pub unlisted: &'a [Unlisted<'a>],
    pub columns: &'a Columns,
    pub unquote: Unquote,
}

#[derive(Default)]
pub(crate) struct Stated<'a> {
    regions: Option<Cow<'a, [u8]>>,
    cages: Option<Cow<'a, [u8]>>,
    sums: Option<Cow<'a, [u8]>>,
    pub names: Names,
    /// The name and the value of each field that may hold rules which cannot be read.
    pub unread: Vec<(String, Vec<u8>)>,
    /// A field looks like a jigsaw's regions, but its name does not say so.
    has_unnamed_regions: bool,
}

/// Whether a field is a JSON object or a list of them, perhaps inside a string.
#[inline(always)]
pub(crate) fn has_keys(field: &[u8]) -> bool {
    matches!(field, [b'{', ..] | [b'"' | b'[', b'{', ..] | [b'"', b'[', b'{', ..])
}

impl<'a> Record<'a> {
    pub fn text(self, column: usize) -> Cow<'a, [u8]> {
        (self.unquote)(field(self.fields, column))
    }

    /// The column of a model's replies, if the job reads one.
    fn reply_column(self) -> Option<usize> {
        let is_reply = |at: &_| self.columns.roles.contains(&(*at, Role::Reply));
        self.columns.answer.filter(is_reply).map(|at| at.column)
    }

    /// The filled columns that are neither the puzzle nor a model's reply.
    fn columns_beside(self) -> impl Iterator<Item = (usize, &'a NamedField)> {
        let puzzle = self.columns.puzzle.columns();
        let reply = self.reply_column();
        self.columns.rule_fields.fields.iter().enumerate().filter(move |&(column, named)| {
            let is_puzzle = puzzle.contains(&column);
            !field(self.fields, column).is_empty() && !is_puzzle && Some(column) != reply && !named.is_reply
        })
    }

    /// Shows each key that is no column, with the text from its value on.
    fn visit_other_keys(self, mut visit: impl FnMut(&str, &[u8])) {
        for (column, _) in self.columns_beside().filter(|&(column, _)| has_keys(field(self.fields, column))) {
            keys_inside(&self.text(column), &mut visit);
        }
        let reply = self.reply_column().map_or(&[][..], |column| field(self.fields, column));
        for unlisted in self.unlisted {
            let key = json_text(unlisted.key);
            let key = String::from_utf8_lossy(&key);
            if unlisted.is_late {
                visit(&key, unlisted.json);
            }
            if has_keys(unlisted.json) && !Name::of(&key).mentions_reply {
                keys_inside(&json_text(unlisted.json), &mut |key, rest| {
                    if !has_key(reply, key) {
                        visit(key, rest);
                    }
                });
            }
        }
    }

    /// The first full grid under a label's name.
    pub fn label(self, form: Form) -> Option<Puzzle> {
        let full_grid = |text: &[u8]| {
            let last = self.columns.notation.in_field(form, text).pop()?;
            last.puzzle.is_full().then_some(last.puzzle)
        };
        let mut label = self
            .columns_beside()
            .filter(|(_, named)| named.is_label)
            .find_map(|(column, _)| full_grid(field(self.fields, column)));
        self.visit_other_keys(|key, rest| {
            if label.is_none() && Name::of(key).is_label {
                label = full_grid(first_value(rest));
            }
        });
        label
    }
}

/// Whether some JSON has a key, at any depth.
fn has_key(json: &[u8], key: &str) -> bool {
    matches!(json, [b'{' | b'[', ..]) && memchr::memmem::find(json, format!("\"{key}\"").as_bytes()).is_some()
}

impl<'a> Stated<'a> {
    /// `source` is the text that spelt the puzzle, if that has rules too. Those have been read already.
    pub fn in_record(record: Record<'a>, source: &[u8]) -> Stated<'a> {
        let Columns { rules, rule_fields, .. } = record.columns;
        let filled = |column: usize| Some(record.text(column)).filter(|text| !bare(text).is_empty());
        let mut stated = Stated {
            regions: rules.regions.and_then(filled),
            cages: rules.cages.and_then(|[cages, _]| filled(cages)),
            sums: rules.cages.and_then(|[_, sums]| filled(sums)),
            ..Stated::default()
        };
        for (column, named) in record.columns_beside().filter(|&(column, _)| !rules.contain(column)) {
            match named.kind {
                Some(_) if has_key(source, &named.name) => {}
                Some(kind) => stated.add(&named.name, kind, record.text(column)),
                None if rule_fields.watched.contains(&column) && !named.is_label => {
                    stated.add_unnamed(field(record.fields, column))
                }
                None => {}
            }
        }
        for surplus in record.fields.iter().skip(rule_fields.fields.len()) {
            stated.add_unnamed(surplus);
        }
        record.visit_other_keys(|key, rest| {
            if let Some(kind) = RuleField::named(key).filter(|_| !has_key(source, key)) {
                let value = json_text(first_value(rest));
                if bare(&value) != source {
                    stated.add(key, kind, Cow::Owned(value.into_owned()));
                }
            } else if rest.starts_with(b"\"") && looks_like_regions(bare(first_value(rest))) {
                let name = Name::of(key);
                stated.has_unnamed_regions |=
                    !name.mentions_reply && !name.may_be_answer() && !has_key(source, key);
            }
        });
        stated
    }

    fn add(&mut self, name: &str, kind: RuleField, value: Cow<'a, [u8]>) {
        if !kind.may_hold_rules(name, &value) {
            return self.add_unnamed(&value);
        }
        match kind {
            RuleField::Regions => _ = self.regions.get_or_insert(value),
            RuleField::OtherRegions if looks_like_regions(bare(&value)) => {
                _ = self.regions.get_or_insert(value)
            }
            RuleField::Cages => _ = self.cages.get_or_insert(value),
            RuleField::Sums => _ = self.sums.get_or_insert(value),
            _ => match kind.names_in(&value) {
                Some(names) => self.names |= names,
                None => self.unread.push((name.into(), value.into_owned())),
            },
        }
    }

    /// Looks at a field whose name says nothing, or that has none.
    fn add_unnamed(&mut self, value: &[u8]) {
        let value = bare(value);
        if ends_in_tag(value) {
            self.names |= Names::in_tags(value);
        }
        self.has_unnamed_regions |= looks_like_regions(value);
    }

    /// Puts a puzzle under these rules.
    pub fn apply(
        mut self,
        mut puzzle: Puzzle,
        columns: &Columns,
        naming: &mut Naming,
    ) -> Result<Puzzle, Fault> {
        let has_layout = self.regions.is_some() || self.cages.is_some();
        if !has_layout && (columns.rules.are_required || columns.rules.lack_givens) {
            return Err(Cause::MissingRules.into());
        }
        if self.has_unnamed_regions && self.regions.is_none() && columns.puzzle_rule.is_some() {
            return Err(Cause::RegionMap.into());
        }
        let are_cages_unread = |cages: &mut Cow<'_, [u8]>| {
            columns.rules.cages.is_none() && (self.sums.is_none() || geometry_of_layout(cages).is_none())
        };
        if let Some(cages) = self.cages.take_if(are_cages_unread) {
            self.unread.push(("cages".into(), cages.into_owned()));
        }
        if let Some(regions) = self
            .regions
            .take_if(|regions| columns.rules.regions.is_none() && geometry_of_layout(regions).is_none())
        {
            self.unread.push(("regions".into(), regions.into_owned()));
        }
        if has_layout || !self.unread.is_empty() {
            puzzle = self.apply_own(puzzle)?;
        }
        Ok(if self.names.is_empty() { puzzle } else { naming.apply(puzzle, self.names, true) })
    }

    fn apply_own(&self, puzzle: Puzzle) -> Result<Puzzle, Fault> {
        let mut rules = puzzle.rules_to_change();
        if let Some(regions) = &self.regions {
            rules.add_regions(&labels(bare(regions)))?;
        }
        if let Some(cages) = &self.cages {
            let cages = labels(bare(cages));
            if cages.len() != puzzle.cells().len() {
                return Err(Problem::LayoutSize.of("cages").into());
            }
            rules.add_cages(&cages, &totals(self.sums.as_deref().unwrap_or_default(), &cages)?);
        }
        for (name, value) in &self.unread {
            rules.add_unread(name, value);
        }
        Ok(puzzle.with_all(rules))
    }
}
