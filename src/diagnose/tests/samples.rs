use serde_json::{Value, json};

use crate::{
    diagnose::*,
    explain::cases::{self, assert_whole, english, example, of_each_family},
    run::{Run, simulate},
};

/// Each diagnosis as its title and the fixes that passed their check.
fn found(run: &Run) -> Vec<String> {
    let line = |diagnosis: &Diagnosis| {
        let fixes = diagnosis.fixes.iter().map(|fix| fix.label.clone());
        let parts: Vec<_> = [diagnosis.title.clone()].into_iter().chain(fixes).map(|it| english(run, &it)).collect();
        parts.join(" | ")
    };
    diagnose(run).iter().map(line).collect()
}

fn tumbling(events: impl IntoIterator<Item = Value>, watermarks: &Value) -> Value {
    let events: Vec<Value> = events.into_iter().collect();
    json!({"events": events, "watermarks": watermarks, "windows": [{"type": "tumbling", "size": 5000}]})
}

#[test]
fn healthy_scenarios_have_none() {
    for name in [
        "watermark-after-every-event",
        "no-events",
        "day-window-with-offset",
        "sessions-that-touch-merge",
        "count-with-timeout",
        "window-feeds-window",
    ] {
        assert_eq!(found(&example(name)), [""; 0], "{name}");
    }
}

#[test]
fn ordinary_disorder_is_blamed_on_the_delay_and_on_no_source() {
    let scrambled =
        |n: u64| n.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40;
    let event = |n: u64| json!({"arrival": n * 20, "time": 9000 + n * 20 - scrambled(n) % 9000, "source": scrambled(n + 7) % 4});
    let mut scenario = tumbling((0..20_000).map(event), &json!({"delay": 500, "every_ms": 200}));
    scenario["sources"] = json!(4);
    let run = cases::run(&scenario);
    assert!(run.summary().late > 100);
    assert_eq!(found(&run), ["The delay is too short for the disorder | Set the delay to 8 s | Allow 8 s of lateness"]);
}

#[test]
fn each_known_mistake_is_found_alone_with_fixes_that_work() {
    for (name, expected) in [
        ("global-window-never-fires", "Nothing fires | Fire every 2 elements"),
        ("processing-time-ignores-end-of-input", "The last window never fires | Run the clock on to 10 s"),
        (
            "silent-source-stalls-the-watermark",
            "The watermark waits for source 1, which never sends | Set an idle timeout of 2 s",
        ),
        ("one-timestamp-from-the-future", "One event from the future makes others late | Filter out that event"),
        ("day-window-starts-at-0800-in-utc8", "Days start at 08:00 in UTC+8 | Set the offset to −8 h for UTC+8"),
        ("count-remainder-never-fires", "A count window never fills | Add a timeout of 5 s"),
        (
            "slide-longer-than-size-skips-events",
            "Events fall between the windows | Swap them: size 5 s, slide 2 s | Set the size to 5 s",
        ),
        (
            "late-update-counted-twice-downstream",
            "Stage 2: A late update is counted twice | Empty stage 1 after each firing | Use a delay of 10 s instead of lateness",
        ),
    ] {
        assert_eq!(found(&example(name)), [expected]);
    }
    assert_eq!(found(&example("one-event-in-600-windows"))[1], "Each event is in 600 windows | Slide by 1 min");
}

#[test]
fn seconds_are_found_and_scaled() {
    let events = [0, 3, 7, 12].map(|second| json!({"time": 1_700_000_000 + second}));
    let run = cases::run(&tumbling(events, &json!({"every_events": 1})));
    assert_eq!(found(&run), ["These times are seconds, not milliseconds | Convert from seconds"]);
    assert_eq!(english(&run, &diagnose(&run)[0].fixes[0].price), "Results before the end of input: 0 → 2.");
}

#[test]
fn a_burst_hides_a_late_event_that_its_fix_shows() {
    let events = [1000, 4000, 7000, 2000, 12_000].map(|time| json!({"arrival": 10, "time": time}));
    let run = cases::run(&tumbling(events, &json!({"every_ms": 200})));
    assert_eq!(found(&run), ["A burst outruns the periodic watermark | Send a watermark after each event"]);
    assert_eq!(
        english(&run, &diagnose(&run)[0].fixes[0].price),
        "Events missing: 0 → 1. Results before the end of input: 0 → 2."
    );
}

#[test]
fn a_stream_without_watermarks_is_found_though_its_end_fires_everything() {
    let run = cases::run(&json!({"events": [{"time": 1}, {"time": 9}], "windows": [{"type": "tumbling", "size": 5}]}));
    assert_eq!(
        found(&run),
        ["No watermarks, so nothing fires while the stream runs | Send watermarks, with a delay of 0 s"]
    );
}

