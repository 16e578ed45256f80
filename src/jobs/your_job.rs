//! Reads a user's Flink code, and writes tuned settings back into it.

use serde::{Deserialize, Serialize};

use super::job::{Done, Given, Job};
use crate::{
    export::{JobTerms, likely_dialect},
    reader::{Changes, Reading, Request, changes, read},
    scenario::{Error, Scenario},
};

/// It takes the stream of the scenario that it is given, if any.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadCode(pub Request);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ChangeCode(pub Request);

impl Job for ReadCode {
    const NAME: &'static str = "read-code";
    type Answer = Reading;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Reading>, Error> {
        let (answer, scenario) = read(&self.0, given.scenario.as_ref());
        Ok(Done { answer, scenario })
    }
}

impl Job for ChangeCode {
    const NAME: &'static str = "change-code";
    type Answer = Changes;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Changes>, Error> {
        given.answer(|tuned| Ok(changes(&self.0, tuned)))
    }
}

pub(super) fn terms_of(code: Option<&Request>, scenario: &Scenario) -> JobTerms {
    code.map_or_else(|| likely_dialect(scenario).into(), |code| read(code, None).0.terms)
}
