//! Count and global windows. They have no bounds, so each result is drawn around the records behind it, and what
//! the window holds now is drawn open, with a slot for each element that its trigger is counting.

use super::{
    layout::{Lane, Panel},
    tide, window_label, windows,
};
use crate::{
    engine::{FiringId, Phase, RecordId, WindowId, effective_trigger},
    explain::{Subject, names},
    scenario::TriggerRule,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Stroke, Style},
    text::{format_number, msg},
};

/// Of one lane; more would be thinner than their outlines.
const MOST_RESULTS_DRAWN: usize = 120;
/// More slots than this are written as a fraction.
const MOST_SLOTS: i64 = 12;
const SLOT_PITCH: f64 = 11.0;

/// The box around some records, newest first.
fn around(panel: &Panel<'_>, strip: Rect, records: impl Iterator<Item = RecordId>, pad: f64) -> Option<Rect> {
    let mut xs = records.take(window_label::MOST_ELEMENTS_ADDED).map(|id| panel.stage.position_ms(id));
    let newest_ms = xs.next()?;
    Some(Rect {
        left: panel.ruler.px(xs.last().unwrap_or(newest_ms)) - pad,
        right: panel.ruler.px(newest_ms) + pad,
        ..strip
    })
}

/// Where a result stands. The top row is kept for what the window holds now.
pub fn result_rect(panel: &Panel<'_>, lane: &Lane, id: FiringId, dot_radius: f64) -> Option<Rect> {
    let (stage, firing) = (panel.stage, panel.stage.firing(id));
    let turn = stage.firings_of(firing.window, firing.step).len() as i64 - 1;
    let strip =
        if panel.rows == 0 { lane.windows } else { lane.row(1 + turn % (panel.rows - 1).max(1), panel.rows.max(2)) };
    around(panel, strip, stage.members_of(id), dot_radius + 4.0)
}

pub fn draw(
    scene: &mut Scene,
    frame: &Frame<'_>,
    panel: &Panel<'_>,
    lane: &Lane,
    dot_radius: f64,
    labels: &mut Vec<Label>,
) {
    // A key has one window for good, unless its state expires.
    let windows =
        panel.stage.windows_near(lane.key, i64::MIN, i64::MAX).rev().flat_map(|run| run.iter().rev().copied());
    for window in
        windows.skip_while(|&window| panel.stage.window(window).opened > frame.step()).take(MOST_RESULTS_DRAWN / 4)
    {
        draw_results(scene, frame, panel, lane, window, dot_radius, labels);
        draw_held(scene, frame, panel, lane, window, dot_radius, labels);
    }
}

fn draw_results(
    scene: &mut Scene,
    frame: &Frame<'_>,
    panel: &Panel<'_>,
    lane: &Lane,
    window: WindowId,
    dot_radius: f64,
    labels: &mut Vec<Label>,
) {
    let (stage, step) = (panel.stage, frame.step());
    let fired = stage.firings_of(window, step);
    let fired_ms = |id: FiringId| frame.run.clock_ms(stage.firing(id).step) as f64;
    let in_view = &fired[fired.partition_point(|&id| fired_ms(id) < panel.ruler.range.from_ms)..];
    let in_view =
        &in_view[..in_view.len().min(in_view.partition_point(|&id| fired_ms(id) <= panel.ruler.range.to_ms) + 1)];
    // Results that grow without end would lie on top of each other, so only the latest few have a row.
    let is_cumulative = panel.rows > 0 && !matches!(stage.settings.windows, crate::scenario::Windows::Count { .. });
    let in_view =
        if is_cumulative { &in_view[in_view.len().saturating_sub(panel.rows as usize - 1)..] } else { in_view };
    for &id in in_view.iter().filter(|_| in_view.len() <= MOST_RESULTS_DRAWN) {
        let Some(area) = result_rect(panel, lane, id, dot_radius) else { continue };
        let (subject, value) = (Subject::Result { stage: stage.position, id }, format_number(stage.firing(id).value));
        scene.rect(area, 7.0, windows::style(Phase::Cleared, lane.ink, 1.0));
        if frame.selection == Some(subject) {
            scene.rect(area.grown(1.5), 8.0, Stroke::new(Ink::Text, 2.5));
        }
        scene.target(area, subject);
        let texts = [frame.say(&msg!("timeline-fired", values = value.as_str())), format!("✓ {value}"), value];
        labels.extend(
            label_in(panel, lane, area, Ink::Muted)
                .first_fitting(texts, area.right - area.left.max(panel.plot.left) - 8.0),
        );
    }
}

