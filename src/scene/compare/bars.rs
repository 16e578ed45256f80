//! One key's windows as bars along event time. A window that goes by arrival spans the events in it.

use crate::{
    run::{Bounds, FiringId, NEVER, RecordId, StageRun, StepIndex, WindowId},
    scenario::KeyId,
    scene::{
        ruler::Ruler,
        sample::{sample, sample_near},
    },
};

/// Of one lane. Beyond this they are thinner than a pixel.
const MOST_BARS: usize = 300;
/// A larger window's events are known by a sample of those that arrived last.
const MOST_MEMBERS: usize = 40;

#[derive(Clone)]
pub struct Bar {
    pub window: WindowId,
    /// The steps in which it gathers what it shows. A count or global window has a bar for each result.
    pub opened: StepIndex,
    pub closed: StepIndex,
    /// Its latest result so far.
    pub result: Option<FiringId>,
    pub from_ms: i64,
    pub to_ms: i64,
    /// The times of its events, if it goes by arrival.
    pub members_ms: Vec<i64>,
}

/// Those that have opened by a step, in order of opening.
pub fn in_view(stage: StageRun<'_>, key: KeyId, ruler: Ruler, step: StepIndex) -> Vec<Bar> {
    let (from_ms, to_ms) = ruler.whole_range_ms();
    let (first_ms, last_ms) =
        if stage.settings.is_event_time() { (from_ms, to_ms) } else { arrivals_ms(stage, from_ms, to_ms) };
    let ids = sample_near(stage.windows_near(key, first_ms, last_ms), MOST_BARS)
        .filter(|&id| stage.window(id).opened <= step);
    let ids = ids.filter(|&id| stage.window(id).merged_into.is_none() || stage.window(id).closed > step);
    let mut bars: Vec<Bar> = if spans_rows(stage) && stage.settings.is_event_time() {
        let results = ids.flat_map(|id| stage.firings_of(id, step)).take(MOST_BARS);
        results.map(|&result| of_rows(stage, result)).collect()
    } else if stage.settings.windows.has_bounds() {
        ids.map(|id| whole(stage, id, step)).collect()
    } else {
        let steps = [first_ms - 1, last_ms].map(|clock_ms| stage.run.step_at_clock(clock_ms));
        ids.flat_map(|id| batches(stage, id, steps, step)).collect()
    };
    bars.retain(|bar| bar.from_ms <= to_ms && from_ms <= bar.to_ms);
    bars
}

/// When the events between two times arrive, give or take. A stream is nearly in order, and a short one is taken whole.
pub fn arrivals_ms(stage: StageRun<'_>, from_ms: i64, to_ms: i64) -> (i64, i64) {
    let (run, events, order) = (stage.run, &stage.run.scenario().events, stage.run.arrival_order());
    let [first, last] = [from_ms, to_ms].map(|time_ms| order.partition_point(|&id| events.time_ms(id) < time_ms));
    let slack = 200 + last.saturating_sub(first) / 2;
    let clock_ms = |position: Option<usize>, otherwise| {
        run.clock_ms(position.and_then(|at| order.get(at)).map_or(otherwise, |&id| run.step_of_row(id)))
    };
    (clock_ms(first.checked_sub(slack), 0), clock_ms(Some(last + slack), run.last_step()))
}

/// Whether a bar spans the records behind it, rather than a window's bounds.
pub fn spans_rows(stage: StageRun<'_>) -> bool {
    !stage.settings.is_event_time() || stage.settings.windows.is_by_row() || stage.settings.join.is_some()
}

fn of_rows(stage: StageRun<'_>, result: FiringId) -> Bar {
    let firing = stage.firing(result);
    let members_ms: Vec<i64> = stage.members_of(result).take(MOST_MEMBERS).map(|id| stage.position_ms(id)).collect();
    let (from_ms, to_ms) =
        members_ms.iter().fold((i64::MAX, i64::MIN), |(from_ms, to_ms), &at_ms| (from_ms.min(at_ms), to_ms.max(at_ms)));
    Bar {
        window: firing.window,
        opened: firing.step,
        closed: firing.step,
        result: Some(result),
        from_ms,
        to_ms,
        members_ms,
    }
}

