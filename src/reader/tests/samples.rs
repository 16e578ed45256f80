//! The jobs in `tests/jobs/`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::{
    reader::{Mark, Request, changes, read},
    run::simulate,
    scenario::{Edit, Scenario, Setting},
    text::{Wording, parse_duration},
};

/// Each job's request, and what is expected of it.
pub fn samples() -> Vec<(Request, Value)> {
    let text =
        |name: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/jobs").join(name)).unwrap();
    let sample =
        |expected: Value| (Request { code: text(expected["file"].as_str().unwrap()), ..Request::default() }, expected);
    text("expected.jsonl").lines().map(|line| sample(serde_json::from_str(line).unwrap())).collect()
}

/// Whether the scenario has each of those fields. One that it does not write must be at its default.
pub fn has(scenario: &Scenario, expected: &Value) -> bool {
    fn overlay(written: &mut Value, expected: &Value) -> bool {
        match (written, expected) {
            (Value::Object(written), Value::Object(expected)) => {
                expected.iter().all(|(name, value)| overlay(written.entry(name).or_insert(value.clone()), value))
            }
            (Value::Array(written), Value::Array(expected)) => {
                written.len() == expected.len()
                    && written.iter_mut().zip(expected).all(|(one, other)| overlay(one, other))
            }
            (Value::String(text), Value::Number(ms)) => parse_duration(text, 1).ok() == ms.as_i64(),
            (written, expected) => written == expected,
        }
    }
    let mut written: Value = serde_json::from_str(&scenario.to_json()).unwrap();
    ["watermarks", "windows"]
        .into_iter()
        .all(|name| expected.get(name).is_none_or(|it| overlay(&mut written[name], it)))
        && Scenario::from_json(&written.to_string()).as_ref() == Ok(scenario)
}

#[test]
fn each_job_gives_its_settings_or_is_declined_by_name() {
    assert_eq!(samples().len(), 24);
    for (request, expected) in samples() {
        let (reading, scenario) = read(&request, None);
        let warnings = reading.remarks.iter().filter(|it| it.mark == Mark::Warning).map(|it| &it.message);
        let said: String =
            warnings.chain(reading.faults.iter().map(|it| &it.message)).map(|it| Wording::default().say(it)).collect();
        assert!(said.contains(expected["must_mention"].as_str().unwrap_or("")), "{expected}: {said}");
        assert_eq!(scenario.is_none(), expected["declined"] == true, "{expected}: {said}");
        scenario.inspect(|it| assert!(has(it, &expected), "{expected}: {}", it.to_json()));
    }
}

#[test]
fn a_made_up_stream_shows_a_firing_and_a_late_event() {
    for (request, expected) in samples() {
        let Some(scenario) = read(&request, None).1 else { continue };
        let run = simulate(&scenario).unwrap();
        assert!(scenario.events.len() < 100 && run.stages().all(|stage| !stage.firings().is_empty()), "{expected}");
        assert!(run.summary().late > 0 || !scenario.stages[0].drops_late(), "{expected}");
    }
}

#[test]
fn a_tuned_delay_is_written_into_the_line_that_it_came_from() {
    let mut partial = Vec::new();
    for (request, expected) in samples() {
        let Some(scenario) = read(&request, None).1.filter(|it| it.watermarks.is_some()) else { continue };
        let tuned =
            scenario.with(if scenario.has_own_watermarks() { Setting::DelayOf(0) } else { Setting::Delay }, 47_000);
        let changed = changes(&request, &tuned);
        if changed.is_partial {
            partial.push(expected["file"].as_str().unwrap().to_owned());
            continue;
        }
        let imports = usize::from(changed.code.contains("Duration") && !request.code.contains("Duration"));
        assert!(changed.hunks[..imports].iter().all(|it| it.added == ["import java.time.Duration;"]), "{changed:?}");
        assert!(
            matches!(&changed.hunks[imports..], [only] if only.removed.len() == 1 && only.added.len() == 1),
            "{changed:?}"
        );
        assert_eq!(read(&Request { code: changed.code, ..request }, Some(&tuned)).1, Some(tuned));
    }
    // One has no delay to change, and the other counts it in minutes.
    assert_eq!(partial, ["daily_readers.py", "BusiestDocks.scala"]);
}

#[test]
fn a_strategy_that_two_sides_share_is_changed_only_if_both_want_the_same() {
    let code = "WatermarkStrategy<E> both = WatermarkStrategy.<E>forBoundedOutOfOrderness(Duration.ofSeconds(1));
        DataStream<E> orders = env.fromSource(a, both, \"a\");
        DataStream<E> bills = env.fromSource(b, both, \"b\");
        orders.keyBy(e -> e.id).intervalJoin(bills.keyBy(e -> e.id)).between(Duration.ZERO, Duration.ofSeconds(30)).process(new P());";
    let request = Request { code: code.to_owned(), ..Request::default() };
    let scenario = read(&request, None).1.unwrap();
    let changed = changes(&request, &scenario.with(Setting::Delay, 18_000));
    assert_eq!((changed.code, changed.is_partial), (code.replace("ofSeconds(1)", "ofSeconds(18)"), false));
    let apart = Edit::All(vec![Edit::OwnWatermarks(true), Edit::Set(Setting::DelayOf(1), 18_000)]);
    let changed = changes(&request, &apart.apply(&scenario).unwrap().0);
    assert_eq!((changed.hunks.len(), changed.is_partial), (0, true));
}
