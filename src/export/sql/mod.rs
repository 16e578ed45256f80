//! Flink SQL: the tables that a job reads, and a view for each stage.

mod job;
mod stages;
mod syntax;
mod tables;

pub use job::job;
pub use stages::window_function;
pub use syntax::{LONGEST_INTERVAL_MS, interval, watermark_expression};
pub use tables::is_on_wall_clock;

use super::code::Code;
use crate::scenario::Scenario;

pub fn snippet(scenario: &Scenario) -> Code {
    tables::tables(scenario).then(stages::stages(scenario))
}
