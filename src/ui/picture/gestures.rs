//! What the pointer does on a picture: select, drag, pan, pinch, zoom and add.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, MouseEvent, PointerEvent, WheelEvent};

use super::shown::{shown_scene, shown_scene_of};
use crate::{
    app::{Action, Model},
    explain::Subject,
    run::{Bounds, StepIndex},
    scenario::{Arrives, Clock, Edit, EventId, RowEdit, Scenario, Setting, Windows},
    scene::{Camera, Cameras, Point, Scene, Target},
    ui::{hooks::SameRun, store::Store},
};

/// A press that moves less than this is a click.
const CLICK_SLACK_PX: f64 = 4.0;
/// Half of the 44 px that a touch target should have.
const FINGER_REACH_PX: f64 = 22.0;
const LONGEST_DOUBLE_CLICK_MS: f64 = 900.0;

#[derive(Default)]
pub struct Gestures {
    grip: Option<Grip>,
    /// When the picture was last pressed, and the time before.
    pressed_ms: [f64; 2],
}

/// A drag is measured in the picture in which it began, so that it never drifts. Each move is sent as an edit of the
/// one thing that is held.
struct Grip {
    pointer_id: i32,
    start: Point,
    /// What a finger most likely meant.
    aimed: Point,
    latest: Point,
    /// A second finger: its id, where it began and where it is.
    pinch: Option<(i32, Point, Point)>,
    target: Option<Target>,
    /// What was selected before the press.
    selected: Option<Subject>,
    scene: Rc<Scene>,
    run: SameRun,
    scenario: Scenario,
    cameras: Cameras,
    has_moved: bool,
    /// By clock. A time along which the pointer has not moved is left as it is now, which the picture may not show yet.
    has_moved_along: [bool; 2],
}

fn pointer_id(event: &MouseEvent) -> i32 {
    event.unchecked_ref::<PointerEvent>().pointer_id()
}

fn is_handle(target: Option<Target>) -> bool {
    matches!(target, Some(Target::Subject(Subject::Row(_)) | Target::Slot(_) | Target::WindowEnd { .. }))
}

impl Gestures {
    /// The first click of a double click may have closed a menu that lay over the picture.
    pub fn had_both_clicks(&self) -> bool {
        self.pressed_ms[1] > 0.0 && self.pressed_ms[0] - self.pressed_ms[1] < LONGEST_DOUBLE_CLICK_MS
    }

    pub fn press(&mut self, store: &Store, canvas: &HtmlCanvasElement, event: &MouseEvent, at: Point) {
        if event.button() != 0 {
            return;
        }
        self.pressed_ms = [event.time_stamp(), self.pressed_ms[0]];
        _ = canvas.set_pointer_capture(pointer_id(event));
        if let Some(grip) = self.grip.as_mut().filter(|grip| grip.pointer_id != pointer_id(event)) {
            (grip.pinch, grip.target, grip.has_moved) = (Some((pointer_id(event), at, at)), None, true);
            return store.send(Action::Release);
        }
        let Some(scene) = shown_scene_of(store.pictured_run()) else { return };
        let is_touch = event.unchecked_ref::<PointerEvent>().pointer_type() == "touch";
        let aimed = if is_touch { scene.touched(at, FINGER_REACH_PX) } else { at };
        let target = scene.targets_at(aimed).next();
        match target {
            Some(Target::Subject(Subject::Row(id)) | Target::Slot(id)) => store.send(Action::Grab(Some(id))),
            Some(Target::WindowEnd { .. }) => store.send(Action::Grab(None)),
            _ => {}
        }
        self.grip = Some(Grip {
            pointer_id: pointer_id(event),
            start: at,
            aimed,
            latest: at,
            pinch: None,
            target,
            selected: store.pictured_selection(),
            scene,
            run: SameRun::of(store.pictured_run()),
            scenario: store.pictured_run().scenario().clone(),
            cameras: store.place.cameras,
            has_moved: false,
            has_moved_along: [false; 2],
        });
    }

    /// A pointer event has no count of clicks, but the mouse event after it has.
    pub fn count_clicks(&mut self, store: &Store, canvas: &HtmlCanvasElement, event: &MouseEvent, at: Point) {
        if event.detail() > 1 && !self.had_both_clicks() {
            self.cancel(store, canvas, event, at);
        }
    }

