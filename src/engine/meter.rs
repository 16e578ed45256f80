//! Adds up the memory and the time that a run takes, tells of its progress, and stops one that is too large.
//!
//! It counts work and reads no clock, so a scenario is refused, or not, on every machine alike.

use std::cell::Cell;

use crate::{
    scenario::{Error, EvictorRule, Scenario, TriggerRule, Windows, limits},
    text::{Arg, Message, msg},
};

/// How much a run may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Up to the limits in `docs/limits.md`.
    Full,
    /// A few milliseconds. A run that is refused for its work may still succeed with [`Self::Full`].
    Brief,
    /// Only the steps up to this processing time. The run's last step stands for all that would follow.
    Partial { through_ms: i64 },
}

#[derive(Clone, Copy)]
pub enum Work {
    Windows,
    /// One that raises the most that are open at once.
    OpenWindows,
    Results,
    /// Those that are kept by themselves, with the step in which they leave.
    Rows,
    /// Records put in a window.
    Memberships,
    /// Elements or slices that are looked at again.
    Visits,
}

/// Bytes and nanoseconds.
#[derive(Clone, Copy, Default)]
pub struct Cost(pub f64, pub f64);

impl Work {
    /// The sizes are those of the log and its indexes. The times are from `./dev bench`, rounded.
    pub fn cost(self, amount: f64) -> Cost {
        let (bytes, time_ns) = match self {
            Self::Windows => (52.0, 400.0),
            Self::OpenWindows => (350.0, 500.0),
            Self::Results => (130.0, 120.0),
            Self::Rows => (90.0, 100.0),
            Self::Memberships => (8.0, 60.0),
            Self::Visits => (0.0, 5.0),
        };
        Cost(bytes * amount, time_ns * amount)
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

const BRIEF: Cost = Cost(2e7, 2e7);
const CHECK_EVERY_NS: f64 = 5e6;
/// From so much work on, the rest of a run is expected to go on at the same rate.
const EXTRAPOLATES_FROM_NS: f64 = 7e8;
/// An extrapolation is rough, so it must pass the limit this many times.
const EXTRAPOLATION_MARGIN: f64 = 1.5;

pub struct Meter<'a> {
    scenario: &'a Scenario,
    limit: Cost,
    spent: Cell<Cost>,
    next_check_ns: Cell<f64>,
    /// What is known beforehand. The run takes at least that.
    estimate: Cell<Cost>,
    pub rows_done: Cell<usize>,
    progress: &'a dyn Fn(f64),
}

#[derive(Clone, Copy)]
pub struct StageMeter<'a> {
    meter: &'a Meter<'a>,
    pub position: u8,
}

impl<'a> Meter<'a> {
    pub fn new(scenario: &'a Scenario, effort: Effort, progress: &'a dyn Fn(f64)) -> Self {
        let limit =
            if effort == Effort::Brief { BRIEF } else { Cost(limits::MAX_RUN_BYTES, limits::MAX_RUN_SECONDS * 1e9) };
        let (spent, next_check_ns, estimate, rows_done) = Default::default();
        Self { scenario, limit, spent, next_check_ns, estimate, rows_done, progress }
    }

    pub fn for_stage(&'a self, position: usize) -> StageMeter<'a> {
        StageMeter { meter: self, position: position as u8 }
    }

    /// How many times the limit a cost is.
    pub fn times_limit(&self, cost: Cost) -> f64 {
        (cost.0 / self.limit.0).max(cost.1 / self.limit.1)
    }

    /// Refuses at once if a stage is known to be too large, with those before it.
    pub fn expect(&self, position: usize, cost: Cost) -> Result<(), Error> {
        self.estimate.set(self.estimate.get() + cost);
        if self.times_limit(self.estimate.get()) > 1.0 {
            Err(self.refusal(position, self.estimate.get()))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn check(&self, position: usize) -> Result<(), Error> {
        let (spent, rows) =
            (self.spent.get(), (self.rows_done.get() + 1) as f64 / (self.scenario.events.len() + 1) as f64);
        self.next_check_ns.set(spent.1 + CHECK_EVERY_NS);
        (self.progress)(rows.min(spent.1 / self.estimate.get().1));
        let expected = Cost(spent.0 / rows, spent.1 / rows);
        let is_hopeless = spent.1 >= EXTRAPOLATES_FROM_NS && self.times_limit(expected) > EXTRAPOLATION_MARGIN;
        if is_hopeless || self.times_limit(spent) > 1.0 { Err(self.refusal(position, expected)) } else { Ok(()) }
    }

    fn refusal(&self, position: usize, cost: Cost) -> Error {
        let need = match cost.0 / self.limit.0 >= cost.1 / self.limit.1 {
            true => msg!("limit-run-memory", need = (cost.0 / 1e8).ceil() / 10.0, limit = self.limit.0 / 1e9),
            false => {
                let [need, limit] =
                    [cost.1, self.limit.1].map(|time_ns| Arg::Duration((time_ns / 1e9).ceil().min(1e11) as i64 * 1000));
                msg!("limit-run-time", need = need, limit = limit)
            }
        };
        let error = Error::at(format!("windows[{position}]"), self.cause(position, need));
        Error { times_too_large: Some(self.times_limit(cost)), ..error }
    }

    /// In the user's own settings.
    fn cause(&self, position: usize, need: Message) -> Message {
        let stage = &self.scenario.stages[position];
        let keys = if stage.keyed { self.scenario.events.keys().count().saturating_sub(1).max(1) } else { 1 };
        match (stage.trigger.rule, stage.evictor.map(|it| it.rule), stage.windows) {
            (TriggerRule::Continuous { interval_ms, .. }, ..) => {
                msg!("limit-run-interval", interval = Arg::Duration(interval_ms), keys = keys, need = need)
            }
            (_, Some(EvictorRule::Count { .. } | EvictorRule::Time { .. } | EvictorRule::Delta { .. }), _) => {
                msg!("limit-run-evictor", need = need)
            }
            _ if stage.join.is_some() => msg!("limit-run-join", keys = keys, need = need),
            (
                ..,
                Windows::Cumulating { size_ms, step_ms: slide_ms, .. } | Windows::Sliding { size_ms, slide_ms, .. },
            ) => {
                msg!(
                    "limit-run-sliding",
                    size = Arg::Duration(size_ms),
                    slide = Arg::Duration(slide_ms),
                    keys = keys,
                    need = need
                )
            }
            (.., Windows::Count { size, slide: Some(slide) }) => {
                msg!("limit-run-count", size = size as u64, slide = slide as u64, need = need)
            }
            _ => msg!("limit-run-results", events = self.scenario.events.len(), need = need),
        }
    }
}

impl StageMeter<'_> {
    #[inline]
    pub fn spend(self, work: Work, amount: usize) -> Result<(), Error> {
        let spent = self.meter.spent.get() + work.cost(amount as f64);
        self.meter.spent.set(spent);
        if spent.1 < self.meter.next_check_ns.get() { Ok(()) } else { self.meter.check(self.position.into()) }
    }

    /// The log counts what a stage holds in 32 bits.
    #[cold]
    pub fn too_many_elements(self) -> Error {
        let error = Error::at(format!("windows[{}]", self.position), msg!("limit-elements", limit = u32::MAX));
        Error {
            times_too_large: Some(
                (self.meter.scenario.events.len() + 1) as f64 / (self.meter.rows_done.get() + 1) as f64,
            ),
            ..error
        }
    }
}
