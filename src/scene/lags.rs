//! Each source's lag over time. A slow source is a high level line, and a silent one a slope.

use super::{
    axis, describe,
    geometry::{Point, Rect, Size},
    label::Label,
    palette::Ink,
    ruler::{Ruler, TimeRange},
    shape::{Scene, Stroke},
    tokens::TEXT_SMALL,
};
use crate::{
    scenario::Scenario,
    text::{Wording, format_duration, msg},
    tune::SourceLags,
};

pub const SIZE: Size = Size { width: 720.0, height: 220.0 };
const NAMES_WIDTH: f64 = 130.0;

pub fn draw(lags: &SourceLags, scenario: &Scenario, wording: &Wording) -> Scene {
    let (mut scene, plot) =
        (Scene::new(SIZE), Rect::new(84.0, 14.0, SIZE.width - NAMES_WIDTH, SIZE.height - axis::AXIS_HEIGHT));
    let most_ms = lags.lags_ms.iter().flat_map(|(_, own_ms)| own_ms).copied().fold(4, i64::max);
    let up = Ruler { range: TimeRange::new(0.0, 1.05 * most_ms as f64), from_px: plot.bottom, to_px: plot.top };
    let (first_ms, last_ms) = (lags.moments_ms[0], lags.moments_ms[lags.moments_ms.len() - 1]);
    let across =
        Ruler { range: TimeRange::new(first_ms as f64, last_ms as f64), from_px: plot.left, to_px: plot.right };
    for tick_ms in up.ticks_ms(up.round_step_ms(34.0), 0) {
        scene.horizontal(up.px(tick_ms), plot.left, plot.right, Stroke::new(Ink::Line.at(0.4), 1.0));
        scene.place([Label::new(
            format_duration(tick_ms),
            Point::new(plot.left - 8.0, up.px(tick_ms)),
            TEXT_SMALL,
            Ink::Muted,
        )
        .right_aligned()]);
    }
    let clock = Label::new(
        wording.say(&msg!("timeline-processing-time")),
        Point::new(SIZE.width - 2.0, plot.bottom + 18.0),
        TEXT_SMALL,
        Ink::Muted,
    );
    scene.text(clock.right_aligned());
    axis::draw(&mut scene, across, plot.bottom, wording, &[]);
    for (rank, (source, own_ms)) in lags.lags_ms.iter().enumerate() {
        let points =
            lags.moments_ms.iter().zip(own_ms).map(|(&at_ms, &lag_ms)| Point::new(across.px(at_ms), up.px(lag_ms)));
        scene.path(points, Stroke::new(Ink::Key(rank), 2.0));
        let end =
            Label::new("", Point::new(plot.right + 8.0, up.px(own_ms[own_ms.len() - 1])), TEXT_SMALL, Ink::Key(rank));
        let name = describe::source_within(scenario, *source, wording, end.bold(), NAMES_WIDTH - 10.0);
        let rises = (0..16).map(|step| f64::from((step + 1) / 2) * if step % 2 == 0 { 14.0 } else { -14.0 });
        scene.place(rises.map(|down| Label { at: name.at.offset(0.0, down), ..name.clone() }));
    }
    scene
}
