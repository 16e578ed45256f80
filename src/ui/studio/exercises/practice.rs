//! Exercises without end, and a student's progress by idea.

use yew::prelude::*;

use super::card::ExerciseCard;
use crate::{
    app::Action,
    scenario::{Named, link::Link},
    studio::exercises::{Exercise, Idea},
    text::msg,
    ui::{
        storage::{self, use_storage},
        store::{Store, use_store},
        studio::parts::{back, once, random_below},
    },
};

const SHOWN: usize = 10;

fn key(idea: Idea) -> String {
    format!("tidemark.practice.{}", idea.name())
}

/// Each seed, its answer, and whether that was right.
fn tries(idea: Idea) -> Vec<(u32, i8, bool)> {
    storage::get(&key(idea)).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

fn another(store: &Store, idea: Idea) -> Callback<MouseEvent> {
    let send = store.sender();
    once(move || {
        send.emit(Action::OpenStudio(Link::parse(&format!(
            "tool=practice&idea={}&seed={}",
            idea.name(),
            random_below(1_000_000)
        ))))
    })
}

fn progress(store: &Store, idea: Idea) -> Html {
    let all = tries(idea);
    let marks = all[all.len().saturating_sub(SHOWN)..]
        .iter()
        .map(|it| html! { <i class={if it.2 { "right" } else { "wrong" }}>{ if it.2 { "✓" } else { "✕" } }</i> });
    let right = all.iter().filter(|it| it.2).count();
    let text = if all.is_empty() {
        msg!("practice-untried")
    } else {
        msg!("practice-tally", right = right, tried = all.len())
    };
    html! { <span class="tally"><span aria-hidden="true">{ for marks }</span><span class="hint">{ store.say(&text) }</span></span> }
}

#[component]
pub fn Practice() -> Html {
    let (store, render) = (use_store(), use_storage());
    let link = &store.studio_link;
    let named = link
        .get("idea")
        .and_then(Idea::from_name)
        .map(|idea| (idea, link.get("seed").and_then(|it| it.parse().ok()).unwrap_or(1)));
    let exercise = use_memo(named, |named| named.map(|(idea, seed)| Exercise::new(idea, seed)));
    let Some(exercise) = (*exercise).clone() else {
        let item = |&idea: &Idea| html! { <li><button onclick={another(&store, idea)}><b>{ store.say(&idea.title()) }</b>{ progress(&store, idea) }</button></li> };
        return html! {
            <main class="studio narrow">
                <h2>{ store.say(&msg!("practice-title")) }</h2>
                <p class="lead">{ store.say(&msg!("practice-lead")) }</p>
                <ul class="ideas">{ for Idea::ALL.iter().map(item) }</ul>
            </main>
        };
    };
    let (idea, seed, right) = (exercise.idea, exercise.seed, exercise.right);
    // A link from a teacher's marks shows a student's answer.
    let answer = link
        .get("answer")
        .and_then(|it| it.parse().ok())
        .or_else(|| Some(tries(idea).into_iter().find(|it| it.0 == seed)?.1));
    let on_answer = move |answer: i8| {
        let mut all = tries(idea);
        all.extend(all.iter().all(|it| it.0 != seed).then_some((seed, answer, answer == right)));
        storage::set(&key(idea), &serde_json::to_string(&all).expect("they are numbers"));
        render.emit(());
    };
    html! {
        <main class="studio narrow">
            { back(&store, &msg!("practice-all"), "tool=practice") }
            <div class="data-actions"><h2>{ store.say(&idea.title()) }</h2>{ progress(&store, idea) }</div>
            <ExerciseCard {exercise} {answer} {on_answer}>
                <button class="primary onward" onclick={another(&store, idea)}>{ store.say(&msg!("practice-another")) }</button>
            </ExerciseCard>
        </main>
    }
}
