//! Tumbling, sliding and session windows.

use super::{
    density::sample,
    layout::{Lane, MOST_ROWS, Panel},
    pen::Pen,
    window_label,
};
use crate::{
    engine::{Bounds, Phase, Step, StepIndex, WindowId},
    explain::Subject,
    scenario::Windows,
    scene::{Ink, Label, Point, Rect, Stroke, Target, geometry::lerp},
    text::{Arg, msg},
};

/// Of one lane. Beyond this they are thinner than a pixel, and a sample looks the same.
const MOST_DRAWN: usize = 2400;
/// Narrower or lower than this, a window is a plain bar.
const LEAST_OUTLINED_PX: f64 = 7.0;
/// The lines of a fan can be told apart at this distance.
const FAN_PITCH_PX: f64 = 4.0;

/// Sliding windows take the rows in turn, and the first event's earliest has the top one.
fn row(panel: &Panel<'_>, bounds: Bounds) -> Option<i64> {
    let (Windows::Sliding { slide_ms, .. }, 1..) = (panel.stage.settings.windows, panel.rows) else { return None };
    let run = panel.stage.run;
    let first_ms = run.arrival_order().first().map_or(0, |&id| run.scenario().events.time_ms(id));
    Some((bounds.end_ms - first_ms - 1).div_euclid(slide_ms).rem_euclid(panel.rows))
}

/// Where a window with these bounds stands in its lane.
pub fn rect(panel: &Panel<'_>, lane: &Lane, bounds: Bounds) -> Rect {
    let strip = row(panel, bounds).map_or(lane.windows, |row| lane.row(row, panel.rows));
    let (left, right) = (panel.ruler.px(bounds.start_ms), panel.ruler.px(bounds.end_ms));
    let inset = if right - left > LEAST_OUTLINED_PX { 1.0 } else { 0.0 };
    Rect { left: left + inset, right: (right - inset).max(left + 1.0), ..strip }
}

pub fn draw(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, step, (from_ms, to_ms)) = (panel.stage, frame.step(), panel.ruler.whole_range_ms());
    let is_fan = panel.rows > MOST_ROWS;
    let row_stride = (FAN_PITCH_PX * panel.rows as f64 / lane.windows.height()).ceil() as i64;
    let is_shown = |&id: &WindowId| {
        let window = stage.window(id);
        let is_merged_away = window.merged_into.is_some() && frame.done(window.closed) == 1.0;
        let is_in_view = window.bounds.start_ms <= to_ms && from_ms <= window.bounds.cleared_at_ms(stage.settings);
        window.opened <= step
            && is_in_view
            && !is_merged_away
            && row(panel, window.bounds).is_none_or(|row| row % row_stride == 0)
    };
    let (mut live_bars, mut cleared_bars, mut stripes) = (Vec::new(), Vec::new(), Vec::new());
    for id in sample(stage.windows_near(lane.key, from_ms, to_ms), MOST_DRAWN).filter(is_shown) {
        let area = moving_rect(pen, id);
        if area.width() < LEAST_OUTLINED_PX || area.height() < LEAST_OUTLINED_PX {
            let bars = if step < stage.window(id).closed { &mut live_bars } else { &mut cleared_bars };
            bars.push(Rect { right: (area.right - 1.0).max(area.left + 1.0), ..area });
        } else {
            draw_one(pen, id, area);
            stripes.extend(draw_lateness(pen, id, area));
        }
    }
    if is_fan && !live_bars.is_empty() {
        label_fan(pen);
    }
    pen.scene.bars(cleared_bars, Ink::Muted.at(if is_fan { 0.25 } else { 0.1 }));
    pen.scene.bars(live_bars, lane.ink.at(if is_fan { 0.7 } else { 0.3 }));
    // Once is enough, and not while a result passes just there on its way out.
    let is_free =
        panel.rows == 0 && panel.lanes[0].key == lane.key && !matches!(frame.run.step(step), Step::Firing { .. });
    if let Some(stripe) = stripes.into_iter().max_by(|a, b| a.right.total_cmp(&b.right)).filter(|_| is_free) {
        let label = Label::new("", Point::new(stripe.right + 6.0, stripe.center().y + 1.0), 11.5, Ink::Muted);
        let room = panel.plot.right - label.at.x;
        pen.labels.extend(label.first_fitting([frame.say(&msg!("timeline-lateness"))], room));
    }
}

