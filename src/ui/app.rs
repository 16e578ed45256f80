//! The root: it owns the state, and ties it to the clock, the address, the keyboard and the document.

use std::rc::Rc;

use yew::prelude::*;

use super::{
    browser,
    data::Intake,
    drafts::use_drafts,
    header::Header,
    hooks::{Preferences, use_address, use_animation, use_document, use_keyboard, use_large_runs},
    notice::NoticeBar,
    store::{Action, Model, Now, Playback, State, Store, use_store},
};
use crate::{
    course::examples,
    scenario::link::{Anchor, Link},
};

/// In the opening example this event is dropped, so the first picture already has a story.
const OPENING_ANCHOR: Anchor = Anchor::Event(9);

fn opening_state() -> State {
    let (link, preferences) = (Link::parse(&browser::fragment()), Preferences::load());
    let language = link.language().or(preferences.language).unwrap_or_else(browser::preferred_language);
    let model = Model::new(examples()[0].scenario(language), language, preferences.theme);
    let mut state = State { model: Rc::new(model), playback: Playback::default() };
    state.apply(Action::SeekAnchor(OPENING_ANCHOR));
    state.apply(Action::Follow(link));
    Rc::make_mut(&mut state.model).history = Rc::default();
    state
}

#[component]
pub fn App() -> Html {
    let state = use_reducer(opening_state);
    let (store, playback) = (Store::new(&state), state.playback);
    use_animation(&store, playback);
    use_large_runs(&store);
    use_drafts(&store);
    use_address(&store, playback);
    use_keyboard(&store);
    use_document(&store);
    html! {
        <ContextProvider<Store> context={store.clone()}>
            <ContextProvider<Now> context={Now(store.clone(), playback.step())}>
                <ContextProvider<(Store, Playback)> context={(store, playback)}>
                    <Intake><Shell /></Intake>
                </ContextProvider<(Store, Playback)>>
            </ContextProvider<Now>>
        </ContextProvider<Store>>
    }
}

#[component]
fn Shell() -> Html {
    let store = use_store();
    html! {
        <div class={classes!("shell", store.awaited.map(|_| "waiting"), store.is_presenting.then_some("presenting"), store.is_embedded.then_some("embedded"))}>
            <Header />
            <NoticeBar />
            { store.page.html() }
        </div>
    }
}
