//! One exercise: the stream, the question, and after the answer what really happens.

use yew::prelude::*;

use super::replay::Replay;
use crate::{
    explain::names,
    scenario::EventId,
    studio::exercises::{Ask, Exercise},
    text::{Arg, SECOND_MS, msg, parse_duration, plain_typing},
    ui::{
        browser::{focus_soon, value_of},
        store::use_store,
        widgets::sentence,
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub exercise: Exercise,
    pub answer: Option<i8>,
    pub on_answer: Callback<i8>,
    /// The way on, once it is answered.
    pub children: Html,
}

/// `9`, and for a watermark `9 s` or `W9` too.
fn typed_answer(ask: Ask, typed: &str) -> Option<i8> {
    let typed = plain_typing(typed);
    let seconds = || {
        parse_duration(typed.trim_start_matches(['W', 'w']), SECOND_MS)
            .ok()
            .filter(|it| it % SECOND_MS == 0)
            .map(|it| it / SECOND_MS)
    };
    let number = if ask == Ask::Watermark { seconds()? } else { typed.parse().ok()? };
    i8::try_from(number).ok().filter(|&it| it >= 0)
}

#[component]
pub fn ExerciseCard(Props { exercise, answer, on_answer, children }: &Props) -> Html {
    let (store, marked, typed) = (use_store(), use_state(Vec::<EventId>::new), use_state(String::new));
    let (scenario, ask) = (exercise.scenario(), exercise.ask);
    let (wording, events, is_pointed) = (scenario.wording(store.language()), &scenario.events, ask.is_pointed());
    let can_mark = answer.is_none() && !matches!(ask, Ask::Sessions | Ask::Watermark | Ask::Pairs);
    let dot = |id: EventId| {
        let (second, is_marked) = (events.time_ms(id) / SECOND_MS, marked.contains(&id));
        if !can_mark {
            return html! { <span class={classes!("dot", is_marked.then_some("marked"))}>{ second }</span> };
        }
        let (marked, typed) = (marked.clone(), typed.setter());
        let onclick = move |_| {
            let all: Vec<EventId> = marked
                .iter()
                .copied()
                .filter(|&it| it != id && !is_pointed)
                .chain((!is_marked).then_some(id))
                .collect();
            typed.set(all.len().to_string());
            marked.set(all);
        };
        let name = wording.say(&msg!("exercise-the-event", time = Arg::Time(events.time_ms(id))));
        html! { <button type="button" class="dot" aria-label={name} aria-pressed={is_marked.to_string()} {onclick}>{ second }</button> }
    };
    let rail = |source: usize| {
        let name =
            if scenario.sources > 1 { names::source_label(scenario, source) } else { msg!("exercise-event-time") };
        let cells =
            events.ids().map(|id| html! { <td>if usize::from(events.source(id)) == source { { dot(id) } }</td> });
        html! { <tr class="rail"><th scope="row">{ wording.say(&name) }</th>{ for cells }</tr> }
    };
    let given = if is_pointed { marked.first().map(|&id| id as i8) } else { typed_answer(ask, &typed) };
    let submit = {
        let on_answer = on_answer.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            given.into_iter().for_each(|it| on_answer.emit(it));
            focus_soon(".exercise .onward");
        }
    };
    let set_typed = typed.setter();
    html! {
        <section class="data-card exercise">
            <p class="lesson-text">{ sentence(&wording, &exercise.setting()) }</p>
            <table class="stream">
                { for (0..scenario.sources).map(rail) }
                <tr class="hint"><th scope="row">{ store.say(&msg!("exercise-arrives")) }</th>{ for events.ids().map(|id| html! { <td>{ events.arrival_ms(id) / SECOND_MS }</td> }) }</tr>
            </table>
            <p class="hint">{ store.say(&msg!("exercise-dots")) }</p>
            <p class="lesson-text"><b>{ wording.say(&exercise.question()) }</b></p>
            <div class="stack">
                if let Some(answer) = *answer {
                    <div class="stack">
                        <p class="lesson-text verdict" role="status">{ verdict(exercise, answer, &wording) }</p>
                        if answer == exercise.right && exercise.are_other_events(&marked) {
                            <p class="tone-warning">{ store.say(&msg!("exercise-other-dots")) }</p>
                        }
                        <div class="data-actions">{ children.clone() }</div>
                        <Replay exercise={exercise.clone()} steps={exercise.deciding_steps(answer)} />
                    </div>
                } else {
                    <form class="data-actions" onsubmit={submit}>
                        if !is_pointed {
                            <input type="text" inputmode="numeric" autocomplete="off" aria-label={store.say(&msg!("exercise-your-answer"))} value={(*typed).clone()}
                                aria-invalid={(given.is_none() && !typed.is_empty()).to_string()} oninput={move |event: InputEvent| set_typed.set(value_of(&event))} />
                        }
                        <button class="primary" disabled={given.is_none()}>{ store.say(&msg!("exercise-check")) }</button>
                        <span class="hint">{ store.say(&match ask {
                            Ask::FiredBy(_) | Ask::VersionOf(_) => msg!("exercise-how-point"),
                            Ask::CountOf(_) | Ask::FrameOf(_) | Ask::Dropped => msg!("exercise-how-mark"),
                            Ask::Sessions | Ask::Pairs => msg!("exercise-how-number"),
                            Ask::Watermark => msg!("exercise-how-seconds"),
                        }) }</span>
                    </form>
                }
            </div>
        </section>
    }
}

fn verdict(exercise: &Exercise, answer: i8, wording: &crate::text::Wording) -> Html {
    let (given, right) = (exercise.answer_text(answer), exercise.answer_text(exercise.right));
    let (tone, word, rest) = match exercise.mistake(answer) {
        _ if answer == exercise.right => ("tone-result", msg!("lesson-right"), msg!("exercise-it-is", right = right)),
        Some(it) => (
            "tone-loss",
            msg!("lesson-wrong"),
            msg!("exercise-mistaken", given = given, right = right, mistake = it.name(), correction = it.correction()),
        ),
        None => (
            "tone-loss",
            msg!("lesson-wrong"),
            msg!("exercise-wrong", given = given, right = right, correction = exercise.traps[0].0.correction()),
        ),
    };
    html! { <><b class={tone}>{ wording.say(&word) }</b>{ " " }{ sentence(wording, &rest) }</> }
}
