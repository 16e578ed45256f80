//! The page's one state, and the contexts through which components read it.
//!
//! It is offered in parts, so that a frame of animation renders only what moves: [`use_store`] changes with the
//! scenario and the page's settings, [`use_step`] with each step, and [`use_playback`] with every frame.

mod action;
mod history;
mod model;
mod playback;
mod reducer;

use std::{ops::Deref, rc::Rc};

use yew::prelude::*;

pub use action::Action;
pub use model::{Model, Notice};
pub use playback::{Playback, SPEEDS};
pub use reducer::State;

use crate::{engine::StepIndex, scenario::Scenario, text::Message};

#[derive(Clone)]
pub struct Store {
    model: Rc<Model>,
    dispatcher: UseReducerDispatcher<State>,
}

impl Store {
    pub fn new(state: &UseReducerHandle<State>) -> Self {
        Self { model: state.model.clone(), dispatcher: state.dispatcher() }
    }

    pub fn send(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// For what lives long: unlike the store, it keeps no run in memory.
    pub fn sender(&self) -> Callback<Action> {
        self.dispatcher.clone().into()
    }

    /// A callback that sends the action made from the model and the event.
    pub fn on<E>(&self, action: impl Fn(&Model, E) -> Action + 'static) -> Callback<E> {
        let store = self.clone();
        Callback::from(move |event| store.send(action(&store.model, event)))
    }

    /// A callback that sends one action, whatever the event.
    pub fn sends<E>(&self, action: Action) -> Callback<E> {
        self.on(move |_, _| action.clone())
    }

    /// A callback that changes a copy of the scenario, and sends it as an edit.
    pub fn edits<E>(&self, change: impl Fn(&mut Scenario, E) + 'static) -> Callback<E> {
        self.on(move |model, event| {
            let mut scenario = model.scenario.clone();
            change(&mut scenario, event);
            Action::Edit(scenario)
        })
    }

    /// For a [`Field`](super::widgets::Field): sends the scenario made from typed text, or says why there is none.
    pub fn scenario_from(
        &self,
        read: impl Fn(&Scenario, &str) -> Result<Scenario, Message> + 'static,
    ) -> Callback<String, Result<(), Message>> {
        let store = self.clone();
        Callback::from(move |text: String| {
            let scenario = read(&store.scenario, &text)?;
            scenario.check().map_err(|error| error.cause)?;
            store.send(Action::Edit(scenario));
            Ok(())
        })
    }

    pub fn say(&self, message: &Message) -> String {
        self.wording.say(message)
    }
}

impl Deref for Store {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.model, &other.model)
    }
}

/// The step under way, with the store whose run it is a step of.
#[derive(Clone, PartialEq)]
pub struct Now(pub Store, pub StepIndex);

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

#[hook]
pub fn use_step() -> (Store, StepIndex) {
    let Now(store, step) = use_context().expect("the app provides the step");
    (store, step)
}

#[hook]
pub fn use_playback() -> (Store, Playback) {
    use_context().expect("the app provides the playback")
}
