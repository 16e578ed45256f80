//! The keys of a picture that has the focus: all that the pointer can do there.

use web_sys::KeyboardEvent;

use super::{
    shown::{shown_scene, shown_scene_of},
    zoom::{ZOOM_STEP, fit, zoom_by},
};
use crate::{
    app::Action,
    explain::Subject,
    scenario::{Clock, Edit, RowEdit},
    scene::Camera,
    ui::store::Store,
};

pub fn press(store: &Store, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    match (event.key().as_str(), event.shift_key()) {
        ("+" | "=", _) => zoom_by(store, 1.0 / ZOOM_STEP),
        ("-", _) => zoom_by(store, ZOOM_STEP),
        ("0", _) => fit(store),
        ("]", _) => select_next(store, 1),
        ("[", _) => select_next(store, -1),
        ("ArrowRight", true) => nudge(store, 1),
        ("ArrowLeft", true) => nudge(store, -1),
        ("ArrowDown", true) => reorder(store, 1),
        ("ArrowUp", true) => reorder(store, -1),
        _ => return,
    }
    event.prevent_default();
}

fn select_next(store: &Store, direction: isize) {
    let mut subjects: Vec<Subject> = Vec::new();
    let Some(scene) = shown_scene_of(store.pictured_run()) else { return };
    for subject in scene.targets.iter().filter_map(|(_, target)| target.subject()) {
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let present = subjects.iter().position(|&subject| Some(subject) == store.pictured_selection());
    let next = present.map_or(direction.min(0), |present| present as isize + direction);
    store.send(Action::SelectPictured(subjects.get(next.rem_euclid(subjects.len().max(1) as isize) as usize).copied()));
}

/// Moves the selected row in event time, or with none selected, pans.
fn nudge(store: &Store, direction: i64) {
    let scene = shown_scene();
    for axis in scene.axes.iter().filter(|axis| !axis.is_vertical) {
        if let (Some(id), Clock::Event) = (store.selected_row(), axis.clock) {
            let time_ms = Some(store.scenario().events.time_ms(id) + direction * axis.ruler.round_step_ms(16.0));
            return store.send(Action::Edit(Edit::Row(id, RowEdit::Times { time_ms, arrival_ms: None })));
        }
        let range = axis.ruler.range;
        store.send(Action::Aim(axis.clock, Camera::Fixed(range.shifted(direction as f64 * range.span_ms() / 5.0))));
    }
}

fn reorder(store: &Store, direction: isize) {
    let (Some(id), events) = (store.selected_row(), &store.scenario().events) else { return };
    let slot = events.arrival_order().iter().position(|&other| other == id).unwrap_or(0);
    let moved = RowEdit::Move { slot: slot.saturating_add_signed(direction), source: events.source(id) };
    store.send(Action::Edit(Edit::Row(id, moved)));
}
