//! Starting settings that suit the scale of a stream.

use super::{
    events::Events,
    model::{Scenario, Watermarks},
    stage::Stage,
    windows::Windows,
};
use crate::text::{DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS};

impl Scenario {
    /// Tumbling windows that each hold a few events of a key, and no delay, so that the disorder shows.
    pub(crate) fn suited_to(events: Events) -> Self {
        let (first_ms, last_ms) = bulk_of_times_ms(&events);
        let span_ms = (last_ms - first_ms) as f64;
        let events_per_window = (1.5 * (events.keys().count() - 1) as f64).max(10.0);
        let wanted_ms = (span_ms * events_per_window / events.len().max(1) as f64).min(span_ms / 4.0);
        // Events are lost only at a window's end, so windows far longer than the lags would hide them.
        let lag_ms = usual_largest_lag_ms(&events) as f64;
        let wanted_ms = if lag_ms > 0.0 && wanted_ms > 10.0 * lag_ms { lag_ms / 3.0 } else { wanted_ms };
        let size_ms = round_durations_ms().find(|&size_ms| size_ms as f64 >= wanted_ms).filter(|_| span_ms > 0.0);
        let windows = Windows::Tumbling { size_ms: size_ms.unwrap_or(SECOND_MS), offset_ms: 0 };
        Self::new(events, Some(Watermarks::after_each_event(0)), Stage::new(windows))
    }
}

/// The 99th percentile of how far an event is behind the newest of its source, among those that are.
fn usual_largest_lag_ms(events: &Events) -> i64 {
    let mut newest_ms = vec![i64::MIN; events.sources_used()];
    let lag_ms = |id| {
        let newest_ms = &mut newest_ms[usize::from(events.source(id))];
        *newest_ms = events.time_ms(id).max(*newest_ms);
        *newest_ms - events.time_ms(id)
    };
    let mut lags_ms: Vec<i64> = events.arrival_order().into_iter().map(lag_ms).filter(|&it| it > 0).collect();
    let rank = lags_ms.len() * 99 / 100;
    if lags_ms.is_empty() { 0 } else { *lags_ms.select_nth_unstable(rank).1 }
}

/// The durations that people choose, from 1 ms up.
pub fn round_durations_ms() -> impl Iterator<Item = i64> {
    const STEPS: [(i64, &[i64]); 5] = [
        (1, &[1, 2, 5, 10, 20, 50, 100, 200, 500]),
        (SECOND_MS, &[1, 2, 5, 10, 30]),
        (MINUTE_MS, &[1, 2, 5, 10, 30]),
        (HOUR_MS, &[1, 2, 6, 12]),
        (DAY_MS, &[1, 2, 7, 30, 100, 365, 3650, 36_500]),
    ];
    STEPS.into_iter().flat_map(|(unit_ms, counts)| counts.iter().map(move |count| count * unit_ms))
}

/// The least and greatest time, without those that lie far outside the rest, as a clock that was never set does.
pub fn bulk_of_times_ms(events: &Events) -> (i64, i64) {
    let mut sample: Vec<i64> = events.ids().step_by(events.len() / 1000 + 1).map(|id| events.time_ms(id)).collect();
    sample.sort_unstable();
    let (Some(&low_ms), Some(&high_ms)) = (sample.get(sample.len() / 6), sample.iter().nth_back(sample.len() / 6))
    else {
        return (0, 0);
    };
    let reach_ms = (high_ms - low_ms).max(SECOND_MS) * 10;
    let bulk = events
        .ids()
        .map(|id| events.time_ms(id))
        .filter(|time_ms| (low_ms - reach_ms..=high_ms + reach_ms).contains(time_ms));
    bulk.fold((low_ms, high_ms), |(first_ms, last_ms), time_ms| (first_ms.min(time_ms), last_ms.max(time_ms)))
}
