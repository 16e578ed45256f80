//! A message that floats over the page until it is dismissed or outdated.

use yew::prelude::*;

use super::store::{Action, Notice, use_store};
use crate::text::msg;

#[component]
pub fn NoticeBar() -> Html {
    let store = use_store();
    let (message, is_fault) = match &store.notice {
        // The path of the field would mean nothing to someone who has just used its control.
        Some(Notice::Refusal(error)) => (msg!("notice-refused", cause = error.cause.clone()), true),
        Some(Notice::Complaint(message)) => (message.clone(), true),
        Some(Notice::Information(message)) => (message.clone(), false),
        None => return Html::default(),
    };
    html! {
        <div class={classes!("notice", is_fault.then_some("fault"))} role={if is_fault { "alert" } else { "status" }}>
            <p>{ store.say(&message) }</p>
            <button class="quiet" aria-label={store.say(&msg!("notice-dismiss"))} onclick={store.sends(Action::Dismiss)}>{ "✕" }</button>
        </div>
    }
}
