//! The disorder of a stream, whatever its windows.
//!
//! An event's lag is how far its time lies behind the newest time that its own source had shown when it arrived,
//! since each source has its own watermark. An event with any lag is out of order.

use serde::{Deserialize, Serialize};

use super::outliers::{Outlier, outliers};
use crate::scenario::{Scenario, round_durations_ms};

/// In thousandths.
pub const PERCENTILES: [usize; 4] = [500, 900, 990, 999];
const MOST_BARS: usize = 10;
const MOST_PERIODS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lags {
    pub events: usize,
    pub out_of_order: usize,
    /// At [`PERCENTILES`] of all the events, by nearest rank.
    pub percentiles_ms: [i64; 4],
    pub largest_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub all: Lags,
    pub by_source: Vec<Lags>,
    /// Periods of the arrival clock, equal in length, each with its start.
    pub over_time: Vec<(i64, Lags)>,
    /// How many lags are above the bound before, and at most this one.
    pub histogram: Vec<(i64, usize)>,
    /// The furthest first.
    pub outliers: Vec<Outlier>,
}

impl Lags {
    fn of(lags_ms: &[i64]) -> Self {
        let mut behind_ms: Vec<i64> = lags_ms.iter().copied().filter(|&lag_ms| lag_ms > 0).collect();
        behind_ms.sort_unstable();
        let (events, in_order) = (lags_ms.len(), lags_ms.len() - behind_ms.len());
        let at_rank = |rank: usize| rank.checked_sub(in_order + 1).map_or(0, |index| behind_ms[index]);
        let percentiles_ms =
            PERCENTILES.map(|thousandths| at_rank((events as u64 * thousandths as u64).div_ceil(1000) as usize));
        Self { events, out_of_order: behind_ms.len(), percentiles_ms, largest_ms: at_rank(events) }
    }
}

pub fn profile(scenario: &Scenario) -> Profile {
    let events = &*scenario.events;
    let mut order = events.arrival_order();
    order.retain(|&id| events.key_id(id).is_some());
    let (Some(&first), Some(&last)) = (order.first(), order.last()) else { return Profile::default() };
    let (first_ms, last_ms) = (events.arrival_ms(first), events.arrival_ms(last));
    let period_ms = (last_ms - first_ms) / order.len().div_ceil(4).min(MOST_PERIODS) as i64 + 1;

    let mut newest_ms = vec![i64::MIN; scenario.sources];
    let mut all = Vec::with_capacity(order.len());
    let mut by_source = vec![Vec::new(); scenario.sources];
    let mut by_period = vec![Vec::new(); ((last_ms - first_ms) / period_ms) as usize + 1];
    for &id in &order {
        let (source, time_ms) = (usize::from(events.source(id)), events.time_ms(id));
        newest_ms[source] = newest_ms[source].max(time_ms);
        let lag_ms = newest_ms[source] - time_ms;
        all.push(lag_ms);
        by_source[source].push(lag_ms);
        by_period[((events.arrival_ms(id) - first_ms) / period_ms) as usize].push(lag_ms);
    }
    Profile {
        all: Lags::of(&all),
        by_source: by_source.iter().map(|lags_ms| Lags::of(lags_ms)).collect(),
        over_time: by_period
            .iter()
            .zip(0..)
            .map(|(lags_ms, period)| (first_ms + period * period_ms, Lags::of(lags_ms)))
            .collect(),
        histogram: histogram(&all),
        outliers: outliers(scenario, &order),
    }
}

/// Lags span orders of magnitude, so the bounds are round durations. The first bar takes all that is smaller.
fn histogram(lags_ms: &[i64]) -> Vec<(i64, usize)> {
    let largest_ms = lags_ms.iter().copied().max().unwrap_or(0);
    let mut bars: Vec<(i64, usize)> = round_durations_ms().chain([largest_ms]).map(|bound_ms| (bound_ms, 0)).collect();
    bars.truncate(bars.iter().position(|&(bound_ms, _)| bound_ms >= largest_ms).map_or(0, |last| last + 1));
    for &lag_ms in lags_ms.iter().filter(|&&lag_ms| lag_ms > 0) {
        let bar = bars.partition_point(|&(bound_ms, _)| bound_ms < lag_ms);
        bars[bar].1 += 1;
    }
    bars.drain(..bars.iter().take_while(|(_, count)| *count == 0).count());
    // Empty bars give way first, so that one outlier does not squeeze all other lags into a single bar.
    while bars.len() > MOST_BARS {
        let merged = bars.iter().position(|(_, count)| *count == 0).unwrap_or(0);
        let (_, count) = bars.remove(merged);
        bars[merged].1 += count;
    }
    bars
}
