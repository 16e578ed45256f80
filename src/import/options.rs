//! What the user says about a file, and what the importer asks back.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::cell::{DateOrder, DecimalMark, Unit};
use crate::{
    scenario::Pace,
    text::{Message, Zone, msg},
};

/// What a column can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Time,
    Arrival,
    Key,
    Value,
    Source,
    Visitor,
}

pub type ByRole<T> = [T; Role::ALL.len()];

impl Role {
    pub const ALL: [Self; 6] = [Self::Time, Self::Arrival, Self::Key, Self::Value, Self::Source, Self::Visitor];

    pub fn name(self) -> Message {
        match self {
            Self::Time => msg!("column-time"),
            Self::Arrival => msg!("column-arrival"),
            Self::Key => msg!("column-key"),
            Self::Value => msg!("column-value"),
            Self::Source => msg!("import-role-source"),
            Self::Visitor => msg!("import-role-visitor"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    #[default]
    Proposed,
    None,
    /// A name, a position from 1, or a dotted path.
    Named(String),
    /// An index into the report's columns.
    Listed(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FormName {
    #[default]
    Delimited,
    Words,
    Json,
    #[strum(serialize = "logfmt")]
    Pairs,
    Kafka,
    AccessLog,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Order {
    #[default]
    File,
    Reversed,
    Interleaved,
}

/// What is left as `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub form: Option<FormName>,
    pub separator: Option<String>,
    /// From 1. Zero says that there is no header.
    pub header_line: Option<usize>,
    pub columns: ByRole<Choice>,
    /// The other columns of a job's key, as indexes into the report's.
    pub further_keys: Vec<usize>,
    /// From whoever has proposed these options, for the report.
    pub notes: Vec<Message>,
    /// Conditions such as `status>=500`, all of which a row must meet.
    pub conditions: Vec<String>,
    /// In Java's letters.
    pub time_format: Option<String>,
    pub unit: Option<Unit>,
    /// The unit is what a job's code takes its times to be, rightly or not, and says nothing about the arrivals.
    pub is_unit_of_job: bool,
    pub zone: Option<Zone>,
    pub date_order: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    pub year: Option<i16>,
    /// How the rows arrive, if no column says when they did.
    pub order: Option<Order>,
    pub pace: Option<Pace>,
    /// The size of the job's own tumbling window.
    pub window_ms: Option<i64>,
    pub skips_unreadable: bool,
    /// Whether the columns without a role become further fields.
    pub keeps_fields: bool,
}

/// A setting of an import.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Column(Role),
    Conditions,
    Encoding,
    Separator,
    Header,
    TimeFormat,
    Unit,
    Zone,
    DateOrder,
    Decimal,
    Year,
    SkipUnreadable,
}

/// Why a file gives no scenario, and the setting that may fix that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub cause: Message,
    pub control: Option<Control>,
}

impl Refusal {
    pub fn of(control: Control, cause: Message) -> Self {
        Self { cause, control: Some(control) }
    }
}

impl From<Message> for Refusal {
    fn from(cause: Message) -> Self {
        Self { cause, control: None }
    }
}
