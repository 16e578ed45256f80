use super::draw;
use crate::{
    engine::{Run, simulate},
    explain::Subject,
    scenario::Scenario,
    scene::{Frame, KeyChart, Scene, Shape, Size, Target, Theme, to_svg},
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
    draw(&Frame {
        run,
        playhead,
        size: Size { width, height: 560.0 },
        cameras: Default::default(),
        keys: &KeyChart::new(&run.scenario().events, ""),
        selection: None,
        wording: &run.scenario().wording(Language::English),
        hides_future: false,
    })
}

fn sketch() -> Run {
    cases(include_str!("../../../tests/flink/cases/examples.jsonl")).find(|(name, _)| name == "sketch").unwrap().1
}

#[test]
fn the_sketch_reads_as_designed_when_its_late_event_has_fallen_out() {
    let run = sketch();
    let scene = scene(&run, run.step_of_row(9).into(), 1100.0);
    let texts: Vec<&str> = scene
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Text(label) = shape { Some(&*label.text) } else { None })
        .collect();
    for expected in [
        "✓ fired 10 · cleared",
        "✓ fired 1 → 3 · cleared",
        "open · sum 3",
        "open · sum 4",
        "open · sum 6",
        "watermark 8.999 s",
        "✕ dropped",
        "delay 2 s",
    ] {
        assert!(texts.contains(&expected), "{expected} is not among {texts:?}");
    }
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
