//! Records in their windows: dots where there is room, density where there is not.

use super::{
    density,
    layout::{Lane, Panel},
    ranking,
    spread::{Spot, spread},
};
use crate::{
    explain::Subject,
    run::{Bounds, Fate, Place, RecordId, RowState, StageRun, Step, StepIndex},
    scenario::{KeyId, Kind, Side},
    scene::{
        camera::is_long,
        frame::{Frame, LANDED},
        geometry::{Point, Rect},
        label::Label,
        marks::{LEAST_LABELLED_RADIUS, Look, Mark},
        palette::Ink,
        shape::{Scene, Stroke, Style},
        tokens::TEXT_SMALL,
    },
    sorting::SharedSort,
    text::msg,
};

/// Largest first. A lane takes the first at which its dots can stand clear of each other.
const RADII: [f64; 8] = [19.0, 17.0, 15.0, 12.5, LEAST_LABELLED_RADIUS, 6.5, 4.5, 3.0];
/// The most records of one lane that are looked at one by one, per pixel of its width.
const MOST_RECORDS_PER_PX: f64 = 0.6;
/// Between a dot and the edge of its window.
const INSET_PX: f64 = 4.0;

/// A record, or its copy in one sliding window.
#[derive(Clone)]
pub struct Dot {
    pub id: RecordId,
    pub center: Point,
    pub mark: Mark,
    /// The window of a copy.
    pub copy_in: Option<Bounds>,
}

pub struct Dots {
    pub radius: f64,
    /// By lane. `None` for one that shows density.
    lanes: Vec<Option<Vec<Dot>>>,
}

impl Dots {
    /// Future records are placed too, so that none moves when another arrives.
    pub fn place(frame: &Frame<'_>, panel: &Panel<'_>) -> Self {
        if panel.stage.settings.kind() == Kind::Top {
            let places = ranking::places(frame, panel).into_iter();
            let dots = places.map(|(id, center, mark)| Dot { id, center, mark, copy_in: None });
            return Self { radius: LEAST_LABELLED_RADIUS, lanes: vec![Some(dots.collect())] };
        }
        let in_view: Vec<_> = panel.lanes.iter().map(|lane| records_in_view(panel, lane)).collect();
        let fit_all = |largest: f64| -> Vec<Option<Vec<Dot>>> {
            let fit = |(lane, ids): (&Lane, &Option<Vec<RecordId>>)| {
                Some(largest_fitting(frame, panel, lane, ids.as_ref()?, largest))
            };
            panel.lanes.iter().zip(&in_view).map(fit).collect()
        };
        // A view that scrolls would change its radius with every burst.
        let lanes = fit_all(if is_long(frame.run) { 4.5 } else { f64::MAX });
        // Lanes share one radius, except those so crowded that it would cost the others their labels.
        let radii = || lanes.iter().flatten().filter_map(|dots| Some(dots.first()?.mark.radius));
        match radii().filter(|&radius| radius >= LEAST_LABELLED_RADIUS).reduce(f64::min) {
            Some(radius) if radii().any(|other| other > radius) => Self { radius, lanes: fit_all(radius) },
            shared => Self { radius: shared.unwrap_or_else(|| radii().fold(3.0, f64::max)), lanes },
        }
    }

    /// A record's dots, from the top down.
    pub fn of(&self, id: RecordId) -> impl Iterator<Item = &Dot> {
        self.lanes.iter().flatten().flatten().filter(move |dot| dot.id == id)
    }

    /// Whether the lane draws its records one by one.
    pub fn are_drawn(&self, panel: &Panel<'_>, key: KeyId) -> bool {
        self.lanes.iter().zip(&panel.lanes).any(|(dots, lane)| lane.key == key && dots.is_some())
    }

    /// Where a record is, or would be: at the edge if it is out of view. Of several copies, the lowest.
    pub fn center(&self, panel: &Panel<'_>, id: RecordId) -> Point {
        let center = self.of(id).last().map_or_else(
            || {
                let y = panel.lane(panel.stage.record(id).key).map(|lane| lane.records.center().y).or(panel.folded_y);
                Point::new(panel.ruler.px(panel.stage.position_ms(id)), y.unwrap_or(panel.plot.top))
            },
            |dot| dot.center,
        );
        let view = panel.lanes_view;
        Point::new(center.x.clamp(view.left, view.right), center.y.clamp(view.top, view.bottom))
    }