fn whole(stage: StageRun<'_>, id: WindowId, step: StepIndex) -> Bar {
    let (window, Bounds { start_ms, end_ms }) = (stage.window(id), stage.bounds_at(id, step));
    // A session that has grown since is another window, whose result is still to come.
    let is_its_own = |&result: &FiringId| stage.firing(result).bounds == Bounds { start_ms, end_ms };
    let result = stage.firings_of(id, step).last().copied().filter(is_its_own);
    let bar = Bar {
        window: id,
        opened: window.opened,
        closed: window.closed,
        result,
        from_ms: start_ms,
        to_ms: end_ms,
        members_ms: Vec::new(),
    };
    if stage.settings.is_event_time() { bar } else { around_members(stage, bar, step) }
}

fn batches(stage: StageRun<'_>, id: WindowId, [first, last]: [StepIndex; 2], step: StepIndex) -> Vec<Bar> {
    let fired = stage.firings_of(id, step);
    let opened =
        |before: &[FiringId]| before.last().map_or(stage.window(id).opened, |&firing| stage.firing(firing).step);
    let bar = |opened, closed, result| Bar {
        window: id,
        opened,
        closed,
        result,
        from_ms: 0,
        to_ms: 0,
        members_ms: Vec::new(),
    };
    let shown = &fired[stage.firings_of(id, first.min(step)).len()..stage.firings_of(id, last.min(step)).len()];
    let results = sample(std::iter::once(shown), MOST_BARS).map(|firing| {
        let closed = stage.firing(firing).step;
        bar(opened(stage.firings_of(id, closed - 1)), closed, Some(firing))
    });
    let latest = stage.arrived(stage.records_of(stage.window(id).key), step).last();
    let is_filling = latest.is_some_and(|&record| stage.arrival_step(record) >= opened(fired));
    let bars = results.chain(is_filling.then(|| bar(opened(fired), NEVER, None)));
    bars.map(|bar| around_members(stage, bar, step)).collect()
}

fn around_members(stage: StageRun<'_>, bar: Bar, step: StepIndex) -> Bar {
    let result = bar.result.filter(|_| bar.closed <= step);
    let step = result.map_or(step.min(bar.closed - 1), |result| stage.firing(result).step);
    let mut members: Vec<RecordId> = match result {
        Some(result) => stage.members_of(result).take(MOST_MEMBERS + 1).collect(),
        None => stage.members_at(bar.window, step).take(MOST_MEMBERS + 1).collect(),
    };
    if members.len() > MOST_MEMBERS {
        let arrived = stage.arrived(stage.records_of(stage.window(bar.window).key), step);
        let earlier = result.map_or(stage.arrived(arrived, bar.opened - 1).len(), |result| {
            arrived.len() - stage.firing(result).elements as usize
        });
        members.truncate(1);
        members.extend(sample(std::iter::once(&arrived[earlier..]), MOST_MEMBERS));
    }
    let members_ms: Vec<i64> = members.into_iter().map(|id| stage.record(id).time_ms).collect();
    let (from_ms, to_ms) =
        members_ms.iter().fold((i64::MAX, i64::MIN), |(from_ms, to_ms), &at_ms| (from_ms.min(at_ms), to_ms.max(at_ms)));
    Bar { from_ms, to_ms, members_ms, ..bar }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{run::simulate, scenario::Scenario};

    #[test]
    fn a_session_that_has_grown_since_it_fired_has_no_result_yet() {
        let json = r#"{"watermarks": {"every_events": 1}, "end": "wait", "windows": [{"type": "session", "gap": 3, "allowed_lateness": 30}],
            "events": [{"time": 1, "key": "a"}, {"time": 5, "key": "b"}, {"time": 3, "key": "a"}]}"#;
        let run = simulate(&Scenario::from_json(json).unwrap()).unwrap();
        let stage = run.stage(0_u8);
        let fired = stage.firing(0);
        assert_eq!(whole(stage, fired.window, fired.step).result, Some(0));
        let grown = whole(stage, fired.window, run.last_step());
        assert_eq!((grown.to_ms, grown.result), (6, None));
    }
}
