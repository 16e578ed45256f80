//! Windows that never give their result. That the last few of a live stream are still open is no fault.

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
    traffic::round_down_ms,
};
use crate::{
    explain::{
        Subject,
        phrases::{self, then},
        waiting::Waiting,
    },
    export::JobChange,
    run::{Awaited, StageRun, Wait, WindowId},
    scenario::{Clock, Edit, End, Setting, StageEdit, Trigger, TriggerRule},
    text::{Arg, SECOND_MS, msg},
};

/// Small enough to fire in a stream that was typed by hand.
const EXAMPLE_COUNT: i64 = 2;

pub fn find(case: &Case<'_>) -> Option<Finding> {
    by_trigger(case).or_else(|| before_first_end(case))
}

/// Event time has not reached any window's end, so that only the end of input can fire one.
fn before_first_end(case: &Case<'_>) -> Option<Finding> {
    let (run, stage) = (case.run, case.stage);
    let (id, window) = (0..)
        .zip(stage.windows())
        .filter(|(_, it)| {
            stage.settings.windows.has_bounds() && stage.live_firings().is_empty() && it.merged_into.is_none()
        })
        .min_by_key(|(_, it)| it.bounds.end_ms)?;
    let step = run.last_step_of_input().max(window.opened);
    let Awaited::End { clock: Clock::Event, due_ms, .. } = stage.wait(id, step).awaited else { return None };
    // A join's window can close and give nothing.
    if stage.settings.join.is_some() && due_ms <= stage.watermark_ms(step) {
        return None;
    }
    let (length_ms, (first_ms, newest_ms)) = (case.length_ms()?, stage.record_range_ms()?);
    // A sample that stops just short of its first result is no fault, if the end of input then gives that.
    let is_nearly_due = (length_ms / 2..=3 * (length_ms + case.delay_ms())).contains(&(newest_ms - first_ms));
    if is_nearly_due && run.scenario().end == End::Flush {
        return None;
    }
    let name = phrases::keyed_window(stage, window.key, window.bounds);
    let needed = Arg::Time(run.event_needed_ms(due_ms).unwrap_or(due_ms));
    let needs = msg!("diagnosis-first-end-evidence", window = name, needed = needed, newest = Arg::Time(newest_ms));
    let (kind, title, evidence) = match run.scenario().end {
        End::Flush => (
            Kind::EndOfInput,
            msg!("diagnosis-end-of-input"),
            then(msg!("diagnosis-end-of-input-evidence", count = stage.firings().len()), needs),
        ),
        End::Wait => (Kind::NeverFires, msg!("diagnosis-nothing-fires"), needs),
    };
    let lasts_ms = run.clock_ms(run.last_step()) - run.clock_ms(window.opened);
    let interval_ms = round_down_ms((lasts_ms / 2).min(length_ms).max(1));
    let edit =
        Edit::Stage(0, StageEdit::TriggerRule(TriggerRule::Continuous { clock: Clock::Processing, interval_ms }));
    let change = JobChange::EarlyResults { interval_ms };
    let trial = Trial::new(msg!("fix-early-results", interval = Arg::Duration(interval_ms)), edit, change)
        .at_price(msg!("fix-early-price"));
    let is_endless = window.bounds.end_ms - window.bounds.start_ms > 3 * length_ms;
    let advice = if is_endless { msg!("diagnosis-endless-session") } else { msg!("diagnosis-open-advice") };
    let finding = Finding::new(kind, case.events.len(), title, evidence, advice).in_stage(stage);
    Some(finding.seen(Subject::Window { stage: 0, id }, step).trying((run.stages().len() == 1).then_some(trial)))
}

/// One stage that waits starves all those after it, so only the first is told of.
pub fn by_trigger(case: &Case<'_>) -> Option<Finding> {
    case.run
        .stages()
        .filter(|stage| stage.settings.takes().clock)
        .find_map(|stage| Some(of_stage(stage)?.in_stage(stage)))
}