#[test]
fn days_are_judged_in_the_zone_of_the_scenario() {
    let with = |zone: &str, offset: &str| {
        found(&cases::run(&json!({
            "events": [{"time": 1_677_193_200_000_i64}, {"time": 1_677_393_200_000_i64}],
            "zone": zone,
            "watermarks": {"every_events": 1},
            "windows": [{"type": "tumbling", "size": "1d", "offset": offset}]
        })))
    };
    assert_eq!(with("-05:00", "0s"), ["Days start at 19:00 in -05:00 | Set the offset to 5 h for -05:00"]);
    assert_eq!(with("UTC+8", "8h"), ["Days start at 16:00 in UTC+8 | Set the offset to −8 h for UTC+8"]);
    assert_eq!([with("UTC+8", "-8h"), with("UTC+8", "-4h"), with("Europe/London", "0s")], [[""; 0]; 3]);
}

#[test]
fn purging_fixes_the_total_that_was_counted_twice() {
    let run = example("late-update-counted-twice-downstream");
    let first_total = |run: &Run| run.stage(1_usize).firings()[0].value.to_string();
    let fixed = diagnose(&run)[0]
        .fixes
        .clone()
        .into_iter()
        .map(|offer| first_total(&simulate(&offer.edit.apply(run.scenario()).unwrap().0).unwrap()));
    assert_eq!((first_total(&run).as_str(), fixed.collect::<Vec<_>>()), ("4", vec!["3".to_owned(); 2]));
}

#[test]
fn every_diagnosis_of_a_recorded_case_is_whole_and_can_be_shown() {
    for (name, run) in of_each_family(usize::MAX) {
        for diagnosis in diagnose(&run) {
            assert!(diagnosis.fixes.iter().all(|fix| !fix.flink.is_empty()), "{name}");
            let fixes = diagnosis.fixes.into_iter().flat_map(|fix| [fix.label, fix.price]);
            let said = [diagnosis.title, diagnosis.evidence, diagnosis.advice].into_iter().chain(fixes);
            said.for_each(|message| assert_whole(&run, &message, &name));
            assert!(diagnosis.sight.is_none_or(|it| !crate::explain::why(&run, it.subject, it.step).is_empty()));
        }
    }
}

/// The first diagnosis as its kind, sources and events.
fn first(scenario: &Value) -> (Kind, Vec<usize>, Vec<u32>) {
    let diagnosis = diagnose(&cases::run(scenario)).remove(0);
    assert!(!diagnosis.fixes.is_empty(), "{scenario}");
    (diagnosis.kind, diagnosis.sources, diagnosis.events)
}

fn steady(seconds: std::ops::Range<i64>) -> Vec<Value> {
    seconds.map(|second| json!({"arrival": second * 1000, "time": second * 1000})).collect()
}

#[test]
fn two_rows_are_enough_to_show_an_empty_partition() {
    let mut scenario = tumbling([json!({"time": 1000}), json!({"time": 9000})], &json!({"every_events": 1}));
    (scenario["sources"], scenario["end"]) = (json!(2), json!("wait"));
    let found = diagnose(&cases::run(&scenario));
    assert_eq!((found.len(), found[0].kind, &found[0].sources), (1, Kind::SilentSource, &vec![1]));
}

#[test]
fn results_that_a_silent_source_releases_by_ending_are_not_live() {
    let mut scenario =
        tumbling([1000, 9000].map(|time| json!({"time": time, "source": 1})), &json!({"every_events": 1}));
    scenario["sources"] = json!(2);
    let run = cases::run(&scenario);
    let stage = run.stage(0_u8);
    assert!(stage.firings().iter().all(|firing| stage.is_fired_by_end_of_input(firing)));
    assert_eq!((stage.firings().len(), Cost::of(&run).live_results), (2, 0));
}

#[test]
fn an_idle_timeout_says_why_it_leaves_more_events_missing_only_if_it_does() {
    for (lag_ms, says_why) in [(0, false), (30_000, true)] {
        let event =
            |second: i64| json!({"arrival": 1000 * second, "time": 1000 * second - i64::from(second == 70) * lag_ms});
        let mut scenario = tumbling((1..100).map(event), &json!({"every_events": 1}));
        scenario["sources"] = json!(2);
        let run = cases::run(&scenario);
        let price = english(&run, &diagnose(&run)[0].fixes[0].price);
        assert_eq!(price.contains("Events missing: 0 → 1. Only the stalled watermark"), says_why, "{price}");
        assert_eq!(price.contains("stalled"), says_why, "{price}");
    }
}

