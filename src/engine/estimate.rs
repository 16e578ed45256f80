//! What a run will take at least, worked out before it starts, so that one which is far too large is refused at once.

use super::{
    assigner::{Bounds, assign},
    meter::{Cost, Meter, Work},
    plan::{Plan, Route, WindowPlan},
    trigger::effective_trigger,
};
use crate::scenario::{Clock, End, Error, EventId, Scenario, Stage, TriggerRule};

#[derive(Clone, Copy, Default)]
struct Counts {
    windows: f64,
    /// Firings of a continuous trigger.
    intervals: f64,
}

pub fn check(scenario: &Scenario, order: &[EventId], plans: &[Plan], meter: &Meter<'_>) -> Result<(), Error> {
    let mut records = (order.len() - scenario.events.placed_ids().len()) as f64;
    for (position, (stage, plan)) in scenario.stages.iter().zip(plans).enumerate() {
        // Only a run tells how many rows pair, or pass.
        if stage.windows.is_by_row() {
            records = 0.0;
            continue;
        }
        // Late records join no window, and only a run tells how many they are. Half of them are taken to be on time.
        let memberships = records * stage.windows.overlap() as f64 / if stage.is_event_time() { 2.0 } else { 1.0 };
        let counts = if position == 0 && may_be_large(scenario, meter) {
            first_stage(scenario, order)
        } else {
            Counts::default()
        };
        let results = match effective_trigger(stage).rule {
            _ if stage.join.is_some() => 0.0,
            TriggerRule::Default => counts.windows * f64::from(u8::from(stage.windows.has_bounds())),
            TriggerRule::Continuous { .. } => counts.intervals,
            TriggerRule::Count { count } => {
                (memberships / count as f64 - counts.windows).max(0.0)
                    * f64::from(u8::from(count == 1 || position == 0))
            }
            TriggerRule::Delta { .. } => 0.0,
        };
        let is_shared = matches!(plan, Plan::Cumulating { .. } | Plan::Window(WindowPlan { route: Route::Slices, .. }));
        let joining = Work::Memberships.cost(if is_shared || stage.windows.overlap() == 1 { 0.0 } else { memberships });
        meter.expect(position, Work::Windows.cost(counts.windows) + Work::Results.cost(results) + joining)?;
        records = results;
    }
    Ok(())
}

/// Whether a pass over the events is worth its time.
fn may_be_large(scenario: &Scenario, meter: &Meter<'_>) -> bool {
    let (stage, events) = (&scenario.stages[0], &scenario.events);
    let (overlap, (first_ms, last_ms)) = (stage.windows.overlap() as f64, events.time_range_ms().unwrap_or_default());
    let slides =
        stage.windows.length_ms().map_or(0.0, |length_ms| (last_ms - first_ms) as f64 / length_ms as f64 * overlap);
    let keys = events.keys().count() as f64;
    let by_span = match stage.windows.has_bounds() {
        false => keys,
        true if stage.is_event_time() => keys * (slides + overlap),
        true => f64::MAX,
    };
    let most_windows = by_span.min(events.len() as f64 * overlap);
    let most: Cost = Work::Windows.cost(most_windows) + Work::Results.cost(most_windows);
    matches!(stage.trigger.rule, TriggerRule::Continuous { .. }) || meter.times_limit(most) > 0.1
}

/// Counts only the windows that lie beyond all that a key has had. Those cannot have been cleared before they open.
fn first_stage(scenario: &Scenario, order: &[EventId]) -> Counts {
    let (stage, events) = (&scenario.stages[0], &*scenario.events);
    let clock_ms = |id| if stage.is_event_time() { events.time_ms(id) } else { events.arrival_ms(id) };
    let slide_ms =
        stage.windows.length_ms().map_or(f64::MAX, |length_ms| length_ms as f64 / stage.windows.overlap() as f64);
    let (mut counts, mut reached_ms, mut newest_ms) =
        (Counts::default(), vec![i64::MIN; events.keys().count()], i64::MIN);
    let continuous = continuous(scenario, stage, order);
    for (id, key) in order.iter().filter_map(|&id| Some((id, events.key_id(id)?))) {
        let (time_ms, reached_ms) = (clock_ms(id), &mut reached_ms[if stage.keyed { key as usize } else { 0 }]);
        newest_ms = newest_ms.max(time_ms);
        let latest = assign(stage.windows, time_ms, events.gap_ms(id)).next();
        let Some(Bounds { end_ms, .. }) =
            latest.filter(|it| it.end_ms > *reached_ms && (it.end_ms > newest_ms || scenario.watermarks.is_none()))
        else {
            continue;
        };
        let from_ms = time_ms.max(std::mem::replace(reached_ms, end_ms));
        let new = match stage.windows.merges() {
            true => f64::from(u8::from(from_ms == time_ms)),
            false => (end_ms.saturating_sub(from_ms) as f64 / slide_ms).ceil().max(1.0),
        };
        counts.windows += new;
        if let Some((interval_ms, horizon_ms)) = continuous {
            let lasts_ms = |from_ms: i64| end_ms.min(horizon_ms).saturating_sub(from_ms).max(0) as f64;
            let total_ms = if stage.windows.merges() {
                lasts_ms(from_ms)
            } else {
                new * (lasts_ms(time_ms) - (new - 1.0) * slide_ms / 2.0).max(0.0)
            };
            counts.intervals += total_ms / interval_ms as f64;
        }
    }
    counts
}

/// The interval of a trigger on the stage's own clock, and how far that clock gets.
fn continuous(scenario: &Scenario, stage: &Stage, order: &[EventId]) -> Option<(i64, i64)> {
    let TriggerRule::Continuous { clock, interval_ms } = stage.trigger.rule else { return None };
    let horizon_ms = match (clock, scenario.end) {
        _ if clock != stage.axis() => return None,
        (Clock::Processing, _) => scenario.events.arrival_ms(*order.last()?).max(scenario.until_ms.unwrap_or(i64::MIN)),
        (Clock::Event, End::Flush) => i64::MAX,
        (Clock::Event, End::Wait) => {
            scenario.events.time_range_ms()?.1 - scenario.watermarks.filter(|_| scenario.sources == 1)?.delay_ms
        }
    };
    Some((interval_ms, horizon_ms))
}
