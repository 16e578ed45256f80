//! Sets the picture for what a lesson is saying.

use crate::{
    course::Step,
    engine::simulate,
    records::DeclaredAs,
    scenario::{Named, Scenario, link::Anchor},
    ui::{
        browser::prefers_reduced_motion,
        store::{Action, Store},
        views::View,
    },
};

/// On the scenario that is already shown, the run plays on to the step, so that the student sees it happen.
pub fn show_step(store: &Store, step: &Step, scenario: Scenario, holds_the_future: bool) {
    let selection = simulate(&scenario).ok().and_then(|run| step.selection(&run));
    let is_opening = store.set_aside.is_none();
    if prefers_reduced_motion() || (!is_opening && store.scenario != scenario) {
        store.send(Action::Borrow(scenario, step.anchor()));
    } else if is_opening {
        store.send(Action::Borrow(scenario, Anchor::Start));
    }
    store.send(Action::HoldAt(holds_the_future.then(|| step.anchor())));
    store.send(Action::Hurry(step.anchor()));
    store.send(Action::Show(View::from_name(step.view.name()).unwrap_or_default()));
    store.send(Action::Declare(step.declared_as));
    store.send(Action::Select(selection));
}

/// A challenge is judged on the whole run, so that is what it shows.
pub fn show_attempt(store: &Store, scenario: Scenario) {
    store.send(Action::Borrow(scenario, Anchor::End));
    store.send(Action::HoldAt(None));
    store.send(Action::Declare(DeclaredAs::default()));
}
