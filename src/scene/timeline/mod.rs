//! The timeline: the order of arrival on a rail, and below it each stage's lanes along its own clock.

mod batches;
mod density;
mod dots;
mod late;
mod layout;
mod motion;
mod pen;
mod rail;
mod tide;
mod totals;
mod window_label;
mod windows;

#[cfg(test)]
mod tests;

use super::{Axis, Frame, Ink, Label, Point, Rect, Scene, Size, Stroke, Target, axis};
use crate::{
    engine::assign,
    explain::names,
    scenario::{Clock, Windows},
    text::{Arg, msg},
};
pub(super) use density::sample;
use dots::Dots;
pub(super) use dots::{draw_dot, record_ink};
use layout::{Layout, Panel};
use pen::Pen;

pub fn draw(frame: &Frame<'_>) -> Scene {
    let layout = Layout::new(frame);
    let mut scene = Scene::new(Size { height: layout.height, ..frame.size });
    rail::draw(&mut scene, frame, &layout);
    let dots: Vec<Dots> = layout.panels.iter().map(|panel| Dots::place(frame, panel)).collect();
    motion::draw_beneath(&mut scene, frame, &layout, &dots);
    for (panel, dots) in layout.panels.iter().zip(&dots) {
        draw_panel(&mut scene, frame, panel, dots);
    }
    motion::draw(&mut scene, frame, &layout, &dots);
    scene
}

fn heading(scene: &mut Scene, text: &str, y: f64, width: f64) {
    scene.text(Label::new(text, Point::new(layout::MARGIN, y), 11.5, Ink::Muted).bold().cut_to(width));
}

fn draw_panel(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, dots: &Dots) {
    let (stage, plot) = (panel.stage, panel.plot);
    heading(scene, &panel_title(frame, panel), panel.top + 10.0, frame.size.width - 2.0 * layout::MARGIN);
    let area = Rect { top: panel.top, bottom: plot.bottom + axis::AXIS_HEIGHT, ..plot };
    scene.axes.push(Axis { area, clock: stage.settings.axis(), ruler: panel.ruler, is_vertical: false });
    if stage.position == 0 && stage.settings.is_event_time() {
        scene.target(area, Target::Shore);
    }
    tide::draw_water(scene, frame, panel);
    for lane in &panel.lanes {
        let name = frame.wording.value(&names::key(stage, lane.key));
        let label = Label::new(name, Point::new(layout::MARGIN, lane.area.center().y), 14.0, lane.ink).bold();
        scene.text(label.cut_to(plot.left - layout::MARGIN - 6.0));
        scene.horizontal(lane.area.bottom, plot.left, plot.right, Stroke::new(Ink::Line.at(0.3), 1.0));
        if stage.position == 0 {
            scene.target(lane.area, Target::Lane(lane.key));
        }
    }
    if let Some(y) = panel.folded_y {
        let text = frame.say(&msg!("timeline-folded-keys", keys = frame.keys.folded));
        scene.text(Label::new(text, Point::new(plot.left + 8.0, y), 12.0, Ink::Muted));
    }
    if stage.keys().is_empty() && stage.position == 0 {
        let label = Label::new(frame.say(&msg!("timeline-empty")), plot.center(), 14.0, Ink::Muted);
        scene.text(label.centered().cut_to(plot.width()));
    }
    scene.clip(Rect { top: panel.top, ..plot });
    let mut labels = Vec::new();
    for lane in &panel.lanes {
        let mut pen = Pen { scene, frame, panel, lane, dot_radius: dots.radius, labels: &mut labels };
        match stage.settings.windows {
            Windows::Running { .. } => totals::draw(&mut pen),
            Windows::Count { .. } | Windows::Global => batches::draw(&mut pen),
            _ => windows::draw(&mut pen),
        }
    }
    scene.clip(None);
    tide::draw_line(scene, frame, panel);
    labels.into_iter().for_each(|label| tide::write_across(scene, frame, panel, label));
    dots.draw(scene, frame, panel);
    late::draw(scene, frame, panel, dots);
    let is_window_start = |time_ms| {
        matches!(stage.settings.windows, Windows::Tumbling { .. } | Windows::Sliding { .. })
            && assign(stage.settings.windows, time_ms, None).next().is_some_and(|bounds| bounds.start_ms == time_ms)
    };
    axis::draw(scene, panel.ruler, plot.bottom, frame.wording, is_window_start);
}

fn panel_title(frame: &Frame<'_>, panel: &Panel<'_>) -> String {
    let stage = panel.stage;
    let mut parts = vec![frame.say(&match stage.settings.axis() {
        Clock::Event => msg!("timeline-event-time"),
        Clock::Processing => msg!("timeline-processing-time"),
    })];
    // The margin may still lie in the day before.
    let first_ms = panel.ruler.range.from_ms + 0.05 * panel.ruler.range.span_ms();
    if let Some(start) = frame.wording.zone.date_time(first_ms as i64) {
        parts.push(format!("{} {}", start.date(), frame.wording.zone.name()));
    }
    if frame.run.stages().len() > 1 {
        let length = stage.settings.windows.length_ms().map(|length_ms| frame.wording.value(&Arg::Duration(length_ms)));
        let kind = frame.say(&names::window_type(stage.settings.windows));
        parts.insert(0, frame.say(&names::stage(stage.position)).to_uppercase());
        parts.push(format!("{kind} {}", length.unwrap_or_default()).trim_end().to_owned());
        parts.push(frame.say(&names::aggregate(stage.settings.aggregate)));
    }
    parts.join("  ·  ")
}