fn label_fan(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, .. } = *pen;
    let windows = panel.stage.windows_near(lane.key, i64::MIN, i64::MAX).flatten().map(|&id| panel.stage.window(id));
    let open = windows.filter(|window| (window.opened..window.closed).contains(&frame.step())).count();
    let text = frame.say(&msg!("timeline-fan", open = open, each = panel.rows as u64));
    let at = Point::new(panel.plot.left + 8.0, lane.records.bottom - 4.0);
    pen.labels.push(Label::new(text, at, 13.0, lane.ink).bold().cut_to(panel.plot.width()));
}

/// A session stretches from its old bounds to its new ones as the event that grows it lands.
fn moving_rect(&Pen { frame, panel, lane, .. }: &Pen<'_>, id: WindowId) -> Rect {
    let at = |step: StepIndex| rect(panel, lane, panel.stage.bounds_at(id, step));
    let (now, progress) = (at(frame.step()), frame.progress());
    if progress == 1.0 || !matches!(panel.stage.settings.windows, Windows::Session { .. }) {
        return now;
    }
    let is_new = panel.stage.window(id).opened == frame.step();
    let before = if is_new { Rect { right: now.left, ..now } } else { at(frame.step() - 1) };
    Rect { left: lerp(before.left, now.left, progress), right: lerp(before.right, now.right, progress), ..now }
}

fn draw_one(pen: &mut Pen<'_>, id: WindowId, area: Rect) {
    let (frame, stage, step) = (pen.frame, pen.panel.stage, pen.frame.step());
    let (before, phase) = (stage.phase(id, step.saturating_sub(1)), stage.phase(id, step));
    let share = if before == phase { 1.0 } else { frame.progress() };
    if share < 1.0 {
        pen.outline(area, before, 1.0 - share);
    }
    pen.outline(area, phase, share);
    if phase == Phase::Merged {
        return;
    }
    pen.stands_for(area, Subject::Window { stage: stage.position, id });
    if area.width() > 24.0 {
        let end = Rect { left: area.right - 6.0, right: area.right + 2.0, ..area };
        pen.scene.target(end, Target::WindowEnd { stage: stage.position, bounds: stage.bounds_at(id, step) });
    }
    if let Windows::Session { gap_ms } = stage.settings.windows
        && phase != Phase::Cleared
    {
        draw_tail(pen, id, area, gap_ms);
    }
    let ink = if phase == Phase::Cleared { Ink::Muted } else { pen.lane.ink };
    pen.write_in(area, ink.at(frame.done(stage.window(id).opened)), || window_label::texts(frame, stage, id, phase));
}

/// The gap after a session's last event, in which another would still extend it.
fn draw_tail(pen: &mut Pen<'_>, id: WindowId, area: Rect, usual_gap_ms: i64) {
    const NEWEST_SEARCHED: usize = 50;
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, end_ms) = (panel.stage, panel.stage.bounds_at(id, frame.step()).end_ms);
    let own_gap_ms = |member| stage.record(member).gap_ms.filter(|gap_ms| stage.position_ms(member) + gap_ms == end_ms);
    let gap_ms = stage.members_at(id, frame.step()).take(NEWEST_SEARCHED).find_map(own_gap_ms).unwrap_or(usual_gap_ms);
    let (left, y) = ((area.right - panel.ruler.length_px(gap_ms)).max(area.left), area.bottom - 7.0);
    let stroke = Stroke::new(lane.ink.at(0.7), 1.5);
    pen.scene.horizontal(y, left, area.right, stroke.dashed(2.5));
    pen.scene.vertical(left, y - 4.0, y + 4.0, stroke);
    if lane.records.height() > 64.0 {
        let gap = Arg::Duration(gap_ms);
        let label = Label::new("", Point::new(area.right - 5.0, y - 9.0), 11.0, lane.ink).right_aligned();
        let texts = [frame.say(&msg!("timeline-gap", gap = gap.clone())), frame.wording.value(&gap)];
        pen.labels.extend(label.first_fitting(texts, area.right - left - 7.0));
    }
}

/// A stripe from a live window's end to where the watermark will clear it.
fn draw_lateness(pen: &mut Pen<'_>, id: WindowId, area: Rect) -> Option<Rect> {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, step) = (panel.stage, frame.step());
    if !stage.settings.is_event_time() || stage.settings.allowed_lateness_ms == 0 || step >= stage.window(id).closed {
        return None;
    }
    let right = panel.ruler.px(stage.bounds_at(id, step).cleared_at_ms(stage.settings));
    let (top, height) = if panel.rows == 0 {
        (area.bottom + 2.5, (0.1 * area.height()).clamp(3.0, 7.0))
    } else {
        (area.bottom - 3.0, 5.0)
    };
    let stripe = Rect::new(area.right, top, right, top + height);
    pen.scene.hatch(stripe, lane.ink.at(0.45 * frame.done(stage.window(id).opened)));
    Some(stripe)
}
