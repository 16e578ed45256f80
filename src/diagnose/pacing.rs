//! Watermarks that are never sent, sent too seldom, or held further back than the stream needs.

use super::{
    case::Case,
    disorder,
    finding::{Finding, Kind, Trial},
    silent::DEFAULT_TICK_MS,
    traffic::round_up_ms,
};
use crate::{
    explain::Subject,
    export::JobChange,
    run::Window,
    scenario::{Edit, Setting, Watermarks},
    text::{Arg, END_OF_TIME, MINUTE_MS, SECOND_MS, msg},
};

const FEWEST_IN_A_BURST: usize = 3;
/// In a burst, event time runs at least this many times as fast as the clock.
const BURST_SPEED: i64 = 5;

/// The most that any event is behind the newest of its own source.
fn largest_lag_ms(case: &Case<'_>) -> i64 {
    let lags_ms = case.traffic().iter().flat_map(|traffic| {
        traffic.ids.iter().map(|&id| case.events.time_ms(id)).scan(i64::MIN, |newest_ms, time_ms| {
            *newest_ms = time_ms.max(*newest_ms);
            Some(*newest_ms - time_ms)
        })
    });
    lags_ms.max().unwrap_or(0)
}

pub fn none_sent(case: &Case<'_>) -> Option<Finding> {
    let (run, end) = (case.run, case.run.last_step());
    let has_sent = |source| run.signals(source, end).first().is_some_and(|signal| signal.watermark_ms != END_OF_TIME);
    let stage = run.stages().find(|stage| stage.settings.is_event_time() && !stage.windows().is_empty())?;
    if case.watermarks().is_some() || (0..run.scenario().sources).any(has_sent) {
        return None;
    }
    // An interval join pairs rows as they come, and needs the watermark only to let go of them.
    let (title, evidence) = match stage.settings.kind() {
        crate::scenario::Kind::IntervalJoin => {
            (msg!("diagnosis-no-watermarks-join"), msg!("diagnosis-no-watermarks-rows", count = stage.windows().len()))
        }
        _ => (msg!("diagnosis-no-watermarks"), msg!("diagnosis-no-watermarks-evidence", count = stage.windows().len())),
    };
    let advice = msg!("diagnosis-no-watermarks-advice");
    let delay_ms = round_up_ms(largest_lag_ms(case));
    let edit = Edit::Watermarks(Some(Watermarks::after_each_event(delay_ms)));
    let trial =
        Trial { label: msg!("fix-watermarks", delay = Arg::Duration(delay_ms)), edit, ..disorder::delay(delay_ms) };
    let finding = Finding::new(Kind::NoWatermarks, case.events.len(), title, evidence, advice);
    Some(finding.seen(Subject::Watermark { stage: stage.position }, run.last_step_of_input()).trying(trial))
}

pub fn long_delay(case: &Case<'_>) -> Option<Finding> {
    let length_ms = case.length_ms()?;
    let newest_ms = case.stage.record_range_ms()?.1;
    let is_long_over = |window: &Window| window.merged_into.is_none() && window.bounds.end_ms < newest_ms - length_ms;
    let is_all_held = case.stage.settings.kind() != crate::scenario::Kind::IntervalJoin
        && case.stage.live_firings().is_empty()
        && case.stage.windows().iter().any(is_long_over);
    let delay_ms =
        Some(case.delay_ms()).filter(|&it| it > (10 * length_ms).max(MINUTE_MS) || (is_all_held && it > length_ms))?;
    let lag_ms = Some(largest_lag_ms(case)).filter(|&lag_ms| delay_ms > if is_all_held { 2 } else { 10 } * lag_ms)?;
    let evidence = msg!("diagnosis-long-delay-evidence", delay = Arg::Duration(delay_ms), lag = Arg::Duration(lag_ms));
    let finding = Finding::new(
        Kind::LongDelay,
        case.events.len().div_ceil(2),
        msg!("diagnosis-long-delay"),
        evidence,
        msg!("diagnosis-long-delay-advice"),
    );
    let trial = disorder::delay(round_up_ms(lag_ms)).at_price(msg!("fix-shorter-price"));
    Some(finding.seen(Subject::Watermark { stage: 0 }, case.run.last_step_of_input()).trying(trial))
}

