//! Hears keys outside a component's own elements.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget};
use yew::prelude::*;

/// `take` says whether it used the key, which nothing else then does.
///
/// The newest `take` is kept while rendering, not in an effect: effects can wait until after the next key.
#[hook]
pub fn use_keydown(target: EventTarget, take: Callback<KeyboardEvent, bool>) {
    let newest = use_mut_ref(|| take.clone());
    newest.replace(take);
    use_memo((), move |()| {
        EventListener::new_with_options(
            &target,
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let take = newest.borrow().clone();
                if !event.default_prevented()
                    && event.dyn_ref().is_some_and(|key: &KeyboardEvent| take.emit(key.clone()))
                {
                    event.prevent_default();
                }
            },
        )
    });
}

/// Whether the key was pressed in an element that matches the selector.
pub fn is_pressed_in(event: &KeyboardEvent, selector: &str) -> bool {
    event.target_dyn_into::<Element>().is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
}
