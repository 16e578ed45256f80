//! Records in their lanes: dots where there is room, density where there is not.

use rustc_hash::FxHashMap;

use super::{
    density,
    layout::{Lane, Panel},
};
use crate::{
    engine::{Fate, Place, RecordId, StageRun, Timing},
    explain::Subject,
    scene::{Frame, Ink, Label, Point, Rect, Scene, Stroke, Style, camera::is_long},
    text::{format_number, msg},
};

/// Largest first. A stage takes the first at which its dots can stand clear of each other.
const RADII: [f64; 8] = [17.0, 15.0, 13.0, 11.0, 9.0, 6.5, 4.5, 3.0];
/// Smaller dots have no room for a value, and no state but past or future.
pub const LEAST_LABELLED_RADIUS: f64 = 9.0;
/// The most records of one lane that are looked at one by one, per pixel of its width.
const MOST_RECORDS_PER_PX: f64 = 0.6;

pub struct Dots {
    pub radius: f64,
    /// By lane.
    radii: Vec<f64>,
    /// `None` for a lane that shows density.
    lanes: Vec<Option<Vec<(RecordId, Point)>>>,
    centers: FxHashMap<RecordId, Point>,
}

impl Dots {
    /// Future records are placed too, so that none moves when another arrives.
    pub fn place(frame: &Frame<'_>, panel: &Panel<'_>) -> Self {
        let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
        let most = (MOST_RECORDS_PER_PX * panel.plot.width()) as usize;
        let in_view = |lane: &Lane| {
            if stage.fewest_between(lane.key, from_ms, to_ms) > most {
                return None;
            }
            let near = stage.records_near(lane.key, from_ms, to_ms).flatten().map(|&id| (id, stage.position_ms(id)));
            let shown = near.filter(|(_, at_ms)| (from_ms..=to_ms).contains(at_ms)).take(most + 1);
            let mut dots: Vec<_> = shown.map(|(id, at_ms)| (id, Point::new(panel.ruler.px(at_ms), 0.0))).collect();
            dots.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
            (dots.len() <= most).then_some(dots)
        };
        let mut lanes: Vec<_> = panel.lanes.iter().map(in_view).collect();
        // A view that scrolls would change its radius with every burst.
        let largest = if is_long(frame.run) { 4.5 } else { f64::MAX };
        let largest_fitting = |dots: &mut [(RecordId, Point)], area: Rect, largest: f64| {
            let mut radii = RADII.into_iter().filter(|&radius| radius <= largest);
            radii.find(|&radius| spread(dots, area, radius)).unwrap_or(RADII[RADII.len() - 1])
        };
        let mut fit_all = |largest: f64| {
            let fit = |(dots, lane): (&mut Option<Vec<_>>, &Lane)| {
                dots.as_mut().map_or(0.0, |dots| largest_fitting(dots, lane.records, largest))
            };
            lanes.iter_mut().zip(&panel.lanes).map(fit).collect::<Vec<f64>>()
        };
        // Lanes share one radius, except those so crowded that it would cost the others their values.
        let own_radii = fit_all(largest);
        let labelled = own_radii.iter().copied().filter(|&radius| radius >= LEAST_LABELLED_RADIUS).reduce(f64::min);
        let radius = labelled.unwrap_or_else(|| own_radii.iter().copied().fold(3.0, f64::max));
        let radii = fit_all(radius);
        Self { radius, radii, centers: lanes.iter().flatten().flatten().copied().collect(), lanes }
    }

    /// Where a record is, or would be: at the edge if it is out of view.
    pub fn center(&self, panel: &Panel<'_>, id: RecordId) -> Point {
        self.centers.get(&id).copied().unwrap_or_else(|| {
            let lane = panel.lanes.iter().find(|lane| lane.key == panel.stage.record(id).key);
            let y = lane.map(|lane| lane.records.center().y).or(panel.folded_y).unwrap_or(panel.plot.top);
            Point::new(panel.ruler.px(panel.stage.position_ms(id)).clamp(panel.plot.left, panel.plot.right), y)
        })
    }

    pub fn draw(&self, scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
        for ((dots, lane), &radius) in self.lanes.iter().zip(&panel.lanes).zip(&self.radii) {
            match dots {
                Some(dots) => {
                    dots.iter().for_each(|&(id, center)| Self::draw_one(scene, frame, panel.stage, id, center, radius))
                }
                None => density::draw(scene, frame, panel, lane),
            }
            draw_strays(scene, frame, panel, lane);
        }
    }

    fn draw_one(scene: &mut Scene, frame: &Frame<'_>, stage: StageRun<'_>, id: RecordId, center: Point, radius: f64) {
        let (ink, arrival) = (record_ink(frame, stage, id), stage.arrival_step(id));
        if frame.done(arrival) < 1.0 {
            if frame.hides_future || stage.position > 0 {
                return;
            }
            scene.circle(center, 0.6 * radius, Stroke::new(ink.at(0.35), 1.2));
        } else if stage.fate(id) == Fate::Late {
            scene.circle(center, radius, Stroke::new(Ink::Loss, 1.2).dashed(2.5));
        } else if radius < LEAST_LABELLED_RADIUS {
            scene.circle(center, radius, Style::filled(ink.at(0.85)));
        } else {
            draw_standing(scene, frame, stage, id, center, radius);
        }
        let subject = Subject::record(stage.position, id);
        if frame.selection == Some(subject) {
            scene.circle(center, radius + 4.0, Stroke::new(Ink::Text, 2.5));
        }
        scene.target(Rect::around(center, radius.max(5.0), radius.max(7.0)), subject);
    }
}

