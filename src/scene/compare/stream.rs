//! The stream that all the variants share, above them.

use super::place::{MARGIN, MOST_KEYS};
use crate::{
    explain::Subject,
    run::Step,
    scenario::EventId,
    scene::{
        frame::Frame,
        geometry::{Point, Rect},
        label::Label,
        marks::{Look, Mark},
        palette::Ink,
        ruler::Ruler,
        sample,
        shape::{Scene, Stroke},
        tokens::TEXT_SMALL,
    },
    text::{Arg, msg},
};

const HEADING_HEIGHT: f64 = 24.0;
const LANE_HEIGHT: f64 = 23.0;
const ZOOM_BUTTONS_PX: f64 = 130.0;
const RADIUS: f64 = 10.0;
const MOST_READ: usize = 1500;

pub fn height(frame: &Frame<'_>) -> f64 {
    HEADING_HEIGHT + LANE_HEIGHT * frame.keys.shown.len().min(MOST_KEYS) as f64 + 2.0
}

/// A line drops from the event that arrives or is selected, through every variant, down to `bottom`.
pub fn draw(scene: &mut Scene, frame: &Frame<'_>, ruler: Ruler, bottom: f64) {
    let (stage, events, (from_ms, to_ms)) =
        (frame.run.stage(0_u8), &frame.run.scenario().events, ruler.whole_range_ms());
    let keys = &frame.keys.shown[..frame.keys.shown.len().min(MOST_KEYS)];
    let heading = match frame.keys.shown.len() + frame.keys.folded {
        all if all > keys.len() => msg!("compare-some-keys", shown = keys.len(), keys = all),
        _ => msg!("timeline-event-time"),
    };
    scene.text(
        Label::new(frame.say(&heading), Point::new(MARGIN, 9.0), TEXT_SMALL, Ink::Muted)
            .bold()
            .cut_to(frame.size.width - ZOOM_BUTTONS_PX),
    );
    let told = match (frame.selection, frame.run.step(frame.step())) {
        (Some(Subject::Row(id)), _) | (_, Step::Arrival { stage: 0, record: id }) => Some(id),
        _ => None,
    };
    if let Some(id) = told.filter(|&id| ruler.shows(events.time_ms(id))) {
        scene.vertical(
            ruler.px(events.time_ms(id)),
            height(frame) + 28.0,
            bottom,
            Stroke::new(Ink::Text.at(0.3), 1.0).dashed(3.0),
        );
    }
    let arriving = match stage.settings.is_event_time() {
        true => None,
        false => Some(super::bars::arrivals_ms(stage, from_ms, to_ms)),
    };
    for (rank, &key) in keys.iter().enumerate() {
        let (y, ink) = (HEADING_HEIGHT + LANE_HEIGHT * (rank as f64 + 0.5), frame.keys.ink(key));
        let name = frame.wording.value(&Arg::Key(events.keys().get(key).to_owned()));
        scene.text(
            Label::new(name, Point::new(MARGIN, y), TEXT_SMALL, ink).bold().cut_in_middle(ruler.from_px - MARGIN - 2.0),
        );
        let (first_ms, last_ms) = arriving.unwrap_or((from_ms, to_ms));
        let near = sample(stage.records_near(if stage.settings.keyed { key } else { 0 }, first_ms, last_ms), MOST_READ);
        let shown = near.filter(|&id| events.key_id(id) == Some(key) && ruler.shows(events.time_ms(id)));
        let dots = shown.map(|id| (id, Point::new(ruler.px(events.time_ms(id)), y)));
        if events.len() > 150 {
            let (mut arrived, mut future) = (Vec::new(), Vec::new());
            for (id, at) in dots {
                let ticks = if stage.arrival_step(id) <= frame.step() { &mut arrived } else { &mut future };
                ticks.push(Rect::around(at, 0.6, 7.0));
            }
            if !frame.hides_future {
                scene.bars(future, ink.at(0.15));
            }
            scene.bars(arrived, ink.at(0.45));
        } else {
            dots.for_each(|(id, at)| draw_event(scene, frame, id, at, ink));
        }
    }
}

fn draw_event(scene: &mut Scene, frame: &Frame<'_>, id: EventId, at: Point, ink: Ink) {
    let done = frame.done(frame.run.step_of_row(id));
    if done > 0.0 {
        Mark::of_record(frame, frame.run.stage(0_u8), id, RADIUS * (0.6 + 0.4 * done)).untagged().draw(
            scene,
            at,
            Look::Held,
        );
    } else if frame.hides_future {
        return;
    } else {
        scene.circle(at, 0.6 * RADIUS, Stroke::new(ink.at(0.35), 1.2));
    }
    if frame.selection == Some(Subject::Row(id)) {
        scene.circle(at, RADIUS + 2.5, Stroke::new(Ink::Text, 2.5));
    }
    scene.target(Rect::around(at, RADIUS, RADIUS), Subject::Row(id));
}
