//! Keys that work anywhere on the page, a presenter's clicker included.

use gloo::utils::window;
use yew::prelude::*;

use super::{is_pressed_in, use_keydown};
use crate::{
    explain::Subject,
    scenario::link::Anchor,
    ui::store::{Action, Model, Store},
};

#[hook]
pub fn use_keyboard(store: &Store) {
    let store = store.clone();
    let take = move |event| action(&store, &event).map(|action| store.send(action)).is_some();
    use_keydown(window().into(), take.into());
}

fn action(model: &Model, event: &KeyboardEvent) -> Option<Action> {
    let is_in = |selector| is_pressed_in(event, selector);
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
