//! Tumbling, sliding and session windows. A window's life reads without colour: a solid line while it is open, a
//! heavy dashed one while it is kept for late events, a faint dashed one once it is cleared.

use super::{
    density::sample,
    layout::{Lane, MOST_ROWS, Panel},
    window_label,
};
use crate::{
    engine::{Bounds, Phase, Step, StepIndex, WindowId},
    explain::Subject,
    scenario::Windows,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Stroke, Style, Target, geometry::lerp},
    text::{Arg, msg},
};

/// Of one lane. Beyond this they are thinner than a pixel, and a sample looks the same.
const MOST_DRAWN: usize = 2400;
/// Narrower or lower than this, a window is a plain bar.
const LEAST_OUTLINED_PX: f64 = 7.0;

const FAN_PITCH_PX: f64 = 4.0;

pub fn style(phase: Phase, ink: Ink, opacity: f64) -> Style {
    match phase {
        Phase::Cleared => Stroke::new(Ink::Muted.at(0.6 * opacity), 1.1).dashed(3.5).into(),
        Phase::Kept => Style::filled(ink.at(0.04 * opacity)).outlined(Stroke::new(ink.at(opacity), 2.0).dashed(7.0)),
        _ => Style::filled(ink.at(0.1 * opacity)).outlined(Stroke::new(ink.at(opacity), 1.6)),
    }
}

/// Sliding windows take the rows in turn, and the first record's earliest has the top one.
fn row(panel: &Panel<'_>, bounds: Bounds, slide_ms: i64) -> i64 {
    let first_ms =
        panel.stage.run.arrival_order().first().map_or(0, |&id| panel.stage.run.scenario().events.time_ms(id));
    (bounds.end_ms - first_ms - 1).div_euclid(slide_ms).rem_euclid(panel.rows)
}

/// Where a window with these bounds stands in its lane.
pub fn rect(panel: &Panel<'_>, lane: &Lane, bounds: Bounds) -> Rect {
    let strip = match panel.stage.settings.windows {
        Windows::Sliding { slide_ms, .. } if panel.rows > 0 => lane.row(row(panel, bounds, slide_ms), panel.rows),
        _ => lane.windows,
    };
    let (left, right) = (panel.ruler.px(bounds.start_ms), panel.ruler.px(bounds.end_ms));
    let inset = if right - left > LEAST_OUTLINED_PX { 1.0 } else { 0.0 };
    Rect { left: left + inset, right: (right - inset).max(left + 1.0), ..strip }
}

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, lane: &Lane, labels: &mut Vec<Label>) {
    let (stage, step, (from_ms, to_ms)) = (panel.stage, frame.step(), panel.ruler.whole_range_ms());
    let (mut live_bars, mut cleared_bars, mut last_kept) = (Vec::new(), Vec::new(), None::<Rect>);
    for id in sample(stage.windows_near(lane.key, from_ms, to_ms), MOST_DRAWN) {
        let window = stage.window(id);
        let is_merged_away = window.merged_into.is_some() && frame.done(window.closed) == 1.0;
        if window.opened > step
            || is_merged_away
            || window.bounds.start_ms > to_ms
            || window.bounds.cleared_at_ms(stage.settings) < from_ms
        {
            continue;
        }
        let area = moving_rect(frame, panel, lane, id);
        // Of a fan, only as many rows as can be told apart.
        if let Windows::Sliding { slide_ms, .. } = stage.settings.windows
            && panel.rows > MOST_ROWS
            && row(panel, window.bounds, slide_ms)
                % (FAN_PITCH_PX * panel.rows as f64 / lane.windows.height()).ceil() as i64
                != 0
        {
            continue;
        }
        if area.width() < LEAST_OUTLINED_PX || area.height() < LEAST_OUTLINED_PX {
            let area = Rect { right: (area.right - 1.0).max(area.left + 1.0), ..area };
            if step < window.closed { &mut live_bars } else { &mut cleared_bars }.push(area);
            continue;
        }
        draw_one(scene, frame, panel, lane, id, area, labels);
        if let Some(stripe) = lateness_stripe(panel, id, area, step) {
            scene.hatch(stripe, lane.ink.at(0.45 * frame.done(window.opened)));
            last_kept =
                Some(stripe).filter(|stripe| last_kept.is_none_or(|last| last.right < stripe.right)).or(last_kept);
        }
    }
    let is_fan = panel.rows > MOST_ROWS;
    if is_fan && !live_bars.is_empty() {
        let held = stage.windows_near(lane.key, i64::MIN, i64::MAX).rev().flatten().take(200_000);
        let open = held.filter(|&&id| (stage.window(id).opened..stage.window(id).closed).contains(&step)).count();
        let text = frame.say(&msg!("timeline-fan", open = open, each = panel.rows as u64));
        labels.push(
            Label::new(text, Point::new(panel.plot.left + 8.0, lane.records.bottom - 4.0), 13.0, lane.ink)
                .bold()
                .cut_to(panel.plot.width()),
        );
    }
    scene.bars(cleared_bars, Ink::Muted.at(if is_fan { 0.25 } else { 0.1 }));
    scene.bars(live_bars, lane.ink.at(if is_fan { 0.7 } else { 0.3 }));
    // A result on its way out passes just there.
    let is_firing = matches!(frame.run.step(step), Step::Firing { .. });
    if let Some(stripe) = last_kept.filter(|_| !is_firing && panel.rows == 0 && panel.lanes[0].key == lane.key) {
        let label = Label::new("", Point::new(stripe.right + 6.0, stripe.center().y + 1.0), 11.5, Ink::Muted);
        labels.extend(
            label.first_fitting([frame.say(&msg!("timeline-lateness"))], panel.plot.right - stripe.right - 6.0),
        );
    }
}

