//! One lesson: its text beside the live picture, one screen at a time.

use gloo::utils::document;

use yew::prelude::*;

use super::{
    challenge::ChallengeCard,
    question::Answers,
    text::{href, prose},
};
use crate::{
    app::{Action, Answer},
    text::msg,
    ui::{browser::focus_soon, results::SpokenResults, screen::Screen, store::use_store},
};

#[component]
pub fn Player() -> Html {
    let store = use_store();
    // A step, or after the last of them the challenge.
    let (screen, reply) = store.lesson.as_ref().map_or((0, None), |visit| (visit.screen, visit.answer()));
    let step = store.open_lesson().and_then(|(course, index)| course[index].steps.get(screen));
    let question = step.and_then(|step| step.question.as_deref());
    let is_asking = question.is_some() && reply.is_none();

    // The button that had the focus may be gone, and the way on should be one key away.
    // A frame that took the focus unasked would scroll its host page.
    let (is_embedded, has_turned) = (store.is_embedded, use_mut_ref(|| false));
    use_effect_with((screen, is_asking), move |_| {
        let may_focus = has_turned.replace(true) || !is_embedded;
        if may_focus && document().active_element().is_none_or(|focused| focused.tag_name() == "BODY") {
            focus_soon(".challenge-controls :is(input, button), .onward");
        }
    });

    let (go_to, on_reply) = (store.on(|_, screen| Action::Turn(screen)), store.on(|_, given| Action::Answer(given)));
    // The second half of a double click on Next must not reveal the answer.
    let forward = if is_asking { on_reply.reform(|()| Answer::Passed) } else { go_to.reform(move |()| screen + 1) };
    let back = go_to.reform(move |()| screen.saturating_sub(1));

    // It may render once more after its lesson has been left.
    let Some((course, index)) = store.open_lesson() else { return Html::default() };
    let (lesson, language) = (&course[index], store.language());
    let last = lesson.screens().saturating_sub(1);
    let dot = |position: usize| {
        let (sign, name) = match lesson.steps.get(position) {
            Some(step) if step.question.is_some() => ("?".to_owned(), msg!("lesson-predict")),
            Some(_) => ((position + 1).to_string(), msg!("lesson-step", number = position + 1)),
            None => ("★".to_owned(), msg!("lesson-challenge")),
        };
        html! {
            <button aria-label={store.say(&name)} title={store.say(&name)} aria-current={(position == screen).then_some("step")} onclick={go_to.reform(move |_| position)}>
                { sign }
            </button>
        }
    };
    let shown = question.filter(|_| !is_asking).map(|question| &question.reveal).or(step);
    let is_without_reasons = shown.is_some_and(|step| step.without_reasons);
    html! {
        <main class={classes!("lesson", step.is_none().then_some("challenged"), is_without_reasons.then_some("without-reasons"))}>
            <div class="lesson-side">
                <section class="lesson-card" aria-labelledby="lesson-title">
                    <div class="lesson-head">
                        <button class="link all-lessons" onclick={store.sends(Action::ShowCourse)}>
                            <span aria-hidden="true">{ "‹ " }</span>{ store.say(&msg!("lesson-all")) }
                        </button>
                        <button class="link to-playground" onclick={store.sends(Action::OpenLessonInPlayground)}>
                            { store.say(&msg!("lesson-open-in-playground")) }
                        </button>
                        <h2 id="lesson-title">{ lesson.title.get(language) }</h2>
                        <nav class="lesson-dots" aria-label={store.say(&msg!("lesson-steps"))}>{ for (0..=last).map(dot) }</nav>
                    </div>
                    <div class="lesson-body" aria-live="polite">
                        if let Some(step) = step {
                            <p class={classes!("lesson-text", (question.is_some() && !is_asking).then_some("asked"))}>
                                if is_asking {
                                    <b class="kicker">{ store.say(&msg!("lesson-predict")) }</b>
                                }
                                { prose(&store, &step.text) }
                            </p>
                            if let Some(question) = question {
                                <Answers question={question.clone()} {reply} {on_reply} />
                            }
                        } else {
                            <ChallengeCard />
                        }
                    </div>
                    <div class="lesson-way">
                        <button disabled={screen == 0} onclick={back.reform(|_| ())}>{ store.say(&msg!("lesson-back")) }</button>
                        <span class="hint">if course.len() > 1 { { store.say(&msg!("lesson-number", number = index + 1, lessons = course.len())) } }</span>
                        if screen < last || is_asking {
                            <button  class={classes!("onward", (!is_asking).then_some("primary"))} onclick={move |event: MouseEvent| if !is_asking || event.detail() < 2 { forward.emit(()) }}>
                                { store.say(&if is_asking { msg!("lesson-reveal") } else { msg!("lesson-next") }) }
                            </button>
                        } else if let Some(next) = course.get(index + 1) {
                            <a class="as-button onward" href={href(&store, next)}>{ store.say(&msg!("lesson-next-lesson")) }</a>
                        } else if course.len() == 1 {
                            <span class="hint">{ store.say(&msg!("lesson-last-screen")) }</span>
                        } else {
                            <button class="primary onward" onclick={store.sends(Action::ShowCourse)}>{ store.say(&msg!("lesson-finish")) }</button>
                        }
                    </div>
                </section>
                if store.has_run {
                    <SpokenResults />
                }
            </div>
            <Screen />
        </main>
    }
}
