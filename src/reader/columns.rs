//! The columns that the code names, proposed for a file of the job's events.

use serde::{Deserialize, Serialize};

use super::{flow::Flow, names::plain};
use crate::{
    import::{self, Choice, Options, Role, Unit},
    text::SECOND_MS,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Columns {
    time: Option<String>,
    key: Option<String>,
    value: Option<String>,
    /// What the code takes a number in the time field to be.
    unit_ms: Option<i64>,
    is_unkeyed: bool,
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
            key: flow.fields.key.clone(),
            value: flow.fields.value.clone(),
            unit_ms: time.unit_ms,
            is_unkeyed,
            sides: match &flow.inputs[..] {
                [left, right] if left.name != right.name => left.name.clone().zip(right.name.clone()).map(Into::into),
                _ => None,
            },
            is_join: flow.steps.first().is_some_and(|step| step.stage.join.is_some()),
        }
    }

    /// With each field that the file has too, where the user has chosen none. `event_time` is `eventTime`.
    pub fn proposed(&self, text: &str, mut options: Options) -> Options {
        let columns = import::columns(text, &options);
        let find = |field: &Option<String>| {
            let field = plain(field.as_ref()?);
            // A tuple's positions need not be the file's, so only names are matched.
            let is_named =
                |(name, _): &(String, String)| name.rsplit('.').next().is_some_and(|last| plain(last) == field);
            columns.iter().position(is_named).filter(|_| field.parse::<u8>().is_err())
        };
        for (role, field) in [(Role::Time, &self.time), (Role::Key, &self.key), (Role::Value, &self.value)] {
            let choice = &mut options.columns[role as usize];
            match find(field) {
                _ if *choice != Choice::Proposed => {}
                Some(column) => {
                    *choice = Choice::Listed(column);
                    let is_number = role == Role::Time && columns[column].1.parse::<f64>().is_ok();
                    let unit = self
                        .unit_ms
                        .filter(|_| is_number)
                        .map(|it| if it == SECOND_MS { Unit::Seconds } else { Unit::Milliseconds });
                    options.unit = options.unit.or(unit);
                }
                None if role == Role::Key && self.is_unkeyed => *choice = Choice::None,
                None => {}
            }
        }
        // The code gives the window, so the import is not to guess one.
        Options { window_ms: Some(SECOND_MS), ..options }
    }
}
