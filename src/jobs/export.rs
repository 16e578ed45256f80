//! Writes a scenario as Flink code.

use serde::{Deserialize, Serialize};

use super::{
    job::{Done, Given, Job},
    your_job::terms_of,
};
use crate::{
    export::{Code, Dialect, Feed, Refusal, job, snippet},
    reader,
    run::simulate,
    scenario::Error,
    text::Language,
};

/// The few lines that matter, in each of [`Dialect::ALL`], and the one to show first: that of the user's job, if given.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteSnippets(pub Option<reader::Request>);

/// A whole job, with comments in that language.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteJob(pub Dialect, pub Feed, pub Language);

impl Job for WriteSnippets {
    const NAME: &'static str = "snippets";
    type Answer = ([Result<Code, Refusal>; Dialect::ALL.len()], Dialect);

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Self::Answer>, Error> {
        given.answer(|scenario| {
            let snippets = Dialect::ALL.map(|dialect| snippet(scenario, dialect));
            let first = [terms_of(self.0.as_ref(), scenario).dialect, Dialect::Sql]
                .into_iter()
                .find(|&it| snippets[it as usize].is_ok());
            Ok((snippets, first.unwrap_or(Dialect::Java)))
        })
    }
}

impl Job for WriteJob {
    const NAME: &'static str = "job";
    type Answer = String;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<String>, Error> {
        given.answer(|scenario| {
            Ok(job(&simulate(scenario)?, self.0, self.1, &scenario.wording(self.2)).map_err(|it| it.message())?.0)
        })
    }
}
