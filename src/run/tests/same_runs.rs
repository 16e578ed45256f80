//! The operator's shortcuts against its plain route: the same steps, and the same answers at every one of them.

use crate::{
    engine::{self, Effort},
    run::{Run, StageRun, StreamIndex, simulate, simulate_briefly, simulate_with_progress},
    scenario::{
        Aggregate, Error, Event, NO_VALUE, Named, Row, Scenario, Trigger, Windows, copy_columns,
        random::{random_scenario, random_sql_scenario},
    },
};

fn replay(scenario: &Scenario, effort: Effort, takes_shortcuts: bool) -> Result<Run, Error> {
    crate::run::indexed(scenario, None, |order| engine::replay(scenario, order, effort, takes_shortcuts, &|_| {}))
}

fn sorted(ids: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut ids: Vec<u32> = ids.collect();
    ids.sort_unstable();
    ids
}

/// All that a run can be asked, as text, so that `-0` differs from `0`.
fn answers(run: &Run) -> Vec<String> {
    let steps = (0..=run.last_step()).map(|step| format!("{step}: {:?} at {}", run.step(step), run.clock_ms(step)));
    let sources = (0..=run.last_step())
        .flat_map(|step| (0..run.scenario().sources).map(move |source| format!("{:?}", run.source_at(source, step))));
    let trace = run.trace().map(|line| format!("{line:?}"));
    steps.chain(sources).chain(trace).chain(run.stages().flat_map(stage_answers)).collect()
}

fn stage_answers(stage: StageRun<'_>) -> Vec<String> {
    let last_step = stage.run.last_step();
    let mut answers =
        vec![format!("{:?}", (stage.log.held.changes().collect::<Vec<_>>(), stage.late(), stage.in_gap()))];
    for (firing, id) in stage.firings().iter().zip(0..) {
        let facts = (firing.step, firing.window, firing.bounds, firing.value, firing.elements, firing.evicted);
        let links =
            (sorted(stage.members_of(id)), stage.firing(id).is_update, stage.replacement(id).map(|next| next.step));
        answers.push(format!("firing {id}: {facts:?} {:?} {:?} {links:?}", firing.cause, firing.timing));
    }
    for (window, id) in stage.windows().iter().zip(0..) {
        let life = (window.key, window.bounds, window.opened, window.closed, window.merged_into);
        answers.push(format!("window {id}: {life:?}"));
        answers.extend((window.opened - 1..=window.closed.min(last_step)).map(|step| {
            format!(
                "{:?}",
                (step, stage.phase(id, step), stage.bounds_at(id, step), sorted(stage.members_at(id, step)))
            )
        }));
    }
    for &id in stage.keys().iter().flat_map(|&key| stage.records_of(key)) {
        let steps = (stage.arrival_step(id)..last_step).step_by(7).chain([last_step]);
        let standings: Vec<_> = steps.map(|step| stage.record_state(id, step)).collect();
        answers.push(format!("record {id}: {:?} {:?} {standings:?}", stage.verdict(id), sorted(stage.merged_by(id))));
    }
    answers
}

fn assert_same(scenario: &Scenario) {
    let [short, plain] = [true, false].map(|takes_shortcuts| replay(scenario, Effort::Full, takes_shortcuts).unwrap());
    let (short, plain) = (answers(&short), answers(&plain));
    for line in 0..short.len().max(plain.len()) {
        assert_eq!(short.get(line), plain.get(line), "{}", scenario.to_json());
    }
}

/// Few random scenarios are plain enough for slices or postponed timers, so this takes the rest away.
fn without_triggers(seed: u64) -> Scenario {
    let mut scenario = random_scenario(seed);
    for stage in &mut scenario.stages {
        (stage.trigger, stage.evictor) = (Trigger::default(), None);
        if let Windows::Sliding { size_ms, .. } = &mut stage.windows {
            *size_ms *= 1 + seed as i64 % 3;
        }
    }
    scenario
}

#[test]
fn shortcuts_change_nothing_in_random_scenarios() {
    (0..300).for_each(|seed| assert_same(&random_scenario(seed)));
    (0..200).for_each(|seed| assert_same(&random_sql_scenario(seed)));
}

#[test]
fn shortcuts_change_nothing_under_default_triggers() {
    let scenarios: Vec<Scenario> = (0..900).map(without_triggers).collect();
    scenarios.iter().for_each(assert_same);
    let is_sliced =
        |scenario: &&Scenario| simulate(scenario).unwrap().stages().any(|stage| !stage.log.slices.is_empty());
    assert!(scenarios.iter().filter(is_sliced).count() > 100);
}

