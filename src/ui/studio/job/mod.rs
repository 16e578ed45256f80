//! Your job: a user's Flink code, beside the picture of what it does.

mod asking;
mod changes;
mod listing;
mod pasting;
mod screen;
mod shown;

use yew::prelude::*;

use crate::ui::{kept_jobs, store::use_store};
use pasting::Pasting;
use screen::JobScreen;

#[component]
pub fn YourJob() -> Html {
    match use_store().studio_link.get("own") {
        Some(id) if kept_jobs::has(id) => html! { <JobScreen id={id.to_owned()} /> },
        id => html! { <Pasting is_missing={id.is_some()} /> },
    }
}
