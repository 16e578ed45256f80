//! The Code view: the scenario as the few lines of a Flink job that matter.

use yew::{platform::spawn_local, prelude::*};

use super::{
    browser::{copy, download},
    hooks::use_of_run,
    store::{Action, Store, use_store},
    widgets::sentence,
};
use crate::{
    engine::Run,
    export::{Dialect, Line, Note, Severity, Token, job, snippet, tokens},
    text::msg,
};

#[component]
pub fn CodePanel() -> Html {
    let store = use_store();
    let chosen = use_state_eq(Dialect::default);
    let snippets = use_of_run(&store.run, |run: &Run| Dialect::ALL.map(|dialect| snippet(run.scenario(), dialect)));
    let (dialect, code) = (*chosen, &snippets[*chosen as usize]);
    let tab = |other: Dialect| {
        let chosen = chosen.setter();
        html! {
            <button aria-pressed={(other == dialect).to_string()} onclick={move |_| chosen.set(other)}>{ store.say(&other.name()) }</button>
        }
    };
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
    let on_download = {
        let store = store.clone();
        move |_| download_job(&store, dialect)
    };
    let is_pointed = |is_about: &dyn Fn(&str) -> bool| store.pointed.as_deref().is_some_and(is_about).then_some("lit");
    let line = |line: &Line| {
        html! { <span class={classes!("code-line", is_pointed(&|path| line.is_about(path)))}>{ highlighted(&line.text) }{ "\n" }</span> }
    };
    let note = |note: &Note| {
        let tone = match note.severity {
            Severity::Remark => "remark",
            Severity::Inexact => "inexact",
            Severity::Cannot => "cannot",
        };
        html! { <li class={classes!(tone, is_pointed(&|path| note.is_about(path)))}>{ sentence(&store.wording, &note.labelled()) }</li> }
    };
    html! {
        <div class="folio code-panel">
            <div class="folio-bar">
                <div role="group" aria-label={store.say(&msg!("code-language"))}>{ for Dialect::ALL.map(tab) }</div>
                if !code.is_impossible() {
                    <div>
                        <button onclick={on_copy}>{ store.say(&msg!("code-copy")) }</button>
                        <button onclick={on_download}>{ store.say(&msg!("code-download")) }</button>
                    </div>
                }
            </div>
            if !code.is_impossible() {
                <pre class="source" tabindex="0" role="group" aria-label={store.say(&dialect.name())}>{ for code.lines.iter().map(line) }</pre>
            }
            if !code.notes.is_empty() {
                <ul class="code-notes">{ for code.notes.iter().map(note) }</ul>
            }
            <p class="hint">
                { store.say(&if code.is_impossible() { msg!("code-use-java") } else { msg!("code-hint", file = dialect.file_name()) }) }
            </p>
        </div>
    }
}

pub fn download_job(store: &Store, dialect: Dialect) {
    download(dialect.file_name(), "text/plain", &job(&store.run, dialect, &store.wording));
}

pub fn highlighted(source: &str) -> Html {
    let span = |(token, text): (Token, &str)| match token {
        Token::Plain => html! { { text } },
        Token::Keyword => html! { <span class="keyword">{ text }</span> },
        Token::Class => html! { <span class="class">{ text }</span> },
        Token::Literal => html! { <span class="literal">{ text }</span> },
    };
    tokens(source).map(span).collect()
}
