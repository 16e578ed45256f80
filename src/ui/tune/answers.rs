//! The smallest delay or lateness that loses nothing, and the smallest that meets a target.

use yew::prelude::*;

use crate::{
    app::Action,
    jobs::MeetTarget,
    scenario::{Edit, Scenario},
    text::{Arg, msg},
    tune::{Goal, Knob, Target},
    ui::{
        hooks::{Request, use_job},
        store::{Store, use_store},
        widgets::{Field, sentence},
    },
};

pub fn applies(store: &Store, knob: Knob, value_ms: i64) -> Callback<MouseEvent> {
    store.edits(move |_| Edit::Set(knob.setting(), value_ms))
}

pub fn answer(store: &Store, knob: Knob, goal: Goal, allowed: usize) -> Html {
    let button = goal.value_ms().map(|value_ms| {
        let is_applied = store.scenario().get(knob.setting()) == Some(value_ms);
        let name = if is_applied { msg!("tune-applied") } else { msg!("tune-apply", value = Arg::Duration(value_ms)) };
        html! { <button aria-disabled={is_applied.to_string()} onclick={applies(store, knob, value_ms)}>{ store.say(&name) }</button> }
    });
    html! { <div class="goal"><p role="status">{ sentence(&store.wording, &goal.message(store.scenario(), knob, allowed)) }</p>{ button.unwrap_or_default() }</div> }
}

/// As it was typed, and the most events that it lets go.
pub fn target(store: &Store) -> (String, usize) {
    let events = store.scenario().events.len() - store.scenario().events.placed_ids().len();
    // The largest round share that lets at least one event go.
    let suited =
        [(1000, "0.1%"), (100, "1%")].into_iter().find(|&(least, _)| events >= least).map_or("1", |(_, text)| text);
    let typed = store.content().tune_target.clone().unwrap_or_else(|| suited.to_owned());
    let allowed = Target::parse(&typed).map_or(0, |target| target.allowed(events));
    (typed, allowed)
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub knob: Knob,
    pub scenario: Scenario,
}

#[component]
pub fn TargetAnswer(Props { knob, scenario }: &Props) -> Html {
    let store = use_store();
    let (typed, allowed) = target(&store);
    let work = use_job(Request::about(scenario.clone(), MeetTarget(*knob, allowed)));
    let (label, keep) = (store.say(&msg!("tune-target")), store.on(|_, text| Action::SetTarget(text)));
    let edit = Callback::from(move |text: String| Target::parse(&text).map(|_| keep.emit(text)));
    html! {
        <div class="target">
            <label class="line"><span>{ &label }</span><Field label={label.clone()} text={typed} {edit} /></label>
            { work.fresh().map_or(work.status.clone(), |done| answer(&store, *knob, done.answer, allowed)) }
        </div>
    }
}
