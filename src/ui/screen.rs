//! The middle of the page: one view of the run, with its caption and the transport.

use yew::prelude::*;

use super::{
    caption::CaptionBar,
    store::{Action, use_store},
    transport::Transport,
    views::View,
};
use crate::{scenario::Named, text::msg};

#[component]
pub fn Screen() -> Html {
    let store = use_store();
    let tab = |&view: &View| {
        html! {
            <button class="tab" aria-pressed={(view == store.view).to_string()} onclick={store.sends(Action::Show(view))}>
                { store.say(&view.title()) }
            </button>
        }
    };
    html! {
        <div class="screen">
            <nav class="tabs" aria-label={store.say(&msg!("screen-views"))}>{ for View::ALL.iter().map(tab) }</nav>
            <div class={classes!("view", format!("view-{}", store.view.name()))}>{ store.view.html() }</div>
            if store.view.is_animated() {
                <CaptionBar />
                <Transport />
            }
        </div>
    }
}
