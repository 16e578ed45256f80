//! What is still waiting to fire.

use super::phrases;
use crate::{
    engine::{NEVER, StageRun, StepIndex, Timing, WindowId, effective_trigger},
    scenario::{Clock, TriggerRule},
    text::{Arg, END_OF_TIME, Message, NO_WATERMARK, msg},
};

/// A stage's windows that still owe a result when the run ends.
pub struct Waiting<'a> {
    pub stage: StageRun<'a>,
    pub count: usize,
    /// The one that ends first.
    pub first: WindowId,
    pub wait: Wait,
}

/// What they wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Watermark,
    Clock,
    Count {
        count: i64,
    },
    Trigger,
    /// A global window without a trigger.
    Nothing,
}

impl<'a> Waiting<'a> {
    pub fn at_the_end(stage: StageRun<'a>) -> Option<Self> {
        let first = unfired(stage).min_by_key(|&id| stage.window(id).bounds.end_ms)?;
        let (trigger, has_bounds) = (effective_trigger(stage.settings), stage.settings.windows.has_bounds());
        let fires_at_end = match trigger.rule {
            TriggerRule::Default => has_bounds,
            TriggerRule::Continuous { clock, .. } => has_bounds && clock == stage.settings.clock,
            TriggerRule::Count { .. } | TriggerRule::Delta { .. } => false,
        };
        let wait = match trigger.rule {
            _ if fires_at_end && stage.settings.clock == Clock::Processing => Wait::Clock,
            _ if fires_at_end && stage.watermark_ms(stage.run.last_step()) != END_OF_TIME => Wait::Watermark,
            TriggerRule::Count { count } if !has_bounds => Wait::Count { count },
            TriggerRule::Default if trigger.timeout_ms.is_none() => Wait::Nothing,
            _ => Wait::Trigger,
        };
        Some(Self { stage, count: unfired(stage).count(), first, wait })
    }

    pub fn reason(&self) -> Message {
        let (stage, end, logged) = (self.stage, self.stage.run.last_step(), self.stage.window(self.first));
        let window = phrases::keyed_window(stage, logged.key, logged.bounds);
        let last = Arg::Time(logged.bounds.last_instant_ms());
        match (self.wait, stage.watermark_ms(end)) {
            (Wait::Watermark, NO_WATERMARK) => msg!("caption-left-no-watermark"),
            (Wait::Watermark, watermark_ms) => {
                msg!("caption-left-open", watermark = Arg::Watermark(watermark_ms), window = window, last = last)
            }
            (Wait::Clock, _) => {
                msg!("caption-left-by-clock", clock = Arg::Time(stage.run.clock_ms(end)), window = window, last = last)
            }
            (Wait::Count { count }, _) => {
                let taken = taken_since_firing(stage, self.first, end) as f64;
                msg!("caption-left-short", window = window, taken = taken, count = count as f64)
            }
            (Wait::Trigger, _) => msg!("caption-left-by-trigger", window = window),
            (Wait::Nothing, _) => msg!("caption-left-global"),
        }
    }
}

/// How many records a count or global window has taken since it last fired.
pub fn taken_since_firing(stage: StageRun<'_>, id: WindowId, step: StepIndex) -> usize {
    let window = stage.window(id);
    let since = stage.firings_of(id, step).last().map_or(0, |&firing| stage.firing(firing).step);
    let since = since.max(window.opened - 1);
    let taken_by = |step| stage.arrived(stage.records_of(window.key), step).len();
    taken_by(step) - taken_by(since)
}

/// The windows that still owe a result when the run ends.
pub fn unfired(stage: StageRun<'_>) -> impl Iterator<Item = WindowId> + Clone {
    let end = stage.run.last_step();
    let open = stage.windows().iter().zip(0..).filter(|(window, _)| window.closed == NEVER).map(|(_, id)| id);
    open.filter(move |&id| {
        if stage.settings.windows.has_bounds() {
            stage.firings_of(id, end).iter().all(|&firing| stage.firing(firing).timing == Timing::Early)
                && stage.members_at(id, end).next().is_some()
        } else {
            taken_since_firing(stage, id, end) > 0
        }
    })
}
