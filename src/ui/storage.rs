//! Lessons, marks and code in local storage. A text that storage refuses is held here while the page is open.

use std::{cell::RefCell, collections::BTreeMap};

use gloo::{events::EventListener, utils::window};
use web_sys::Storage;
use yew::prelude::*;

thread_local! {
    static REFUSED: RefCell<BTreeMap<String, String>> = RefCell::default();
    static WARNING: EventListener = EventListener::new_with_options(&window(), "beforeunload", gloo::events::EventListenerOptions::enable_prevent_default(), |event| {
        if has_unsaved() {
            event.prevent_default();
        }
    });
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    REFUSED.with_borrow(|refused| refused.get(key).cloned()).or_else(|| storage()?.get_item(key).ok()?)
}

pub fn set(key: &str, text: &str) {
    if storage().is_some_and(|storage| storage.set_item(key, text).is_ok()) {
        REFUSED.with_borrow_mut(|refused| refused.remove(key));
    } else {
        REFUSED.with_borrow_mut(|refused| refused.insert(key.to_owned(), text.to_owned()));
        WARNING.with(|_| {});
    }
}

pub fn remove(key: &str) {
    REFUSED.with_borrow_mut(|refused| refused.remove(key));
    _ = storage().map(|storage| storage.remove_item(key));
}

pub fn has_unsaved() -> bool {
    REFUSED.with_borrow(|refused| !refused.is_empty())
}

/// The rest of each key that starts so, in order.
pub fn names(prefix: &str) -> Vec<String> {
    let stored = storage()
        .into_iter()
        .flat_map(|it| (0..it.length().unwrap_or(0)).filter_map(move |place| it.key(place).ok()?));
    let keys = stored.chain(REFUSED.with_borrow(|refused| refused.keys().cloned().collect::<Vec<_>>()));
    let names: std::collections::BTreeSet<String> =
        keys.filter_map(|key| Some(key.strip_prefix(prefix)?.to_owned())).collect();
    names.into_iter().collect()
}

/// Renders a component again when another tab writes. It gives what does the same after a write of its own.
#[hook]
pub fn use_storage() -> Callback<()> {
    let render = use_force_update();
    let render = Callback::from(move |()| render.force_update());
    use_memo((), {
        let render = render.clone();
        move |()| EventListener::new(&window(), "storage", move |_| render.emit(()))
    });
    render
}
