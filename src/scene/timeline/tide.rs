//! The watermark as a tide, or on a stage that goes by arrival, the clock as a line.

use super::layout::Panel;
use crate::{
    engine::StepIndex,
    explain::Subject,
    scenario::Clock,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Stroke, Style, camera::is_long, geometry::lerp},
    text::{Arg, END_OF_TIME, NO_WATERMARK, msg},
};

fn level_ms(panel: &Panel<'_>, step: StepIndex) -> i64 {
    match panel.stage.settings.axis() {
        Clock::Event => panel.stage.watermark_ms(step),
        Clock::Processing => panel.stage.run.clock_ms(step),
    }
}

/// Where the line is on its glide, kept within the plot.
pub fn line_x(frame: &Frame<'_>, panel: &Panel<'_>) -> f64 {
    let x = |step| panel.ruler.px(level_ms(panel, step)).clamp(panel.plot.left, panel.plot.right);
    lerp(x(frame.step().saturating_sub(1)), x(frame.step()), frame.progress())
}

pub fn draw_water(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    let paint = if panel.stage.settings.is_event_time() { Ink::Tide.at(0.09) } else { Ink::Muted.at(0.05) };
    scene.rect(Rect { right: line_x(frame, panel), ..panel.plot }, 0.0, Style::filled(paint));
}

pub fn draw_line(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    let (plot, x, level_ms) = (panel.plot, line_x(frame, panel), level_ms(panel, frame.step()));
    let is_tide = panel.stage.settings.is_event_time();
    let (text, ink) = match level_ms {
        _ if !is_tide => (msg!("timeline-clock", time = Arg::Time(level_ms)), Ink::Text),
        NO_WATERMARK => (msg!("timeline-no-watermark"), Ink::Muted),
        END_OF_TIME => (msg!("timeline-final-watermark"), Ink::Tide),
        _ => (msg!("timeline-watermark", time = Arg::Time(level_ms)), Ink::Tide),
    };
    let text = match frame.say(&text) {
        text if panel.ruler.shows(level_ms) || matches!(level_ms, NO_WATERMARK | END_OF_TIME) => text,
        text if level_ms as f64 > panel.ruler.range.to_ms => format!("{text} →"),
        text => format!("← {text}"),
    };
    let subject = Subject::Watermark { stage: panel.stage.position };

    if x > plot.left && x < plot.right {
        let width = if is_tide { 3.0 } else { 1.5 };
        scene.vertical(x, plot.top - 4.0, plot.bottom, Stroke::new(ink, width));
    }
    if is_tide && panel.stage.position == 0 {
        draw_origins(scene, frame, panel);
    }
    let pill = scene.pill(text, Point::new(x, plot.top - 13.0), 13.0, ink);
    if is_tide {
        scene.target(pill, subject);
        if frame.selection == Some(subject) {
            scene.rect(pill.grown(3.0), 20.0, Stroke::new(Ink::Text, 2.0));
        }
        draw_placed(scene, frame, panel);
    }
}

/// Writes a label for which the line makes way, where it would strike it through.
pub fn write_across(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, label: Label) {
    let (x, letters) = (line_x(frame, panel), label.rect().grown(1.0));
    if (letters.left..letters.right).contains(&x) {
        scene.rect(Rect { left: x - 2.0, right: x + 2.0, ..letters }, 0.0, Style::filled(Ink::Paper));
    }
    // Nothing else lies on a window that has been cleared, and a halo doubles the cost of a text.
    scene.text(if label.paint.ink == Ink::Muted && is_long(frame.run) { label } else { label.with_halo() });
}

/// What the watermark is made from: with one source, the newest time and the delay; with several, their watermarks.
fn draw_origins(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    let (run, scenario, step) = (frame.run, frame.run.scenario(), frame.step());
    let Some(shore) = panel.late.filter(|_| panel.stage.watermark_ms(step) != END_OF_TIME) else { return };
    if scenario.sources > 1 {
        for source in 0..scenario.sources.min(16) {
            let watermark_ms = run.source_at(source, step).watermark_ms;
            if panel.ruler.shows(watermark_ms) {
                let at = Point::new(panel.ruler.px(watermark_ms), shore.bottom - 9.0);
                scene.vertical(at.x, panel.plot.top, at.y, Stroke::new(Ink::Tide.at(0.6), 1.0).dashed(3.0));
                scene.circle(at, 8.0, Style::filled(Ink::Paper).outlined(Stroke::new(Ink::Tide, 1.2)));
                scene.text(Label::new(source.to_string(), at, 11.0, Ink::Tide).bold().centered());
            }
        }
        return;
    }
    let newest_ms = run.source_at(0, step).newest.map(|id| scenario.events.time_ms(id));
    let Some((watermarks, newest_ms)) =
        scenario.watermarks.zip(newest_ms).filter(|&(_, at_ms)| panel.ruler.shows(at_ms))
    else {
        return;
    };
    let (x, y) = (panel.ruler.px(newest_ms), shore.bottom - 9.0);
    scene.vertical(x, shore.top, shore.bottom, Stroke::new(Ink::Muted, 1.0).dashed(3.0));
    let newest = Label::new("", Point::new(x + 6.0, y), 12.0, Ink::Muted);
    scene.text(newest.first_fitting([frame.say(&msg!("timeline-newest"))], frame.size.width - x - 8.0));
    let left = panel.ruler.px(newest_ms - watermarks.delay_ms).max(panel.plot.left);
    if x - left > 10.0 {
        scene.horizontal(y, left + 3.0, x - 3.0, Stroke::new(Ink::Tide, 1.5));
        let delay = Arg::Duration(watermarks.delay_ms);
        let texts = [frame.say(&msg!("timeline-delay", delay = delay.clone())), frame.wording.value(&delay)];
        let label = Label::new("", Point::new(left.midpoint(x), y - 10.0), 12.0, Ink::Tide).centered();
        scene.text(label.first_fitting(texts, x - left - 2.0));
    }
}

/// A handle on the axis for each hand-placed watermark near the playhead.
fn draw_placed(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
    const ROWS_SEARCHED: usize = 200;
    let (run, events) = (frame.run, &frame.run.scenario().events);
    let arrived = run.arrived(frame.step()).len();
    let near = run.arrival_order().iter().skip(arrived.saturating_sub(ROWS_SEARCHED)).take(2 * ROWS_SEARCHED);
    for &id in near.filter(|&&id| {
        panel.stage.position == 0 && events.key_id(id).is_none() && panel.ruler.shows(events.time_ms(id))
    }) {
        let has_arrived = run.step_of_row(id) <= frame.step();
        if has_arrived || !frame.hides_future {
            let handle =
                Rect::around(Point::new(panel.ruler.px(events.time_ms(id)), panel.plot.bottom - 1.0), 6.0, 8.0);
            let ring = if frame.selection == Some(Subject::Row(id)) {
                Stroke::new(Ink::Text, 2.5)
            } else {
                Stroke::new(Ink::Tide, 1.5)
            };
            scene.rect(handle, 2.0, Style::filled(if has_arrived { Ink::Tide } else { Ink::Paper }).outlined(ring));
            scene.target(handle.grown(6.0), Subject::Row(id));
        }
    }
}