/// Sets each dot's height so that none touches another, nearest the middle first. False if some must touch.
pub fn spread(dots: &mut [(RecordId, Point)], area: Rect, radius: f64) -> bool {
    let pitch = 2.0 * radius + 1.0;
    let room = ((area.height() / pitch) as usize).min(9);
    let (mut last_x, mut fits) = (Vec::<f64>::new(), room > 0);
    for (_, center) in dots.iter_mut() {
        let level = last_x.iter().position(|x| center.x - x >= pitch - 1.0).unwrap_or(last_x.len());
        fits &= level < room;
        let level = level.min(room.max(1) - 1);
        last_x.resize(last_x.len().max(level + 1), 0.0);
        (last_x[level], center.y) = (center.x, level as f64);
    }
    let lowest_y = area.center().y + (last_x.len() as f64 - 1.0) * pitch / 2.0;
    dots.iter_mut().for_each(|(_, center)| center.y = lowest_y - center.y * pitch);
    fits
}

/// A record keeps its key's colour in a stage that is not keyed.
pub fn record_ink(frame: &Frame<'_>, stage: StageRun<'_>, id: RecordId) -> Ink {
    match stage.upstream() {
        None => frame.run.scenario().events.key_id(id).map_or(Ink::Tide, |key| frame.keys.ink(key)),
        Some(upstream) if upstream.settings.keyed => frame.keys.ink(upstream.window(upstream.firing(id).window).key),
        Some(_) => Ink::Key(0),
    }
}

/// A dot with its value in it, if that fits.
pub fn draw_dot(scene: &mut Scene, center: Point, radius: f64, value: f64, style: Style, text_ink: Ink) {
    scene.circle(center, radius, style);
    let label = Label::new(format_number(value), center, (0.95 * radius).max(10.5), text_ink).bold().centered();
    let font_px = label.font_px * ((2.0 * radius - 3.0) / label.width()).min(1.0);
    scene.text((radius >= LEAST_LABELLED_RADIUS && font_px >= 8.0).then_some(Label { font_px, ..label }));
}

/// Solid while it is held, pale once it is let go; struck through if evicted; ringed if it came after the end.
fn draw_standing(scene: &mut Scene, frame: &Frame<'_>, stage: StageRun<'_>, id: RecordId, center: Point, radius: f64) {
    let (ink, value, arrival) = (record_ink(frame, stage, id), stage.record(id).value, stage.arrival_step(id));
    let place = stage.standing(id, frame.step()).place;
    if place != Place::Held {
        scene.circle(center, radius, Style::filled(Ink::Paper));
    }
    let (style, text_ink) = match place {
        Place::Held => (Style::filled(ink), Ink::Paper),
        Place::InGap => (Stroke::new(Ink::Warning, 1.5).dashed(2.5).into(), Ink::Warning),
        Place::Evicted => (Stroke::new(Ink::Muted, 1.2).into(), Ink::Muted),
        Place::Purged => (Style::filled(ink.at(0.08)).outlined(Stroke::new(ink, 1.2).dashed(2.0)), ink),
        _ => (Style::filled(ink.at(0.2)), ink),
    };
    draw_dot(scene, center, radius, value, style, text_ink);
    if place == Place::Evicted {
        scene.line(
            center.offset(-0.9 * radius, 0.9 * radius),
            center.offset(0.9 * radius, -0.9 * radius),
            Stroke::new(Ink::Muted, 1.2),
        );
    }
    let caused = stage.firings().get(stage.firings_by(arrival).len()).filter(|firing| firing.step == arrival + 1);
    if caused.is_some_and(|firing| firing.timing == Timing::Late) {
        scene.circle(center, radius + 3.0, Stroke::new(Ink::Warning, 1.5));
    }
}

/// Says how many of a short stream's records are out of view on each side.
fn draw_strays(scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>, lane: &Lane) {
    let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
    if is_long(frame.run) {
        return;
    }
    let arrived =
        stage.arrived(stage.records_of(lane.key), frame.step()).iter().take(1000).map(|&id| stage.position_ms(id));
    let (before, after) =
        (arrived.clone().filter(|&at_ms| at_ms < from_ms).count(), arrived.filter(|&at_ms| at_ms > to_ms).count());
    let label =
        |text, x| Label::new(frame.say(&text), Point::new(x, lane.area.top + 9.0), 11.5, lane.ink).bold().with_halo();
    scene.text((before > 0).then(|| label(msg!("timeline-earlier", records = before), panel.plot.left + 2.0)));
    scene.text(
        (after > 0).then(|| label(msg!("timeline-later", records = after), panel.plot.right - 2.0).right_aligned()),
    );
}