    pub fn draw(&self, scene: &mut Scene, frame: &Frame<'_>, panel: &Panel<'_>) {
        for (dots, lane) in self.lanes.iter().zip(&panel.lanes) {
            match dots {
                Some(dots) => dots.iter().for_each(|dot| draw_one(scene, frame, panel.stage, dot)),
                None => density::draw(scene, frame, panel, lane),
            }
            draw_strays(scene, frame, panel, lane);
        }
    }
}

/// From left to right. `None` if they are too many.
fn records_in_view(panel: &Panel<'_>, lane: &Lane) -> Option<Vec<RecordId>> {
    let (stage, (from_ms, to_ms)) = (panel.stage, panel.ruler.whole_range_ms());
    let most = (MOST_RECORDS_PER_PX * panel.plot.width()) as usize;
    if !lane.area.overlaps(panel.lanes_view) {
        return Some(Vec::new());
    }
    if stage.fewest_between(lane.key, from_ms, to_ms) > most {
        return None;
    }
    let mut shown = Vec::new();
    for ids in stage.records_near(lane.key, from_ms, to_ms) {
        shown.extend(
            stage.positions_ms(ids).into_iter().zip(ids).filter(|&(at_ms, _)| from_ms <= at_ms && at_ms <= to_ms),
        );
        if shown.len() > most {
            return None;
        }
    }
    shown.order_by_key(|&(at_ms, _)| at_ms);
    Some(shown.into_iter().map(|(_, &id)| id).collect())
}

/// A tag is given up before a label is.
fn largest_fitting(frame: &Frame<'_>, panel: &Panel<'_>, lane: &Lane, ids: &[RecordId], largest: f64) -> Vec<Dot> {
    let labelled = RADII.into_iter().filter(|&radius| radius >= LEAST_LABELLED_RADIUS).map(|radius| (radius, true));
    let sizes =
        labelled.chain(RADII.into_iter().filter(|&it| it <= LEAST_LABELLED_RADIUS).map(|radius| (radius, false)));
    let mut dots = Vec::new();
    for (radius, has_tags) in sizes.filter(|&(radius, _)| radius <= largest) {
        let mark = |id| Mark::of_record(frame, panel.stage, id, radius);
        let marks: Vec<_> = ids.iter().map(|&id| (id, if has_tags { mark(id) } else { mark(id).untagged() })).collect();
        dots.clear();
        let rows = if panel.has_copies() && panel.stage.settings.windows.has_bounds() {
            panel.rows
        } else {
            1 + i64::from(panel.has_sides())
        };
        if (0..rows).filter(|&row| !arrange_row(panel, lane, row, &marks, &mut dots)).count() == 0 {
            break;
        }
    }
    dots
}

/// Adds the dots of one row of windows. False if some touch.
fn arrange_row(panel: &Panel<'_>, lane: &Lane, row: i64, marks: &[(RecordId, Mark)], dots: &mut Vec<Dot>) -> bool {
    let (stage, first) = (panel.stage, dots.len());
    let side = panel.has_sides().then(|| Side::of_source(row as u16));
    let area = if panel.has_copies() {
        lane.row(row, panel.rows).grown(-1.0)
    } else {
        side.map_or(lane.records, |side| lane.side(side))
    };
    let mut spots = Vec::new();
    for (id, mark) in marks.iter().filter(|(id, _)| side.is_none_or(|side| stage.side(*id) == side)) {
        let (at_ms, extent) = (stage.position_ms(*id), mark.extent(Point::default()));
        let own = match stage.settings.windows {
            _ if panel.has_copies() && stage.settings.windows.has_bounds() => {
                let Some(own) = stage.bounds_covering(at_ms).find(|&it| super::layout::row(panel, it) == Some(row))
                else {
                    continue;
                };
                Some(own)
            }
            _ if panel.rows > 0 => None,
            windows => stage.bounds_covering(at_ms).next().filter(|_| windows.has_bounds()),
        };
        // A dot at its window's very start or end would lie half outside it.
        let edges = own.map_or((panel.plot.left, panel.plot.right), |it| {
            (panel.ruler.px(it.start_ms) - panel.start_pad(lane), panel.ruler.px(it.end_ms))
        });
        let (least_x, most_x) = (edges.0 - extent.left + INSET_PX, edges.1 - mark.half_width() - INSET_PX);
        let x = panel.ruler.px(at_ms);
        let x = if least_x <= most_x && mark.radius >= LEAST_LABELLED_RADIUS { x.clamp(least_x, most_x) } else { x };
        spots.push(Spot { center: Point::new(x, 0.0), extent, least_x, most_x });
        let copy_in = own.filter(|_| panel.has_copies());
        dots.push(Dot { id: *id, center: Point::default(), mark: mark.clone(), copy_in });
    }
    let fits = spread(&mut spots, area);
    dots[first..].iter_mut().zip(spots).for_each(|(dot, spot)| dot.center = spot.center);
    fits
}