#[test]
fn slices_give_the_same_digits_where_the_order_of_adding_matters() {
    let values = [3.0, -0.0, 0.0, 4e15, 7.0, 4e15, 1.0, 4e15, 1.0, -4e15, 0.1, 1e-9, 0.7];
    for seed in 0..300 {
        let mut scenario = without_triggers(seed);
        let rows = scenario.events.rows().zip(values.into_iter().take(seed as usize % 14 + 1).cycle());
        let rows =
            rows.map(|(row, value)| Row { event: row.event.clone().map(|event| Event { value, ..event }), ..row });
        scenario.events = std::sync::Arc::new(rows.collect());
        if matches!(scenario.stages[0].windows, Windows::Sliding { .. }) {
            assert_same(&scenario);
        }
    }
}

#[test]
fn shared_work_changes_nothing_for_any_aggregate_with_or_without_values() {
    let values = [3.0, NO_VALUE, -0.0, 7.0, 0.0, NO_VALUE, NO_VALUE, 5.0, 0.1, 4e15];
    for seed in 0..400_i64 {
        let mut scenario = without_triggers(seed as u64);
        let rows = scenario
            .events
            .rows()
            .zip(values.into_iter().take(seed as usize % 10 + 1).cycle())
            .zip(["a", "b", "", "c", "a"].iter().cycle());
        let rows = rows.map(|((row, value), visitor)| Row {
            event: row.event.clone().map(|event| Event { value, visitor, ..event }),
            ..row
        });
        scenario.events = std::sync::Arc::new(rows.collect());
        scenario.stages.truncate(1);
        let length_ms = scenario.stages[0].windows.length_ms().unwrap_or(3000);
        scenario.stages[0].aggregate = Aggregate::ALL[seed as usize / 2 % 6];
        scenario.stages[0].windows = match seed % 2 {
            0 => Windows::Count { size: 1 + seed % 7, slide: Some(1 + seed % 3) },
            _ => Windows::Sliding { size_ms: 5 * length_ms, slide_ms: length_ms / 2 + 1, offset_ms: 0 },
        };
        assert_same(&scenario);
    }
}

#[test]
fn a_run_that_is_copied_by_its_columns_answers_the_same() {
    let mut spent = None;
    for scenario in (0..40).flat_map(|seed| [random_scenario(seed), without_triggers(seed), random_sql_scenario(seed)])
    {
        let run = simulate(&scenario).unwrap();
        let stream = copy_columns(&**run.stream_index(), Default::default()).into();
        let copy = copy_columns(&run, Run::blank(scenario, stream, spent.take()));
        assert_eq!(answers(&copy), answers(&run));
        spent = Some(copy);
    }
}

#[test]
fn a_run_with_the_index_of_another_answers_the_same() {
    let mut shared = 0;
    for seed in 0..60 {
        let earlier = simulate(&random_scenario(seed)).unwrap();
        let scenario = Scenario { stages: without_triggers(seed + 1).stages, ..earlier.scenario().clone() };
        if let (true, Ok(afresh)) = (StreamIndex::is_same(earlier.scenario(), &scenario), simulate(&scenario)) {
            let run = simulate_with_progress(&scenario, Some(earlier.stream_index().clone()), None, &|_| {}).unwrap();
            assert_eq!(answers(&run), answers(&afresh));
            assert_eq!(format!("{:?}", run.stream_index()), format!("{:?}", afresh.stream_index()));
            shared += 1;
        }
    }
    assert!(shared > 10, "{shared}");
}

fn steady(events: i64, windows: &str) -> Scenario {
    let mut scenario = Scenario::from_json(&format!(r#"{{"events": [], "windows": [{windows}]}}"#)).unwrap();
    *scenario.events_mut() = (0..events).map(|time_ms| Row::event(time_ms, time_ms, "", 1.0)).collect();
    scenario
}

#[test]
fn overlapping_windows_store_each_event_once() {
    let run = simulate(&steady(30_000, r#"{"type": "sliding", "size": 60000, "slide": 100}"#)).unwrap();
    let stage = run.stage(0_u8);
    assert_eq!((stage.log.contents.len(), stage.most_held()), (30_000, (899, 18_000_000)));
    assert_eq!(stage.firings().iter().map(|firing| firing.value).sum::<f64>(), 18_000_000.0);
}

#[test]
fn a_brief_run_gives_way_to_many_events_or_much_work_but_not_to_an_error() {
    let tumbling = r#"{"type": "tumbling", "size": 100}"#;
    assert_eq!(simulate_briefly(&steady(10_000, tumbling)).unwrap().unwrap().summary().results, 100);
    assert!(simulate_briefly(&steady(30_000, tumbling)).is_none());
    assert!(simulate_briefly(&steady(1, r#"{"type": "sliding", "size": 99000, "slide": 1}"#)).is_none());
    let mut refused = steady(1, tumbling);
    refused.stages[0].allowed_lateness_ms = -1;
    assert!(simulate_briefly(&refused).unwrap().is_err());
}
