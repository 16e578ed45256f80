//! Count and global windows. They have no bounds, so each result is drawn around the records behind it, and what
//! the window holds now is drawn open, with a slot for each element that its trigger is counting.

use super::{
    layout::{Lane, Panel},
    pen::Pen,
    tide, window_label,
};
use crate::{
    engine::{Cause, FiringId, Phase, RecordId, WindowId, effective_trigger},
    explain::{Subject, names},
    scenario::{TriggerRule, Windows},
    scene::{Ink, Label, Rect, Stroke, Style},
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
    let area = around(panel, strip, stage.members_of(id), dot_radius + 4.0)?;
    // The wait for a timeout is part of the picture.
    let fired_px = (firing.cause == Cause::Timeout).then(|| panel.ruler.px(stage.run.clock_ms(firing.step)));
    Some(Rect { right: fired_px.map_or(area.right, |px| px.max(area.right)), ..area })
}

pub fn draw(pen: &mut Pen<'_>) {
    let (stage, step) = (pen.panel.stage, pen.frame.step());
    // A key has one window for good.
    let mut windows = stage.windows_near(pen.lane.key, i64::MIN, i64::MAX).flatten().copied();
    if let Some(window) = windows.next().filter(|&window| stage.window(window).opened <= step) {
        draw_results(pen, window);
        draw_held(pen, window);
    }
}

fn draw_results(pen: &mut Pen<'_>, window: WindowId) {
    let Pen { frame, panel, lane, dot_radius, .. } = *pen;
    let (stage, range) = (panel.stage, panel.ruler.range);
    let fired = stage.firings_of(window, frame.step());
    let fired_before =
        |time_ms: f64| fired.partition_point(|&id| (frame.run.clock_ms(stage.firing(id).step) as f64) < time_ms);
    let (mut first, end) = (fired_before(range.from_ms), fired.len().min(fired_before(range.to_ms) + 1));
    // Results that grow without end would lie on top of each other, so only the latest few have a row.
    if panel.rows > 0 && !matches!(stage.settings.windows, Windows::Count { .. }) {
        first = first.max(end.saturating_sub(panel.rows as usize - 1));
    }
    for &id in fired[first..end].iter().filter(|_| end - first <= MOST_RESULTS_DRAWN) {
        let Some(area) = result_rect(panel, lane, id, dot_radius) else { continue };
        let value = format_number(stage.firing(id).value);
        pen.outline(area, Phase::Cleared, 1.0);
        pen.stands_for(area, Subject::Result { stage: stage.position, id });
        pen.write_in(area, Ink::Muted, || {
            let fired = [frame.say(&msg!("timeline-fired", values = value.as_str())), format!("✓ {value}")];
            let why = names::race_winner(stage, id).map(|winner| frame.say(&winner));
            let with_why = why.iter().flat_map(|why| fired.iter().map(move |text| format!("{text} · {why}")));
            with_why.chain(fired.clone()).chain([value]).collect()
        });
    }
}

/// How many elements have landed since the window last fired, and how many its trigger counts to.
fn filled_slots(&Pen { frame, panel, lane, .. }: &Pen<'_>, window: WindowId) -> Option<(i64, i64)> {
    let (stage, step) = (panel.stage, frame.step());
    let TriggerRule::Count { count } = effective_trigger(stage.settings).rule else { return None };
    let last_fired = stage.firings_of(window, step).last().map_or(0, |&id| stage.firing(id).step);
    let arrived = |step| stage.arrived(stage.records_of(lane.key), step).len() as i64;
    let landed = step - u32::from(frame.progress() < 1.0);
    Some(((arrived(landed) - arrived(last_fired)).max(0), count))
}

fn draw_held(pen: &mut Pen<'_>, window: WindowId) {
    let Pen { frame, panel, lane, dot_radius, .. } = *pen;
    let (stage, step) = (panel.stage, frame.step());
    let strip = if panel.rows == 0 { lane.windows } else { lane.row(0, panel.rows.max(2)) };
    let Some(records) = around(panel, strip, stage.members_at(window, step), dot_radius + 4.0) else { return };
    let mut label = pen.label_in(records, lane.ink);
    let so_far = stage.aggregate(stage.members_at(window, step).take(window_label::MOST_ELEMENTS_ADDED));
    if let Some((value, _)) = so_far.filter(|&(_, elements)| (elements as usize) < window_label::MOST_ELEMENTS_ADDED) {
        label.text = format!("{} {}", frame.say(&names::aggregate(stage.settings.aggregate)), format_number(value));
    }
    let (filled, mut slots) = filled_slots(pen, window).unwrap_or_default();
    if slots > MOST_SLOTS {
        (label.text, slots) = (format!("{filled} / {slots} · {}", label.text), 0);
    }
    let slots_width = slots as f64 * SLOT_PITCH + if slots > 0 { 3.0 } else { 0.0 };
    let needed_right = label.at.x + slots_width + label.width() + 8.0;
    let area = Rect { right: records.right.max(tide::line_x(frame, panel)).max(needed_right), ..records };
    pen.outline(area, Phase::Open, 1.0);
    pen.stands_for(area, Subject::Window { stage: stage.position, id: window });
    // At the end of the axis the text gives way leftwards, rather than be cut off.
    label.at.x -= (needed_right - 6.0 - panel.plot.right).max(0.0);
    for slot in 0..slots {
        let style =
            Style::filled(if slot < filled { lane.ink } else { Ink::Paper }).outlined(Stroke::new(lane.ink, 1.2));
        pen.scene.rect(Rect::around(label.at.offset(4.5 + slot as f64 * SLOT_PITCH, 0.0), 4.0, 4.0), 1.5, style);
    }
    pen.labels.push(Label { at: label.at.offset(slots_width, 0.0), ..label });
}
