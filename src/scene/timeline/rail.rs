//! The order of arrival: one rail for each source, with its watermarks between its events.

use super::{
    heading,
    layout::{Layout, MARGIN, RAILS_TOP},
};
use crate::{
    engine::{SignalCause, SourceStatus},
    explain::{Subject, names},
    scenario::EventId,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Slots, Stroke, Style, Target},
    text::{Arg, END_OF_TIME, HOUR_MS, MINUTE_MS, NO_WATERMARK, format_number, is_date, msg},
};

const LEAST_PITCH: f64 = 36.0;
const LEAST_PITCH_WITH_DATES: f64 = 46.0;
const MOST_PITCH: f64 = 76.0;
/// Room for each source's state, where there are several.
const STATE_WIDTH: f64 = 132.0;

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>) {
    let (run, scenario) = (frame.run, frame.run.scenario());
    heading(scene, &frame.say(&msg!("timeline-arrival")), 11.0, frame.size.width);
    let right = frame.size.width - MARGIN - if scenario.sources > 1 { STATE_WIDTH } else { 0.0 };
    let slots = slots(frame, layout, right);
    let half_height = (layout.rail_pitch - 16.0) / 2.0;
    for &(source, y) in &slots.rails {
        let track = Rect::new(layout.plot_left, y - half_height, right, y + half_height);
        let is_idle = run.source_at(source.into(), frame.step()).status == SourceStatus::Idle;
        scene.rect(
            track,
            half_height,
            if is_idle { Stroke::new(Ink::Line, 1.2).dashed(4.0).into() } else { Style::filled(Ink::Panel) },
        );
        let name =
            Label::new(frame.say(&names::source(scenario, source.into())), Point::new(MARGIN, y), 13.0, Ink::Muted);
        scene.text(name.cut_to(layout.plot_left - MARGIN - 2.0));
        scene.target(Rect { left: 0.0, right: frame.size.width, ..track }, Subject::Source(source.into()));
        if scenario.sources > 1 {
            draw_state(scene, frame, source.into(), Point::new(right + 10.0, y));
        }
    }
    if scenario.sources > layout.rails {
        let at = Point::new(layout.plot_left + 8.0, RAILS_TOP + layout.rails as f64 * layout.rail_pitch + 8.0);
        scene.text(Label::new(
            frame.say(&msg!("timeline-folded-sources", sources = scenario.sources - layout.rails)),
            at,
            12.0,
            Ink::Muted,
        ));
    }
    scene.clip(Rect::new(layout.plot_left, 0.0, right, frame.size.height));
    let in_view =
        slots.slot_at(layout.plot_left).saturating_sub(1)..(slots.slot_at(right) + 1).min(run.arrival_order().len());
    for slot in in_view {
        draw_signals(scene, frame, &slots, slot, half_height, layout.plot_left..right);
        let id = run.arrival_order()[slot];
        if let Some(&(_, y)) = slots.rails.iter().find(|rail| rail.0 == scenario.events.source(id)) {
            let center = Point::new(slots.x(slot), y);
            draw_row(scene, frame, id, center, (half_height.min(19.5) - 1.5).min(slots.pitch / 2.0 - 4.0));
            if (layout.plot_left..right).contains(&center.x)
                && !(frame.hides_future && run.step_of_row(id) > frame.step())
            {
                scene.target(Rect::around(center, half_height.min(20.0), half_height), Target::Slot(id));
            }
        }
    }
    scene.clip(None);
    scene.slots = Some(slots);
}

/// A rail that cannot hold the whole stream scrolls with the playhead.
fn slots(frame: &Frame<'_>, layout: &Layout<'_>, right: f64) -> Slots {
    let (run, width) = (frame.run, right - layout.plot_left - 14.0);
    let rows = run.arrival_order().len().max(1) as f64;
    let has_dates = run.scenario().events.time_range_ms().is_some_and(|(_, last_ms)| is_date(last_ms));
    let pitch = (width / rows).clamp(if has_dates { LEAST_PITCH_WITH_DATES } else { LEAST_PITCH }, MOST_PITCH);
    let arrived = run.arrived(frame.step());
    let position = arrived.last().map_or(0.0, |&id| arrived.len() as f64 - 1.0 + frame.done(run.step_of_row(id)));
    let scrolled = (position - 0.7 * width / pitch).min(rows - width / pitch).max(0.0);
    let mut sources: Vec<usize> = (0..layout.rails).collect();
    if let Some(slowest) = run.slowest_source(frame.step()).filter(|&slowest| slowest >= layout.rails) {
        sources[layout.rails - 1] = slowest;
    }
    let middle = |rail: usize| RAILS_TOP + rail as f64 * layout.rail_pitch + (layout.rail_pitch - 16.0) / 2.0;
    let rails = sources.iter().enumerate().map(|(rail, &source)| (source as u16, middle(rail))).collect();
    Slots { first_x: layout.plot_left + 2.0 + pitch * (0.5 - scrolled), pitch, rails }
}

