//! Small parts that the studio's screens share.

use yew::prelude::*;

use crate::{
    app::Action,
    scenario::link::Link,
    text::{Message, msg},
    ui::{storage, store::Store},
};

pub fn opens<E>(store: &Store, parameters: &str) -> Callback<E> {
    store.sends(Action::OpenStudio(Link::parse(parameters)))
}

pub fn back(store: &Store, name: &Message, parameters: &str) -> Html {
    html! { <button class="link back" onclick={opens(store, parameters)}><span aria-hidden="true">{ "‹ " }</span>{ store.say(name) }</button> }
}

pub fn icon(store: &Store, sign: &'static str, name: &Message, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button class="quiet icon" aria-label={store.say(name)} title={store.say(name)} disabled={onclick.is_none()} {onclick}>{ sign }</button> }
}

/// The second half of a double click must not press what the first has put there.
pub fn once(act: impl Fn() + 'static) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() < 2 {
            act();
        }
    })
}

pub fn unsaved_warning(store: &Store) -> Html {
    html! { if storage::has_unsaved() { <p class="refusal" role="alert">{ store.say(&msg!("studio-not-saved")) }</p> } }
}

pub fn random_below(limit: u32) -> u32 {
    (js_sys::Math::random() * f64::from(limit)) as u32
}
