use super::*;
use crate::scenario::Setting;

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
    let html = report(&with_fast_device(), None, Language::English, false).unwrap();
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
        let html = report(&with_fast_device(), None, language, true).unwrap();
        assert!(["secret", "98765", "98,765"].iter().all(|private| !html.contains(private)) && html.contains("#2"));
    }
}

#[test]
fn every_example_has_a_whole_report() {
    for example in crate::course::examples() {
        let html = report(&example.scenario(Language::Chinese), None, Language::Chinese, false).unwrap();
        let body = html.split_once("<main>").unwrap().1;
        assert!(!body.contains("{$") && !body.contains("report-") && !body.contains("NaN"), "{}", example.id);
        let scenario = example.scenario(Language::English);
        let anonymous = report(&scenario, None, Language::English, true);
        assert_eq!(anonymous.is_err(), anonymous::needs_values(&scenario), "{}: {anonymous:?}", example.id);
    }
}

#[test]
fn a_join_whose_pairs_never_wait_is_not_said_to_give_none() {
    let json = r#"{"sources": 2, "watermarks": {"every_events": 1}, "windows": [{"type": "interval_join", "lower": 0, "upper": 9}],
        "events": [{"time": 1, "key": "a", "source": 0}, {"time": 2, "key": "a", "source": 1}]}"#;
    let html = report(&Scenario::from_json(json).unwrap(), None, Language::English, false).unwrap();
    assert!(html.contains("No result of this stream has waited") && !html.contains("No result comes out"), "{html}");
}

const SQL: &str = "CREATE TABLE taps (gate STRING, tapped_at TIMESTAMP(3),
  WATERMARK FOR tapped_at AS tapped_at - INTERVAL '1' SECOND); -- <b>secret
SELECT gate, COUNT(*) FROM taps GROUP BY gate, TUMBLE(tapped_at, INTERVAL '5' SECOND);";

fn sql_job(events: &Scenario) -> (reader::Request, Scenario) {
    let code = reader::Request { code: SQL.to_owned(), ..Default::default() };
    let scenario = reader::read(&code, Some(events)).1.unwrap();
    (code, scenario)
}

fn disordered() -> Scenario {
    let event = |second: i64| serde_json::json!({"arrival": 1000 * second, "time": 1000 * (second - second % 2 * 4)});
    let scenario = serde_json::json!({"events": Vec::from_iter((10..70).map(event)), "windows": [{"type": "tumbling", "size": 1}]});
    Scenario::from_json(&scenario.to_string()).unwrap()
}

#[test]
fn a_job_gets_a_diff_of_its_own_lines_in_place_of_examples() {
    let (code, scenario) = sql_job(&disordered());
    let html = report(&scenario, Some(&code), Language::English, false).unwrap();
    assert!(html.contains("<del><i>2 −</i>WATERMARK FOR tapped_at AS tapped_at - INTERVAL"), "{html}");
    assert!(html.contains("<ins><i>+</i>WATERMARK FOR tapped_at") && html.contains("&lt;b&gt;secret"));
    assert!(!html.contains("WATERMARK FOR ts") && !html.contains("The other changes"));
    assert!(report(&scenario, None, Language::English, false).unwrap().contains("WATERMARK FOR ts"));
    assert!(!report(&scenario, Some(&code), Language::English, true).unwrap().contains("tapped_at"));
}

#[test]
fn the_diff_has_what_was_tuned_already_and_says_when_it_is_not_all() {
    let (code, scenario) = sql_job(&disordered());
    let tuned = scenario.with(Setting::Delay, 7000);
    let html = report(&tuned, Some(&code), Language::English, false).unwrap();
    assert!(html.contains("INTERVAL &#39;7&#39; SECOND") || html.contains("INTERVAL '7' SECOND"), "{html}");
    assert!(html.contains("already differ from the code") && !html.contains("class=\"fix\""));
    assert!(!report(&scenario, Some(&code), Language::English, false).unwrap().contains("already differ"));

    let (code, scenario) = sql_job(&with_fast_device());
    let html = report(&scenario.with(Setting::Delay, 7000), Some(&code), Language::English, false).unwrap();
    assert!(html.contains("The other changes") && html.contains("CASE WHEN `key`"), "{html}");
}

