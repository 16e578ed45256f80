//! Which stretch of time a camera has in view.

use super::{
    camera::{Camera, is_long},
    frame::Frame,
    geometry::lerp,
    ruler::TimeRange,
};
use crate::{
    run::{Bounds, Run, StepIndex},
    scenario::Clock,
};

impl Frame<'_> {
    pub fn range(&self, clock: Clock) -> TimeRange {
        let run = self.run;
        match self.cameras[clock as usize] {
            Camera::Fixed(range) => range,
            Camera::Whole => with_windows(run, clock, extent_ms(run, clock)),
            Camera::Following { span_ms } => self.following(clock, span_ms),
            Camera::Auto if is_long(run) => self.following(clock, legible_span_ms(run, clock)),
            Camera::Auto if clock == Clock::Event => with_windows(run, clock, extent_without_strays_ms(run)),
            Camera::Auto => with_windows(run, clock, extent_ms(run, clock)),
        }
    }

    pub(super) fn following(&self, clock: Clock, span_ms: f64) -> TimeRange {
        let whole = with_windows(self.run, clock, extent_ms(self.run, clock));
        if span_ms >= whole.span_ms() {
            return whole;
        }
        let front_ms = |step| front_ms(self.run, clock, step) as f64;
        let front_ms = lerp(front_ms(self.step().saturating_sub(1)), front_ms(self.step()), self.progress());
        let from_ms = (front_ms - 0.72 * span_ms).clamp(whole.from_ms, whole.to_ms - span_ms);
        TimeRange::new(from_ms, from_ms + span_ms)
    }
}

/// Where things are happening. In event time that is near the newest of the last few events, where a stray or two
/// cannot move it.
pub fn front_ms(run: &Run, clock: Clock, step: StepIndex) -> i64 {
    if clock == Clock::Processing {
        return run.clock_ms(step);
    }
    let arrived = run.arrived(step).len().max(1).min(run.arrival_order().len());
    let recent = run.arrival_order()[arrived.saturating_sub(15)..arrived].iter();
    let mut times_ms: Vec<i64> = recent
        .filter(|&&id| !run.scenario().events.row(id).says_finished())
        .map(|&id| run.scenario().events.time_ms(id))
        .collect();
    times_ms.sort_unstable();
    times_ms.get(times_ms.len().saturating_sub(1) * 7 / 8).copied().unwrap_or(0)
}

/// A few windows, or where there are none to go by, a few dozen events.
pub fn legible_span_ms(run: &Run, clock: Clock) -> f64 {
    let on_clock = run.scenario().stages.iter().filter(|stage| stage.axis() == clock);
    // Every row of a join has a reach of its own, and they overlap, so fewer of them fill the view.
    let spans_ms =
        on_clock.filter_map(|it| Some(it.windows.span_ms()? as f64 * if it.windows.is_by_row() { 3.6 } else { 8.0 }));
    let (first_ms, last_ms) = (front_ms(run, clock, 0), front_ms(run, clock, run.last_step()));
    let per_event_ms = (last_ms - first_ms).abs() as f64 / run.scenario().events.len() as f64;
    spans_ms.fold(15.0 * per_event_ms * run.stage(0_u8).keys().len().clamp(1, 100) as f64, f64::max).max(10.0)
}

pub fn extent_ms(run: &Run, clock: Clock) -> (i64, i64) {
    match clock {
        Clock::Event => run.scenario().events.time_range_ms().unwrap_or((0, 15_000)),
        Clock::Processing => (run.clock_ms(0), run.clock_ms(run.last_step())),
    }
}

/// One time from the far future would otherwise squeeze all the others into a pixel.
pub fn extent_without_strays_ms(run: &Run) -> (i64, i64) {
    let events = &run.scenario().events;
    let mut times_ms: Vec<i64> = events.rows().filter(|row| !row.says_finished()).map(|row| row.time_ms).collect();
    times_ms.sort_unstable();
    let Some(&median_ms) = times_ms.get(times_ms.len() / 2) else { return extent_ms(run, Clock::Event) };
    let length_ms = run.scenario().stages[0].windows.span_ms().unwrap_or(0);
    let usual_ms = (times_ms[times_ms.len() * 3 / 4] - times_ms[times_ms.len() / 4]).max(length_ms);
    times_ms.retain(|time_ms| (time_ms - median_ms).abs() <= 25 * usual_ms);
    (times_ms[0], times_ms[times_ms.len() - 1])
}

/// Widens an extent to the windows that touch it, and adds a margin.
pub fn with_windows(run: &Run, clock: Clock, (first_ms, last_ms): (i64, i64)) -> TimeRange {
    let (mut from_ms, mut to_ms) = (first_ms, last_ms);
    for stage in run.stages().filter(|stage| stage.settings.axis() == clock && stage.settings.windows.has_bounds()) {
        let (first_ms, last_ms) = (from_ms, to_ms);
        let widen = |bounds: Bounds| (from_ms, to_ms) = (from_ms.min(bounds.start_ms), to_ms.max(bounds.end_ms));
        if is_long(run) {
            // A partial run lacks the last windows, and the picture must not shift when the whole one comes.
            stage.bounds_covering(first_ms).chain(stage.bounds_covering(last_ms).take(1)).for_each(widen);
        } else {
            let ends = stage.windows().iter().take(1000).chain(stage.windows().iter().rev().take(1000));
            ends.map(|window| window.bounds)
                .filter(|it| it.start_ms <= last_ms && first_ms < it.end_ms)
                .for_each(widen);
        }
    }
    let margin_ms = if from_ms == to_ms { 5000.0 } else { 0.055 * (to_ms - from_ms) as f64 };
    // A window without bounds is a box around its records, and the last one needs room for its label.
    let is_boxed = run.stages().any(|stage| stage.settings.axis() == clock && !stage.settings.windows.times_results());
    let (before, after) = if is_boxed { (1.4, 3.0) } else { (1.0, 1.0) };
    TimeRange::new(from_ms as f64 - before * margin_ms, to_ms as f64 + after * margin_ms)
}
