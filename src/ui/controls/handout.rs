//! A teacher's title, notes and question, which travel with the scenario.

use yew::prelude::*;

use crate::{
    scenario::Handout,
    text::{Message, msg},
    ui::{
        browser::value_of,
        store::{Action, use_store},
        widgets::Fold,
    },
};

#[component]
pub fn HandoutControls() -> Html {
    let store = use_store();
    let area = |label: Message, rows: &'static str, field: fn(&mut Handout) -> &mut String| {
        let on_input = store.on(move |model, event: InputEvent| {
            let mut scenario = model.scenario.clone();
            *field(&mut scenario.handout) = value_of(&event);
            Action::Drag(scenario)
        });
        let text = field(&mut store.scenario.handout.clone()).clone();
        html! {
            <label class="stacked">
                <span>{ store.say(&label) }</span>
                <textarea {rows} value={text} oninput={on_input} onblur={store.sends(Action::Release)} />
            </label>
        }
    };
    html! {
        <Fold title={store.say(&msg!("controls-handout"))}>
            { area(msg!("controls-title"), "1", |handout| &mut handout.title) }
            { area(msg!("controls-notes"), "3", |handout| &mut handout.notes) }
            { area(msg!("controls-question"), "2", |handout| &mut handout.question) }
            { area(msg!("controls-answer"), "2", |handout| &mut handout.answer) }
        </Fold>
    }
}
