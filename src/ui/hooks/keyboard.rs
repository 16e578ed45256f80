//! Keys that work anywhere on the page, a presenter's clicker included.

use gloo::{
    events::{EventListener, EventListenerOptions},
    utils::window,
};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::{
    explain::Subject,
    scenario::link::Anchor,
    ui::store::{Action, Model, Store},
};

#[hook]
pub fn use_keyboard(store: &Store) {
    use_effect_with(store.clone(), |store| {
        let store = store.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), "keydown", options, move |event| {
            if let Some(action) =
                event.dyn_ref().filter(|_| !event.default_prevented()).and_then(|event| action(&store, event))
            {
                event.prevent_default();
                store.send(action);
            }
        });
        move || drop(listener)
    });
}

fn action(model: &Model, event: &KeyboardEvent) -> Option<Action> {
    let target = event.target()?.dyn_into::<Element>().ok();
    let is_in = |selector| target.as_ref().is_some_and(|target| target.closest(selector).ok().flatten().is_some());
    if is_in("input:not([type=range], [type=checkbox], [type=radio]), textarea, dialog, :popover-open")
        || event.alt_key()
    {
        return None;
    }
    let key = event.key();
    if event.ctrl_key() || event.meta_key() {
        return match key.to_lowercase().as_str() {
            "z" if !event.shift_key() => Some(Action::Undo),
            "z" | "y" => Some(Action::Redo),
            _ => None,
        };
    }
    let has_own_arrows = is_in("input[type=range], input[type=radio], select, [role=tablist], .scrolls");
    Some(match key.as_str() {
        " " if !is_in("button, summary, select, a, [type=checkbox], [type=radio]") => Action::PlayOrPause,
        "k" if !is_in("select") => Action::PlayOrPause,
        "ArrowRight" | "PageDown" if !has_own_arrows => Action::Step { forward: true },
        "ArrowLeft" | "PageUp" if !has_own_arrows => Action::Step { forward: false },
        "Home" if !has_own_arrows => Action::SeekAnchor(Anchor::Start),
        "End" if !has_own_arrows => Action::SeekAnchor(Anchor::End),
        // A clicker's third button sends one of these to blank the screen.
        "b" | "." if model.is_presenting => Action::HideFuture(!model.hides_future),
        "Delete" | "Backspace" => match model.selection? {
            Subject::Row(id) => Action::Edit(model.scenario.without_row(id)),
            _ => return None,
        },
        "Escape" if model.selection.is_some() => Action::Select(None),
        "Escape" if model.is_presenting => Action::Present(false),
        _ => return None,
    })
}
