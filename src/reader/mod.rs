//! Reads the settings of a Flink job from its code. `docs/your-job.md` lists what is read.
//!
//! ```text
//! text ─▶ tokens ─▶ host/ or sql/ ─▶ flows ─▶ settings ─▶ Scenario
//! ```
//!
//! Each setting keeps the place that it came from, so the page can point at it and `changes` can rewrite it.

mod amount;
mod changes;
mod columns;
mod flow;
mod host;
mod job;
mod key;
mod names;
mod pitfalls;
mod reading;
mod remark;
mod sample;
mod settings;
mod sides;
mod sql;
mod text;
mod time_unit;
mod tokens;
mod tuning;

#[cfg(test)]
mod tests;

pub use changes::{Changes, Hunk, changes};
pub use columns::Columns;
pub use reading::{MAX_CODE_BYTES, Reading, Request, read};
pub use remark::{Fault, Mark, Remark, line_of};
pub use tuning::with_tuning;
