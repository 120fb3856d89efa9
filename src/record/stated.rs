//! The rules that one record states beside its puzzle, in whichever fields and at whichever depth.

use std::borrow::Cow;

use gridmill_core::Puzzle;
use gridmill_core::grid::{Form, Naming};
use gridmill_core::text::bare;
use gridmill_core::variant::names::ends_in_tag;
use gridmill_core::variant::spelling::{CageList, labels, looks_like_regions, totals};
use gridmill_core::variant::{Names, Problem};

use super::columns::{Columns, Role, field};
use super::json::{first_value, json_text, keys_inside};
use super::names::Name;
use super::rule_fields::{CageColumns, NamedField, RuleColumns};
use super::rule_names::{RuleField, names_killer_cages};
use super::variants::{cage_list, geometry_of_labels, seems_cage_list};
use crate::error::{Cause, Fault};

/// Takes a format's quotes and escapes off a field.
pub(super) type Unquote = fn(&[u8]) -> Cow<'_, [u8]>;

/// A value of a JSON or Arrow record that is not among its fields.
#[derive(Clone, Copy)]
pub(crate) struct Unlisted<'a> {
    /// Its key, which may be in the quotes of JSON.
    pub key: &'a [u8],
    pub json: &'a [u8],
    /// Whether the sample lacks this key. If not, the value is a column of which only some parts are fields.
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

/// The variant's rules that have been found in a record.
#[derive(Default)]
pub(crate) struct Stated<'a> {
    regions: Option<Cow<'a, [u8]>>,
    cages: Option<Cow<'a, [u8]>>,
    sums: Option<Cow<'a, [u8]>>,
    pub cage_lists: Vec<CageList>,
    pub names: Names,
    /// The name and the value of each field that may hold rules which cannot be read.
    pub unread: Vec<(String, Vec<u8>)>,
    /// A field looks like a jigsaw's regions, but its name does not say so.
    has_unnamed_regions: bool,
}

