//! The runs of the variants that are compared with the scenario.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    compare::Results,
    engine::{Run, simulate},
    scenario::{Error, Scenario},
};

pub type Outcome = Rc<Result<(Run, Results), Error>>;

/// An outcome for each scenario, or `None` while it is being worked out. Only new scenarios are run.
#[hook]
pub fn use_outcomes(scenarios: &[Scenario]) -> Vec<Option<Outcome>> {
    let known = use_mut_ref(Vec::<(Scenario, Outcome)>::new);
    let mut known = known.borrow_mut();
    known.retain(|(scenario, _)| scenarios.contains(scenario));
    let outcome = |scenario: &Scenario| {
        if !known.iter().any(|(run, _)| run == scenario) {
            known.push((scenario.clone(), Rc::new(simulate(scenario).map(with_results))));
        }
        known.iter().find(|(run, _)| run == scenario).map(|(_, outcome)| outcome.clone())
    };
    scenarios.iter().map(outcome).collect()
}

fn with_results(run: Run) -> (Run, Results) {
    let results = Results::new(&run);
    (run, results)
}
