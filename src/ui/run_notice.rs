//! Says that the run of the present scenario is missing. It stands over the picture, or in its place if there is none.

use yew::prelude::*;

use super::store::{Store, use_store};
use crate::{
    app::{Action, RunStatus},
    scenario::Edit,
    text::{Message, msg},
};

/// A part is chosen this much smaller than would just fit.
const MARGIN: f64 = 1.5;

#[component]
pub fn RunNotice() -> Html {
    let store = use_store();
    let retry = || vec![(msg!("work-retry"), Action::RetryRun)];
    let (state, mut actions) = match &store.run_status {
        RunStatus::Fresh => return Html::default(),
        RunStatus::Waiting { .. } => (
            msg!("run-waiting", events = store.scenario().events.len()),
            vec![(msg!("work-cancel"), Action::CancelRun)],
        ),
        RunStatus::Cancelled => (msg!("run-cancelled"), retry()),
        RunStatus::Failed(error) => (
            msg!("run-failed", cause = error.cause.clone()),
            error.times_too_large.map_or_else(retry, |times| parts(&store, times)),
        ),
    };
    let is_failed = matches!(store.run_status, RunStatus::Failed(_));
    actions.extend((is_failed && store.can_undo()).then(|| (msg!("run-undo"), Action::Undo)));
    let hint = match store.has_run {
        true if store.is_picture_ahead() => msg!("run-picture-ahead"),
        true => msg!("run-outdated"),
        false => msg!("run-events-kept"),
    };
    html! {
        <div class={classes!("run-notice", is_failed.then_some("fault"))} role={if is_failed { "alert" } else { "status" }}>
            <p>{ store.say(&state) }</p>
            if let Some(percent) = store.run_percent.filter(|_| matches!(store.run_status, RunStatus::Waiting { .. })) {
                <progress max="100" value={percent.to_string()} aria-label={store.say(&state)} />
            }
            <p class="hint">{ store.say(&hint) }</p>
            <div class="buttons">
                { for actions.into_iter().map(|(name, action)| html! { <button onclick={store.sends(action)}>{ store.say(&name) }</button> }) }
            </div>
        </div>
    }
}

/// The parts of a stream that should be small enough to run. Each opens as a scenario of its own.
fn parts(store: &Store, times_too_large: f64) -> Vec<(Message, Action)> {
    let (scenario, events) = (store.scenario(), &store.scenario().events);
    let rows = (events.len() as f64 / times_too_large / MARGIN) as usize;
    let keys = if scenario.stages[0].keyed { events.busiest_keys(rows).len() } else { 0 };
    let first = (rows > 0).then(|| (msg!("run-first-part", events = rows), Edit::KeepFirst(rows)));
    let busiest =
        (keys > 0).then(|| (msg!("run-busiest-keys", keys = keys), Edit::KeepBusiestKeys { most_rows: rows }));
    first.into_iter().chain(busiest).map(|(name, edit)| (name, Action::OpenPart(edit))).collect()
}