/// Whether a field is a JSON object or a list of them, perhaps inside a string.
#[inline(always)]
pub(super) fn has_keys(field: &[u8]) -> bool {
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
        for (column, _) in self.columns_beside() {
            if has_keys(field(self.fields, column)) && !self.columns.rules.contain(column) {
                keys_inside(&self.text(column), &mut visit);
            }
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
    /// Finds a record's rules. If the puzzle's own field spelt a variant, `source` is that text, and its keys are
    /// skipped because they have been read already.
    pub fn in_record(record: Record<'a>, source: &[u8]) -> Stated<'a> {
        let rules = record.columns.rules;
        let filled = |column: usize| Some(record.text(column)).filter(|text| !bare(text).is_empty());
        let mut stated = Stated { regions: rules.regions.and_then(filled), ..Stated::default() };
        if let Some(CageColumns { labels, sums: Some(sums) }) = rules.cages {
            match filled(labels).as_deref().and_then(cage_list) {
                Some(list) => stated.cage_lists.push(list),
                None => stated.cages = filled(labels),
            }
            stated.sums = filled(sums);
        }
        stated.add_columns(record, source);
        record.visit_other_keys(|key, rest| stated.add_key(key, rest, source));
        stated
    }

    fn add_columns(&mut self, record: Record<'a>, source: &[u8]) {
        let Columns { rules, rule_fields, .. } = record.columns;
        if let Some(column) = rules.cage_lists() {
            let named = &rule_fields.fields[column];
            self.add(&named.name, named.kind.unwrap_or(RuleField::Cages), record.text(column));
        }
        for (column, named) in record.columns_beside().filter(|&(column, _)| !rules.contain(column)) {
            if let Some(kind) = named.kind {
                if !has_key(source, &named.name) {
                    self.add(&named.name, kind, record.text(column));
                }
            } else if seems_cage_list(field(record.fields, column)) && !named.is_label {
                self.unread.push((named.name.clone(), record.text(column).into_owned()));
            } else if rule_fields.watched.contains(&column) && !named.is_label {
                self.add_unnamed(field(record.fields, column));
            }
        }
        for surplus in record.fields.iter().skip(rule_fields.fields.len()) {
            self.add_unnamed(surplus);
        }
    }

    /// Looks at a key that is no column. `rest` is the text from its value on.
    fn add_key(&mut self, key: &str, rest: &[u8], source: &[u8]) {
        if let Some(kind) = RuleField::named(key)
            && !has_key(source, key)
        {
            let value = json_text(first_value(rest));
            if bare(&value) != source {
                self.add(key, kind, Cow::Owned(value.into_owned()));
            }
        } else if rest.starts_with(b"[") && seems_cage_list(rest) && !has_key(source, key) {
            self.unread.push((key.into(), first_value(rest).to_vec()));
        } else if matches!(rest, [b'"' | b'[', ..]) && looks_like_regions(bare(first_value(rest))) {
            let name = Name::of(key);
            self.has_unnamed_regions |=
                !name.mentions_reply && !name.may_be_answer() && !has_key(source, key);
        }
    }

    fn add(&mut self, name: &str, kind: RuleField, value: Cow<'a, [u8]>) {
        if !kind.may_hold_rules(name, &value) {
            self.add_unnamed(&value);
            return;
        }
        if names_killer_cages(name)
            && let Some(list) = cage_list(&value)
        {
            // A field inside another is met twice.
            if !self.cage_lists.contains(&list) {
                self.cage_lists.push(list);
            }
            return;
        }
        let place = match kind {
            RuleField::Regions => &mut self.regions,
            RuleField::OtherRegions if looks_like_regions(bare(&value)) => &mut self.regions,
            RuleField::Cages => &mut self.cages,
            RuleField::Sums if !seems_cage_list(&value) => &mut self.sums,
            _ => {
                match kind.names_in(&value) {
                    Some(names) => self.names |= names,
                    None => self.unread.push((name.into(), value.into_owned())),
                }
                return;
            }
        };
        place.get_or_insert(value);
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
        let has_layout = self.regions.is_some() || self.cages.is_some() || !self.cage_lists.is_empty();
        if !has_layout && (columns.rules.are_required || columns.rules.lack_givens) {
            return Err(Cause::MissingRules.into());
        }
        if self.has_unnamed_regions && self.regions.is_none() && columns.puzzle_rule.is_some() {
            return Err(Cause::RegionMap.into());
        }
        if columns.rules.lack_givens
            && let Some(grid) = self.cage_lists.first().and_then(CageList::likely_grid)
            && grid.side() != puzzle.shape().side()
        {
            return Err(Cause::OtherSize(grid.side() as u8).into());
        }
        self.set_aside_unreadable_layouts(columns.rules);
        if has_layout || !self.unread.is_empty() {
            puzzle = self.apply_own(puzzle)?;
        }
        Ok(if self.names.is_empty() { puzzle } else { naming.apply(puzzle, self.names, true) })
    }

    /// Outside the columns that the sample showed to hold them, regions and cages may be in any form. Those that have
    /// no label for each cell, and cages without sums, count as rules that cannot be read.
    fn set_aside_unreadable_layouts(&mut self, known: RuleColumns) {
        let is_layout = |text: &[u8]| geometry_of_labels(text).is_some();
        if known.cages.is_none_or(|cages| cages.sums.is_none())
            && let Some(cages) = self.cages.take_if(|cages| self.sums.is_none() || !is_layout(cages))
        {
            self.unread.push(("cages".into(), cages.into_owned()));
        }
        if known.regions.is_none()
            && let Some(regions) = self.regions.take_if(|regions| !is_layout(regions))
        {
            self.unread.push(("regions".into(), regions.into_owned()));
        }
    }

    /// Adds the rules that belong to this puzzle alone: its regions, its cages, and those that cannot be read.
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
        for list in &self.cage_lists {
            list.add_to(&mut rules)?;
        }
        for (name, value) in &self.unread {
            rules.add_unread(name, value);
        }
        Ok(puzzle.with_all(rules))
    }
}
