//! The card of one step: its sentence, its question, and its place in the lesson.

use yew::prelude::*;

use super::{
    editor::Editor,
    fields::{card, frame_buttons, text_area},
};
use crate::{
    app::Action,
    course::{Answer, Lesson, Question, Translated},
    studio::lessons::{self, Fault, Part},
    text::msg,
    ui::{
        studio::parts::{icon, once},
        widgets::Field,
    },
};

pub fn step(editor: &Editor, at: usize, faults: &[&Fault]) -> Html {
    let (store, own) = (&editor.store, &editor.lesson.steps[at]);
    let sign = if own.question.is_some() { "?".to_owned() } else { (at + 1).to_string() };
    let moves = |to: Option<usize>| {
        let (editor, to) = (editor.clone(), to.filter(|&it| it < editor.lesson.steps.len())?);
        Some(Callback::from(move |_| {
            editor.changes(move |lesson, ()| lesson.steps.swap(at, to)).emit(());
            editor.set_open(Some(Some(to)));
        }))
    };
    let delete = {
        let editor = editor.clone();
        once(move || {
            editor.set_open(None);
            editor.changes(move |lesson, ()| _ = lesson.steps.remove(at)).emit(());
        })
    };
    let check_afresh = {
        let editor = editor.clone();
        once(move || {
            let mut is_faulty = false;
            editor.apply(None, |lesson| {
                lesson.check_afresh(at);
                is_faulty = lessons::faults(lesson).iter().any(|fault| fault.step == Some(at));
                Ok(())
            });
            if is_faulty {
                editor.store.send(Action::Inform(msg!("builder-needs-you")));
            }
        })
    };
    card(editor, Some(at), (sign, &own.text), faults, || {
        let label = if own.question.is_some() { msg!("builder-question") } else { msg!("builder-sentence") };
        html! {
            <>
                { sentence(editor, Part::Step(at), &label, &own.text) }
                if let Some(asked) = &own.question { { question(editor, at, asked) } }
                if !faults.is_empty() {
                    <button onclick={&check_afresh}>{ store.say(&msg!("builder-check-afresh")) }</button>
                }
                <div class="data-actions">
                    { frame_buttons(editor, Some(at)) }
                    <span class="moves">
                        { icon(store, "↑", &msg!("builder-earlier"), moves(at.checked_sub(1))) }
                        { icon(store, "↓", &msg!("builder-later"), moves(Some(at + 1))) }
                        { icon(store, "✕", &msg!("builder-delete-step"), Some(delete)) }
                    </span>
                </div>
            </>
        }
    })
}

/// A text whose numbers the engine checks.
pub fn sentence(editor: &Editor, part: Part, label: &crate::text::Message, text: &Translated) -> Html {
    let unchecked = (*editor.lesson).clone().retell(part, Translated::any(text.get(editor.store.language())));
    html! {
        <div>
            { text_area(editor, label, text, move |lesson, text| _ = lesson.retell(part, text)) }
            if !unchecked.is_empty() {
                <p class="hint">{ editor.store.say(&msg!("builder-unchecked", numbers = unchecked.join(", "))) }</p>
            }
        </div>
    }
}

fn question(editor: &Editor, at: usize, asked: &Question) -> Html {
    fn answers(lesson: &mut Lesson, at: usize) -> &mut Vec<Answer> {
        &mut lesson.steps[at].question.as_mut().expect("the card is a question's").answers
    }
    let (store, wording) = (&editor.store, editor.lesson.scenario.wording(editor.store.language()));
    let answer = |(position, answer): (usize, &Answer)| {
        let (is_right, text) = (asked.is_right(position), answer.text(&wording));
        let remove = editor.changes(move |lesson, ()| _ = answers(lesson, at).remove(position));
        let remove = (asked.answers.len() > 2).then(|| once(move || remove.emit(())));
        html! {
            <li class={classes!(is_right.then_some("right"))}>
                <span><b>{ if is_right { "✓ " } else { "" } }{ &text }</b>{ " " }<span class="hint">{ answer.because.get(store.language()) }</span></span>
                if !is_right { { icon(store, "✕", &msg!("builder-remove", name = text.as_str()), remove) } }
            </li>
        }
    };
    let add = editor.changes(move |lesson, text: String| {
        answers(lesson, at)
            .extend((!text.trim().is_empty()).then(|| Answer { text: Translated::any(text), ..Answer::default() }));
    });
    let label = store.say(&msg!("builder-add-answer"));
    html! {
        <>
            <ul class="listed">{ for asked.answers.iter().enumerate().map(answer) }</ul>
            <Field label={label.clone()} placeholder={label} text="" edit={move |text| { add.emit(text); Ok(()) }} />
            { sentence(editor, Part::Reveal(at), &msg!("builder-reveal"), &asked.reveal.text) }
        </>
    }
}