pub fn slow_timer(case: &Case<'_>) -> Option<Finding> {
    let every_ms = case.watermarks().filter(|it| it.every_events.is_none())?.every_ms?;
    if every_ms <= (5 * case.length_ms()?).max(10 * SECOND_MS) {
        return None;
    }
    let evidence = msg!("diagnosis-timer-evidence", every = Arg::Duration(every_ms));
    let finding = Finding::new(
        Kind::SlowTimer,
        case.events.len().div_ceil(2),
        msg!("diagnosis-timer"),
        evidence,
        msg!("diagnosis-timer-advice"),
    );

    let trial = Trial::new(
        msg!("fix-timer", every = Arg::Duration(DEFAULT_TICK_MS)),
        Edit::Set(Setting::EveryMs, DEFAULT_TICK_MS),
        JobChange::WatermarkInterval { every_ms: DEFAULT_TICK_MS },
    );
    Some(finding.seen(Subject::Watermark { stage: 0 }, case.run.last_step_of_input()).trying(trial))
}

/// One source's events between two ticks.
#[derive(Clone, Copy)]
struct Burst {
    tick_ms: i64,
    events: usize,
    /// The newest time after the first of them, and after the last.
    from_ms: i64,
    to_ms: i64,
    last: u32,
}

/// It hides late events, which a watermark after each event would show.
pub fn burst(case: &Case<'_>) -> Option<Finding> {
    let Case { run, events, stage, .. } = *case;
    let settings = run.scenario().watermarks.filter(|settings| settings.every_events.is_none())?;
    let every_ms = settings.every_ms.filter(|_| stage.settings.is_event_time() && case.misses.is_empty())?;
    let passes_a_window = |burst: &Burst| {
        let first = stage.bounds_covering(burst.from_ms).next();
        first
            .and_then(|bounds| run.event_needed_ms(bounds.last_instant_ms()))
            .is_some_and(|needed_ms| needed_ms <= burst.to_ms)
    };
    let quiet = Burst { tick_ms: i64::MIN, events: 0, from_ms: i64::MIN, to_ms: i64::MIN, last: 0 };
    let (mut present, mut largest) = (vec![quiet; run.scenario().sources], quiet);
    for &id in run.arrival_order().iter().filter(|&&id| events.key_id(id).is_some()) {
        let (burst, arrival_ms) = (&mut present[usize::from(events.source(id))], events.arrival_ms(id));
        (burst.to_ms, burst.last) = (burst.to_ms.max(events.time_ms(id)), id);
        if arrival_ms > burst.tick_ms {
            let tick_ms = arrival_ms + (-arrival_ms).rem_euclid(every_ms);
            *burst = Burst { tick_ms, events: 0, from_ms: burst.to_ms, ..*burst };
        }
        burst.events += 1;
        if burst.to_ms - burst.from_ms >= BURST_SPEED * every_ms
            && burst.events > largest.events
            && passes_a_window(burst)
        {
            largest = *burst;
        }
    }
    // Disorder alone also makes the newest time jump, above all at the start.
    let (lasts_ms, (first_ms, last_ms)) = (run.clock_ms(run.last_step()) - run.clock_ms(0), stage.record_range_ms()?);
    let usual = events.len() as f64 * every_ms as f64 / (lasts_ms + every_ms) as f64 / present.len() as f64;
    let stands_out =
        largest.events as f64 >= BURST_SPEED as f64 * usual || last_ms - first_ms >= BURST_SPEED * lasts_ms;
    if largest.events < FEWEST_IN_A_BURST || !stands_out {
        return None;
    }
    let step = run.step_of_row(largest.last);
    let evidence = msg!(
        "diagnosis-burst-evidence",
        count = largest.events,
        every = Arg::Duration(every_ms),
        from = Arg::Time(largest.from_ms),
        to = Arg::Time(largest.to_ms),
        watermark = Arg::Watermark(stage.watermark_ms(step))
    );

    let finding = Finding::new(Kind::Burst, 1, msg!("diagnosis-burst"), evidence, msg!("diagnosis-burst-advice"));
    Some(finding.seen(Subject::Watermark { stage: 0 }, step).trying(Trial::new(
        msg!("fix-each-event"),
        Edit::Set(Setting::EveryEvents, 1),
        JobChange::WatermarkAfterEachEvent,
    )))
}
