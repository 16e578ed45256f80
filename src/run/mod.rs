//! The one source of facts about a finished run, at any step. Captions, reasons, scenes and lessons read from here, and
//! never work out lateness, firing or a watermark from the settings.
//!
//! The engine's log has only the exceptions. The rest is answered by the engine's own rules, so memory stays level.
//!
//! | File | Answers |
//! |---|---|
//! | `whole.rs`, `stage.rs` | The steps; a stage's watermark and what it holds |
//! | `records.rs`, `record_state.rs`, `missed.rs` | Which windows a record joined and missed, and what it was judged by |
//! | `misses.rs` | Every record that missed a window |
//! | `waits.rs` | What a result waited for |
//! | `windows.rs`, `waiting.rs` | What a window holds, and what it waits for |
//! | `results.rs` | What is behind a result, and what replaces it |
//! | `rows.rs`, `pairs.rs` | Where a row that is kept by itself stands; why two rows paired, or did not |
//! | `landmarks.rs` | Where the next firing or drop is |
//! | `watermarks.rs` | What raised the watermark, and what holds it |

mod addresses;
mod index;
mod landmarks;
mod missed;
mod misses;
mod pairs;
mod record_state;
mod records;
mod results;
mod rows;
mod stage;
mod stage_data;
mod stream_index;
mod trace;
mod waiting;
mod waits;
mod watermarks;
mod whole;
mod windows;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use missed::Missed;
pub use misses::Miss;
pub use pairs::{ByTime, Pairing};
pub use record_state::{Place, Timeliness, Verdict};
pub use results::is_same_value;
pub use rows::RowState;
pub use stage::StageRun;
pub use stream_index::StreamIndex;
pub use trace::TraceLine;
pub use waiting::{Awaited, Wait};
pub use waits::WaitParts;
pub use watermarks::{Derivation, Holder};
pub use whole::{Run, Summary};
pub use windows::Phase;

pub use crate::engine::{
    Bounds, Cause, Fate, Firing, FiringId, Held, KeyGroups, NEVER, RecordId, Signal, SignalCause, SourceStatus, Step,
    StepIndex, Timing, Window, WindowId,
};
use crate::{
    engine::{Effort, Log, replay},
    scenario::{Error, EventId, Scenario},
};

const MOST_BRIEF_EVENTS: usize = 20_000;

/// Runs a scenario as Apache Flink 2.3 would.
///
/// # Errors
/// If Flink would refuse the scenario, or the run would pass one of the limits in `docs/limits.md`.
pub fn simulate(scenario: &Scenario) -> Result<Run, Error> {
    simulate_with_progress(scenario, None, None, &|_| {})
}

/// `known` is the index of an earlier run, if it [is the same](StreamIndex::is_same). `progress` is told the share that
/// is done. With `through_ms` the run is partial: it has the steps up to that processing time, and then a last one that
/// stands for all the others and must not be shown.
pub(crate) fn simulate_with_progress(
    scenario: &Scenario,
    known: Option<Arc<StreamIndex>>,
    through_ms: Option<i64>,
    progress: &dyn Fn(f64),
) -> Result<Run, Error> {
    scenario.check()?;
    let effort = through_ms.map_or(Effort::Full, |through_ms| Effort::Partial { through_ms });
    indexed(scenario, known, |order| replay(scenario, order, effort, true, progress))
}

/// A run that is refused builds no index.
fn indexed(
    scenario: &Scenario,
    known: Option<Arc<StreamIndex>>,
    replay: impl FnOnce(&[EventId]) -> Result<Log, Error>,
) -> Result<Run, Error> {
    let order = if known.is_some() { Vec::new() } else { scenario.events.arrival_order() };
    let log = replay(known.as_ref().map_or(&order, |index| &index.order))?;
    Ok(Run::new(scenario, known.unwrap_or_else(|| Arc::new(StreamIndex::new(scenario, order))), log))
}

/// The same as [`simulate`], if it takes only a few milliseconds.
pub(crate) fn simulate_briefly(scenario: &Scenario) -> Option<Result<Run, Error>> {
    if scenario.events.len() > MOST_BRIEF_EVENTS {
        return None;
    }
    match scenario.check() {
        Ok(()) => indexed(scenario, None, |order| replay(scenario, order, Effort::Brief, true, &|_| {})).ok().map(Ok),
        Err(error) => Some(Err(error)),
    }
}