fn draw_one(scene: &mut Scene, frame: &Frame<'_>, stage: StageRun<'_>, dot: &Dot) {
    let (subject, is_labelled) = (Subject::record(stage.position, dot.id), dot.mark.radius >= LEAST_LABELLED_RADIUS);
    if stage.arrival_step(dot.id) > frame.step_from(LANDED) {
        // The future is on the rail. A selected event shows where it will land, and can be dragged there.
        if frame.selection == Some(subject) && stage.arrival_step(dot.id) > frame.step() && !frame.hides_future {
            dot.mark.draw(scene, dot.center, Look::Future);
            dot.mark.stands_for(scene, frame, dot.center, subject);
        } else if is_long(frame.run) && !frame.hides_future {
            // That rail has only the next few of a long stream, which would otherwise open on empty lanes.
            scene.circle(dot.center, dot.mark.radius, Style::filled(dot.mark.ink.at(density::FUTURE_OPACITY)));
        }
    } else {
        let look = if is_labelled || stage.fate(dot.id) == Fate::Late { look(frame, stage, dot) } else { Look::Held };
        dot.mark.draw(scene, dot.center, look);
        dot.mark.stands_for(scene, frame, dot.center, subject);
        if stage.arrival_step(dot.id) == frame.step() && frame.stress() > 0.0 && look == Look::Held {
            dot.mark.ring(scene, dot.center, Stroke::new(dot.mark.ink.at(0.5 * frame.stress()), 2.0));
        }
    }

    let has_landed = stage.arrival_step(dot.id) <= frame.step_from(LANDED);
    if (is_labelled || dot.copy_in.is_some()) && has_landed && !is_long(frame.run) {
        scene.reserve(dot.mark.extent(dot.center));
    }
}

fn look(frame: &Frame<'_>, stage: StageRun<'_>, dot: &Dot) -> Look {
    let step = frame.effect_step().max(stage.arrival_step(dot.id));
    if stage.settings.windows.is_by_row() {
        return look_of_row(stage, dot.id, step);
    }
    let place_at = |step| match dot.copy_in {
        None => Some(stage.record_state(dot.id, step).place),
        Some(bounds) => {
            let window = stage.windows_joined(dot.id).find(|&window| stage.window(window).bounds == bounds)?;
            Some(stage.record_state_in(window, dot.id, step).place)
        }
    };
    // An evictor that works before the function is seen to, while the others are still held.
    let evicts_first =
        matches!(frame.run.step(frame.step()), Step::Firing { .. }) && stage.evictor().is_some_and(|it| !it.after);
    match place_at(step) {
        _ if evicts_first && place_at(frame.step_from(0.1).max(step)) == Some(Place::Evicted) => Look::Evicted,
        _ if stage.fate(dot.id) == Fate::Late => Look::Vacant,
        None | Some(Place::Late) => Look::Missed,
        Some(Place::Held | Place::Future) => Look::Held,
        Some(Place::InGap) => Look::InGap,
        Some(Place::Evicted) => Look::Evicted,
        Some(Place::Purged | Place::Cleared) => Look::Released,
    }
}

fn look_of_row(stage: StageRun<'_>, id: RecordId, step: StepIndex) -> Look {
    let gives_nothing = || stage.side(id) == Side::Left && stage.own_result(id).is_none();
    match (stage.row_state(id, step), stage.settings.kind()) {
        (RowState::Late, _) => Look::Vacant,
        (RowState::Gone, Kind::Top) => {
            if gives_nothing() {
                Look::Evicted
            } else {
                Look::Held
            }
        }
        (RowState::Gone, Kind::TemporalJoin) if gives_nothing() => Look::InGap,
        (RowState::Gone, _) | (RowState::Kept, Kind::Over) => Look::Released,
        (RowState::Future | RowState::Waiting | RowState::Kept, _) => Look::Held,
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
    let Rect { left, top, right, .. } = lane.area;
    let label =
        |text, x| Label::new(frame.say(&text), Point::new(x, top + 9.0), TEXT_SMALL, Ink::Text).bold().with_halo();
    scene.place((before > 0).then(|| label(msg!("timeline-earlier", records = before), left + 2.0)));
    scene.place((after > 0).then(|| label(msg!("timeline-later", records = after), right - 2.0).right_aligned()));
}
