//! Windows as regions. One of event time spans its bounds and grows upwards from its first event until it fires; any
//! other is a band of arrivals. A heavy line marks each firing.

use super::plane::Plane;
use crate::{
    explain::{Subject, names},
    run::{Firing, FiringId, NEVER, Phase, Timing, WindowId},
    scenario::{Clock, KeyId},
    scene::{
        frame::Frame,
        geometry::{Point, Rect},
        label::Label,
        palette::Ink,
        sample::{sample, sample_near},
        shape::{Scene, Stroke, Style},
    },
    text::{format_number, msg},
};

/// Of all keys together. More would be a blur, and a sample looks the same.
const MOST_WINDOWS: usize = 800;
/// More windows than this in view, and they are drawn as plain patches without labels.
const MOST_OUTLINED: usize = 60;
const MOST_FIRINGS_OF_ONE: usize = 150;

pub fn draw(scene: &mut Scene, frame: &Frame<'_>, plane: &mut Plane<'_>) -> Vec<Label> {
    let stage = plane.stage;
    let keys: &[KeyId] = if stage.settings.keyed { &frame.keys.shown } else { &[0] };
    let (from_ms, to_ms) = if stage.settings.axis() == Clock::Event { plane.across } else { plane.up }.whole_range_ms();
    let in_view = |&key: &KeyId| {
        let near = sample_near(stage.windows_near(key, from_ms, to_ms), MOST_WINDOWS / keys.len());
        near.filter(|&id| stage.window(id).bounds.start_ms <= to_ms && from_ms < stage.window(id).bounds.end_ms)
            .collect()
    };
    let by_key: Vec<Vec<WindowId>> = keys.iter().map(in_view).collect();
    let is_crowded = by_key.iter().map(Vec::len).sum::<usize>() > MOST_OUTLINED;
    // The keys' regions lie on top of each other, and many would add up to a grey slab.
    let fill_share = (3.0 / keys.len() as f64).min(1.0);
    let (mut labels, mut patches) = (Vec::new(), Vec::new());
    for (rank, (&key, ids)) in keys.iter().zip(by_key).enumerate() {
        let ink = if stage.settings.keyed { frame.keys.ink(key) } else { Ink::Key(0) };
        // Keys share their bounds, so each stands a little inside the one before.
        let inset = if is_crowded { 0.0 } else { 3.0 * rank as f64 };
        let mut edges = Vec::new();
        for id in ids.into_iter().filter(|&id| stage.window(id).opened <= frame.step()) {
            let region = Region { id, ink, inset, fill_share, area: area(frame, plane, id, inset) };
            if is_crowded {
                let Rect { left, top, right, bottom } = region.area;
                patches.push(Rect::new(left, top, (right - 1.5).max(left + 1.0), bottom.max(top + 3.0)));
            } else {
                region.draw_body(scene, frame, plane);
            }
            for firing in firings_in_view(frame, plane, id) {
                edges.push(region.edge(frame, plane, stage.firing(firing)));
                if !is_crowded {
                    labels.extend(region.draw_firing(scene, frame, plane, firing));
                }
            }
        }
        scene.bars(edges, ink.at(if is_crowded { 0.6 } else { 1.0 }));
    }
    scene.bars(patches, Ink::Muted.at(0.14));
    labels
}

fn firings_in_view<'a>(frame: &Frame<'_>, plane: &Plane<'a>, id: WindowId) -> impl Iterator<Item = FiringId> + use<'a> {
    let (from_ms, to_ms) = plane.up.whole_range_ms();
    let through = |step| plane.stage.firings_of(id, frame.step().min(step));
    let earlier = through(frame.run.step_at_clock(from_ms - 1)).len();
    sample(std::iter::once(&through(frame.run.step_at_clock(to_ms))[earlier..]), MOST_FIRINGS_OF_ONE)
}

/// All that the window has covered so far.
fn area(frame: &Frame<'_>, plane: &Plane<'_>, id: WindowId, inset: f64) -> Rect {
    let (stage, window) = (plane.stage, plane.stage.window(id));
    let bounds = stage.bounds_at(id, frame.step());
    let top = if window.closed < frame.step() { plane.y_of(window.closed) } else { plane.now_y };
    if stage.settings.is_event_time() {
        let (left, right) = (plane.across.px(bounds.start_ms), plane.across.px(bounds.end_ms));
        // A row that looks only at its own time is a narrow column.
        let (left, right) =
            if stage.settings.windows.is_by_row() { (left.min(right - 4.0), right + 2.0) } else { (left, right) };
        let inset = inset.min((right - left) / 4.0);
        return Rect::new(left + inset, top, right - inset, plane.y_of(window.opened).max(top));
    }
    let bottom =
        if stage.settings.windows.has_bounds() { plane.up.px(bounds.start_ms) } else { plane.y_of(window.opened) };
    Rect::new(plane.plot.left + 4.0 + inset, top, plane.plot.right - 4.0 - inset, bottom.max(top))
}

