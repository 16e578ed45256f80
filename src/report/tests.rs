use super::*;

const HOSTILE_KEY: &str = "</svg><script>secret";

fn with_fast_device() -> Scenario {
    let event = |second: i64| {
        let (key, lead_ms) = if second % 4 == 1 { (HOSTILE_KEY, 600_000) } else { ("other", 0) };
        serde_json::json!({"arrival": 1000 * second, "time": 1000 * second + lead_ms, "key": key, "value": 98_765})
    };
    let events: Vec<_> = (0..40).map(event).collect();
    let scenario = serde_json::json!({
        "title": "secret title", "events": events, "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": "5s"}]
    });
    Scenario::from_json(&scenario.to_string()).unwrap()
}

#[test]
fn it_has_the_verdict_a_picture_the_fix_and_the_assumptions_and_needs_nothing_else() {
    let html = report(&with_fast_device(), Language::English, false).unwrap();
    let verdict = html.lines().find(|line| line.contains("class=\"verdict\"")).unwrap();
    assert_eq!(verdict.matches(". ").count(), 2, "{verdict}");
    for part in [
        "runs ahead",
        "<svg",
        "withTimestampAssigner",
        "Events missing from a result</td><td>29</td><td>0<",
        "What was assumed",
    ] {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<script") && !html.contains(" src=") && !html.contains(" href="));
}

#[test]
fn it_can_leave_out_keys_and_values() {
    for language in Language::ALL {
        let html = report(&with_fast_device(), language, true).unwrap();
        assert!(["secret", "98765", "98,765"].iter().all(|private| !html.contains(private)) && html.contains("#2"));
    }
}

#[test]
fn every_example_has_a_whole_report() {
    for example in crate::course::examples() {
        let html = report(&example.scenario(Language::Chinese), Language::Chinese, false).unwrap();
        let body = html.split_once("<main>").unwrap().1;
        assert!(!body.contains("{$") && !body.contains("report-") && !body.contains("NaN"), "{}", example.id);
    }
}

#[test]
fn a_join_whose_pairs_never_wait_is_not_said_to_give_none() {
    let json = r#"{"sources": 2, "watermarks": {"every_events": 1}, "windows": [{"type": "interval_join", "lower": 0, "upper": 9}],
        "events": [{"time": 1, "key": "a", "source": 0}, {"time": 2, "key": "a", "source": 1}]}"#;
    let html = report(&Scenario::from_json(json).unwrap(), Language::English, false).unwrap();
    assert!(html.contains("No result of this stream has waited") && !html.contains("No result comes out"), "{html}");
}
