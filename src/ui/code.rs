//! The Code view: the scenario as the few lines of a Flink job that matter.

use yew::{platform::spawn_local, prelude::*};

use super::{
    browser::{copy, download},
    hooks::{Request, use_job},
    kept_jobs,
    store::{Store, use_store},
    widgets::{highlighted, sentence},
    worker::{Input, Worker},
};
use crate::{
    app::Action,
    export::{Code, Dialect, Feed, Line, Note, Refusal, Severity},
    jobs::{WriteJob, WriteSnippets},
    scenario::{Edit, Handout, Scenario},
    text::{Message, msg},
};

#[component]
pub fn CodePanel() -> Html {
    let store = use_store();
    let scenario = Scenario { handout: Handout::default(), ..store.scenario().clone() };
    let job = use_memo(scenario.clone(), |_| kept_jobs::of_document(&store));
    let work = use_job(Request::about(scenario, WriteSnippets((*job).clone())));
    let Some((snippets, first)) = work.latest().map(|(_, done)| &done.answer) else {
        return html! { <div class="folio code-panel">{ work.status.clone() }</div> };
    };
    let dialect = store.place.dialect.unwrap_or(*first);
    let tab = |other: Dialect| {
        html! {
            <button aria-pressed={(other == dialect).to_string()} onclick={store.sends(Action::SetDialect(other))}>{ store.say(&other.name()) }</button>
        }
    };
    let tabs =
        html! { <div role="group" aria-label={store.say(&msg!("code-language"))}>{ for Dialect::ALL.map(tab) }</div> };
    html! {
        <div class={classes!("folio", "code-panel", work.is_stale.then_some("behind"))} aria-busy={work.is_stale.to_string()}>
            { match &snippets[dialect as usize] {
                Ok(code) => listing(&store, tabs, code, dialect, work.is_stale),
                Err(refusal) => refused(&store, tabs, refusal, work.is_stale),
            } }
        </div>
    }
}

fn lit(store: &Store, is_about: &dyn Fn(&str) -> bool) -> Option<&'static str> {
    store.pointed.as_deref().is_some_and(is_about).then_some("lit")
}

fn listing(store: &Store, tabs: Html, code: &Code, dialect: Dialect, is_stale: bool) -> Html {
    let on_copy = {
        let (store, text) = (store.clone(), code.text(""));
        move |_| {
            let (store, text) = (store.clone(), text.clone());
            spawn_local(async move {
                store.send(Action::Inform(if copy(&text).await {
                    msg!("code-copied")
                } else {
                    msg!("code-not-copied")
                }));
            });
        }
    };
    let download = |name: Message, feed: Feed| {
        let own = store.clone();
        html! { <button onclick={move |_| download_job(&own, dialect, feed)}>{ store.say(&name) }</button> }
    };
    let line = |line: &Line| {
        html! { <span class={classes!("code-line", lit(store, &|path| line.is_about(path)))}>{ highlighted(&line.text) }{ "\n" }</span> }
    };
    let note = |note: &Note| {
        let tone = if note.severity == Severity::Remark { "remark" } else { "inexact" };
        html! { <li class={classes!(tone, lit(store, &|path| note.is_about(path)))}>{ sentence(&store.wording, &note.labelled()) }</li> }
    };
    html! {
        <>
            <div class="folio-bar">
                { tabs }
                <div>
                    <button disabled={is_stale} onclick={on_copy}>{ store.say(&msg!("code-copy")) }</button>
                    { download(msg!("code-download"), Feed::Replay) }
                    { download(msg!("code-download-real"), Feed::RealSource) }
                </div>
            </div>
            <pre class="source" tabindex="0" role="group" aria-label={store.say(&dialect.name())}>{ for code.lines.iter().map(line) }</pre>
            if !code.notes.is_empty() { <ul class="code-notes">{ for code.notes.iter().map(note) }</ul> }
            <p class="hint">{ store.say(&msg!("code-hint", file = dialect.file_name())) }</p>
        </>
    }
}

fn refused(store: &Store, tabs: Html, refusal: &Refusal, is_stale: bool) -> Html {
    let sentence = |(position, message): (usize, &Message)| {
        let tone = if position < refusal.causes.len() { "cannot" } else { "remark" };
        html! { <li class={tone}>{ sentence(&store.wording, message) }</li> }
    };
    html! {
        <>
            <div class="folio-bar">{ tabs }</div>
            <ul class="code-notes">{ for refusal.sentences().iter().enumerate().map(sentence) }</ul>
            if let Some((_, edit)) = &refusal.nearest {
                <p><button class="primary" disabled={is_stale} onclick={store.sends(Action::Edit(Edit::clone(edit)))}>{ store.say(&msg!("code-use-nearest")) }</button></p>
            }
        </>
    }
}

/// Of the present scenario, whether or not its run is on the screen yet.
pub fn download_job(store: &Store, dialect: Dialect, feed: Feed) {
    let store = store.latest();
    let (job, send) = (WriteJob(dialect, feed, store.language()), store.sender());
    let input = Input { blob: None, scenario: Some(store.scenario().clone()) };
    spawn_local(async move {
        match Worker::new().finish(job, input, Callback::noop()).await {
            Ok(done) => download(dialect.file_name(), "text/plain", &done.answer),
            Err(error) => send.emit(Action::Complain(error.message())),
        }
    });
}
