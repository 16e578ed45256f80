//! Events in: one rail for each source, in order of arrival, with its watermarks between its events.

use super::layout::{Layout, RAIL_FOOT, margin, name_strip, note_strip};
use crate::{
    explain::Subject,
    run::{SignalCause, SourceStatus},
    scenario::EventId,
    scene::{
        describe,
        frame::Frame,
        geometry::{Point, Rect},
        label::Label,
        marks::{LEAST_LABELLED_RADIUS, Look, Mark, shows_values},
        palette::Ink,
        shape::{Scene, Stroke, Style},
        target::{Slots, Target},
        tokens::{TEXT_BODY, TEXT_SMALL},
    },
    text::{END_OF_TIME, NO_WATERMARK, msg},
};

const MOST_PITCH: f64 = 84.0;

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>) {
    let (run, scenario, track) = (frame.run, frame.run.scenario(), layout.rails[0]);
    let tag_room = if shows_values(frame) { 3.5 } else { 0.0 };
    let radius = (track.height() / 2.0 - tag_room - 0.14 * track.height()).clamp(LEAST_LABELLED_RADIUS + 1.0, 19.0);
    let slots = slots(frame, layout, radius);
    for (&(source, _), &rail) in slots.rails.iter().zip(&layout.rails) {
        let is_idle = run.source_at(source.into(), frame.step()).status == SourceStatus::Idle;
        let style = if is_idle { Stroke::new(Ink::Line, 1.2).dashed(4.0).into() } else { Style::filled(Ink::Panel) };
        scene.rect(rail, rail.height(), style);
        scene.target(Rect { left: 0.0, ..rail }, Subject::Source(source.into()));
        if frame.selection == Some(Subject::Source(source.into())) {
            scene.rect(rail.grown(1.0), rail.height(), Stroke::new(Ink::Text, 2.0));
        }
        match scenario.sources {
            1 => {
                name_strip(scene, frame, rail, &frame.say(&msg!("timeline-events-in")), Ink::Muted, true);
                note_strip(scene, frame, rail, frame.say(&msg!("timeline-as-they-arrive")));
            }
            _ => draw_state(scene, frame, source.into(), rail),
        }
    }
    if let Some(last) = layout.rails.last().filter(|_| scenario.sources > layout.rails.len()) {
        let text = frame.say(&msg!("timeline-folded-sources", sources = scenario.sources - layout.rails.len()));
        let at = Point::new(track.left + 8.0, last.bottom + RAIL_FOOT + 8.0);
        scene.text(Label::new(text, at, TEXT_SMALL, Ink::Muted).cut_to(frame.size.width - at.x));
    }
    scene.clip(Rect::new(track.left + 4.0, 0.0, track.right - 4.0, scene.size.height));
    let in_view =
        slots.slot_at(track.left).saturating_sub(1)..(slots.slot_at(track.right) + 1).min(run.arrival_order().len());
    for slot in in_view {
        let id = run.arrival_order()[slot];
        if let Some(&(_, y)) = slots.rails.iter().find(|rail| rail.0 == scenario.events.source(id)) {
            draw_row(scene, frame, id, Point::new(slots.x(slot), y + tag_room), radius);
        }
        draw_signals(scene, frame, layout, &slots, slot);
    }
    scene.clip(None);
    scene.slots = Some(slots);
}

/// A rail that cannot hold the whole stream scrolls with the playhead.
fn slots(frame: &Frame<'_>, layout: &Layout<'_>, radius: f64) -> Slots {
    let (run, track, order) = (frame.run, layout.rails[0], frame.run.arrival_order());
    let (width, rows) = (track.width() - 20.0, order.len().max(1) as f64);
    let own_width =
        |&id: &EventId| Mark::of_record(frame, run.stage(0_u8), id, radius).extent(Point::default()).width();
    let some = order.iter().step_by(order.len() / 40 + 1).chain(order.last());
    let least_pitch = some.map(own_width).fold(2.0 * radius, f64::max) + 12.0;
    let pitch = (width / rows).min(MOST_PITCH).max(least_pitch);
    let arrived = run.arrived(frame.step());
    let position = arrived.last().map_or(0.0, |&id| arrived.len() as f64 - 1.0 + frame.done(run.step_of_row(id)));
    let scrolled = (position - 0.7 * width / pitch).min(rows - width / pitch).max(0.0);
    let mut sources: Vec<usize> = (0..layout.rails.len()).collect();
    if let Some(slowest) = run.holder(frame.step()).source().filter(|&slowest| slowest >= layout.rails.len()) {
        sources[layout.rails.len() - 1] = slowest;
    }
    let rails = sources.iter().zip(&layout.rails).map(|(&source, rail)| (source as u16, rail.center().y)).collect();
    Slots { first_x: track.left + 6.0 + pitch * (0.5 - scrolled), pitch, rails }
}

