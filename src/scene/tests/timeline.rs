use super::{draw_at, labels};
use crate::{
    explain::Subject,
    run::{Run, simulate},
    scenario::Scenario,
    scene::{Rect, Scene, Size, Target, Theme, timeline, to_svg},
    text::Language,
};

fn cases(lines: &str) -> impl Iterator<Item = (String, Run)> {
    lines.lines().filter_map(|line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let run = simulate(&Scenario::from_json(&case["scenario"].to_string()).ok()?).unwrap();
        Some((case["name"].as_str().unwrap().to_owned(), run))
    })
}

fn scene(run: &Run, playhead: f64, width: f64) -> Scene {
    draw_at(run, playhead, Size { width, height: 560.0 }, Language::English, timeline::draw)
}

fn assert_reads(scene: &Scene, expected: &[&str]) {
    let texts: Vec<&str> = labels(scene).map(|label| &*label.text).collect();
    for expected in expected {
        assert!(texts.contains(expected), "{expected} is not among {texts:?}");
    }
}

fn last_scene(json: &str) -> Scene {
    let run = simulate(&Scenario::from_json(json).unwrap()).unwrap();
    scene(&run, run.last_step().into(), 1100.0)
}

fn sketch() -> Run {
    cases(include_str!("../../../tests/flink/cases/examples.jsonl")).find(|(name, _)| name == "sketch").unwrap().1
}

#[test]
fn the_sketch_reads_as_designed_when_its_late_event_has_fallen_out() {
    let run = sketch();
    let scene = scene(&run, run.step_of_row(9).into(), 1100.0);
    assert_reads(
        &scene,
        &[
            "✓ fired · cleared",
            "✓ fired twice · cleared",
            "sum 3",
            "sum 4",
            "sum 6",
            "watermark 8.999 s",
            "dropped",
            "W8.999",
            "+7",
            "[0, 5)",
            "late update",
            "delay 2 s",
        ],
    );
}

#[test]
fn a_running_total_is_one_box_until_it_expires() {
    let events = r#"[{"time": 0, "value": 3}, {"arrival": 2000, "time": 0, "value": 2}, {"arrival": 9000, "time": 0, "value": 47}]"#;
    let scene =
        last_scene(&format!(r#"{{"events": {events}, "windows": [{{"type": "running", "retention": 4000}}]}}"#));
    assert_reads(&scene, &["sum 5 · expired"]);
    assert_eq!(scene.targets.iter().filter(|(_, to)| matches!(to, Target::Subject(Subject::Window { .. }))).count(), 2);
}

#[test]
fn a_batch_says_whether_it_filled_or_timed_out() {
    let window = r#"{"type": "global", "trigger": {"type": "count", "count": 3, "timeout": "4s", "purge": true}}"#;
    let events = [r#"{"time": 0}"#; 4].join(",");
    let scene = last_scene(&format!(r#"{{"events": [{events}], "windows": [{window}], "until": "10s"}}"#));
    assert_reads(&scene, &["✓ fired · full", "✓ fired · timeout"]);
}

#[test]
fn late_records_that_are_close_in_time_do_not_hide_each_other() {
    let scene = last_scene(
        r#"{"events": [{"time": 60000}, {"time": 1000, "value": 7}, {"time": 1200, "value": 8}],
            "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": 10000}]}"#,
    );
    let [first, second] = ["1", "1.2"].map(|time| labels(&scene).filter(|label| label.text == time).last().unwrap().at);
    assert!((first.y - second.y).hypot(first.x - second.x) > 20.0);
    assert_reads(&scene, &["dropped × 2"]);
}

#[test]
fn a_session_that_opens_on_a_cleared_one_does_not_write_over_it() {
    let scene = last_scene(
        r#"{"events": [{"time": 0, "value": 5}, {"watermark": 5000}, {"time": 200, "value": 7, "gap": 9000}],
            "windows": [{"type": "session", "gap": 4000}]}"#,
    );
    let fired: Vec<_> = labels(&scene).filter(|label| label.text.starts_with('✓')).map(|label| &label.text).collect();
    assert_eq!(fired, ["✓ fired · cleared"]);
}

#[test]
fn a_lone_late_record_keeps_its_mark_among_thousands() {
    let time_ms = |id: i64| match id {
        0 => 100_000,
        2500 => 50_000,
        _ => id % 1000,
    };
    let events: Vec<String> = (0..5000).map(|id| format!(r#"{{"time": {}}}"#, time_ms(id))).collect();
    let json = format!(
        r#"{{"events": [{}], "watermarks": {{"every_events": 1}}, "windows": [{{"type": "tumbling", "size": "20s"}}]}}"#,
        events.join(",")
    );
    let marked: Vec<_> = last_scene(&json).targets.into_iter().map(|(_, target)| target).collect();
    assert!(marked.contains(&Subject::Row(2500).into()) && marked.contains(&Subject::Row(4999).into()));
}

#[test]
fn an_event_is_under_the_pointer_where_its_time_is() {
    let scene = scene(&sketch(), 1.0, 900.0);
    let &(rect, _) = scene.targets.iter().find(|(_, target)| *target == Target::Subject(Subject::Row(0))).unwrap();
    assert_eq!(scene.targets_at(rect.center()).next(), Some(Subject::Row(0).into()));
    assert_eq!(scene.axes_at(rect.center()).next().unwrap().ruler.snapped_ms(rect.center().x), 1000);
}

#[test]
fn recorded_runs_can_be_drawn_at_any_moment_with_finite_numbers() {
    let families = [
        include_str!("../../../tests/flink/cases/examples.jsonl"),
        include_str!("../../../tests/flink/cases/mixed.jsonl"),
        include_str!("../../../tests/flink/cases/chained.jsonl"),
    ];
    for (name, run) in families.into_iter().flat_map(|lines| cases(lines).take(37)) {
        for (step, width) in (0..=run.last_step()).step_by(3).zip([360.0, 900.0].into_iter().cycle()) {
            let svg = to_svg(&scene(&run, (f64::from(step) - 0.7).max(0.0), width), Theme::Light, "");
            assert!(!svg.contains("NaN") && !svg.contains("inf\""), "{name} at step {step}");
        }
    }
}

#[test]
fn a_card_on_a_late_event_leaves_its_window_and_the_watermark_in_view() {
    let run = sketch();
    let scene = scene(&run, run.step_of_row(9).into(), 1400.0);
    let [event, watermark] = [Subject::Row(9), Subject::Watermark { stage: 0 }].map(|it| scene.area_of(it).unwrap());
    let left = scene.left_beside(event, 200.0).unwrap();
    let is_covered = |rect: Rect| rect.left < left + 200.0 && left < rect.right;
    let is_window = |target: &Target| matches!(target, Target::Subject(Subject::Window { .. }));
    let over_it = |rect: &Rect| (rect.left..rect.right).contains(&event.center().x);
    let (window, _) = scene.targets.iter().find(|(rect, target)| is_window(target) && over_it(rect)).unwrap();
    assert!(![event, watermark, *window].into_iter().any(is_covered), "{left}");
    assert_eq!(scene.left_beside(event, 1390.0), None);
}
