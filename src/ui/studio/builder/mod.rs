//! The lesson builder: the lesson's steps, beside the playground in which their frames are set up.

mod challenge;
mod editor;
mod fields;
mod step;

use yew::prelude::*;

use super::{
    hand_out,
    parts::{back, icon, once, unsaved_warning},
};
use crate::{
    course::{Lesson, Measure},
    scenario::{Error, link::Link},
    studio::lessons::{Fault, Frame, askable, faults, id_of, question_text},
    text::msg,
    ui::{browser::focus_soon, playground::Playground, store::use_store},
};
use editor::{Editor, use_editor};
use fields::text_area;

type AddStep = Box<dyn Fn(&mut Lesson, &Frame) -> Result<(), Error>>;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: String,
}

#[component]
pub fn Builder(Props { id }: &Props) -> Html {
    let (store, editor) = (use_store(), use_editor(id));
    let found = use_memo(editor.as_ref().ok().map(|it| it.lesson.clone()), |lesson| {
        lesson.as_deref().map(faults).unwrap_or_default()
    });
    // A lesson that has just been opened shows its first frame.
    use_effect_with((), {
        let editor = editor.clone();
        move |()| {
            editor
                .iter()
                .filter(|it| !it.lesson.steps.is_empty() && !it.shows_own_frame())
                .for_each(|it| it.show(Some(0)))
        }
    });
    let body = match &editor {
        Ok(editor) => side(editor, &found),
        Err(cause) => html! { <p class="refusal" role="alert">{ store.say(cause) }</p> },
    };
    let travel = |forward| editor.as_ref().ok()?.travel(forward);
    html! {
        <div class="builder">
            <aside class="builder-side" onmousedown={keep_focus_on_second_click} aria-label={store.say(&msg!("builder-title"))}>
                <div class="data-actions">
                    { back(&store, &msg!("studio-title"), "") }
                    <span class="moves">
                        { icon(&store, "↶", &msg!("builder-undo"), travel(false)) }{ icon(&store, "↷", &msg!("builder-redo"), travel(true)) }
                    </span>
                </div>
                { body }
            </aside>
            <Playground />
        </div>
    }
}

fn side(editor: &Editor, found: &[Fault]) -> Html {
    let (store, lesson) = (&editor.store, &editor.lesson);
    let faults_of = |step: Option<usize>| found.iter().filter(|it| it.step == step).collect::<Vec<_>>();
    let steps = (0..lesson.steps.len()).map(|at| step::step(editor, at, &faults_of(Some(at))));
    let title = lesson.title.get(store.language());
    let mut preview: Link = hand_out::link_of(title, std::slice::from_ref(lesson));
    preview.set("lesson", id_of(lesson, 0));
    preview.set("step", editor.open.map_or(1, |it| it.unwrap_or(lesson.steps.len()) + 1).to_string());
    html! {
        <>
            <div>{ unsaved_warning(store) }</div>
            { text_area(editor, &msg!("builder-lesson-title"), &lesson.title, |lesson, text| lesson.title = text) }
            <ol class="step-cards">
                { for steps }
                if let Some(own) = &lesson.challenge { { challenge::challenge(editor, own, &faults_of(None)) } }
            </ol>
            { additions(editor) }
            <section class="stack">
                if lesson.screens() > 0 { <h3>{ store.say(&msg!("hand-out-title")) }</h3> }
                if found.is_empty() {
                    <div class="stack">
                        <a class="preview" href={format!("#{}", preview.fragment())}>{ store.say(&msg!("builder-preview")) }</a>
                        { hand_out::lessons(store, title, std::slice::from_ref(lesson)) }
                    </div>
                } else if lesson.screens() > 0 {
                    <p class="tone-loss">{ store.say(&msg!("builder-fix-first", cause = found[0].with_step())) }</p>
                }
            </section>
        </>
    }
}

fn additions(editor: &Editor) -> Html {
    let store = &editor.store;
    let adds = |is_challenge: bool, add: AddStep| {
        let editor = editor.clone();
        once(move || {
            if editor.apply(None, |lesson| add(lesson, &editor.frame()?)) {
                editor.show((!is_challenge).then_some(editor.lesson.steps.len()));
                focus_soon(".step-card.open textarea");
            }
        })
    };
    let (run, at) = (&store.run, store.latest_step());
    let is_small = store.is_run_fresh() && run.scenario().events.len() <= crate::studio::lessons::MOST_ROWS;
    let asks = store.selection.filter(|_| is_small).map(|subject| askable(run, at, subject)).unwrap_or_default();
    let question = |measure: &Measure| {
        let (text, measure) = (question_text(run, at, measure)?, measure.clone());
        Some(
            html! { <button class="asks" onclick={adds(false, Box::new(move |lesson, frame| lesson.add_question(&measure, frame)))}>{ store.say(&text) }</button> },
        )
    };
    html! {
        <section class="stack additions">
            if editor.lesson.screens() == 0 { <p>{ store.say(&msg!("builder-start")) }</p> }
            <div class="data-actions">
                <button class="primary" onclick={adds(false, Box::new(|lesson, frame| lesson.add_step(frame.as_step(), frame)))}>{ store.say(&msg!("builder-add-step")) }</button>
                if editor.lesson.challenge.is_none() {
                    <button onclick={adds(true, Box::new(crate::course::Lesson::add_challenge))}>{ store.say(&msg!("builder-add-challenge")) }</button>
                }
            </div>
            <p class="hint">{ store.say(&match (store.selection, asks.is_empty()) {
                (None, _) => msg!("builder-point"),
                (Some(_), true) => msg!("builder-nothing-to-ask"),
                (Some(_), false) => msg!("builder-choose-question"),
            }) }</p>
            <div class="stack">{ for asks.iter().filter_map(question) }</div>
        </section>
    }
}

/// The first click has moved the buttons, and given the focus to the sentence that is to be typed.
fn keep_focus_on_second_click(event: MouseEvent) {
    let is_in_text = event.target_unchecked_into::<web_sys::Element>().matches("textarea, input").unwrap_or(false);
    if event.detail() > 1 && !is_in_text {
        event.prevent_default();
    }
}
