//! A partial run stands in for the whole one in the timeline, so it must tell the same. Only the room that the layout
//! keeps for later results may differ.

use super::{draw_at, labels};
use crate::{
    explain::{Subject, caption},
    run::{Run, StepIndex, simulate, simulate_with_progress},
    scenario::{
        Scenario, Selection,
        random::{random_scenario, random_sql_scenario},
    },
    scene::{Camera, Cameras, Frame, Size, timeline},
    text::Language,
};

/// So high that no lane is squeezed.
const SIZE: Size = Size { width: 1400.0, height: 4000.0 };

/// The caption, the results so far, all else that can be selected, and the words down to the first stage's axis.
fn told(run: &Run, step: StepIndex, cameras: Cameras, selection: &Selection) -> [Vec<String>; 4] {
    let draw = |frame: &Frame<'_>| {
        let mut frame = *frame;
        (frame.cameras, frame.selection) = (cameras, Subject::find_arrived(run, selection, step));
        timeline::draw(&frame)
    };
    let scene = draw_at(run, step.into(), SIZE, Language::English, draw);
    let (caption, wording) = (caption(run, step), run.scenario().wording(Language::English));
    let results = run.stages().flat_map(|stage| stage.firings_by(step)).map(|it| (it.step, it.bounds, it.value));
    let subjects = scene.targets.iter().filter_map(|(_, target)| target.subject());
    let words = labels(&scene).filter(|label| label.at.y < scene.axes[0].area.bottom);
    [
        vec![wording.say(&caption.lead), wording.say(&caption.brief)],
        results.map(|it| format!("{it:?}")).collect(),
        subjects.filter(|it| !matches!(it, Subject::Result { .. })).map(|it| format!("{it:?}")).collect(),
        // Count windows get rows for their results only if there are any.
        words.filter(|_| run.stage(0_u8).settings.windows.times_results()).map(|label| label.text.clone()).collect(),
    ]
    .map(|mut lines| {
        lines.sort_unstable();
        lines.dedup();
        lines
    })
}

#[test]
fn a_partial_run_tells_the_same_as_the_whole_one() {
    let mut compared = 0;
    for scenario in (0..200).flat_map(|seed| [random_scenario(seed), random_sql_scenario(seed)]) {
        let whole = simulate(&scenario).unwrap();
        let (last, rows) = (whole.last_step(), scenario.events.len().max(1) as u32);
        for step in (0..last).step_by(last as usize / 8 + 1).filter(|&it| whole.clock_ms(it) < whole.clock_ms(last)) {
            let partial = simulate_with_progress(&scenario, None, Some(whole.clock_ms(step)), &|_| {}).unwrap();
            assert_eq!(partial.last_step(), whole.step_at_clock(whole.clock_ms(step)) + 1);
            let mut cameras = Cameras::default();
            for axis in draw_at(&whole, step.into(), SIZE, Language::English, timeline::draw).axes {
                cameras[axis.clock as usize] = Camera::Fixed(axis.ruler.range);
            }
            let id = 7 * step % rows;
            let selection = &[Selection::Row(id), Selection::WindowOf(id), Selection::Pair(id, id / 2)][compared % 3];
            let [one, other] = [&partial, &whole].map(|run| told(run, step, cameras, selection));
            assert_eq!(one, other, "step {step} of {}", scenario.to_json());
            compared += 1;
        }
    }
    assert!(compared > 2000, "only {compared} frames were compared");
}

#[test]
fn the_axis_of_a_long_stream_does_not_shift_when_the_whole_run_comes() {
    for windows in [r#""sliding", "size": "9s", "slide": "2s""#, r#""session", "gap": "1s""#, r#""count", "size": 9"#] {
        let json = format!(
            r#"{{"generate": {{"count": 2000}}, "watermarks": {{"every_ms": 200}}, "windows": [{{"type": {windows}}}]}}"#
        );
        let whole = simulate(&Scenario::from_json(&json).unwrap()).unwrap();
        let partial = simulate_with_progress(whole.scenario(), None, Some(whole.clock_ms(20)), &|_| {}).unwrap();
        let range = |run| draw_at(run, 20.0, SIZE, Language::English, timeline::draw).axes[0].ruler.range;
        assert_eq!(range(&partial), range(&whole), "{windows}");
    }
}