fn of_stage(stage: StageRun<'_>) -> Option<Finding> {
    let Some(waiting) = Waiting::at_the_end(stage) else { return cleared_unfired(stage) };
    let (position, end) = (stage.position, stage.run.last_step());
    let is_ongoing = !stage.firings().is_empty() && stage.run.scenario().end == End::Wait;
    if waiting.is_for_watermark() || is_ongoing {
        return None;
    }
    let title = match waiting.count {
        _ if stage.firings().is_empty() => msg!("diagnosis-nothing-fires"),
        count => msg!("diagnosis-last-window", count = count),
    };
    let found =
        |advice| Finding::new(Kind::NeverFires, stage.held(end).elements as usize, title, waiting.reason(), advice);
    let finding = match (waiting.wait.awaited, waiting.wait.timeout_ms) {
        (Awaited::Count { count, .. }, None) if !stage.settings.windows.has_bounds() => {
            unfilled(stage, waiting.first, count)
        }
        (Awaited::Nothing, None) => {
            let edit = Edit::Stage(position, StageEdit::TriggerRule(TriggerRule::Count { count: EXAMPLE_COUNT }));
            let change = JobChange::CountTrigger { count: EXAMPLE_COUNT };
            found(msg!("diagnosis-global-advice")).trying(Trial::new(
                msg!("fix-count-trigger", count = EXAMPLE_COUNT as u64),
                edit,
                change,
            ))
        }
        _ => match clock_needed_ms(stage, waiting.wait) {
            Some(until_ms) => found(msg!("diagnosis-clock-advice")).trying(Trial::new(
                msg!("fix-run-on", until = Arg::Time(until_ms)),
                Edit::Until(Some(until_ms)),
                JobChange::KeepRunning,
            )),
            None if stage.settings.windows.has_bounds() => {
                found(msg!("diagnosis-trigger-advice")).trying(default_trigger(stage))
            }
            // A delta trigger on a global window is meant to keep quiet about most elements.
            None if !stage.firings().is_empty() => return None,
            None => found(msg!("diagnosis-trigger-advice")).trying(timeout(stage, 1)),
        },
    };
    Some(finding.seen(Subject::Window { stage: position, id: waiting.first }, end))
}

/// How far the clock must run for the timers of the waiting windows, if they have any.
fn clock_needed_ms(stage: StageRun<'_>, wait: Wait) -> Option<i64> {
    let now_ms = stage.run.clock_ms(stage.run.last_step());
    match wait.awaited {
        Awaited::End { clock: Clock::Processing, .. } => stage.unfired().map(|id| stage.window(id).bounds.end_ms).max(),
        Awaited::Interval { interval_ms } | Awaited::End { early_every_ms: Some(interval_ms), .. } => {
            Some(now_ms + interval_ms)
        }
        _ => wait.timeout_ms.map(|timeout_ms| now_ms + timeout_ms),
    }
}

/// Windows with an end, whose trigger let every one of them go without a result.
fn cleared_unfired(stage: StageRun<'_>) -> Option<Finding> {
    let first = stage.windows().iter().position(|window| window.merged_into.is_none());
    let id = first.filter(|_| stage.firings().is_empty())? as WindowId;
    let window = stage.window(id);
    let evidence = msg!("diagnosis-cleared-evidence", window = phrases::keyed_window(stage, window.key, window.bounds));
    let (title, advice) = (msg!("diagnosis-nothing-fires"), msg!("diagnosis-trigger-advice"));
    let finding = Finding::new(Kind::NeverFires, stage.run.scenario().events.len(), title, evidence, advice)
        .trying(default_trigger(stage));
    Some(finding.seen(Subject::Window { stage: stage.position, id }, window.closed.min(stage.run.last_step())))
}

fn default_trigger(stage: StageRun<'_>) -> Trial {
    let edit = Edit::Stage(stage.position, StageEdit::Trigger(Trigger::default()));
    Trial::new(msg!("fix-default-trigger"), edit, JobChange::DefaultTrigger)
}

fn unfilled(stage: StageRun<'_>, first: WindowId, count: i64) -> Finding {
    let end = stage.run.last_step();
    let left: usize = stage.unfired().map(|id| stage.taken_since_firing(id, end)).sum();
    let evidence = msg!(
        "diagnosis-count-evidence",
        window = phrases::keyed_window(stage, stage.window(first).key, stage.window(first).bounds),
        taken = stage.taken_since_firing(first, end) as f64,
        count = count as f64,
        left = left
    );
    let (title, advice) = (msg!("diagnosis-count"), msg!("diagnosis-count-advice"));
    Finding::new(Kind::UnfilledCount, left, title, evidence, advice).trying(timeout(stage, count))
}

/// A timeout some times longer than a key usually takes to send `count` records, and a clock that runs on for it.
fn timeout(stage: StageRun<'_>, count: i64) -> Trial {
    let (position, end_ms) = (stage.position, stage.run.clock_ms(stage.run.last_step()));
    let records: usize = stage.keys().iter().map(|&key| stage.records_of(key).len()).sum();
    let share = (count as f64 * stage.keys().len() as f64 / records as f64).min(1.0);
    let timeout_ms = round_down_ms(((4.0 * share * (end_ms - stage.run.clock_ms(0)) as f64) as i64).max(SECOND_MS));
    let edit =
        Edit::All(vec![Edit::Set(Setting::Timeout(position), timeout_ms), Edit::Until(Some(end_ms + timeout_ms))]);
    let change = JobChange::TriggerTimeout { timeout_ms };
    Trial::new(msg!("fix-timeout", timeout = Arg::Duration(timeout_ms)), edit, change)
        .at_price(msg!("fix-timeout-price"))
}
