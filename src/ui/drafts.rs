//! Whether the work is saved, and the drafts in the File menu.

use yew::prelude::*;

use super::{
    files::save,
    kept_jobs,
    store::{Store, use_store},
};
use crate::{
    app::{Action, DraftItem, SaveStatus},
    text::{Arg, msg},
};

/// Shows nothing until there is something to save.
#[component]
pub fn SaveIndicator() -> Html {
    let store = use_store();
    let (class, text) = match store.save_status() {
        SaveStatus::NothingToSave => return Html::default(),
        SaveStatus::Saving => ("pending", msg!("save-saving")),
        SaveStatus::Saved => ("done", msg!("save-saved")),
        SaveStatus::NotSaved => ("failed", msg!("save-not-saved")),
    };
    html! { <span class={classes!("save-status", class)}>{ store.say(&text) }</span> }
}

pub fn saved_at(store: &Store, draft: &DraftItem) -> Arg {
    let Some(saved_ms) = draft.saved_ms else { return msg!("drafts-only-here").into() };
    String::from(js_sys::Date::new(&saved_ms.into()).to_locale_string(store.language().code(), &Default::default()))
        .into()
}

#[component]
pub fn DraftItems() -> Html {
    let store = use_store();
    // Another tab may have saved since the menu was last open.
    use_effect_with((), {
        let list = store.sends(Action::ListDrafts);
        move |()| list.emit(())
    });
    let item = |draft: &DraftItem| {
        let title =
            if draft.title.is_empty() { msg!("drafts-untitled").into() } else { Arg::from(draft.title.as_str()) };
        let saved = saved_at(&store, draft);
        let name = store.say(&msg!("drafts-item", title = title, events = draft.events, saved = saved));
        let label = store.say(&msg!("drafts-delete", name = name.as_str()));
        let (question, delete) = (label.clone(), store.sends(Action::DeleteDraft(draft.id.clone())));
        let on_delete = move |_| {
            if gloo::utils::window().confirm_with_message(&question).unwrap_or(false) {
                delete.emit(());
            }
        };
        let (id, send) = (draft.id.clone(), store.sender());
        let on_open = move |_| match kept_jobs::of_draft(&id) {
            Some(job) => kept_jobs::reopen(&job, &id),
            None => send.emit(Action::OpenDraft(id.clone())),
        };
        html! {
            <div class="draft" key={draft.id.clone()}>
                <button class="item" aria-current={(draft.id == store.document.id).then_some("true")} onclick={on_open}>
                    { name }
                </button>
                <button class="quiet" aria-label={label} onclick={on_delete}>{ "✕" }</button>
            </div>
        }
    };
    let (drafts, scenario) = (store.drafts(), store.scenario().clone());
    html! {
        if !drafts.is_empty() {
            <h2>{ store.say(&msg!("drafts-title")) }</h2>
            if store.save_status() == SaveStatus::NotSaved {
                <p class="drafts-note tone-loss">
                    { store.say(&msg!("drafts-not-saved")) }{ " " }
                    <button class="link" onclick={store.sends(Action::RetrySaving)}>{ store.say(&msg!("work-retry")) }</button>
                </p>
            } else if store.does_storage_expire {
                <p class="drafts-note hint">
                    { store.say(&msg!("drafts-expire")) }{ " " }
                    <button class="link" onclick={move |_| save(&scenario)}>{ store.say(&msg!("drafts-keep-file")) }</button>
                </p>
            }
            <div>{ for drafts.iter().map(item) }</div>
        }
    }
}