    pub fn shift(&mut self, store: &Store, canvas: &HtmlCanvasElement, event: &MouseEvent, at: Point) {
        let Some(grip) = &mut self.grip else {
            let cursor = match shown_scene().targets_at(at).next() {
                Some(Target::WindowEnd { .. }) => "col-resize",
                target if is_handle(target) => "grab",
                Some(Target::Subject(_)) => "pointer",
                _ => "default",
            };
            _ = canvas.style().set_property("cursor", cursor);
            return;
        };
        match &mut grip.pinch {
            Some((id, _, latest)) if *id == pointer_id(event) => *latest = at,
            _ => grip.latest = at,
        }
        if !grip.has_moved && (at.x - grip.start.x).hypot(at.y - grip.start.y) < CLICK_SLACK_PX {
            return;
        }
        if !std::mem::replace(&mut grip.has_moved, true) && is_handle(grip.target) {
            // The view would otherwise fit itself to each edit, and slide from under the pointer.
            grip.scene
                .axes
                .iter()
                .for_each(|axis| store.send(Action::Aim(axis.clock, Camera::Fixed(axis.ruler.range))));
        }
        grip.drag(store);
    }

    pub fn lift(&mut self, store: &Store, canvas: &HtmlCanvasElement, event: &MouseEvent, at: Point) {
        // The run may have changed since the press, by an undo or a reply from the worker.
        if let Some((grip, scene)) =
            self.grip.as_ref().filter(|grip| !grip.has_moved).zip(shown_scene_of(store.pictured_run()))
        {
            let scene = if grip.run == SameRun::of(store.pictured_run()) { &grip.scene } else { &scene };
            store.send(Action::SelectPictured(
                match (grip.selected, scene.targets_at(grip.aimed).find_map(Target::subject)) {
                    (Some(Subject::Row(one) | Subject::Pair(one, _)), Some(Subject::Row(other)))
                        if event.shift_key() && grip.scenario.is_join() =>
                    {
                        Some(Subject::Pair(one, other))
                    }
                    (_, clicked) => clicked,
                },
            ));
        }
        self.cancel(store, canvas, event, at);
    }

    pub fn cancel(&mut self, store: &Store, _: &HtmlCanvasElement, _: &MouseEvent, _: Point) {
        let grip = self.grip.take().filter(|grip| is_handle(grip.target)).inspect(|_| store.send(Action::Release));
        if let Some(grip) = grip.filter(|grip| grip.has_moved) {
            grip.scene
                .axes
                .iter()
                .for_each(|axis| store.send(Action::Aim(axis.clock, grip.cameras[axis.clock as usize])));
        }
    }

    /// The wheel zooms, unless the picture or the page around it has somewhere to scroll; with Ctrl it always does.
    pub fn wheel(&mut self, store: &Store, canvas: &HtmlCanvasElement, event: &MouseEvent, at: Point) {
        let wheel: &WheelEvent = event.unchecked_ref();
        let overflows = |element: web_sys::Element| element.scroll_height() > element.client_height() + 1;
        let scrolls = store.is_embedded
            || canvas.parent_element().is_some_and(overflows)
            || overflows(gloo::utils::document_element());
        let is_sideways = wheel.delta_x().abs() > wheel.delta_y().abs();
        if scrolls && !is_sideways && !event.ctrl_key() {
            return;
        }
        for axis in shown_scene().axes_at(at).filter(|axis| !(is_sideways && axis.is_vertical)) {
            event.prevent_default();
            let (ruler, px) = (axis.ruler, axis.along(at));
            let range = if is_sideways {
                ruler.range.shifted(ruler.time_ms(px + wheel.delta_x()) - ruler.time_ms(px))
            } else {
                ruler.range.scaled((wheel.delta_y().clamp(-120.0, 120.0) / 400.0).exp(), ruler.time_ms(px))
            };
            store.send(Action::Aim(axis.clock, Camera::Fixed(range)));
        }
    }
}

