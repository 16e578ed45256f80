//! A join's results in the picture: a pair is a link between its rows, and a padded row's link ends in nothing.

use super::{dots::Dots, layout::Panel, pen::Pen};
use crate::{
    explain::Subject,
    run::{FiringId, Pairing},
    scenario::{Kind, Side},
    scene::{
        camera::is_long,
        frame::Frame,
        geometry::{Point, Rect},
        palette::Ink,
        sample::sample_near,
        shape::{Scene, Stroke, Style},
    },
};

/// Of one lane. More would be a smear.
const MOST_WINDOWS: usize = 400;
const MOST_LINKS: usize = 300;

pub fn draw(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, dots, .. } = *pen;
    let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
    if panel.has_sides() && stage.settings.windows.is_by_row() && lane.key != panel.lanes[0].key {
        pen.scene.horizontal(lane.area.top, lane.area.left, lane.area.right, Stroke::new(Ink::Line.at(0.5), 1.0));
    }
    if !dots.are_drawn(panel, lane.key) {
        return;
    }
    let windows = sample_near(stage.windows_near(lane.key, from_ms, to_ms), MOST_WINDOWS);
    let results: Vec<FiringId> = windows
        .flat_map(|window| stage.firings_of(window, frame.step()).iter().rev().take(MOST_LINKS))
        .copied()
        .collect();
    results.iter().rev().take(MOST_LINKS).for_each(|&id| draw_link(pen, id));
}

fn draw_link(pen: &mut Pen<'_>, id: FiringId) {
    let Pen { frame, panel, lane, dots, .. } = *pen;
    let (stage, firing) = (panel.stage, panel.stage.firing(id));
    let (subject, pair) = (Subject::Result { stage: stage.position, id }, stage.pair(id).unwrap_or_default());
    let Some(first) = pair[0].or(pair[1]) else { return };
    let is_told = firing.step == frame.step()
        || frame.selection == Some(subject)
        || pair.iter().any(|&row| row.map(Subject::Row) == frame.selection && row.is_some());
    let (width, opacity) = if is_told { (3.0, 1.0) } else { (if is_long(frame.run) { 1.0 } else { 1.8 }, 0.6) };
    let (from, grown) =
        (pen.spot(first, Some(firing.bounds)), if firing.step == frame.step() { frame.between(0.0, 0.2) } else { 1.0 });
    let to = match pair[0].and(pair[1]) {
        Some(right)
            if stage.settings.kind() == Kind::TemporalJoin && stage.position_ms(right) < stage.position_ms(first) =>
        {
            // It takes the version at its own time, so the link drops straight onto the span.
            let to = Point::new(from.x, lane.side(Side::Right).top + 1.0);
            pen.scene.line(from, from.towards(to, grown), Stroke::new(lane.ink.at(opacity), width));
            pen.scene.circle(to, 3.5 * grown, Style::filled(lane.ink));
            to
        }
        Some(right) => {
            let to = pen.spot(right, Some(firing.bounds));
            pen.scene.line(from, from.towards(to, grown), Stroke::new(lane.ink.at(opacity), width));
            to
        }
        None => {
            let beside = from.offset(2.0 * dots.radius + 6.0, 0.0);
            let to = if panel.has_sides() {
                Point::new(from.x, lane.side(stage.side(first).other()).center().y)
            } else {
                beside
            };
            let (stroke, radius) =
                (Stroke::new(Ink::Warning, if is_told { 2.2 } else { 1.5 }), 0.55 * dots.radius * grown);
            pen.scene.line(from, from.towards(to, grown), stroke.dashed(3.0));
            pen.scene.circle(to, radius, Style::filled(Ink::Paper).outlined(stroke));
            pen.scene.line(to.offset(-radius, radius), to.offset(radius, -radius), stroke);
            to
        }
    };
    pen.scene.target(Rect::around(from.towards(to, 0.5), 7.0, 6.0), subject);
}

/// Two rows that were chosen together, of any keys: a line that is broken unless they pair.
pub fn draw_selected_pair(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, dots: &Dots) {
    let Some(subject @ Subject::Pair(one, other)) = frame.selection.filter(|_| panel.stage.position == 0) else {
        return;
    };
    let is_paired = matches!(panel.stage.pairing(one, other, frame.step()), Pairing::Paired(_));
    let stroke = if is_paired { Stroke::new(Ink::Text, 2.5) } else { Stroke::new(Ink::Loss, 2.0).dashed(4.0) };
    let ([from, to], radius) = ([one, other].map(|id| dots.center(panel, id)), dots.radius + 4.0);
    let clear = (radius / (to.x - from.x).hypot(to.y - from.y)).min(0.5);
    scene.line(from.towards(to, clear), to.towards(from, clear), stroke);
    [from, to].into_iter().for_each(|center| scene.circle(center, radius, Stroke::new(Ink::Text, 2.5)));
    let around = Rect::new(from.x.min(to.x), from.y.min(to.y), from.x.max(to.x), from.y.max(to.y)).grown(radius);
    scene.targets.insert(0, (around, subject.into()));
}
