//! The columns that the code names, proposed for a file of the job's events.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{flow::Flow, names::plain};
use crate::{
    import::{self, Choice, FileColumn, Options, Role, Unit},
    text::{SECOND_MS, msg},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Columns {
    time: Option<String>,
    is_time_of_record: bool,
    key: Option<String>,
    /// The rest of a key that has several fields.
    #[serde(default)]
    further_keys: Vec<String>,
    #[serde(default)]
    is_key_computed: bool,
    value: Option<String>,
    /// What the code takes a number in the time field to be.
    unit: Option<Unit>,
    is_unkeyed: bool,
    #[serde(default)]
    merges_sources: bool,
    pub is_join: bool,
    /// What the code calls the two sides, if it tells them apart by name.
    pub sides: Option<[String; 2]>,
}

impl Columns {
    pub(super) fn of(flow: &Flow) -> Self {
        let time = flow.inputs[0].strategy.as_ref().map(|it| it.time.clone()).unwrap_or_default();
        let is_unkeyed = flow.steps.first().is_some_and(|step| !step.stage.keyed);
        Self {
            time: time.name,
            is_time_of_record: time.of_record_at.is_some(),
            key: flow.fields.key.paths.first().cloned(),
            further_keys: flow.fields.key.paths.iter().skip(1).cloned().collect(),
            is_key_computed: flow.fields.key.computed_at.is_some(),
            value: flow.fields.value.clone(),
            unit: time.unit,
            is_unkeyed,
            merges_sources: flow.merged_at().is_some(),
            sides: match &flow.inputs[..] {
                [left, right] if left.name != right.name => left.name.clone().zip(right.name.clone()).map(Into::into),
                _ => None,
            },
            is_join: flow.steps.first().is_some_and(|step| step.stage.join.is_some()),
        }
    }

    /// The fields of the code's key, as far as they are known.
    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.key.iter().chain(&self.further_keys).map(String::as_str)
    }

    /// Whether events that were read for other code lack something that this code reads.
    pub fn needs_more_than(&self, read: &Self) -> bool {
        let is_same = |own: &str, other: &str| parts(own).zip(parts(other)).all(|(own, other)| own == other);
        let is_new = |own: &Option<String>, other: &Option<String>| {
            own.as_ref().is_some_and(|own| !other.as_ref().is_some_and(|other| is_same(own, other)))
        };
        let has_same_key = self.keys().count() == read.keys().count()
            && self.keys().zip(read.keys()).all(|(own, other)| is_same(own, other));
        is_new(&self.time, &read.time)
            || is_new(&self.value, &read.value)
            || self.key.is_some() && !has_same_key
            || read.merges_sources && !self.merges_sources
            || self.is_time_of_record && !read.is_time_of_record
            || self.unit.is_some() && self.unit != read.unit
    }

    /// With each field that the file has too, where the user has chosen none.
    pub fn proposed(&self, text: &str, mut options: Options) -> Options {
        let columns = import::columns(text, &options);
        let time = match self.is_time_of_record {
            true => columns.iter().position(|column| column.is_record_time),
            false => position_of(self.time.as_deref(), &columns),
        };
        let value = position_of(self.value.as_deref(), &columns);
        let mut keys = self.keys().filter_map(|field| position_of(Some(field), &columns));
        let key = keys.next();
        if options.columns[Role::Key as usize] == Choice::Proposed {
            options.further_keys = keys.collect();
            let missing = self.keys().filter(|field| position_of(Some(field), &columns).is_none());
            options.notes.extend(missing.map(|name| msg!("import-note-missing-key", name = name)));
            options.notes.extend(self.is_key_computed.then(|| msg!("import-note-computed-key")));
        }
        for (role, found) in [(Role::Time, time), (Role::Key, key), (Role::Value, value)] {
            let choice = &mut options.columns[role as usize];
            match found {
                _ if *choice != Choice::Proposed => {}
                Some(column) => {
                    *choice = Choice::Listed(column);
                    if role == Role::Time && columns[column].holds_numbers && options.unit.is_none() {
                        (options.unit, options.is_unit_of_job) = (self.unit, true);
                    }
                }
                None if role == Role::Key && self.is_unkeyed => *choice = Choice::None,
                None => {}
            }
        }
        // The code gives the window, so the import is not to guess one.
        Options { window_ms: Some(SECOND_MS), ..options }
    }
}

/// Of a path, from its end. `event_time` is `eventTime`.
fn parts(path: &str) -> impl Iterator<Item = String> {
    path.rsplit('.').map(plain)
}

/// The column whose name ends most like the path, and has the least before that. A job sees a Kafka record's value, so
/// its `ts` is not the `ts` that `kcat` adds.
fn position_of(field: Option<&str>, columns: &[FileColumn]) -> Option<usize> {
    // A tuple's positions need not be the file's, so only names are matched.
    let field = field.filter(|field| parts(field).next().is_some_and(|last| last.parse::<u8>().is_err()))?;
    let shared = |column: &FileColumn| match plain(&column.name) == plain(field) {
        true => parts(field).count(),
        false => parts(field).zip(parts(&column.name)).take_while(|(own, other)| own == other).count(),
    };
    let rank = |column: &FileColumn| (Reverse(shared(column)), !column.is_in_payload, parts(&column.name).count());
    (0..columns.len())
        .filter(|&position| shared(&columns[position]) > 0)
        .min_by_key(|&position| rank(&columns[position]))
}
