//! Keeps the scenario in the address, and follows a link that is pasted there.

use gloo::{events::EventListener, timers::callback::Timeout, utils::window};
use wasm_bindgen::JsCast;
use web_sys::HashChangeEvent;
use yew::prelude::*;

use crate::{
    engine::StepIndex,
    scenario::{
        Named,
        link::{Link, pack},
    },
    ui::{
        browser, drafts,
        pages::Page,
        store::{Action, Model, Notice, Playback, Store},
        views::View,
    },
};

/// Browsers refuse a page that changes its address with every move of a slider.
const SETTLE_MS: u32 = 300;

/// The link to what is on screen. `packed` is the scenario, if it fits in one.
pub fn link_to(model: &Model, step: StepIndex, packed: Option<&str>) -> Link {
    let mut link = Link::default();
    link.set("lang", model.language().code());
    let modes = [("embed", model.is_embedded), ("present", model.is_presenting)];
    modes.into_iter().filter(|(_, is_on)| *is_on).for_each(|(name, _)| link.set(name, "1"));
    if let Some(bookmark) = &model.bookmark {
        bookmark.write(&mut link);
        return link;
    }
    link.set_anchor(model.run.anchor_of_step(step));
    let draft_id = drafts::present_id();
    let parameters = [
        ("page", (model.page != Page::default()).then(|| model.page.name())),
        ("view", (model.view != View::default()).then(|| model.view.name())),
        ("future", model.hides_future.then_some("hidden")),
        ("z", packed),
        (drafts::LINK_PARAMETER, packed.is_none().then_some(&draft_id)),
    ];
    parameters.into_iter().for_each(|(name, value)| value.into_iter().for_each(|value| link.set(name, value)));
    link
}

#[hook]
pub fn use_address(store: &Store, playback: Playback) {
    use_effect_with((), {
        let store = store.clone();
        move |()| {
            let listener = EventListener::new(&window(), "hashchange", move |event| {
                // The address itself may have been written over since the link was followed.
                let followed = event.unchecked_ref::<HashChangeEvent>().new_url();
                let link = Link::parse(followed.split_once('#').unwrap_or_default().1);
                store.send(Action::Follow(link.clone()));
                drafts::follow(&store, link);
            });
            move || drop(listener)
        }
    });
    // A bad link stays in the address to be mended.
    let is_held = matches!(store.notice, Some(Notice::Complaint(_))) || store.is_dragging;
    let resting_step = (!playback.is_playing).then(|| playback.step());
    let last_write_ms = use_mut_ref(|| f64::MIN);
    let changed_ms = *use_memo(store.clone(), |_| js_sys::Date::now());
    use_effect_with((store.clone(), resting_step), move |(store, _)| {
        let store = store.clone();
        // An edit is written as soon as it may be. The playhead alone can wait until it rests.
        let since_ms = if changed_ms < *last_write_ms.borrow() { js_sys::Date::now() } else { *last_write_ms.borrow() };
        let wait_ms = (since_ms + f64::from(SETTLE_MS) - js_sys::Date::now()).max(0.0);
        let write = move || {
            *last_write_ms.borrow_mut() = js_sys::Date::now();
            let address =
                browser::address_with(&link_to(&store, playback.step(), pack(&store.scenario).as_deref()).fragment());
            // The entry's state names the draft, so that after a reload edits go on in the same one.
            // A sandboxed frame may not change its address, and loses nothing by that.
            _ = window()
                .history()
                .and_then(|history| history.replace_state_with_url(&drafts::present_id().into(), "", Some(&address)));
        };
        let timeout = (!is_held).then(|| Timeout::new(wait_ms as u32, write));
        move || drop(timeout)
    });
}
