//! The drafts, in the File menu.

use yew::{platform::spawn_local, prelude::*};

use super::{
    database::{self, Draft},
    resume,
};
use crate::{
    scenario::link::Anchor,
    text::{Arg, msg},
    ui::store::{Action, use_store},
};

#[component]
pub fn DraftItems() -> Html {
    let store = use_store();
    let drafts = use_state(Vec::<Draft>::new);
    use_effect_with((), {
        let drafts = drafts.setter();
        move |()| spawn_local(async move { drafts.set(database::list().await.unwrap_or_default()) })
    });
    let item = |draft: &Draft| {
        let title =
            if draft.title.is_empty() { msg!("drafts-untitled").into() } else { Arg::from(draft.title.as_str()) };
        let saved =
            js_sys::Date::new(&draft.saved_ms.into()).to_locale_string(store.language().code(), &Default::default());
        let name = store.say(&msg!("drafts-item", title = title, events = draft.events, saved = String::from(saved)));
        let (opener, id) = (store.clone(), draft.id.clone());
        let open = move |_| {
            let (store, id) = (opener.clone(), id.clone());
            spawn_local(async move {
                resume(&store, &id, Anchor::Start).await.unwrap_or_else(|cause| store.send(Action::Complain(cause)))
            });
        };
        let (setter, id, question) =
            (drafts.setter(), draft.id.clone(), store.say(&msg!("drafts-delete", name = name.as_str())));
        let label = question.clone();
        let delete = move |_| {
            let (setter, id) = (setter.clone(), id.clone());
            if gloo::utils::window().confirm_with_message(&question).unwrap_or(false) {
                spawn_local(async move {
                    // The list shows whether it went.
                    _ = database::delete(&id).await;
                    setter.set(database::list().await.unwrap_or_default());
                });
            }
        };
        html! {
            <div class="draft">
                <button class="item" onclick={open}>{ name }</button>
                <button class="quiet" aria-label={label} onclick={delete}>{ "✕" }</button>
            </div>
        }
    };
    html! {
        if !drafts.is_empty() {
            <h2>{ store.say(&msg!("drafts-title")) }</h2>
            { for drafts.iter().map(item) }
        }
    }
}