/// A session stretches from its old bounds to its new ones as the event that grows it lands.
fn moving_rect(frame: &Frame<'_>, panel: &Panel<'_>, lane: &Lane, id: WindowId) -> Rect {
    let at = |step: StepIndex| rect(panel, lane, panel.stage.bounds_at(id, step));
    let now = at(frame.step());
    if frame.progress() == 1.0 || !matches!(panel.stage.settings.windows, Windows::Session { .. }) {
        return now;
    }
    let before = if panel.stage.window(id).opened == frame.step() {
        Rect { right: now.left, ..now }
    } else {
        at(frame.step() - 1)
    };
    Rect {
        left: lerp(before.left, now.left, frame.progress()),
        right: lerp(before.right, now.right, frame.progress()),
        ..now
    }
}

fn draw_one(
    scene: &mut Scene,
    frame: &Frame<'_>,
    panel: &Panel<'_>,
    lane: &Lane,
    id: WindowId,
    area: Rect,
    labels: &mut Vec<Label>,
) {
    let (stage, step) = (panel.stage, frame.step());
    let (window, phase) = (stage.window(id), stage.phase(id, step));
    let corner = if panel.rows == 0 { 8.0 } else { 5.0 };
    let before = stage.phase(id, step.saturating_sub(1));
    let share = if before == phase { 1.0 } else { frame.progress() };
    for (phase, opacity) in [(before, 1.0 - share), (phase, share)] {
        if opacity > 0.0 && !matches!(phase, Phase::Unopened | Phase::Merged) {
            scene.rect(area, corner, style(phase, lane.ink, opacity));
        }
    }
    if phase == Phase::Merged {
        return;
    }
    let subject = Subject::Window { stage: stage.position, id };
    let is_selected_result = matches!(frame.selection, Some(Subject::Result { stage: of, id: result }) if of == stage.position && stage.firing(result).window == id);
    if frame.selection == Some(subject) || is_selected_result {
        scene.rect(area.grown(1.5), corner + 1.5, Stroke::new(Ink::Text, 2.5));
    }
    let bounds = stage.bounds_at(id, step);
    let visible = Rect { left: area.left.max(panel.plot.left), right: area.right.min(panel.plot.right), ..area };
    scene.target(visible, subject);
    if area.width() > 24.0 {
        scene.target(
            Rect { left: area.right - 6.0, right: area.right + 2.0, ..area },
            Target::WindowEnd { stage: stage.position, bounds },
        );
    }
    if let Windows::Session { gap_ms } = stage.settings.windows
        && phase != Phase::Cleared
    {
        draw_tail(scene, frame, panel, lane, id, area, gap_ms);
    }
    let label_height = if panel.rows == 0 { lane.records.top - area.top } else { area.height() };
    if visible.width() > 14.0 && label_height >= 11.0 {
        let ink = if phase == Phase::Cleared { Ink::Muted } else { lane.ink };
        let pad = (0.1 * visible.width()).min(8.0);
        let at = Point::new(visible.left + pad, area.top + label_height / 2.0 + f64::from(panel.rows == 0));
        let label = Label::new("", at, (label_height - 2.0).min(13.5), ink.at(frame.done(window.opened))).bold();
        labels.extend(label.first_fitting(window_label::texts(frame, stage, id, phase), visible.width() - pad - 2.0));
    }
}

/// The gap after a session's last event, in which another would still extend it.
fn draw_tail(
    scene: &mut Scene,
    frame: &Frame<'_>,
    panel: &Panel<'_>,
    lane: &Lane,
    id: WindowId,
    area: Rect,
    gap_ms: i64,
) {
    let stage = panel.stage;
    let end_ms = stage.bounds_at(id, frame.step()).end_ms;
    let gaps = stage
        .members_at(id, frame.step())
        .take(50)
        .map(|member| (stage.position_ms(member), stage.record(member).gap_ms.unwrap_or(gap_ms)));
    let gap_ms = gaps.into_iter().find(|(at_ms, gap_ms)| at_ms + gap_ms == end_ms).map_or(gap_ms, |(_, gap_ms)| gap_ms);
    let (left, y) = ((area.right - panel.ruler.length_px(gap_ms)).max(area.left), area.bottom - 7.0);
    scene.horizontal(y, left, area.right, Stroke::new(lane.ink.at(0.7), 1.5).dashed(2.5));
    scene.vertical(left, y - 4.0, y + 4.0, Stroke::new(lane.ink.at(0.7), 1.5));
    let gap = Arg::Duration(gap_ms);
    let label = Label::new("", Point::new(area.right - 5.0, y - 9.0), 11.0, lane.ink).right_aligned();
    let texts = [frame.say(&msg!("timeline-gap", gap = gap.clone())), frame.wording.value(&gap)];
    scene.text(label.first_fitting(texts, area.right - left - 7.0).filter(|_| lane.records.height() > 64.0));
}

/// From a live window's end to where the watermark will clear it.
fn lateness_stripe(panel: &Panel<'_>, id: WindowId, area: Rect, step: StepIndex) -> Option<Rect> {
    let stage = panel.stage;
    if !stage.settings.is_event_time() || stage.settings.allowed_lateness_ms == 0 || step >= stage.window(id).closed {
        return None;
    }
    let right = panel.ruler.px(stage.bounds_at(id, step).cleared_at_ms(stage.settings));
    let top = if panel.rows == 0 { area.bottom + 2.5 } else { area.bottom - 3.0 };
    Some(Rect::new(
        area.right,
        top,
        right,
        top + if panel.rows == 0 { (0.1 * area.height()).clamp(3.0, 7.0) } else { 5.0 },
    ))
}
