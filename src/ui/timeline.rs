//! The timeline view.

use yew::prelude::*;

use super::{
    browser::value_of,
    picture::{Draw, Picture, ZoomButtons},
    store::{Action, use_store},
};
use crate::{explain::Subject, scene::timeline, text::msg};

#[component]
pub fn Timeline() -> Html {
    let store = use_store();
    let search = store.say(&msg!("picture-search-keys"));
    html! {
        <>
            <div class="picture-tools">
                if let Some(Subject::Row(id)) = store.selection.filter(|_| store.bookmark.is_none()) {
                    <button class="quiet" onclick={store.on(move |model, _| Action::Edit(model.scenario.without_row(id)))}>
                        { store.say(&msg!("picture-delete")) }
                    </button>
                }
                if store.keys.folded > 0 || !store.key_search.is_empty() {
                    <input
                        type="search"
                        aria-label={search.clone()}
                        placeholder={search}
                        value={store.key_search.clone()}
                        oninput={store.on(|_, event: InputEvent| Action::SearchKeys(value_of(&event)))}
                    />
                }
                <ZoomButtons />
            </div>
            <Picture draw={Draw::new(timeline::draw)} label={store.say(&msg!("picture-timeline"))} />
        </>
    }
}