#[test]
fn a_job_in_sql_gets_its_fixes_in_sql_and_is_told_which_one_sql_lacks() {
    let fixes = |formula: &str| {
        let events = [1000, 17_000, 2000, 19_000].map(|time| json!({"time": time}));
        let run = cases::run(&tumbling(events, &json!({"every_ms": 200, "formula": formula})));
        Vec::from_iter(diagnose(&run)[0].fixes.iter().map(|it| format!("{} {}", english(&run, &it.price), it.flink)))
    };
    let [sql, java] = ["sql", "datastream"].map(fixes);
    assert!(sql[0].contains("WATERMARK FOR") && sql[1].contains("Flink SQL has no such setting"), "{sql:?}");
    assert!(java[0].contains("forBoundedOutOfOrderness") && !java[1].contains("SQL"), "{java:?}");
}

#[test]
fn a_source_that_seldom_sends_is_not_silent() {
    let mut events = steady(0..400);
    [3, 40, 95, 130, 210, 240, 330, 370].into_iter().for_each(|at| events[at]["source"] = json!(1));
    let mut scenario = tumbling(events, &json!({"every_events": 1}));
    scenario["sources"] = json!(2);
    assert_eq!(found(&cases::run(&scenario)), [""; 0]);
}

#[test]
fn every_time_from_the_future_is_named_though_each_is_later_than_the_last() {
    let mut events = steady(0..60);
    [10, 20, 30, 40].into_iter().for_each(|at| events[at]["time"] = json!(at * 1_000_000));
    assert_eq!(first(&tumbling(events, &json!({"every_events": 1}))), (Kind::FutureTime, vec![], vec![10, 20, 30, 40]));
}

#[test]
fn a_watermark_whole_hours_ahead_suggests_a_time_zone() {
    let mut events = steady(0..14);
    events[1] = json!({"arrival": 1000, "watermark": 8 * 3_600_000});
    let scenario = tumbling(events, &Value::Null);
    assert_eq!(first(&scenario), (Kind::FutureTime, vec![], vec![1]));
    let run = cases::run(&scenario);
    assert!(english(&run, &diagnose(&run)[0].evidence).contains("time zone"));
}

#[test]
fn a_miss_by_the_last_millisecond_is_named() {
    let run =
        cases::run(&tumbling([5000, 4999, 12_000].map(|time| json!({"time": time})), &json!({"every_events": 1})));
    assert!(found(&run)[0].contains("millisecond | Set the delay to 1 ms"), "{:?}", found(&run));
}

#[test]
fn several_faults_give_several_diagnoses() {
    let mut events = steady(0..200);
    events[150]["time"] = json!(90_000_000);
    [20, 41, 62, 83].into_iter().for_each(|at| events[at]["time"] = json!(at * 1000 - 7000));
    let found = diagnose(&cases::run(&tumbling(events, &json!({"every_events": 1}))));
    let blamed: Vec<_> = found.into_iter().map(|it| (it.kind, it.events)).collect();
    assert_eq!(blamed, [(Kind::FutureTime, vec![150]), (Kind::ShortDelay, vec![20, 41, 62, 83])]);
}

#[test]
fn a_window_far_longer_than_the_data_fires_only_because_the_input_ends() {
    let with_last =
        |time_ms: i64| tumbling([json!({"time": 0}), json!({"time": time_ms})], &json!({"every_events": 1}));
    assert_eq!(first(&with_last(1)).0, Kind::EndOfInput);
    assert_eq!(found(&cases::run(&with_last(4000))), [""; 0]);
}

#[test]
fn the_delay_that_is_offered_beside_a_stall_is_enough_once_the_stall_is_fixed() {
    let event = |n: i64| {
        let behind_ms = if n % 25 != 24 {
            0
        } else if n < 200 {
            6000
        } else {
            17_000
        };
        json!({"arrival": n * 500, "time": 20_000 + n * 500 - behind_ms, "source": n % if n < 200 { 3 } else { 2 }})
    };
    let mut scenario = tumbling((0..600).map(event), &json!({"every_ms": 200}));
    scenario["sources"] = json!(3);
    let run = cases::run(&scenario);
    let diagnoses = diagnose(&run);
    let kinds = Vec::from_iter(diagnoses.iter().map(|it| it.kind));
    assert_eq!(kinds, [Kind::SilentSource, Kind::ShortDelay]);
    assert!(diagnoses[0].fixes[0].cost.missing > Cost::of(&run).missing);
    let both = diagnoses.iter().fold(run.scenario().clone(), |so_far, it| fixed(&so_far, it).unwrap());
    assert_eq!(Cost::of(&simulate(&both).unwrap()).missing, 0);
}