fn draw_row(scene: &mut Scene, frame: &Frame<'_>, id: EventId, center: Point, radius: f64) {
    let (events, step) = (&frame.run.scenario().events, frame.run.step_of_row(id));
    let has_arrived = step <= frame.step();
    if !has_arrived && frame.hides_future {
        return scene.circle(center, 3.0, Style::filled(Ink::Line));
    }
    let ink = events.key_id(id).map_or(Ink::Tide, |key| frame.keys.ink(key));
    let style = if has_arrived {
        Style::filled(ink)
    } else {
        Style::filled(Ink::Paper).outlined(Stroke::new(ink.at(0.45), 1.2))
    };
    // A hand-placed watermark is square, so that it is told from an event without colour.
    let corner = if events.key_id(id).is_some() { radius } else { 3.0 };
    scene.rect(Rect::around(center, radius, radius), corner, style);
    let label =
        Label::new(short_time(frame, events.time_ms(id)), center, 13.0, if has_arrived { Ink::Paper } else { ink });
    let label = Label { bold: has_arrived, ..label.centered() };
    scene.text(
        Label { font_px: (13.0 * (2.0 * radius - 3.0) / label.width()).clamp(8.0, 13.0), ..label }
            .cut_to(2.0 * radius + 2.0),
    );
    if frame.run.arrived(frame.step()).last() == Some(&id) || frame.selection == Some(Subject::Row(id)) {
        let is_selected = frame.selection == Some(Subject::Row(id));
        scene.rect(
            Rect::around(center, radius + 3.5, radius + 3.5),
            corner + 3.5,
            Stroke::new(Ink::Text, if is_selected { 3.0 } else { 1.6 }),
        );
    }
}

/// The last watermark that each source sent between this slot's arrival and the next.
fn draw_signals(
    scene: &mut Scene,
    frame: &Frame<'_>,
    slots: &Slots,
    slot: usize,
    half_height: f64,
    track: std::ops::Range<f64>,
) {
    let (run, order) = (frame.run, frame.run.arrival_order());
    let before_next = order.get(slot + 1).map_or(run.last_step(), |&next| run.step_of_row(next) - 1);
    for &(source, y) in &slots.rails {
        let signals = run.signals(source.into(), before_next.min(frame.step())).iter().rev();
        let mut since = signals.take_while(|signal| signal.step >= run.step_of_row(order[slot]));
        let Some(signal) = since.find(|signal| matches!(signal.cause, SignalCause::Event | SignalCause::Tick)) else {
            continue;
        };
        let (x, opacity) = (slots.x(slot) + slots.pitch / 2.0, frame.done(signal.step));
        scene.vertical(x, y - 0.8 * half_height, y + 0.8 * half_height, Stroke::new(Ink::Tide.at(opacity), 2.5));
        let label = Label::new("", Point::new(x, y + half_height + 8.5), 11.0, Ink::Tide.at(opacity)).centered();
        let exact = frame.wording.zone.format_time(signal.watermark_ms, false);
        let texts = [
            exact.trim_end_matches(" s").to_owned(),
            exact.rsplit_once(':').map_or(exact.clone(), |(_, end)| format!(":{end}")),
        ];
        let is_whole =
            |label: &Label| track.contains(&(x - label.width() / 2.0)) && track.contains(&(x + label.width() / 2.0));
        scene.text(label.first_fitting(texts, slots.pitch - 2.0).filter(is_whole));
    }
}

fn draw_state(scene: &mut Scene, frame: &Frame<'_>, source: usize, at: Point) {
    let (run, step) = (frame.run, frame.step());
    let state = run.source_at(source, step);
    let slowest_ms = run.slowest_source(step).map(|slowest| run.source_at(slowest, step).watermark_ms);
    let is_ahead = |other| run.source_at(other, step).watermark_ms > state.watermark_ms;
    let note = match state.status {
        _ if state.watermark_ms == END_OF_TIME => None,
        SourceStatus::Idle => Some((msg!("timeline-source-idle"), Ink::Muted)),
        SourceStatus::Behind => Some((msg!("timeline-source-behind"), Ink::Muted)),
        SourceStatus::Counted => (slowest_ms == Some(state.watermark_ms) && (0..run.scenario().sources).any(is_ahead))
            .then(|| (msg!("timeline-source-slowest"), Ink::Warning)),
    };
    let text = match state.watermark_ms {
        NO_WATERMARK => frame.say(&msg!("timeline-no-watermark")),
        END_OF_TIME => frame.wording.value(&Arg::Watermark(END_OF_TIME)),
        watermark_ms => frame.wording.zone.format_time(watermark_ms, false),
    };
    let ink = if state.status == SourceStatus::Counted { Ink::Tide } else { Ink::Muted };
    scene.text(
        Label::new(text, at.offset(0.0, if note.is_some() { -7.5 } else { 0.0 }), 13.0, ink).bold().cut_to(STATE_WIDTH),
    );
    scene.text(
        note.map(|(note, ink)| Label::new(frame.say(&note), at.offset(0.0, 8.5), 12.0, ink).bold().cut_to(STATE_WIDTH)),
    );
}

/// A time in the four or five characters that fit in a dot.
fn short_time(frame: &Frame<'_>, time_ms: i64) -> String {
    let rounded = |unit_ms: i64| format_number((time_ms as f64 / unit_ms as f64 * 10.0).round() / 10.0);
    let span_ms =
        frame.run.scenario().events.time_range_ms().map_or(0, |(first_ms, last_ms)| last_ms - first_ms) as f64;
    match frame.wording.zone.date_time(time_ms) {
        Some(time) if span_ms < MINUTE_MS as f64 * 10_f64.max(frame.run.arrival_order().len() as f64 / 5.0) => {
            format!("{:02}:{:02}", time.minute(), time.second())
        }
        Some(time) => format!("{:02}:{:02}", time.hour(), time.minute()),
        None if span_ms < 1000.0 && time_ms.abs() < 1000 => format_number(time_ms as f64),
        None if time_ms.abs() < 10_000 => format!("{}s", format_number(time_ms as f64 / 1000.0)),
        None if time_ms.abs() < 5 * MINUTE_MS => format!("{}s", rounded(1000)),
        None if time_ms.abs() < 3 * HOUR_MS => format!("{}m", rounded(MINUTE_MS)),
        None => format!("{}h", rounded(HOUR_MS)),
    }
}