impl Grip {
    fn drag(&mut self, store: &Store) {
        match self.target {
            Some(Target::Subject(Subject::Row(id))) => store.send(Action::Drag(Edit::Row(id, self.times_of(id)))),
            Some(Target::Slot(id)) => {
                let Some(slots) = &self.scene.slots else { return };
                let moved =
                    RowEdit::Move { slot: slots.slot_at(self.latest.x), source: slots.source_at(self.latest.y) };
                store.send(Action::Drag(Edit::Row(id, moved)));
            }
            Some(Target::WindowEnd { stage, bounds }) => {
                let Some(axis) = self.scene.axes_at(self.start).find(|axis| !axis.is_vertical) else { return };
                let step_ms = axis.ruler.round_step_ms(4.0);
                store.send(Action::Drag(with_window_end(
                    &self.scenario,
                    stage,
                    bounds,
                    axis.ruler.snapped_ms(self.latest.x),
                    step_ms,
                )));
            }
            _ => self.pan(store),
        }
    }

    fn times_of(&mut self, id: EventId) -> RowEdit {
        let mut dragged_ms = |clock: Clock, from_ms: i64| {
            let axis = self.scene.axes_at(self.start).find(|axis| axis.clock == clock)?;
            let moved_px = axis.along(self.latest) - axis.along(self.start);
            let has_moved = moved_px.abs() >= CLICK_SLACK_PX;
            self.has_moved_along[clock as usize] |= has_moved;
            let to_ms = if has_moved { axis.ruler.snapped_ms(axis.ruler.px(from_ms) + moved_px) } else { from_ms };
            self.has_moved_along[clock as usize].then_some(to_ms)
        };
        RowEdit::Times {
            time_ms: dragged_ms(Clock::Event, self.scenario.events.time_ms(id)),
            arrival_ms: dragged_ms(Clock::Processing, self.scenario.events.arrival_ms(id)),
        }
    }

    fn pan(&self, store: &Store) {
        for axis in self.scene.axes_at(self.start) {
            let time_ms = |point| axis.ruler.time_ms(axis.along(point));
            let spread = |a: Point, b: Point| (a.x - b.x).hypot(a.y - b.y).max(10.0);
            let factor =
                self.pinch.map_or(1.0, |(_, start, latest)| spread(self.start, start) / spread(self.latest, latest));
            let range = axis
                .ruler
                .range
                .scaled(factor, time_ms(self.start))
                .shifted(factor * (time_ms(self.start) - time_ms(self.latest)));
            store.send(Action::Aim(axis.clock, Camera::Fixed(range)));
        }
    }
}

/// The size or gap at which a window would end at `end_ms`, in whole steps.
fn with_window_end(scenario: &Scenario, stage: usize, bounds: Bounds, end_ms: i64, step_ms: i64) -> Edit {
    let moved_ms = end_ms - bounds.end_ms;
    let (setting, length_ms) = match scenario.stages[stage].windows {
        Windows::Session { gap_ms } => (Setting::Gap(stage), gap_ms + moved_ms),
        // The nth window's end moves n times as far as the size does. Far from zero no size keeps it under the pointer.
        Windows::Tumbling { size_ms, offset_ms } => match (bounds.end_ms - offset_ms) / size_ms {
            nth @ 1..=20 => (Setting::Size(stage), size_ms + moved_ms / nth),
            _ => (Setting::Size(stage), size_ms + moved_ms),
        },
        _ => (Setting::Size(stage), end_ms - bounds.start_ms),
    };
    Edit::Set(setting, ((length_ms + step_ms / 2) / step_ms).max(1) * step_ms)
}

/// An event in a lane, or a watermark anywhere else along event time. It arrives next.
pub fn add_at(model: &Model, step: StepIndex, at: Point) -> Option<Action> {
    let scene = shown_scene_of(model.pictured_run())?;
    let axis = scene.axes_at(at).find(|axis| !axis.is_vertical)?;
    let (time_ms, scenario) = (axis.ruler.snapped_ms(at.x), model.run.scenario());
    let key = match scene
        .targets_at(at)
        .find(|target| matches!(target, Target::Lane(_) | Target::Axis | Target::Subject(Subject::Row(_))))?
    {
        Target::Lane(key) => Some(scenario.events.keys().get(key).to_owned()),
        Target::Axis => None,
        _ => return None,
    };
    let arrives = match axis.clock {
        Clock::Processing => Arrives::AtMs(time_ms),
        Clock::Event => Arrives::AtSlot(model.run.arrived(step).len()),
    };
    let side = scene.targets_at(at).any(|target| target == Target::RightSide);
    Some(Action::Edit(Edit::AddRow { key, time_ms, arrives, source: side.into() }))
}
