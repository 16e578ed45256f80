//! Has a worker make the run that the store is waiting for.

use yew::prelude::*;

use crate::ui::{
    store::{Action, Store},
    worker::Runner,
};

#[hook]
pub fn use_large_runs(store: &Store) {
    let runner = use_memo((), |()| {
        let send = store.sender();
        Runner::new(Callback::from(move |(scenario, run)| {
            send.emit(Action::Receive(scenario, run));
        }))
    });
    use_effect_with(store.awaited.map(|_| store.scenario.clone()), move |scenario| {
        scenario.iter().for_each(|scenario| runner.request(scenario.clone()));
    });
}
