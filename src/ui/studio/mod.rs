//! The teacher's tools, the exercises and Your job. The address names the screen: `#page=studio&tool=practice`.

mod builder;
mod exercises;
mod hand_out;
mod home;
mod job;
mod lesson_drafts;
mod parts;
mod slides;

use yew::prelude::*;

use super::{
    parts::{Code, Part},
    store::use_store,
};
use crate::{
    app::{Lessons, SHOWN, Tool},
    studio::{exercises::Homework, read_packed},
    text::msg,
};
use builder::Builder;
use exercises::{Assignment, Marking, Practice, SetHomework};
use home::Home;
use job::YourJob;
use slides::Slides;

pub fn add_studio() {
    Part::Studio.hand_over(Code {
        render: |_| page(),
        read_course: |packed| read_packed(packed).map(Lessons::new),
        examples: Vec::new,
    });
}

fn page() -> Html {
    html! { <><style>{ include_str!("../../../www/styles/studio.css") }{ include_str!("../../../www/styles/job.css") }</style><Studio /></> }
}

#[component]
fn Studio() -> Html {
    let store = use_store();
    let (own, named) = (store.studio_link.get("own").unwrap_or("new"), store.studio_link.get("homework"));
    let screen = match (store.studio_tool(), named.map(Homework::parse)) {
        (_, Some(None)) => {
            html! { <main class="studio"><p class="refusal" role="alert">{ store.say(&msg!("homework-bad-link")) }</p></main> }
        }
        (Some(Tool::Builder), _) => html! { <Builder id={own.to_owned()} /> },
        (Some(Tool::Practice), _) => html! { <Practice /> },
        (Some(Tool::Homework), _) => html! { <SetHomework /> },
        (Some(Tool::Marks), homework) => html! { <Marking homework={homework.flatten()} /> },
        (Some(Tool::Slides), _) => html! { <Slides /> },
        (Some(Tool::Job), _) => html! { <YourJob /> },
        (None, Some(Some(homework))) => html! { <Assignment {homework} /> },
        (None, None) => html! { <Home /> },
    };
    let mut named_screen = store.studio_link.clone();
    named_screen.take(SHOWN);
    // What one screen remembers must not show in the next.
    html! { <><div class="studio-screen" key={named_screen.fragment()}>{ screen }</div></> }
}
