//! The lane of late records. However far the view is zoomed out, each one leaves a mark.

use super::{
    dots::{Dots, LEAST_LABELLED_RADIUS, draw_dot, spread},
    layout::{MARGIN, Panel},
    tide,
};
use crate::{
    engine::{RecordId, StepIndex},
    explain::{Subject, names},
    scenario::LateData,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Stroke, Style, camera::is_long},
    text::{format_count, msg},
};

/// More late records than this in view are marks rather than dots.
const MOST_DOTS: usize = 60;

pub fn center(panel: &Panel<'_>, id: RecordId) -> Option<Point> {
    let x = panel.ruler.px(panel.stage.position_ms(id)).clamp(panel.plot.left, panel.plot.right);
    Some(Point::new(x, panel.late?.center().y - 2.0))
}

pub fn radius(frame: &Frame<'_>, dots: &Dots) -> f64 {
    dots.radius.clamp(if is_long(frame.run) { 6.0 } else { 11.0 }, 15.0)
}

pub fn style() -> Style {
    Style::filled(Ink::Paper).outlined(Stroke::new(Ink::Loss, 2.2))
}

/// From left to right, the last record to have arrived at each pixel that has any.
fn one_for_each_pixel(panel: &Panel<'_>, area: Rect, step: StepIndex) -> impl Iterator<Item = RecordId> {
    let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
    let mut columns: Vec<Option<RecordId>> = vec![None; area.width() as usize + 1];
    let column = |at_ms| (panel.ruler.px(at_ms) - area.left).clamp(0.0, area.width()) as usize;
    for ((first_ms, last_ms), ids) in stage.late_near(from_ms, to_ms).rev() {
        // Where late records are many, most could only land on pixels that are taken.
        if stage.arrival_step(ids[0]) > step || !columns[column(first_ms)..=column(last_ms)].contains(&None) {
            continue;
        }
        for &id in stage.arrived(ids, step).iter().rev() {
            let at_ms = stage.position_ms(id);
            if (from_ms..=to_ms).contains(&at_ms) {
                columns[column(at_ms)].get_or_insert(id);
            }
        }
    }
    columns.into_iter().flatten()
}

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, dots: &Dots) {
    let (Some(area), stage) = (panel.late, panel.stage) else { return };
    let name = Label::new(frame.say(&msg!("timeline-late")), Point::new(MARGIN, area.center().y), 14.0, Ink::Loss);
    scene.text(name.bold().cut_to(area.left - MARGIN));
    let settled = frame.step() - u32::from(frame.progress() < 1.0);
    let mut marks: Vec<(RecordId, Point)> =
        one_for_each_pixel(panel, area, settled).filter_map(|id| Some((id, center(panel, id)?))).collect();
    let radius = if marks.len() > MOST_DOTS { 1.0 } else { radius(frame, dots) };
    if marks.len() > MOST_DOTS {
        scene.bars(marks.iter().map(|&(_, at)| Rect::around(at, 1.0, 0.3 * area.height())).collect(), Ink::Loss);
    } else {
        spread(&mut marks, Rect { bottom: area.bottom - 4.0, ..area }, radius + 1.0);
    }
    for &(id, at) in &marks {
        let subject = Subject::record(stage.position, id);
        if marks.len() <= MOST_DOTS {
            draw_dot(scene, at, radius, stage.record(id).value, style(), Ink::Loss);
        }
        if frame.selection == Some(subject) {
            scene.circle(at, radius.max(6.0) + 4.0, Stroke::new(Ink::Text, 2.5));
        }
        scene.target(Rect::around(at, radius.max(4.0), area.height() / 2.0 - 6.0), subject);
    }
    if let Some(&(_, last)) = marks.last().filter(|_| radius >= LEAST_LABELLED_RADIUS) {
        let sign = if stage.settings.late == LateData::Drop { "✕" } else { "→" };
        let so_far = stage.arrived(stage.late(), settled).len() as u64;
        let times = if so_far > 1 { format!(" × {}", format_count(so_far)) } else { String::new() };
        let text = format!("{sign} {}{times}", frame.say(&names::late_data(stage.settings.late)));
        let label = Label::new("", last.offset(radius + 7.0, -2.0), 13.0, Ink::Loss).bold();
        let first_x = marks[0].1.x - radius - 7.0;
        let before = Label { at: Point { x: first_x, ..label.at }, ..label.clone() }.right_aligned();
        let after = label.first_fitting([text.clone()], frame.size.width - last.x - radius - 8.0);
        if let Some(label) = after.or_else(|| before.first_fitting([text], first_x - area.left)) {
            tide::write_across(scene, frame, panel, label);
        }
    }
}
