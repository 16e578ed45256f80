//! `tidemark run` and `tidemark read-job` as a user meets them.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

mod command;

use command::tidemark;
use serde_json::{Value, json};

/// The second event closes the first window, which the third then misses.
const SCENARIO: &str = r#"{
    "events": [{"time": "1s", "key": "ann", "value": 3}, {"time": "6s", "key": "ann"}, {"time": "2s", "key": "bo"}],
    "watermarks": {"every_events": 1},
    "windows": [{"type": "tumbling", "size": "5s"}]
}"#;

fn printed(arguments: &[&str], input: &str) -> String {
    let output = tidemark(arguments, input);
    assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_table_lists_results_and_late_events() {
    let table = "\
Results
  Fired at  Key  Window       Value  Firing
  2 s       ann  [0 s, 5 s)   3      on time
  3 s       ann  [5 s, 10 s)  1      end of input

Late records
  Arrival  Key  Event time  Value  Watermark  Fate
  3 s      bo   2 s         1      5.999 s    dropped

2 results, 1 late
";
    assert!(printed(&["run", "-"], SCENARIO).ends_with(table));
    assert!(printed(&["run", "-", "--lang", "zh"], SCENARIO).contains("水位线"));
}

#[test]
fn diagnoses_come_before_the_tables_with_their_checked_fixes() {
    let report = printed(&["run", "-"], SCENARIO);
    assert!(report.starts_with("Diagnosis: The delay is too short for the disorder\n"), "{report}");
    assert!(report.contains("\n  Fix: Set the delay to 1.2 s. Results wait 1.2 s longer."), "{report}");
    assert!(report.contains("forBoundedOutOfOrderness(Duration.ofMillis(1200))"), "{report}");
}

#[test]
fn a_diagnosis_as_json_holds_a_healthy_scenario() {
    let diagnoses = |scenario: &str| {
        serde_json::from_str::<Value>(&printed(&["diagnose", "-", "--json"], scenario)).unwrap()["diagnoses"].take()
    };
    let found = diagnoses(SCENARIO);
    assert_eq!(
        [&found[0]["kind"], &found[0]["sources"], &found[0]["events"]],
        [&json!("short_delay"), &json!([]), &json!([2])]
    );
    assert_eq!(diagnoses(&found[0]["fixed"].to_string()), json!([]));
}

#[test]
fn the_report_can_leave_out_keys() {
    assert!(printed(&["report", "-"], SCENARIO).contains(">ann<"));
    let anonymous = printed(&["report", "-", "--anonymous"], SCENARIO);
    assert!(anonymous.starts_with("<!doctype html>") && !anonymous.contains(">ann<"));
}

#[test]
fn the_trace_is_one_object_a_line() {
    let trace = printed(&["run", "-", "--trace"], SCENARIO);
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let result = |at: i64, start: i64, value: f64, event: u32| json!({"at": at, "kind": "result", "stage": 0, "key": "ann", "start": start, "end": start + 5000, "value": value, "events": [event]});
    let expected = [
        json!({"at": 1000, "kind": "watermark", "time": 999}),
        json!({"at": 1000, "kind": "state", "stage": 0, "windows": 1}),
        json!({"at": 2000, "kind": "watermark", "time": 5999}),
        result(2000, 0, 3.0, 0),
        json!({"at": 3000, "kind": "late", "stage": 0, "events": [2]}),
        json!({"at": 3000, "kind": "watermark", "time": "end"}),
        result(3000, 5000, 1.0, 1),
        json!({"at": 3000, "kind": "state", "stage": 0, "windows": 0}),
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_summary_of_a_file_has_the_totals() {
    let file = format!("{}/summary.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, SCENARIO).unwrap();
    let summary: Value = serde_json::from_str(&printed(&["run", &file, "--summary"], "")).unwrap();
    assert_eq!((&summary["results"], &summary["late"]), (&json!(2), &json!(1)));
    assert!(summary["engine_ms"].is_f64());
}

#[test]
fn a_key_cannot_control_the_terminal() {
    let table = printed(&["run", "-"], &SCENARIO.replace("ann", r"\u001b[2J\n\u202e"));
    assert!(table.contains(r"\u{1b}[2J\n\u{202e}") && !table.contains(['\u{1b}', '\u{202e}']), "{table}");
}

#[test]
fn bad_input_is_named_on_standard_error() {
    let no_size = SCENARIO.replace("\"5s\"", "0");
    for (arguments, input, status, complaint) in [
        (&["run", "-"][..], no_size.as_bytes(), 1, "windows[0].size: This must be more than zero."),
        (&["run", "-", "--trace"], b"{\"events\": [", 1, "line 1 column 12"),
        (&["run", "-", "--summary"], b"\xff\xfe{", 1, "not UTF-8"),
        (&["run", "no-such-file.json"], b"", 1, "Cannot read no-such-file.json"),
        (&["run", "-", "--trace", "--summary"], b"", 2, "cannot be used with"),
    ] {
        let output = tidemark(arguments, input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{message}");
        assert!(message.contains(complaint), "{message}");
    }
}

/// The status, the first stage of the scenario if one is printed, and standard error.
fn read_job(flags: &[&str], code: &str) -> (Option<i32>, Option<Value>, String) {
    let output = tidemark(&[&["read-job", "-"], flags].concat(), code);
    let stage = (!output.stdout.is_empty())
        .then(|| serde_json::from_slice::<Value>(&output.stdout).unwrap()["windows"][0].take());
    (output.status.code(), stage, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_job_is_read_into_a_scenario_that_runs_with_notes_on_standard_error() {
    let code = "CREATE TABLE taps (gate STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' SECOND);
        SELECT gate, COUNT(*) FROM taps GROUP BY gate, TUMBLE(ts, INTERVAL '10' SECOND);";
    let (status, stage, notes) = read_job(&[], code);
    assert_eq!((status, stage), (Some(0), Some(json!({"type": "tumbling", "size": 10000, "aggregate": "count"}))));
    for note in ["Read: line 1: Delay: 2 s", "Read: line 2: Size: 10 s", "Assumed: The events are made up"] {
        assert!(notes.contains(note), "{notes}");
    }
    let scenario = String::from_utf8(tidemark(&["read-job", "-"], code).stdout).unwrap();
    assert!(printed(&["run", "-"], &scenario).ends_with(" results, 1 late\n"));
}

#[test]
fn a_report_has_a_diff_of_the_job_and_asks_for_what_its_code_leaves_open() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/Reported.java");
    let code = "taps.assignTimestampsAndWatermarks(WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(2)))
        .keyBy(0).window(TumblingEventTimeWindows.of(Duration.ofSeconds(params.getInt(\"size\")))).sum(1);";
    std::fs::write(file, code).unwrap();
    let read = tidemark(
        &["read-job", file, "--set", "size=10", "--events", "-"],
        "time\n1700000001000\n1700000019000\n1700000002000\n",
    );
    assert!(!String::from_utf8(read.stderr).unwrap().contains("--window"));
    let scenario = String::from_utf8(read.stdout).unwrap();
    let report = printed(&["report", "-", "--code", file, "--set", "size=10"], &scenario);
    assert!(report.contains("<del><i>1 −</i>taps.assignTimestampsAndWatermarks("), "{report}");

    assert_eq!(tidemark(&["report", "-", "--set", "size=10"], &scenario).status.code(), Some(2));
    let unanswered = tidemark(&["report", "-", "--code", file], &scenario);
    assert_eq!((unanswered.status.code(), unanswered.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(unanswered.stderr).unwrap().contains("--set 'size=…'"));
}

#[test]
fn a_jobs_open_value_and_its_pipeline_are_asked_for_with_their_flags() {
    let open = "taps.keyBy(0).countWindow(params.getInt(\"batch\")).sum(1);";
    let two = "taps.keyBy(0).countWindow(3).sum(1);\ntaps.keyBy(0).countWindow(7).sum(1);";
    for (code, hint, flags) in
        [(open, "--set 'batch=…'", ["--set", "batch=7"]), (two, "Pipeline 2, line 2", ["--pipeline", "2"])]
    {
        let (status, stage, question) = read_job(&[], code);
        assert_eq!((status, stage), (Some(1), None));
        assert!(question.contains(hint) && question.contains(flags[0]), "{question}");
        let (status, stage, _) = read_job(&flags, code);
        assert_eq!((status, stage), (Some(0), Some(json!({"type": "count", "size": 7}))));
    }
}

#[test]
fn a_job_that_cannot_be_shown_is_declined_by_name() {
    let (status, stage, cause) = read_job(&[], "var taps = env.addSource(gates);\nCEP.pattern(taps, twice);");
    assert_eq!((status, stage), (Some(1), None));
    assert!(cause.contains("line 2: CEP"), "{cause}");
}
