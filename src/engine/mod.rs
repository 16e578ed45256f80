//! Flink's windowing semantics. [`simulate`] replays a scenario once and keeps every decision, with its reason, in a
//! [`Run`], which can then answer for any step.
//!
//! ```text
//! replay ─▶ sources ─▶ valve ─▶ operator ─▶ operator ─▶ …      writes the log
//!                               assigner, trigger, timers,
//!                               evictor, aggregate
//! run, stage_run, standing, trace                              read it
//! ```
//!
//! Time and memory follow the events and results, never the time span, and nothing is stored per step but the step.

mod aggregate;
mod assigner;
mod contents;
mod evictor;
mod index;
mod key_groups;
mod log;
mod operator;
mod replay;
mod run;
mod running;
mod sessions;
mod sources;
mod stage_run;
mod standing;
mod timers;
mod trace;
mod trigger;
mod valve;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod random_scenarios;

pub use assigner::{Bounds, assign};
pub use evictor::effective_evictor;
pub use key_groups::{KEY_GROUPS, key_group, subtask_of_group};
pub use log::{
    Cause, Fate, Firing, FiringId, Held, NEVER, RecordId, Signal, SignalCause, SourceStatus, Step, StepIndex, Timing,
    Window, WindowId,
};
pub use run::{Run, SourceState, Summary};
pub use sources::lag_ms;
pub use stage_run::{Phase, Record, StageRun};
pub use standing::{Place, Standing, Verdict};
pub use trace::TraceLine;
pub use trigger::effective_trigger;

use crate::scenario::{Error, Scenario};

/// Runs a scenario as Apache Flink 2.3 would.
///
/// # Errors
/// If Flink would refuse the scenario, or the run would pass one of the limits in `docs/limits.md`.
pub fn simulate(scenario: &Scenario) -> Result<Run, Error> {
    scenario.check()?;
    replay::replay(scenario)
}
