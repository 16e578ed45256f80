//! Tumbling, sliding, session and cumulating windows.

use super::{
    layout::{Lane, MOST_ROWS, Panel, row},
    pen::Pen,
    watermark, window_label,
};
use crate::{
    explain::Subject,
    run::{Awaited, Bounds, Phase, Step, StepIndex, WindowId},
    scenario::{Clock, Kind, Windows},
    scene::{
        camera::is_long,
        frame::LANDED,
        geometry::{Point, Rect, lerp},
        label::Label,
        palette::Ink,
        sample::sample_near,
        shape::Stroke,
        target::Target,
        tokens::{CORNER, TEXT_SMALL},
    },
    text::{Arg, msg},
};

/// Of one lane. Beyond this they are thinner than a pixel, and a sample looks the same.
const MOST_DRAWN: usize = 2400;
/// Narrower or lower than this, a window is a plain bar.
const LEAST_OUTLINED_PX: f64 = 7.0;
/// The lines of a fan can be told apart at this distance.
const FAN_PITCH_PX: f64 = 4.0;

/// Where a window with these bounds stands in its lane.
pub fn rect(panel: &Panel<'_>, lane: &Lane, bounds: Bounds) -> Rect {
    let strip = row(panel, bounds).map_or(lane.windows, |row| lane.row(row, panel.rows));
    let (left, right) = (panel.ruler.px(bounds.start_ms) - panel.start_pad(lane), panel.ruler.px(bounds.end_ms));
    let inset = if right - left > LEAST_OUTLINED_PX { 1.5 } else { 0.0 };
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
        let is_in_view = window.bounds.start_ms <= to_ms && from_ms <= stage.deadline_ms(window.bounds);
        window.opened <= frame.step_from(LANDED)
            && is_in_view
            && !is_merged_away
            && row(panel, window.bounds).is_none_or(|row| row % row_stride == 0)
    };
    let (mut live_bars, mut cleared_bars) = (Vec::new(), Vec::new());
    for id in sample_near(stage.windows_near(lane.key, from_ms, to_ms), MOST_DRAWN).filter(is_shown) {
        let area = moving_rect(pen, id);
        if area.width() < LEAST_OUTLINED_PX || area.height() < LEAST_OUTLINED_PX {
            let bars = if step < stage.window(id).closed { &mut live_bars } else { &mut cleared_bars };
            bars.push(Rect { right: (area.right - 1.0).max(area.left + 1.0), ..area });
        } else {
            draw_one(pen, id, area);
            draw_lateness(pen, id, area);
        }
    }
    if is_fan && !live_bars.is_empty() {
        label_fan(pen);
    }
    pen.scene.bars(cleared_bars, Ink::Muted.at(if is_fan { 0.25 } else { 0.1 }));
    pen.scene.bars(live_bars, lane.ink.at(if is_fan { 0.7 } else { 0.3 }));
    draw_for_present_record(pen);
}

fn label_fan(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, .. } = *pen;
    let windows = panel.stage.windows_near(lane.key, i64::MIN, i64::MAX).flatten().map(|&id| panel.stage.window(id));
    let open = windows.filter(|window| (window.opened..window.closed).contains(&frame.effect_step())).count();
    let text = frame.say(&msg!("timeline-fan", open = open, each = panel.rows as u64));
    let label = Label::new(text, Point::new(panel.plot.left + 8.0, lane.windows.bottom - 9.0), TEXT_SMALL, lane.ink);
    pen.labels.push(vec![label.bold().cut_to(panel.plot.width() - 10.0)]);
}

/// A session stretches from its old bounds to its new ones, once the event that grows it has landed.
fn moving_rect(&Pen { frame, panel, lane, .. }: &Pen<'_>, id: WindowId) -> Rect {
    let at = |step: StepIndex| rect(panel, lane, panel.stage.bounds_at(id, step));
    let (now, grown) = (at(frame.step()), frame.between(LANDED + 0.08, 0.92));
    if grown == 1.0 || !panel.stage.settings.windows.merges() {
        return now;
    }
    let before = at(frame.step().saturating_sub(1));
    Rect { left: lerp(before.left, now.left, grown), right: lerp(before.right, now.right, grown), ..now }
}

fn draw_one(pen: &mut Pen<'_>, id: WindowId, area: Rect) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, step) = (panel.stage, frame.step());
    let (before, phase) = (stage.phase(id, step.saturating_sub(1)), stage.phase(id, step));
    let share = match (before, phase) {
        _ if before == phase => 1.0,
        (Phase::Unopened, _) => frame.between(LANDED, 0.8),
        _ => frame.between(0.7, 1.0),
    };
    if share < 1.0 {
        pen.outline(area, before, 1.0 - share);
    }
    pen.outline(area, phase, share);
    pen.stress(area, stress(pen, id));
    let shown_step = frame.effect_step();
    // A new session can open where a cleared one lies, and the newer has the word.
    let is_over = |other: &WindowId| {
        *other > id
            && stage.window(*other).opened <= step
            && stage
                .bounds_at(*other, step)
                .contains(stage.window(id).bounds.start_ms.midpoint(stage.window(id).bounds.end_ms))
    };
    let is_covered = phase == Phase::Cleared
        && stage.settings.windows.merges()
        && stage
            .windows_near(lane.key, stage.window(id).bounds.start_ms, stage.window(id).bounds.end_ms)
            .flatten()
            .any(is_over);
    if stage.phase(id, shown_step) != Phase::Merged && !is_covered {
        let ink = if stage.phase(id, shown_step) == Phase::Cleared { Ink::Muted } else { lane.ink };
        pen.write_in(area, ink, || window_label::texts(frame, stage, id, shown_step));
    }
    if phase == Phase::Merged {
        return;
    }
    pen.stands_for(area, Subject::Window { stage: stage.position, id });
    if area.width() > 24.0 && stage.settings.windows.kind() != Kind::Cumulating {
        let end = Rect { left: area.right - 6.0, right: area.right + 2.0, ..area };
        pen.scene.target(end, Target::WindowEnd { stage: stage.position, bounds: stage.bounds_at(id, step) });
    }
    if let Windows::Session { gap_ms } = stage.settings.windows
        && phase != Phase::Cleared
    {
        draw_tail(pen, id, area, gap_ms);
    }
}

