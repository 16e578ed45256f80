//! The Compare view. One variant is the scenario itself, so the controls, the caption and the tables all work on it.

mod runs;

use std::{cell::RefCell, rc::Rc};

use yew::prelude::*;

use super::{
    hooks::use_of_run,
    picture::{Draw, Picture, ZoomButtons},
    store::{Action, Store, use_store},
};
use crate::{
    compare::{Comparison, MOST_VARIANTS, Preset, Results},
    engine::Run,
    scenario::Scenario,
    scene::{
        Scene,
        compare::{self, Variant},
        describe,
    },
    text::{Message, msg},
};
use runs::use_outcomes;

thread_local! {
    /// Outlives the view, so that a look at another one loses nothing.
    static COMPARISON: RefCell<Comparison> = RefCell::default();
}

#[component]
pub fn Compare() -> Html {
    let (store, update) = (use_store(), use_force_update());
    // A lesson has a comparison of its own, and leaves the playground's as it was.
    let lessons_own = use_state(|| Comparison::Preset(Preset::WindowTypes));
    let (comparison, choose) = if store.bookmark.is_some() {
        ((*lessons_own).clone(), Callback::from(move |comparison| lessons_own.set(comparison)))
    } else {
        let choose = Callback::from(move |comparison| {
            COMPARISON.set(comparison);
            update.force_update();
        });
        (COMPARISON.with_borrow(Comparison::clone), choose)
    };
    let (mut others, current) = comparison.variants(store.run.scenario());
    let (variants, titles) = (Rc::<[Scenario]>::from(others.clone()), describe::titles(&others, &store.wording));
    others.remove(current);
    let (mut outcomes, own) = (use_outcomes(&others), use_of_run(&store.run, Results::new));
    outcomes.insert(current, None);

    let summary = |(position, outcome): (usize, &Option<runs::Outcome>)| match outcome.as_deref() {
        _ if position == current => totals(&store.run),
        Some(Ok((run, results))) => {
            msg!(
                "compare-differences",
                totals = totals(run),
                windows = results.differences(&own),
                other = letter(current).to_string()
            )
        }
        Some(Err(error)) => error.cause.clone(),
        None => msg!("compare-running"),
    };
    let summaries: Vec<Message> = outcomes.iter().enumerate().map(summary).collect();
    let chip = |position: usize| {
        let name = format!("{} · {} · {}", letter(position), titles[position], store.say(&summaries[position]));
        let onclick = adopt(&store, &choose, variants.to_vec(), position);
        html! { <button aria-pressed={(position == current).to_string()} aria-label={name.clone()} title={name} {onclick}>{ letter(position) }</button> }
    };
    let chips: Html = (0..variants.len()).map(chip).collect();
    let preset = |preset: Preset| {
        let is_chosen = comparison == Comparison::Preset(preset);
        html! {
            <button aria-pressed={is_chosen.to_string()} onclick={choose.reform(move |_| Comparison::Preset(preset))}>
                { store.say(&preset_name(preset)) }
            </button>
        }
    };
    let add = adopt(&store, &choose, [&variants[..], &variants[current..=current]].concat(), variants.len());
    let remove = adopt(&store, &choose, others, current.saturating_sub(1));

    let run = store.run.clone();
    let draw = Draw::new(move |frame| {
        // The picture can hear of a new run before this component does, and is then drawn again at once.
        if !std::ptr::eq(frame.run, &*run) {
            return Scene::new(frame.size);
        }
        let variant = |position: usize| Variant {
            letter: letter(position),
            title: titles[position].clone(),
            summary: summaries[position].clone(),
            outcome: match outcomes[position].as_deref() {
                Some(Ok((run, results))) => Some((&**run, results)),
                _ => (position == current).then_some((frame.run, &own)),
            },
            is_current: position == current,
        };
        compare::draw(frame, &(0..titles.len()).map(variant).collect::<Vec<_>>())
    });
    html! {
        <>
            <div class="compare-bar">
                <div role="group" aria-label={store.say(&msg!("compare-presets"))}>{ for Preset::ALL.map(preset) }</div>
                <div class="variants" role="group" aria-label={store.say(&msg!("compare-edited"))}>
                    <span class="hint">{ store.say(&msg!("compare-edited")) }</span>
                    { chips }
                    <button class="quiet" disabled={variants.len() >= MOST_VARIANTS} onclick={add}>{ store.say(&msg!("compare-add")) }</button>
                    <button class="quiet" disabled={variants.len() == 1} onclick={remove}>{ store.say(&msg!("compare-remove")) }</button>
                </div>
            </div>
            <div class="compare-zoom"><div class="picture-tools"><ZoomButtons /></div></div>
            <Picture {draw} label={store.say(&msg!("compare-picture"))} />
        </>
    }
}

/// Compares these variants from now on, and makes one of them the scenario, unless it is refused.
fn adopt(
    store: &Store,
    choose: &Callback<Comparison>,
    variants: Vec<Scenario>,
    current: usize,
) -> Callback<MouseEvent> {
    let (store, choose) = (store.clone(), choose.clone());
    Callback::from(move |_| {
        if variants[current].check_settings().is_ok() {
            choose.emit(Comparison::chosen(&variants, current));
        }
        store.send(Action::Edit(variants[current].clone()));
    })
}

fn letter(position: usize) -> char {
    char::from(b'A' + position as u8)
}

fn totals(run: &Run) -> Message {
    msg!("table-totals", results = run.summary().results, late = run.summary().late)
}

fn preset_name(preset: Preset) -> Message {
    match preset {
        Preset::Delays => msg!("compare-delays"),
        Preset::WindowTypes => msg!("compare-window-types"),
        Preset::Clocks => msg!("compare-clocks"),
    }
}