struct Region {
    id: WindowId,
    ink: Ink,
    inset: f64,
    fill_share: f64,
    area: Rect,
}

impl Region {
    /// Solid until the watermark passes its end, and dashed while it is then kept for late events.
    fn draw_body(&self, scene: &mut Scene, frame: &Frame<'_>, plane: &Plane<'_>) {
        let (stage, area) = (plane.stage, self.area);
        let passed = stage.step_reaching(stage.bounds_at(self.id, frame.step()).last_instant_ms());
        let passed = passed
            .filter(|&step| {
                stage.settings.is_event_time() && stage.settings.windows.has_bounds() && step <= frame.step()
            })
            .unwrap_or(NEVER);
        let end_y = if passed == NEVER { area.top } else { plane.y_of(passed).clamp(area.top, area.bottom) };
        let is_live = matches!(stage.phase(self.id, frame.step()), Phase::Open | Phase::Kept);
        let outline = Stroke::new(self.ink.at(if is_live { 0.9 } else { 0.4 }), 1.2);
        let fill = self.ink.at(self.fill_share * if is_live { 0.06 } else { 0.025 });
        scene.rect(Rect { top: end_y, ..area }, 0.0, Style::filled(fill).outlined(outline));
        if end_y > area.top {
            scene.rect(Rect { bottom: end_y, ..area }, 0.0, outline.dashed(5.0));
        }
        let subject = Subject::Window { stage: 0, id: self.id };
        if frame.selection == Some(subject) {
            scene.rect(area.grown(2.0), 3.0, Stroke::new(Ink::Text, 2.5));
        }
        // A band fills the plot, and would leave no place to take hold of the picture.
        if stage.settings.is_event_time() {
            scene.target(area.grown(2.0), subject);
        }
    }

    /// The line of a firing, which spreads from the right as it happens.
    fn edge(&self, frame: &Frame<'_>, plane: &Plane<'_>, firing: &Firing) -> Rect {
        let y = plane.y_of(firing.step).max(plane.now_y) - 0.9 * self.inset;
        let (left, right) = match plane.stage.settings.axis() {
            Clock::Event if !plane.stage.settings.windows.is_by_row() => (
                plane.across.px(firing.bounds.start_ms).max(self.area.left),
                plane.across.px(firing.bounds.end_ms).min(self.area.right),
            ),
            Clock::Event | Clock::Processing => (self.area.left, self.area.right),
        };
        let half = if matches!(firing.timing, Timing::Early | Timing::Late) { 0.8 } else { 1.4 };
        Rect::new(right - (right - left).max(1.0) * frame.done(firing.step), y - half, right, y + half)
    }

    fn draw_firing(&self, scene: &mut Scene, frame: &Frame<'_>, plane: &mut Plane<'_>, id: FiringId) -> Option<Label> {
        let (stage, firing) = (plane.stage, plane.stage.firing(id));
        let (edge, value) = (self.edge(frame, plane, firing), format_number(firing.value));
        let full = match firing.timing {
            Timing::Early | Timing::Late => {
                frame.say(&msg!("clocks-fired", value = value.as_str(), timing = names::timing(stage, id)))
            }
            _ => format!("✓ {value}"),
        };
        let (left, right, y) = (
            self.area.left.max(plane.plot.left) + 4.0,
            self.area.right.min(plane.plot.right),
            edge.center().y + 0.9 * self.inset,
        );
        let paint = self.ink.at(frame.done(firing.step));
        let places = [full, value].into_iter().flat_map(|text| {
            let places = [14.0, -16.0]
                .into_iter()
                .flat_map(|down| (0..16).map(move |stride| Point::new(left + 12.0 * f64::from(stride), y + down)));
            places.map(move |at| Label::new(&text, at, 13.0, paint).bold())
        });
        let label = plane.room_for(places.filter(|label| label.rect().right <= right + 4.0))?;
        let subject = Subject::Result { stage: 0, id };
        scene.target(label.rect(), subject);
        if frame.selection == Some(subject) {
            scene.rect(label.rect().grown(3.0), 5.0, Stroke::new(Ink::Text, 2.0));
        }
        Some(label)
    }
}
