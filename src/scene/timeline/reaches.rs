//! The times that a join's row stands for: its reach on the other side, or as a version the span in which it is valid.

use super::pen::Pen;
use crate::{
    explain::Subject,
    run::{Phase, RecordId},
    scenario::Side,
    scene::{
        frame::LANDED,
        geometry::{Point, Rect, lerp},
        label::Label,
        palette::Ink,
        sample::sample_near,
        shape::{Stroke, Style},
        tokens::{TEXT_BODY, TEXT_SMALL},
    },
    sorting::SharedSort,
    text::{format_number, msg},
};

/// With more rows of a lane in state, only the one in question shows its reach.
const MOST_REACHES: usize = 8;
const MOST_VERSIONS: usize = 200;
const MOST_ROWS_READ: usize = 5000;

pub fn draw_reaches(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, (from_ms, to_ms), told) = (panel.stage, panel.ruler.whole_range_ms(), pen.told_rows());
    let near =
        sample_near(stage.windows_near(lane.key, from_ms, to_ms), MOST_ROWS_READ).map(|id| stage.row_of_window(id));
    let is_stored =
        |&id: &RecordId| stage.arrival_step(id) <= frame.step_from(LANDED) && frame.done(stage.leaving_step(id)) < 1.0;
    let stored: Vec<RecordId> = near.filter(is_stored).take(MOST_REACHES + 1).collect();
    for &id in stored.iter().filter(|id| stored.len() <= MOST_REACHES && !told.contains(id)) {
        draw_reach(pen, id, false);
    }
    for (position, &id) in told.iter().enumerate() {
        if !told[..position].contains(&id) {
            draw_reach(pen, id, true);
        }
    }
}

/// A beam from the row onto the stretch of the other side in which its partners lie.
fn draw_reach(pen: &mut Pen<'_>, id: RecordId, is_told: bool) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, reach, from) = (panel.stage, panel.stage.reach(id), pen.spot(id, None));
    let opened = if stage.arrival_step(id) == frame.step() { frame.between(LANDED, 0.9) } else { 1.0 };
    let px = |time_ms| lerp(from.x, panel.ruler.px(time_ms).clamp(-5000.0, 5000.0 + panel.plot.right), opened);
    let (left, right, y) =
        (px(reach.start_ms), px(reach.last_instant_ms()), lane.side(stage.side(id).other()).center().y);
    let gone = stage.window_of_row(id).map_or(1.0, |_| frame.done(stage.leaving_step(id)));
    let corners = [from, Point::new(left, y), Point::new(right, y), from];
    pen.scene.path(corners, Style::filled(lane.ink.at(if is_told { 0.17 } else { 0.07 } * (1.0 - gone))));
    let stroke = match (is_told, gone) {
        (true, 1.0) => Stroke::new(Ink::Muted, 1.2).dashed(3.5),
        (true, _) => Stroke::new(lane.ink, 2.2),
        (false, _) => Stroke::new(lane.ink.at(0.45), 1.5),
    };
    pen.scene.horizontal(y, left, right, stroke);
    [left, right].into_iter().for_each(|x| pen.scene.vertical(x, y - 6.0, y + 6.0, stroke));
    if let Some(window) = stage.window_of_row(id) {
        pen.scene
            .target(Rect::new(left, y - 6.0, right, y + 6.0), Subject::Window { stage: stage.position, id: window });
    }
    if is_told && opened == 1.0 {
        let text = frame.say(&msg!(
            "timeline-reach",
            first = frame.short_time(reach.start_ms),
            last = frame.short_time(reach.last_instant_ms())
        ));
        let label =
            |x| Label::new(&text, Point::new(x, y), TEXT_SMALL, if gone == 1.0 { Ink::Muted } else { lane.ink }).bold();
        let aside = pen.dots.radius + 8.0;
        pen.labels.push(vec![
            label(right + 8.0),
            label(left - 8.0).right_aligned(),
            label(right + 2.0 * aside),
            label(left - 2.0 * aside).right_aligned(),
        ]);
    }
}

pub fn draw_versions(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, dots, .. } = *pen;
    let (stage, (from_ms, to_ms), landed) = (panel.stage, panel.ruler.whole_range_ms(), frame.step_from(LANDED));
    let blocks = stage
        .records_near(lane.key, i64::MIN, to_ms)
        .rev()
        .filter(|ids| ids.first().is_some_and(|&id| stage.arrival_step(id) <= landed));
    let known = blocks.flat_map(|ids| stage.arrived(ids, landed)).take(MOST_ROWS_READ).copied();
    let mut versions: Vec<RecordId> = known.filter(|&id| stage.side(id) == Side::Right).collect();
    versions.order_by_key(|&id| (stage.position_ms(id), stage.arrival_step(id)));
    let versions = &versions[versions.partition_point(|&id| stage.position_ms(id) <= from_ms).saturating_sub(1)..];
    for (position, &id) in versions.iter().enumerate().take_while(|_| versions.len() <= MOST_VERSIONS) {
        let px = |id| panel.ruler.px(stage.position_ms(id)).clamp(panel.plot.left - 20.0, panel.plot.right + 20.0);
        let right = versions.get(position + 1).map_or(panel.plot.right + 20.0, |&next| px(next) - 2.0);
        let area = Rect { left: px(id), right, ..lane.side(Side::Right) };
        let Some(window) = stage.window_of_row(id).filter(|_| area.width() > 2.0) else { continue };
        let is_gone = stage.leaving_step(id) <= frame.effect_step();
        pen.outline(area, if is_gone { Phase::Cleared } else { Phase::Open }, 1.0);
        pen.stands_for(area, Subject::Window { stage: stage.position, id: window });
        let visible = area.within(panel.plot);
        let label =
            Label::new("", visible.center(), TEXT_BODY, if is_gone { Ink::Muted } else { lane.ink }).bold().centered();
        let value = format_number(stage.record(id).value);
        let texts = [frame.say(&msg!("timeline-version", value = value.as_str())), value];
        pen.labels
            .push(label.reading(texts).filter(|label| label.width() + 2.0 * dots.radius < visible.width()).collect());
    }
}
