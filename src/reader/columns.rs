//! The columns that the code names, proposed for a file of the job's events.

use serde::{Deserialize, Serialize};

use super::{flow::Flow, names::plain};
use crate::{
    import::{self, Choice, FileColumn, Options, Role, Unit},
    text::SECOND_MS,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Columns {
    time: Option<String>,
    is_time_of_record: bool,
    key: Option<String>,
    /// The rest of a key that has several fields.
    #[serde(default)]
    further_keys: Vec<String>,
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
            key: flow.fields.keys.first().cloned(),
            further_keys: flow.fields.keys.iter().skip(1).cloned().collect(),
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

    /// Whether events that were read for other code lack something that this code reads.
    pub fn needs_more_than(&self, read: &Self) -> bool {
        let is_new = |own: &Option<String>, other: &Option<String>| {
            own.is_some() && own.as_deref().map(plain) != other.as_deref().map(plain)
        };
        [(&self.time, &read.time), (&self.key, &read.key), (&self.value, &read.value)]
            .into_iter()
            .any(|(own, other)| is_new(own, other))
            || self.key.is_some()
                && !self.further_keys.iter().map(|it| plain(it)).eq(read.further_keys.iter().map(|it| plain(it)))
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
        let [key, value] = [&self.key, &self.value].map(|field| position_of(field.as_deref(), &columns));
        for (role, found) in [(Role::Time, time), (Role::Key, key), (Role::Value, value)] {
            let choice = &mut options.columns[role as usize];
            match found {
                _ if *choice != Choice::Proposed => {}
                Some(column) => {
                    *choice = Choice::Listed(column);
                    if role == Role::Time && columns[column].holds_numbers && options.unit.is_none() {
                        (options.unit, options.is_unit_of_job) = (self.unit, true);
                    }
                    if role == Role::Key {
                        let located = |name: &String| (name.clone(), position_of(Some(name), &columns));
                        options.further_keys = self.further_keys.iter().map(located).collect();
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

/// `event_time` is `eventTime`. A job sees a Kafka record's value, so its `ts` is not the `ts` that `kcat` adds.
fn position_of(field: Option<&str>, columns: &[FileColumn]) -> Option<usize> {
    // A tuple's positions need not be the file's, so only names are matched.
    let field = Some(plain(field?)).filter(|field| field.parse::<u8>().is_err())?;
    let is_named = |column: &FileColumn| column.name.rsplit('.').next().is_some_and(|last| plain(last) == field);
    let named = (0..columns.len()).filter(|&position| is_named(&columns[position]));
    named.min_by_key(|&position| !columns[position].is_in_payload)
}