/// A window stands out as its total ticks over, and from when the watermark reaches its end until it has fired.
fn stress(&Pen { frame, panel, lane, .. }: &Pen<'_>, id: WindowId) -> f64 {
    let (stage, step) = (panel.stage, frame.step());
    if is_long(frame.run) {
        return 0.0;
    }
    match frame.run.step(step) {
        Step::Arrival { stage: position, record } if usize::from(position) == stage.position => {
            frame.stress() * f64::from(stage.windows_joined(record).any(|joined| joined == id))
        }
        Step::Firing { stage: position, firing }
            if (position.into(), id)
                == (stage.position, stage.firings().get(firing as usize).map_or(id, |it| it.window)) =>
        {
            1.0 - frame.between(0.6, 0.9)
        }
        _ => {
            let is_open = stage.phase(id, step) == Phase::Open;
            let is_due = matches!(stage.wait(id, step).awaited, Awaited::End { clock: Clock::Event, due_ms, .. } if due_ms <= stage.watermark_ms(step));
            let end_x = rect(panel, lane, stage.bounds_at(id, step)).right.min(panel.plot.right);
            f64::from(is_open && is_due && watermark::line_x(frame, panel) >= end_x)
        }
    }
}

/// The windows that the arriving or the selected record missed; and for a session, the record's own before any merge.
fn draw_for_present_record(pen: &mut Pen<'_>) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, arriving) = (panel.stage, Subject::of_step(frame.run, frame.step()));
    let told = frame.selection.into_iter().chain(arriving).filter_map(|subject| subject.as_record(frame.run));
    for (_, id) in told.filter(|&(own, id)| own.position == stage.position && stage.record(id).key == lane.key) {
        if stage.arrival_step(id) > frame.step_from(LANDED) || panel.rows > MOST_ROWS {
            continue;
        }
        for bounds in stage.verdict(id).missed {
            pen.scene.rect(rect(panel, lane, bounds), CORNER, Stroke::new(Ink::Loss.at(0.8), 1.6).dashed(3.5));
        }
        if let (Windows::Session { gap_ms }, true) = (stage.settings.windows, stage.arrival_step(id) == frame.step()) {
            let (start_ms, gap_ms) = (stage.position_ms(id), stage.record(id).gap_ms.unwrap_or(gap_ms));
            let own = rect(panel, lane, Bounds { start_ms, end_ms: start_ms + gap_ms });
            // It stays for as long as the caption tells of the merge that it causes.
            let fading = if stage.merged_by(id).next().is_some() { 0.5 } else { 1.0 };
            pen.outline(
                Rect { top: lane.records.top, bottom: own.bottom - 3.0, ..own },
                Phase::Kept,
                1.0 - fading * frame.between(0.9, 1.0),
            );
        }
    }
}

/// The gap after a session's last event, in which another would still extend it.
fn draw_tail(pen: &mut Pen<'_>, id: WindowId, area: Rect, usual_gap_ms: i64) {
    const NEWEST_SEARCHED: usize = 50;
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, end_ms) = (panel.stage, panel.stage.bounds_at(id, frame.step()).end_ms);
    let own_gap_ms = |member| stage.record(member).gap_ms.filter(|gap_ms| stage.position_ms(member) + gap_ms == end_ms);
    let gap_ms = stage.members_at(id, frame.step()).take(NEWEST_SEARCHED).find_map(own_gap_ms).unwrap_or(usual_gap_ms);
    let (left, y) = ((area.right - panel.ruler.length_px(gap_ms)).max(area.left), area.bottom - 6.0);
    let stroke = Stroke::new(lane.ink.at(0.7), 1.5);
    pen.scene.horizontal(y, left, area.right, stroke.dashed(2.5));
    pen.scene.vertical(left, y - 4.0, y + 4.0, stroke);
    let gap = Arg::Duration(gap_ms);
    let label = Label::new("", Point::new(area.right - 6.0, y - 10.0), TEXT_SMALL, lane.ink).right_aligned();
    let texts = [frame.say(&msg!("timeline-gap", gap = gap.clone())), frame.wording.value(&gap)];
    if lane.records.height() > 36.0 {
        pen.labels.insert(0, label.reading(texts).filter(|label| label.width() <= area.right - left - 7.0).collect());
    }
}

/// A stripe from a live window's end to where the watermark will clear it.
fn draw_lateness(pen: &mut Pen<'_>, id: WindowId, area: Rect) {
    let Pen { frame, panel, lane, .. } = *pen;
    let (stage, step) = (panel.stage, frame.step());
    if stage.settings.is_event_time()
        && stage.settings.allowed_lateness_ms > 0
        && frame.effect_step() < stage.window(id).closed
    {
        let right = panel.ruler.px(stage.deadline_ms(stage.bounds_at(id, step)));
        let top = if panel.rows == 0 { area.bottom + 2.0 } else { area.bottom - 3.0 };
        pen.scene.hatch(Rect::new(area.right, top, right, top + 5.0), lane.ink.at(0.45));
        pen.scene.target(Rect::new(area.right, top, right, top + 5.0), Subject::Window { stage: stage.position, id });
    }
}
