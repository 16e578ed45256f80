//! The runs of the variants that are compared with the scenario.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    compare::Results,
    run::{Run, simulate_briefly},
    scenario::{Error, Scenario},
    ui::worker::Runner,
};

pub type Outcome = Rc<Result<(Rc<Run>, Results), Error>>;

/// An outcome for each scenario, or `None` while it is being worked out. Only new scenarios are run.
#[hook]
pub fn use_outcomes(scenarios: &[Scenario]) -> Vec<Option<Outcome>> {
    let (known, runners) = (use_mut_ref(Vec::<(Scenario, Option<Outcome>)>::new), use_mut_ref(Vec::new));
    let render = use_force_update();
    let on_run = Callback::from({
        let known = Rc::downgrade(&known);
        move |(scenario, run): (Scenario, Result<Rc<Run>, Error>)| {
            let Some(known) = known.upgrade() else { return };
            if let Some((_, outcome)) = known.borrow_mut().iter_mut().find(|(asked, _)| *asked == scenario) {
                *outcome = Some(Rc::new(run.map(with_results)));
            }
            render.force_update();
        }
    });
    let (mut known, mut runners) = (known.borrow_mut(), runners.borrow_mut());
    // A runner keeps only its newest request, so what is unanswered is asked again when the list changes.
    let is_changed = scenarios.iter().any(|scenario| known.iter().all(|(asked, _)| asked != scenario));
    known.retain(|(scenario, outcome)| scenarios.contains(scenario) && (outcome.is_some() || !is_changed));
    runners.resize_with(scenarios.len(), || Runner::new(on_run.clone(), Callback::noop()));
    let outcome = |(scenario, runner): (&Scenario, &Runner<Scenario>)| {
        if let Some((_, outcome)) = known.iter().find(|(asked, _)| asked == scenario) {
            return outcome.clone();
        }
        let outcome = simulate_briefly(scenario).map(|run| Rc::new(run.map(Rc::new).map(with_results)));
        if outcome.is_none() {
            runner.request(scenario.clone(), scenario.clone(), None);
        }
        known.push((scenario.clone(), outcome.clone()));
        outcome
    };
    scenarios.iter().zip(runners.iter()).map(outcome).collect()
}

fn with_results(run: Rc<Run>) -> (Rc<Run>, Results) {
    let results = Results::new(&run);
    (run, results)
}
