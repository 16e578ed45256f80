//! A student does a homework. Each answer is stored before it is judged, so a reload gives no second try.

use yew::prelude::*;

use super::card::ExerciseCard;
use crate::{
    studio::exercises::{HandIn, Homework, plain_name},
    text::msg,
    ui::{
        browser::{download, value_of},
        exports::copyable,
        files::file_named,
        storage::{self, use_storage},
        store::{Store, use_store},
        studio::parts::{once, unsaved_warning},
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub homework: Homework,
}

fn student_key(homework: Homework) -> String {
    format!("tidemark.student.{homework}")
}

fn answers_key(homework: Homework, name: &str) -> String {
    format!("tidemark.answers.{homework}.{}", plain_name(name))
}

fn stored(homework: Homework, name: &str) -> HandIn {
    storage::get(&answers_key(homework, name))
        .and_then(|code| HandIn::parse(&code))
        .unwrap_or_else(|| HandIn::new(homework, name))
}

#[component]
pub fn Assignment(&Props { homework }: &Props) -> Html {
    let (store, render, typed) = (use_store(), use_storage(), use_state(String::new));
    // The question whose verdict is on the screen.
    let judged = use_state(|| None::<u8>);
    let own = storage::get(&student_key(homework)).map(|name| stored(homework, &name));
    let position = own
        .as_ref()
        .map(|own| judged.filter(|&it| usize::from(it) < own.answers.len()).unwrap_or(own.answers.len() as u8));
    let asked = own.as_ref().map(|it| it.name.clone()).zip(position.filter(|&it| it < homework.questions));
    let exercise = use_memo(asked, |asked| asked.as_ref().map(|(name, position)| homework.exercise(name, *position)));
    let body = match (&own, position.zip((*exercise).clone())) {
        (None, _) => {
            let (name, set, render) = (typed.trim().to_owned(), typed.setter(), render.clone());
            let is_blank = plain_name(&name).is_empty();
            let start = move |event: SubmitEvent| {
                event.prevent_default();
                storage::set(&student_key(homework), &name);
                render.emit(());
            };
            html! {
                <form class="data-card" onsubmit={start}>
                    <p class="lesson-text">{ store.say(&msg!("homework-intro", questions = u32::from(homework.questions))) }</p>
                    <label class="stacked">
                        <span>{ store.say(&msg!("homework-name")) }</span>
                        <input type="text" maxlength="40" value={(*typed).clone()} oninput={move |event: InputEvent| set.set(value_of(&event))} />
                    </label>
                    <div><button class="primary" disabled={is_blank}>{ store.say(&msg!("homework-start")) }</button></div>
                </form>
            }
        }
        (Some(own), Some((position, exercise))) => {
            let (name, show, hide) = (own.name.clone(), judged.setter(), judged.setter());
            let on_answer = move |answer: i8| {
                let mut latest = stored(homework, &name);
                // Another tab may have answered it.
                latest.answers.extend((latest.answers.len() == usize::from(position)).then_some(answer));
                storage::set(&answers_key(homework, &name), &latest.code());
                show.set(Some(position));
            };
            let onward =
                if position + 1 < homework.questions { msg!("homework-next") } else { msg!("homework-finish") };
            html! {
                <>
                    <h3 key="number">{ store.say(&msg!("homework-question", number = u32::from(position) + 1, questions = u32::from(homework.questions))) }</h3>
                    <ExerciseCard key={position} {exercise} answer={own.answers.get(usize::from(position)).copied()} {on_answer}>
                        <button class="primary onward" onclick={once(move || hide.set(None))}>{ store.say(&onward) }</button>
                    </ExerciseCard>
                </>
            }
        }
        (Some(own), None) => hand_in(&store, own),
    };
    let leave = move |_| {
        storage::remove(&student_key(homework));
        render.emit(());
    };
    html! {
        <main class="studio narrow">
            <div class="data-actions">
                <h2>{ store.say(&msg!("homework-title", number = homework.number.to_string())) }</h2>
                if let Some(own) = &own { <button class="quiet student" onclick={leave}>{ store.say(&msg!("homework-not-me", name = own.name.as_str())) }</button> }
            </div>
            <div>{ unsaved_warning(&store) }</div>
            <div class="stack">{ body }</div>
        </main>
    }
}

fn hand_in(store: &Store, own: &HandIn) -> Html {
    let (name, code) = (file_named(&format!("{} {}", own.homework.number, own.name), "txt"), own.code());
    let right = own
        .answers
        .iter()
        .zip(0..)
        .filter(|&(&answer, position)| own.homework.exercise(&own.name, position).right == answer)
        .count();
    html! {
        <section class="data-card">
            <h3>{ store.say(&msg!("homework-done", right = right, questions = own.answers.len())) }</h3>
            <p class="lesson-text">{ store.say(&msg!("homework-hand-in")) }</p>
            <div class="copyable">{ copyable(store, &msg!("homework-code"), &msg!("homework-copy-code"), code.clone()) }</div>
            <div><button onclick={move |_| download(&name, "text/plain", &format!("{code}\n"))}>{ store.say(&msg!("hand-out-file")) }</button></div>
        </section>
    }
}
