//! A challenge's controls, and its goals as they stand with every move.

use std::rc::Rc;

use yew::prelude::*;

use super::{progress, prose, stage::show_attempt};
use crate::{
    course::{Choice, Control, Lesson, Slider, Verdict},
    engine::simulate,
    scenario::Named,
    text::{format_duration, msg},
    ui::{
        browser::value_of,
        store::{Action, Store, use_store},
        views::View,
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub lesson: Rc<Lesson>,
}

#[component]
pub fn ChallengeCard(Props { lesson }: &Props) -> Html {
    let (store, challenge) = (use_store(), &lesson.challenge);
    let positions = use_state(|| challenge.start(&lesson.scenario));
    let shows_hint = use_state(|| false);
    let attempt =
        use_memo((*positions).clone(), |positions| simulate(&challenge.scenario(&lesson.scenario, positions)?));
    let is_solved = attempt.as_ref().as_ref().is_ok_and(|run| challenge.is_solved_by(run));
    use_effect_with((), {
        let (store, view) = (store.clone(), View::from_name(challenge.view.name()).unwrap_or_default());
        move |()| store.send(Action::Show(view))
    });
    use_effect_with((*positions).clone(), {
        let (store, attempt, lesson) = (store.clone(), attempt.clone(), lesson.clone());
        move |_| {
            attempt.iter().for_each(|run| show_attempt(&store, run.scenario().clone()));
            if is_solved {
                progress::mark_solved(&lesson.id);
            }
        }
    });

    let controls = challenge.controls.iter().enumerate().map(|(index, control)| {
        let (position, positions) = (positions[index], positions.clone());
        let on_move = Callback::from(move |position| {
            let mut moved = (*positions).clone();
            moved[index] = position;
            positions.set(moved);
        });
        match control {
            Control::Slider(it) => slider(&store, it, position, &on_move),
            Control::Choice(it) => choice(&store, it, position, &on_move),
        }
    });
    let on_help = {
        let (shows_hint, positions, solution) = (shows_hint.clone(), positions.setter(), challenge.solution());
        move |_| if *shows_hint { positions.set(solution.clone()) } else { shows_hint.set(true) }
    };
    html! {
        <>
            <p class="lesson-text"><b class="kicker">{ store.say(&msg!("lesson-challenge")) }</b>{ prose(&store, &challenge.text) }</p>
            <div class="challenge-controls">{ for controls }</div>
            {match &*attempt {
                Ok(run) => html! { <ul class="goals">{ for challenge.judge(run, store.language()).iter().map(|it| goal(&store, it)) }</ul> },
                Err(error) => html! { <p class="tone-loss">{ store.say(&error.cause) }</p> },
            }}
            if is_solved {
                <p class="moral"><b class="tone-result">{ store.say(&msg!("lesson-solved-mark")) }{ " " }</b>{ prose(&store, &challenge.moral) }</p>
            } else {
                <p class="help">
                    if *shows_hint {
                        { prose(&store, &challenge.hint) }{ " " }
                    }
                    <button class="link" onclick={on_help}>{ store.say(&if *shows_hint { msg!("lesson-solution") } else { msg!("lesson-hint") }) }</button>
                </p>
            }
        </>
    }
}

fn slider(store: &Store, slider: &Slider, position: i64, on_move: &Callback<i64>) -> Html {
    let text = match position {
        0 if slider.zero_is_off => store.say(&msg!("lesson-off")),
        _ if slider.counts => position.to_string(),
        _ => format_duration(position),
    };
    let label = slider.label.get(store.language()).to_owned();
    // The input counts stops, because a browser rounds its value to whatever step and bounds it has at that moment.
    let (from, step) = (slider.from, slider.step);
    html! {
        <div class="slider">
            <div class="line" aria-hidden="true"><span>{ &label }</span><b>{ &text }</b></div>
            <input
                type="range"
                max={((slider.to - from) / step).to_string()}
                value={((position - from) / step).to_string()}
                aria-label={label}
                aria-valuetext={text}
                oninput={on_move.reform(move |event: InputEvent| from + step * value_of(&event).parse().unwrap_or(0))}
            />
        </div>
    }
}

fn choice(store: &Store, choice: &Choice, position: i64, on_move: &Callback<i64>) -> Html {
    let label = choice.label.get(store.language()).to_owned();
    let options = choice.options.iter().zip(0..).map(|(option, index)| {
        html! {
            <button aria-pressed={(index == position).to_string()} onclick={on_move.reform(move |_| index)}>
                { option.label.get(store.language()) }
            </button>
        }
    });
    html! {
        <div role="group" aria-label={label.clone()}>
            <div class="line" aria-hidden="true">{ label }</div>
            <div class="options">{ for options }</div>
        </div>
    }
}

fn goal(store: &Store, verdict: &Verdict<'_>) -> Html {
    let (class, sign, state) = if verdict.is_met {
        ("right", "✓", msg!("lesson-goal-met"))
    } else {
        ("wrong", "✕", msg!("lesson-goal-unmet"))
    };
    html! {
        <li {class}>
            <span class="badge" role="img" aria-label={store.say(&state)}>{ sign }</span>
            <span>{ verdict.goal }{ " " }<span class="reading">{ store.say(&msg!("lesson-goal-now", reading = verdict.reading.as_str())) }</span></span>
        </li>
    }
}
