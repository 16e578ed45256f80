//! Ordinary jobs cost in proportion to their results, and those that are far too large are refused before they start.

use std::cell::Cell;

use crate::{
    run::{simulate, simulate_with_progress},
    scenario::Scenario,
};

fn scenario(generate: &str, windows: &str) -> Scenario {
    let json =
        format!(r#"{{"generate": {{{generate}}}, "watermarks": {{"every_ms": 200}}, "windows": [{{{windows}}}]}}"#);
    Scenario::from_json(&json).unwrap()
}

#[test]
fn distinct_visitors_in_sliding_windows_store_each_event_once() {
    let job = scenario(
        r#""count": 20000, "keys": 1, "visitors": 900"#,
        r#""type": "sliding", "size": "1h", "slide": "1min", "aggregate": "distinct""#,
    );
    let run = simulate(&job).unwrap();
    let stage = run.stage(0_u8);
    assert_eq!(stage.log.contents.len(), 20_000);
    assert!(
        (0..stage.firings().len() as u32)
            .step_by(17)
            .all(|id| stage.aggregate(stage.members_of(id)).unwrap().0 == stage.firing(id).value)
    );
    assert!(stage.firings().iter().any(|firing| (850.0..=900.0).contains(&firing.value)));
}

#[test]
fn visitors_leave_the_rest_of_a_recipes_stream_as_it_is() {
    let [with, without] = [r#""visitors": 5"#, ""].map(|recipe| scenario(recipe, r#""type": "global""#).events);
    assert_eq!(with.main_columns(), without.main_columns());
    assert_eq!([&with, &without].map(|events| events.ids().map(|id| events.visitor_id(id)).max()), [Some(5), Some(0)]);
}

#[test]
fn a_job_that_is_far_too_large_is_refused_before_it_starts_in_the_users_own_settings() {
    for (generate, windows, id) in [
        (r#""count": 90000"#, r#""type": "sliding", "size": 100000, "slide": 1"#, "limit-run-sliding"),
        (
            r#""keys": 12"#,
            r#""type": "tumbling", "size": "1d", "trigger": {"type": "continuous_event_time", "interval": 10}"#,
            "limit-run-interval",
        ),
        (
            r#""count": 90000"#,
            r#""type": "sliding", "size": "1d", "slide": "1s", "trigger": {"type": "count", "count": 9}"#,
            "limit-run-sliding",
        ),
    ] {
        let has_started = Cell::new(false);
        let error =
            simulate_with_progress(&scenario(generate, windows), None, None, &|_| has_started.set(true)).unwrap_err();
        assert_eq!((error.cause.id, has_started.get()), (id, false));
        assert!(error.times_too_large > Some(1.0));
    }
}

#[test]
fn a_trace_that_grows_with_the_square_of_the_stream_is_refused() {
    let each = r#""type": "global", "trigger": {"type": "count", "count": 1}"#;
    let check = |count: usize| {
        simulate(&scenario(&format!(r#""count": {count}, "keys": 1"#), each)).unwrap().check_trace_size()
    };
    assert_eq!((check(2000), check(20_000).unwrap_err().cause.id), (Ok(()), "limit-trace"));
}
