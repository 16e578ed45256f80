//! What one choice of delay and lateness costs.

use serde::{Deserialize, Serialize};

use super::lossless::Lossless;
use crate::{
    engine::{Run, Timing},
    text::END_OF_TIME,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub delay_ms: i64,
    pub lateness_ms: i64,
    /// Records that were dropped or sent to a side output.
    pub lost: usize,
    pub results: usize,
    /// Results that come after a window's end has passed the watermark.
    pub late_firings: usize,
    /// Windows whose final result is missing, or is not the lossless one.
    pub wrong_windows: usize,
    /// `None` if only the end of the input fires windows.
    pub wait_ms: Option<i64>,
    pub peak_windows: u32,
    pub peak_elements: u32,
}

impl Point {
    pub fn of(run: &Run, lossless: &Lossless) -> Self {
        let (stage, summary) = (run.stage(0_usize), run.summary());
        let (peak_windows, peak_elements) = stage.most_held();
        Self {
            delay_ms: run.scenario().watermarks.map_or(0, |watermarks| watermarks.delay_ms),
            lateness_ms: stage.settings.allowed_lateness_ms,
            lost: summary.late,
            results: summary.results,
            late_firings: stage.firings().iter().filter(|firing| firing.timing == Timing::Late).count(),
            wrong_windows: lossless.beside(run).filter(|pair| pair.is_wrong()).count(),
            wait_ms: mean_wait_ms(run),
            peak_windows,
            peak_elements,
        }
    }
}

/// From the arrival of the first event past a window's end to the window's on-time result. Both are read on the
/// arrival clock, so it does not matter how far the senders' clocks are off.
fn mean_wait_ms(run: &Run) -> Option<i64> {
    let (stage, events) = (run.stage(0_usize), &*run.scenario().events);
    let mut newest: Vec<(i64, i64)> = Vec::new();
    for &id in run.arrival_order().iter().filter(|&&id| events.key_id(id).is_some()) {
        if newest.last().is_none_or(|&(time_ms, _)| time_ms < events.time_ms(id)) {
            newest.push((events.time_ms(id), events.arrival_ms(id)));
        }
    }
    let flush = stage.watermarks(run.last_step()).last().filter(|(_, watermark_ms)| *watermark_ms == END_OF_TIME);
    let before_flush = stage.firings_by(flush.map_or(run.last_step(), |(step, _)| *step));
    let (mut total_ms, mut count) = (0_i128, 0);
    for firing in before_flush.iter().filter(|firing| firing.timing == Timing::OnTime && stage.settings.is_event_time())
    {
        let first_past = newest.get(newest.partition_point(|&(time_ms, _)| time_ms < firing.bounds.end_ms));
        total_ms += first_past.map_or(0, |&(_, arrival_ms)| (run.clock_ms(firing.step) - arrival_ms).max(0)) as i128;
        count += 1;
    }
    (count > 0).then(|| ((total_ms + count / 2) / count) as i64)
}
