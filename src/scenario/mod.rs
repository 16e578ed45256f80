//! The scenario: a stream, its watermarks and its window stages. `docs/scenario-format.md` describes the file.
//!
//! A scenario is cheap to clone, because its events are shared. An [`Edit`] gives a clone with one change.

mod address;
mod check;
mod columns;
mod edit;
mod error;
mod events;
mod extremes;
mod field_types;
pub(crate) mod fields;
mod fingerprint;
mod generate;
mod levels;
pub mod limits;
mod line;
pub mod link;
mod model;
mod names;
mod pace;
mod paths;
#[cfg(test)]
pub mod random;
mod read;
mod read_events;
mod read_stages;
mod recipe;
mod row;
mod rows;
mod setting;
mod sides;
mod stage;
mod suit;
mod units;
mod windows;
mod write;

pub use address::{Anchor, Selection, SignalName, WindowName};
pub(crate) use columns::columns;
#[cfg(test)]
pub use columns::copy_columns;
pub use columns::{Column, Columns};
pub use edit::{Arrives, Edit, HandoutPart, RowEdit, StageEdit};
pub use error::Error;
pub use events::{DEFAULT_PACE_MS, EventId, Events, KeyId};
pub use field_types::{FieldType, FieldTypes, further_fields};
pub use fields::Named;
pub use fingerprint::fingerprint;
pub use levels::{levels_ms, never_falling};
pub use line::{MOST_ROWS_IN_A_LINE, Mistake};
pub use model::{DEFAULT_WATERMARK_INTERVAL_MS, End, Formula, Guesses, Handout, Scenario, SourcesAre, Watermarks};
pub use pace::Pace;
pub use recipe::{Delays, Recipe};
pub use row::{Event, NO_VALUE, Row};
pub use rows::RowMoves;
pub use setting::Setting;
pub use stage::{Aggregate, Clock, Evictor, EvictorRule, LateData, Stage, Trigger, TriggerRule};
pub use suit::round_durations_ms;
pub use units::WrongUnit;
pub use windows::{Api, Join, Kind, OverFrame, Side, Windows};