#[test]
fn examples_are_in_the_language_of_the_job() {
    let python = "stream.assign_timestamps_and_watermarks(WatermarkStrategy.for_bounded_out_of_orderness(Duration.of_seconds(1)))
        .key_by(lambda it: it.gate).window(TumblingEventTimeWindows.of(Time.seconds(5))).reduce(lambda a, b: a)";
    // The old extractor has SQL's formula.
    let old_java = "stream.assignTimestampsAndWatermarks(new BoundedOutOfOrdernessTimestampExtractor<Tap>(Time.seconds(1)) {
        public long extractTimestamp(Tap tap) { return tap.time; } }).keyBy(it -> it.gate).timeWindow(Time.seconds(5)).sum(1);";
    const Q: &str = r#"""""#;
    let sql_in_python = String::from_iter(SQL.split(';').take(2).map(|it| format!("tables.execute_sql({Q}{it}{Q})\n")));
    for (code, example) in [
        (python, "return event.time - ("),
        (old_java, ".withTimestampAssigner("),
        (&sql_in_python, "TO_TIMESTAMP_LTZ("),
    ] {
        let code = reader::Request { code: code.to_owned(), ..Default::default() };
        let (reading, scenario) = reader::read(&code, Some(&with_fast_device()));
        let html =
            report(&scenario.unwrap_or_else(|| panic!("{reading:?}")), Some(&code), Language::English, false).unwrap();
        assert!(html.contains(example) && !html.contains("no such setting"), "{html}");
    }
}

#[test]
fn a_jobs_made_up_events_get_no_report() {
    let (code, _) = sql_job(&disordered());
    let made_up = reader::read(&code, None).1.unwrap().with(Setting::Delay, 7000);
    for is_anonymous in [false, true] {
        let refusal = report(&made_up, Some(&code), Language::English, is_anonymous).unwrap_err();
        assert_eq!(refusal.cause, msg!("report-needs-events"));
    }
}

#[test]
fn the_table_has_each_sides_own_delay() {
    let json = r#"{"sources": 2, "watermarks": [{"delay": "1s", "every_events": 1}, {"delay": "3s", "every_events": 1}],
        "windows": [{"type": "interval_join", "lower": 0, "upper": "5s"}],
        "events": [{"time": 1, "key": "a", "source": 0}, {"time": 2, "key": "a", "source": 1}]}"#;
    let html = report(&Scenario::from_json(json).unwrap(), None, Language::English, false).unwrap();
    assert!(html.replace('\u{A0}', " ").contains("left side: 1 s, right side: 3 s"), "{html}");
}

#[test]
fn it_says_what_the_run_leaves_out_of_the_job() {
    let code = SQL.replace("GROUP BY", "WHERE gate = 'north' GROUP BY");
    let code = reader::Request { code: code + "\nSET 'table.exec.mini-batch.enabled' = 'true';", ..Default::default() };
    let scenario = reader::read(&code, Some(&disordered())).1.unwrap();
    let [full, anonymous] = [false, true].map(|it| report(&scenario, Some(&code), Language::English, it).unwrap());
    assert!(
        full.contains("<h2>Warnings about the code</h2>\n<ul><li>line 4: table") && full.contains("north"),
        "{full}"
    );
    assert!(anonymous.contains("code is not run") && !anonymous.contains("north"), "{anonymous}");
}

#[test]
fn a_sql_job_is_offered_only_what_sql_can_say_and_with_its_own_column() {
    let (code, scenario) = sql_job(&disordered());
    let diagnoses = diagnose_job(&simulate(&scenario).unwrap(), &reader::read(&code, None).0.terms);
    let [only] = &diagnoses[0].fixes[..] else { panic!("{diagnoses:?}") };
    assert!(only.flink.starts_with("WATERMARK FOR tapped_at AS tapped_at - "), "{}", only.flink);
}
