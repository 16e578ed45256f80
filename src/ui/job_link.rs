//! The way back to the code of a job, from a draft of it that is open on its own.

use yew::prelude::*;

use super::{kept_jobs, store::use_store};
use crate::{app::Page, text::msg};

#[component]
pub fn JobLink() -> Html {
    let store = use_store();
    let draft = (store.page == Page::Playground).then(|| store.document.id.clone());
    let found = use_memo(draft, |draft| draft.as_deref().and_then(kept_jobs::of_draft).zip(draft.clone()));
    html! {
        if let Some((job, draft)) = (*found).clone() {
            <div class="finders"><button onclick={move |_| kept_jobs::reopen(&job, &draft)}>{ store.say(&msg!("job-show-code")) }</button></div>
        }
    }
}
