//! Diagnoses, and the report.

use serde::{Deserialize, Serialize};

use super::{
    job::{Done, Given, Job},
    your_job::terms_of,
};
use crate::{
    diagnose::{Diagnosis, diagnose_job},
    reader,
    report::report,
    run::simulate,
    scenario::Error,
    text::Language,
};

/// With the job that the scenario was read from, if any.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Diagnose(pub Option<reader::Request>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteReport {
    pub code: Option<reader::Request>,
    pub language: Language,
    pub is_anonymous: bool,
}

impl Job for Diagnose {
    const NAME: &'static str = "diagnose";
    type Answer = Vec<Diagnosis>;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Self::Answer>, Error> {
        given.answer(|scenario| {
            let mut diagnoses = diagnose_job(&simulate(scenario)?, &terms_of(self.0.as_ref(), scenario));
            // The page does not list them, and they can be a million.
            diagnoses.iter_mut().for_each(|diagnosis| diagnosis.events.clear());
            Ok(diagnoses)
        })
    }
}

impl Job for WriteReport {
    const NAME: &'static str = "report";
    type Answer = String;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<String>, Error> {
        given.answer(|scenario| report(scenario, self.code.as_ref(), self.language, self.is_anonymous))
    }
}
