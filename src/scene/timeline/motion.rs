//! What moves in the present step: a record on its way to its lane, or a result on its way out.

use super::{
    batches,
    dots::{Dots, draw_dot, record_ink},
    late,
    layout::{Layout, Panel},
    windows,
};
use crate::{
    engine::{Fate, FiringId, RecordId, Step, Timing},
    explain::{Subject, names},
    scene::{Frame, Ink, Point, Rect, Scene, Stroke, Style, geometry::lerp},
    text::format_number,
};

/// What goes under all else: the ways that the present record and the selected one have come, and the flash of a window.
pub fn draw_beneath(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>, dots: &[Dots]) {
    if let Some(Subject::Row(id)) = frame.selection
        && frame.run.scenario().events.key_id(id).is_some()
        && frame.run.step_of_row(id) < frame.step()
    {
        Journey::new(scene, frame, layout, dots, 0, id).draw_trail(scene, 1.0);
    }
    match frame.run.step(frame.step()) {
        Step::Arrival { stage, record } => {
            Journey::new(scene, frame, layout, dots, stage.into(), record).draw_trail(scene, frame.progress());
        }
        Step::Firing { stage, firing } => {
            draw_flash(scene, frame, &layout.panels[usize::from(stage)], &dots[usize::from(stage)], firing);
        }
        _ => {}
    }
}

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, layout: &Layout<'_>, dots: &[Dots]) {
    match frame.run.step(frame.step()) {
        Step::Arrival { stage, record } if frame.progress() < 1.0 => {
            Journey::new(scene, frame, layout, dots, stage.into(), record).draw_record(scene, frame.progress());
        }
        Step::Firing { stage, firing } => {
            draw_result(scene, frame, &layout.panels[usize::from(stage)], &dots[usize::from(stage)], firing);
        }
        _ => {}
    }
}

/// A record crosses over in the free band above the lanes, and drops straight to its place. A late one then falls
/// through that, out to the late lane.
struct Journey {
    start: Point,
    entry: Point,
    place: Point,
    exit: Option<Point>,
    radius: f64,
    ink: Ink,
    value: f64,
}

impl Journey {
    /// The shares of the way at which it enters the lanes, and at which a late record reaches its place.
    const ENTERS: f64 = 0.55;
    const FALLS: f64 = 0.75;

    fn new(scene: &Scene, frame: &Frame<'_>, layout: &Layout<'_>, dots: &[Dots], stage: usize, id: RecordId) -> Self {
        let (panel, own_dots) = (&layout.panels[stage], &dots[stage]);
        let start = match stage.checked_sub(1) {
            None => rail_position(scene, frame, layout, id),
            Some(upstream) => result_area(&layout.panels[upstream], &dots[upstream], id)
                .map(|area| Point::new(area.right, area.bottom)),
        };
        let place = own_dots.center(panel, id);
        let entry = Point::new(place.x, panel.plot.top);
        let exit = late::center(panel, id).filter(|_| panel.stage.fate(id) == Fate::Late);
        Self {
            start: start.unwrap_or(entry.offset(0.0, -30.0)),
            entry,
            place,
            exit,
            radius: if exit.is_some() { late::radius(frame, own_dots) } else { own_dots.radius },
            ink: record_ink(frame, panel.stage, id),
            value: panel.stage.record(id).value,
        }
    }

    fn at(&self, share: f64) -> Point {
        let between = |from: f64, to: f64| (share - from) / (to - from);
        match self.exit {
            _ if share < Self::ENTERS => self.start.swooping_to(self.entry, between(0.0, Self::ENTERS)),
            None => self.entry.towards(self.place, between(Self::ENTERS, 1.0)),
            Some(_) if share < Self::FALLS => self.entry.towards(self.place, between(Self::ENTERS, Self::FALLS)),
            Some(exit) => self.place.towards(exit, between(Self::FALLS, 1.0)),
        }
    }

    fn draw_trail(&self, scene: &mut Scene, progress: f64) {
        const SEGMENTS: u32 = 40;
        let points = (0..=SEGMENTS).map(|segment| self.at(progress * f64::from(segment) / f64::from(SEGMENTS)));
        let paint = if self.exit.is_some() { Ink::Loss.at(0.85) } else { self.ink.at(0.7) };
        scene.path(points, Stroke::new(paint, 1.5).dashed(3.5));
    }

    fn draw_record(&self, scene: &mut Scene, progress: f64) {
        let is_falling = self.exit.is_some() && progress > Self::FALLS;
        let (style, text_ink) =
            if is_falling { (late::style(), Ink::Loss) } else { (Style::filled(self.ink), Ink::Paper) };
        draw_dot(scene, self.at(progress), lerp(15.0, self.radius, progress), self.value, style, text_ink);
    }
}

/// The bottom of an event's dot on the rail, if it is in view there.
fn rail_position(scene: &Scene, frame: &Frame<'_>, layout: &Layout<'_>, id: RecordId) -> Option<Point> {
    let slots = scene.slots.as_ref()?;
    let x = slots.x(frame.run.arrived(frame.run.step_of_row(id)).len() - 1);
    let &(_, y) = slots.rails.iter().find(|rail| rail.0 == frame.run.scenario().events.source(id))?;
    (layout.plot_left..frame.size.width).contains(&x).then(|| Point::new(x, y + layout.rail_pitch / 2.0 - 8.0))
}

fn result_area(panel: &Panel<'_>, dots: &Dots, id: FiringId) -> Option<Rect> {
    let firing = panel.stage.firing(id);
    let lane = panel.lanes.iter().find(|lane| lane.key == panel.stage.window(firing.window).key)?;
    let area = if panel.stage.settings.windows.has_bounds() {
        windows::rect(panel, lane, firing.bounds)
    } else {
        batches::result_rect(panel, lane, id, dots.radius)?
    };
    let within = |x: f64| x.clamp(panel.plot.left, panel.plot.right);
    Some(Rect { left: within(area.left), right: within(area.right), ..area })
}

fn result_ink(panel: &Panel<'_>, id: FiringId) -> Ink {
    match panel.stage.firing(id).timing {
        Timing::Early => Ink::Muted,
        Timing::Late => Ink::Warning,
        Timing::OnTime | Timing::Untimed => Ink::Text,
    }
}

fn draw_flash(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, dots: &Dots, id: FiringId) {
    let (Some(area), ink) = (result_area(panel, dots, id), result_ink(panel, id)) else { return };
    scene.rect(area, 8.0, Style::filled(ink.at(0.22 * (1.0 - frame.progress()))).outlined(Stroke::new(ink, 2.6)));
}

/// A result leaves for the table at the right.
fn draw_result(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, dots: &Dots, id: FiringId) {
    let (stage, progress, ink) = (panel.stage, frame.progress(), result_ink(panel, id));
    let Some(area) = result_area(panel, dots, id) else { return };
    let (start, end) =
        (area.center(), Point::new(frame.size.width, if panel.rows == 0 { area.bottom } else { area.center().y }));
    let at = Point::new(lerp(start.x, end.x, progress), lerp(start.y, end.y, progress.sqrt()));
    scene.horizontal(
        end.y,
        area.right,
        at.x.clamp(area.right, panel.plot.right),
        Stroke::new(ink.at(0.5), 1.2).dashed(3.0),
    );
    let text = format!("{} · {} →", format_number(stage.firing(id).value), frame.say(&names::timing(stage, id)));
    let chip = scene.pill(text, at, 13.0, ink);
    scene.target(chip, Subject::Result { stage: stage.position, id });
}
