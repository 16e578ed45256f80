//! The timeline view.

use yew::prelude::*;

use super::{
    browser::value_of,
    picture::{Draw, Picture, ZoomButtons},
    store::use_store,
};
use crate::{
    app::Action,
    scenario::Edit,
    scene::{Cameras, is_long, timeline},
    text::msg,
};

#[component]
pub fn Timeline() -> Html {
    let store = use_store();
    let search = store.say(&msg!("picture-search-keys"));
    // The Why card has this button too.
    let deletable = store.selected_row().filter(|_| store.lesson.is_none() && !store.asks_why);
    let are_tools_lasting = is_long(&store.run) || store.keys.folded > 0;
    // On a short stream they wait for the pointer or the focus.
    let are_tools_needed = are_tools_lasting || deletable.is_some() || store.place.cameras != Cameras::default();
    html! {
        <>
            <div class={classes!("picture-tools", are_tools_needed.then_some("needed"), are_tools_lasting.then_some("lasting"))}>
                if let Some(id) = deletable {
                    <button class="quiet" onclick={store.edits(move |_| Edit::RemoveRows(vec![id]))}>
                        { store.say(&msg!("picture-delete")) }
                    </button>
                }
                if store.keys.folded > 0 || !store.place.key_search.is_empty() {
                    <input
                        type="search"
                        aria-label={search.clone()}
                        placeholder={search}
                        value={store.place.key_search.clone()}
                        oninput={store.on(|_, event: InputEvent| Action::SearchKeys(value_of(&event)))}
                    />
                }
                <ZoomButtons />
            </div>
            <Picture draw={Draw::new(timeline::draw)} label={store.say(&msg!("picture-timeline"))} />
        </>
    }
}
