//! The settings in the picture, as a diff of the user's own lines.

use std::rc::Rc;

use yew::{platform::spawn_local, prelude::*};

use crate::{
    app::Action,
    jobs::ChangeCode,
    reader::{self, Hunk},
    scenario::{Handout, Scenario},
    text::msg,
    ui::{
        browser::copy,
        hooks::{Request, use_job},
        store::use_store,
        widgets::highlighted,
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub request: Rc<reader::Request>,
}

#[component]
pub fn CodeChanges(Props { request }: &Props) -> Html {
    let store = use_store();
    let tuned = Scenario { handout: Handout::default(), ..store.scenario().clone() };
    let work = use_job(Request::about(tuned, ChangeCode((**request).clone())));
    let Some(changes) = work.latest().map(|(_, done)| &done.answer).filter(|it| it.is_any()) else {
        return Html::default();
    };
    let hunk = |hunk: Hunk| {
        html! {
            <>
                { for hunk.removed.iter().zip(hunk.line..).map(|(text, number)| html! { <del class="job-line"><span class="number">{ number }{ " −" }</span><code>{ highlighted(text) }</code></del> }) }
                { for hunk.added.iter().enumerate().map(|(position, text)| html! { <ins class="job-line"><span class="number">{ hunk.mark_of_added(position) }</span><code>{ highlighted(text) }</code></ins> }) }
            </>
        }
    };
    let on_copy = {
        let (send, code) = (store.sender(), changes.code.clone());
        move |_| {
            let (send, code) = (send.clone(), code.clone());
            spawn_local(async move {
                send.emit(Action::Inform(if copy(&code).await { msg!("code-copied") } else { msg!("code-not-copied") }))
            });
        }
    };
    // Comments in another encoding were not read, and must not replace the user's own.
    let is_whole = !changes.hunks.is_empty() && !changes.code.contains(char::REPLACEMENT_CHARACTER);
    html! {
        <section class={classes!("job-changes", work.is_stale.then_some("stale"))} aria-busy={work.is_stale.to_string()}>
            <div class="data-actions">
                <h2>{ store.say(&msg!("job-changes")) }</h2>
                if is_whole { <button disabled={work.is_stale} onclick={on_copy}>{ store.say(&msg!("job-copy")) }</button> }
            </div>
            <div>{ for changes.hunks.iter().map(Hunk::unindented).map(hunk) }</div>
            if changes.is_partial { <p class="tone-warning">{ store.say(&msg!("job-partial")) }</p> }
        </section>
    }
}