fn label_in(panel: &Panel<'_>, lane: &Lane, area: Rect, ink: Ink) -> Label {
    let height = if panel.rows == 0 { lane.records.top - area.top } else { area.height() };
    let at = Point::new(area.left.max(panel.plot.left) + 6.0, area.top + height / 2.0 + f64::from(panel.rows == 0));
    Label::new("", at, (height - 2.0).clamp(9.0, 13.5), ink).bold()
}

fn draw_held(
    scene: &mut Scene,
    frame: &Frame<'_>,
    panel: &Panel<'_>,
    lane: &Lane,
    window: WindowId,
    dot_radius: f64,
    labels: &mut Vec<Label>,
) {
    let (stage, step) = (panel.stage, frame.step());
    let strip = if panel.rows == 0 { lane.windows } else { lane.row(0, panel.rows.max(2)) };
    let Some(records) = around(panel, strip, stage.members_at(window, step), dot_radius + 4.0) else { return };
    let Some((value, elements)) =
        stage.aggregate(stage.members_at(window, step).take(window_label::MOST_ELEMENTS_ADDED))
    else {
        return;
    };
    let mut label = label_in(panel, lane, records, lane.ink);
    if (elements as usize) < window_label::MOST_ELEMENTS_ADDED {
        label.text = format!("{} {}", frame.say(&names::aggregate(stage.settings.aggregate)), format_number(value));
    }
    let mut slots = (0, 0);
    if let TriggerRule::Count { count } = effective_trigger(stage.settings).rule {
        let last_fired = stage.firings_of(window, step).last().map_or(0, |&id| stage.firing(id).step);
        let arrived = |step| stage.arrived(stage.records_of(lane.key), step).len() as i64;
        let landed = step - u32::from(frame.progress() < 1.0);
        let counted = (arrived(landed) - arrived(last_fired)).max(0);
        if count <= MOST_SLOTS {
            slots = (counted, count);
        } else {
            label.text = format!("{counted} / {count} · {}", label.text);
        }
    }
    let slots_width = slots.1 as f64 * SLOT_PITCH + if slots.1 > 0 { 3.0 } else { 0.0 };
    let needed_right = label.at.x + slots_width + label.width() + 8.0;
    let area = Rect { right: records.right.max(tide::line_x(frame, panel)).max(needed_right), ..records };
    let subject = Subject::Window { stage: stage.position, id: window };
    scene.rect(area, 7.0, windows::style(Phase::Open, lane.ink, 1.0));
    if frame.selection == Some(subject) {
        scene.rect(area.grown(1.5), 8.0, Stroke::new(Ink::Text, 2.5));
    }
    scene.target(area, subject);
    // At the end of the axis the text gives way leftwards, rather than be cut off.
    label.at.x -= (needed_right - 6.0 - panel.plot.right).max(0.0);
    for slot in 0..slots.1 {
        let fill = if slot < slots.0 { lane.ink } else { Ink::Paper };
        let center = label.at.offset(4.5 + slot as f64 * SLOT_PITCH, 0.0);
        scene.rect(Rect::around(center, 4.0, 4.0), 1.5, Style::filled(fill).outlined(Stroke::new(lane.ink, 1.2)));
    }
    labels.push(Label { at: label.at.offset(slots_width, 0.0), ..label });
}
