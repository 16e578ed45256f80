//! The Tune view: what each delay or lateness would cost, and how out of order the stream is.

mod answers;
mod chart;
mod disorder;
mod lossless;
mod next_lost;

use yew::prelude::*;

pub use next_lost::NextLost;

use super::{
    hooks::{Request, use_job},
    store::{Store, use_store},
};
use crate::{
    explain::names,
    jobs::{CompareWithLossless, MeasureDisorder, SweepKnob},
    scenario::{Scenario, Stage, Windows},
    text::{Message, msg},
    tune::{Filter, Knob},
};
use answers::{TargetAnswer, answer};

#[component]
pub fn Tune() -> Html {
    let store = use_store();
    let scenario = store.run.scenario();
    let (knob, filter) =
        (use_state_eq(|| Knob::Delay), use_state_eq(|| Filter { only_wrong: true, ..Filter::default() }));
    // Each job is asked without the settings that its answer does not depend on, so that changing those costs nothing.
    let unturned = scenario.with(knob.setting(), 0);
    let stream = Scenario { watermarks: None, stages: vec![Stage::new(Windows::Global)], ..scenario.clone() };
    let sweep = use_job(Request::about(unturned.clone(), SweepKnob(*knob)));
    let profile = use_job(Request::about(stream, MeasureDisorder));
    let present = use_job(Request::about(scenario.clone(), CompareWithLossless((*filter).clone())));
    let knob_button = |choice: Knob| {
        let (is_chosen, knob) = (*knob == choice, knob.setter());
        html! { <button aria-pressed={is_chosen.to_string()} onclick={move |_| knob.set(choice)}>{ store.say(&names::setting(choice.setting())) }</button> }
    };
    let swept = sweep.latest().filter(|(request, _)| request.job.0 == *knob).map(|(_, done)| &done.answer);
    let outliers = profile.fresh().map(|done| disorder::outliers(&store, &done.answer.outliers));
    let present_point = present.fresh().map(|done| done.answer.point);
    html! {
        <div class="tune">
            { outliers.unwrap_or_default() }
            if scenario.stages.iter().any(Stage::is_event_time) {
                <section>
                    <div class="tune-head">
                        <h2>{ store.say(&msg!("tune-trade-off")) }</h2>
                        <div class="knobs" role="group" aria-label={store.say(&msg!("tune-knobs"))}>{ for [Knob::Delay, Knob::Lateness].map(knob_button) }</div>
                    </div>
                    { sweep.status.clone() }
                    if let Some(swept) = swept {
                        <div class={classes!(sweep.is_stale.then_some("stale"))} inert={sweep.is_stale}>
                            <div class="goal-card">
                                { answer(&store, *knob, swept.lossless, 0) }
                                if !swept.points.is_empty() {
                                    <TargetAnswer knob={*knob} scenario={unturned} />
                                }
                            </div>
                            if !swept.points.is_empty() {
                                { chart::trade_off(&store, *knob, &swept.points, present_point.filter(|_| !sweep.is_stale)) }
                            }
                        </div>
                    }
                </section>
                <section>{ lossless::section(&store, &present, &filter) }</section>
            } else {
                <p class="goal-card">{ store.say(&msg!("tune-nothing-late")) }</p>
            }
            <section>
                <div class="tune-head"><h2>{ store.say(&msg!("tune-profile")) }</h2></div>
                { profile.status.clone() }
                if let Some(done) = profile.fresh() {
                    { disorder::profile(&store, &done.answer) }
                }
            </section>
        </div>
    }
}

/// The first cell of a row names it.
fn table(store: &Store, label: &Message, header: &[Message], rows: impl Iterator<Item = Vec<String>>) -> Html {
    let row = |cells: Vec<String>| html! { <tr><th scope="row">{ &cells[0] }</th>{ for cells[1..].iter().map(|cell| html! { <td>{ cell }</td> }) }</tr> };
    html! {
        <div class="figures" tabindex="0" role="group" aria-label={store.say(label)}>
            <table aria-label={store.say(label)}>
                <thead><tr>{ for header.iter().map(|name| html! { <th scope="col">{ store.say(name) }</th> }) }</tr></thead>
                <tbody>{ for rows.map(row) }</tbody>
            </table>
        </div>
    }
}
