//! Two clocks, Dataflow and Compare on random scenarios.

use super::{draw_at, labels};
use crate::{
    compare::{Comparison, Preset, Results},
    run::{Run, simulate},
    scenario::Named,
    scenario::Scenario,
    scenario::random::random_scenario,
    scene::{Frame, Ink, KeyChart, Scene, Shape, Size, Theme, compare, dataflow, lags, timeline, to_svg, two_clocks},
    text::{Language, msg},
    tune::SourceLags,
};

/// Draws a few moments of each of some runs, on a phone and on a desktop.
fn check(prepare: impl Fn(u64, &Run) -> Box<dyn Fn(&Frame<'_>) -> Scene>) {
    for seed in 0..60 {
        let run = simulate(&Scenario { parallelism: 1 + seed as usize % 8, ..random_scenario(seed) }).unwrap();
        let (draw, wording) = (prepare(seed, &run), run.scenario().wording(Language::ALL[seed as usize % 2]));
        let keys = KeyChart::new(&run.scenario().events, "");
        for (part, width) in (0..=6).zip([380.0, 860.0].into_iter().cycle()) {
            let (playhead, size) = (f64::from(run.last_step()) * f64::from(part) / 6.0, Size { width, height: 520.0 });
            let mut frame = Frame::new(&run, playhead, size, &keys, &wording);
            frame.hides_future = part == 3;
            let scene = draw(&frame);
            let svg = to_svg(&scene, Theme::Light, "");
            assert!(!svg.contains("NaN") && !svg.contains("inf\""), "seed {seed} at {playhead}");
            for shape in &scene.shapes {
                let Shape::Text(label) = shape else { continue };
                let rect = label.rect();
                let is_inside = rect.left > -3.0 && rect.right < width + 3.0 && rect.bottom < scene.size.height + 3.0;
                assert!(is_inside, "seed {seed} at {playhead}, {width} px: {label:?} is cut off");
            }
        }
    }
}

#[test]
fn two_clocks_keeps_its_text_in_view() {
    check(|_, _| Box::new(two_clocks::draw));
}

#[test]
fn two_clocks_draws_every_window_in_view_however_many_lie_outside_it() {
    let event = |id: i64| serde_json::json!({"time": 125 * id, "arrival": 125 * id, "key": format!("k{}", id % 8)});
    let scenario = serde_json::json!({
        "events": Vec::from_iter((0..1200).map(event)), "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": "1s"}]
    });
    let run = simulate(&Scenario::from_json(&scenario.to_string()).unwrap()).unwrap();
    for step in [2, 3, 4].map(|fifths| run.last_step() * fifths / 5) {
        let scene =
            draw_at(&run, step.into(), Size { width: 860.0, height: 520.0 }, Language::English, two_clocks::draw);
        let (from_ms, to_ms) = scene.axes.iter().find(|axis| !axis.is_vertical).unwrap().ruler.whole_range_ms();
        let opened = run.stage(0_u8).windows().iter().filter(|it| it.opened <= step);
        let in_view = opened.filter(|it| it.bounds.start_ms <= to_ms && from_ms < it.bounds.end_ms).count();
        let patches = scene.shapes.iter().find_map(|shape| match shape {
            Shape::Bars { rects, paint } if paint.ink == Ink::Muted => Some(rects.len()),
            _ => None,
        });
        assert_eq!(patches, Some(in_view), "at step {step}");
    }
}

#[test]
fn dataflow_keeps_its_text_in_view() {
    check(|_, run| {
        let placement = dataflow::Placement::new(run);
        Box::new(move |frame| dataflow::draw(frame, &placement))
    });
}

#[test]
fn compare_keeps_its_text_in_view() {
    check(|seed, run| {
        let (scenarios, current) = Comparison::Preset(Preset::ALL[seed as usize % 3]).variants(run.scenario());
        let runs = scenarios.iter().map(|scenario| simulate(scenario).ok().map(|run| (Results::new(&run), run)));
        let runs: Vec<_> = runs.collect();
        Box::new(move |frame| {
            let variants = runs.iter().enumerate().map(|(position, outcome)| compare::Variant {
                letter: 'A',
                title: "A long title ".repeat(position),
                summary: msg!("compare-running"),
                outcome: outcome.as_ref().map(|(results, run)| (run, results)),
                is_current: position == current,
            });
            compare::draw(frame, &variants.collect::<Vec<_>>())
        })
    });
}

#[test]
fn sources_with_long_names_can_be_told_apart_on_a_phone_and_in_the_chart_of_lags() {
    let names = ["ingest-host-berlin", "ingest-host-oslo"];
    let event = |id: i64| serde_json::json!({"time": 1000 * id, "source": id % 2});
    let scenario = serde_json::json!({
        "sources": 2, "events": Vec::from_iter((0..20).map(event)), "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": "5s"}]
    });
    let scenario = Scenario {
        source_names: names.map(String::from).into(),
        ..Scenario::from_json(&scenario.to_string()).unwrap()
    };
    let run = simulate(&scenario).unwrap();
    let phone = draw_at(&run, 0.0, Size { width: 390.0, height: 520.0 }, Language::English, timeline::draw);
    let chart = lags::draw(&SourceLags::of(&run).unwrap(), &scenario, &scenario.wording(Language::English));
    for scene in [phone, chart] {
        assert!(["rlin", "oslo"].iter().all(|end| labels(&scene).any(|label| label.text.ends_with(end))));
    }
}