fn draw_row(scene: &mut Scene, frame: &Frame<'_>, id: EventId, center: Point, radius: f64) {
    let has_arrived = frame.run.step_of_row(id) <= frame.step();
    if !has_arrived && frame.hides_future && !frame.shows_coming_input {
        return scene.circle(center, 3.0, Style::filled(Ink::Line));
    }
    let mark = Mark::of_record(frame, frame.run.stage(0_u8), id, radius);
    let is_selected = frame.selection == Some(Subject::Row(id));
    if is_selected || frame.run.arrived(frame.step()).last() == Some(&id) {
        mark.ring(scene, center, Stroke::new(Ink::Text, if is_selected { 3.0 } else { 1.6 }));
    }
    mark.draw(scene, center, if has_arrived { Look::Held } else { Look::Future });
    scene.target(Rect::around(center, mark.half_width() + 2.0, radius + 3.0), Target::Slot(id));
}

/// The last watermark that each source sent between this slot's arrival and the next.
fn draw_signals(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>, slots: &Slots, slot: usize) {
    let (run, order) = (frame.run, frame.run.arrival_order());
    let before_next = order.get(slot + 1).map_or(run.last_step(), |&next| run.step_of_row(next) - 1);
    for (&(source, y), rail) in slots.rails.iter().zip(&layout.rails) {
        let signals = run.signals(source.into(), before_next.min(frame.step())).iter().rev();
        let mut since = signals.take_while(|signal| signal.step >= run.step_of_row(order[slot]));
        let Some(signal) = since.find(|signal| matches!(signal.cause, SignalCause::Event | SignalCause::Tick)) else {
            continue;
        };
        // It is sent before the line moves.
        let paint = Ink::Tide.at(if signal.step == frame.step() { frame.between(0.0, 0.3) } else { 1.0 });
        let (x, half_height) =
            (slots.x(slot) + slots.pitch / 2.0 + if shows_values(frame) { 4.0 } else { 0.0 }, 0.36 * rail.height());
        scene.vertical(x, y - half_height, y + half_height, Stroke::new(paint, 2.5));
        let text = format!("W{}", frame.whole_time(signal.watermark_ms));
        scene.place([Label::new(text, Point::new(x, rail.bottom + 9.0), TEXT_SMALL, paint).bold().centered()]);
    }
}

/// One of several sources: its name, its own watermark, and whether the others wait for it.
fn draw_state(scene: &mut Scene, frame: &Frame<'_>, source: usize, rail: Rect) {
    let (run, step) = (frame.run, frame.step());
    let state = run.source_at(source, step);
    let is_ahead = |other| run.source_at(other, step).watermark_ms > state.watermark_ms;
    let slowest_ms = run.slowest_source(step).map(|slowest| run.source_at(slowest, step).watermark_ms);
    let (note, ink) = match state.status {
        _ if state.watermark_ms == END_OF_TIME => (None, Ink::Tide),
        SourceStatus::Idle => (Some(msg!("timeline-source-idle")), Ink::Muted),
        SourceStatus::Behind => (Some(msg!("timeline-source-behind")), Ink::Muted),
        SourceStatus::Counted
            if slowest_ms == Some(state.watermark_ms) && (0..run.scenario().sources).any(is_ahead) =>
        {
            (Some(msg!("timeline-source-slowest")), Ink::Warning)
        }
        SourceStatus::Counted => (None, Ink::Tide),
    };
    let watermark = match state.watermark_ms {
        NO_WATERMARK => frame.say(&msg!("timeline-none-sent")),
        END_OF_TIME => "W+∞".to_owned(),
        watermark_ms => format!("W{}", frame.whole_time(watermark_ms)),
    };
    let room = rail.left - margin(frame) - 3.0;
    let line = |text: String, row: f64, font_px, ink| {
        Label::new(text, Point::new(margin(frame), rail.center().y - 8.0 + 15.0 * row), font_px, ink)
            .bold()
            .cut_to(room)
    };
    let place = line(String::new(), 0.0, if room > 90.0 { TEXT_BODY } else { TEXT_SMALL }, Ink::Muted);
    scene.text(describe::source_within(run.scenario(), source, frame.wording, place, room));
    scene.text(line(watermark, 1.0, TEXT_SMALL, ink));
    scene.text(note.map(|note| line(frame.say(&note), 2.0, TEXT_SMALL, ink)));
}
