//! The jobs of the Tune view, and the making of a generated stream.

use serde::{Deserialize, Serialize};

use super::job::{Done, Given, Job};
use crate::{
    run::simulate,
    scenario::{Error, Recipe},
    scene::{Theme, lags, to_svg},
    text::Language,
    tune::{self, Comparison, Filter, Goal, Knob, Profile, Recommendation, SourceLags, Sweep, Table, Waits},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Generate(pub Recipe);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MeasureDisorder;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SweepKnob(pub Knob);

/// With the most events that may be lost.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MeetTarget(pub Knob, pub usize);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CompareWithLossless(pub Filter);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recommend {
    pub most_lost: usize,
    pub most_wait_ms: Option<i64>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MeasureWaits {
    pub language: Language,
    pub theme: Theme,
}

/// Ready to be shown, so that the page needs none of the code that makes them.
#[derive(Serialize, Deserialize)]
pub struct ShownWaits {
    pub parts: Option<Table>,
    /// There may be no parts even so: a join gives its pairs without waiting.
    pub has_live_results: bool,
    pub lags_svg: Option<String>,
    pub idle_timeouts: Option<Table>,
}

impl Job for Recommend {
    const NAME: &'static str = "recommend";
    type Answer = Recommendation;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Recommendation>, Error> {
        given.answer(|scenario| tune::recommend(scenario, self.most_lost, self.most_wait_ms))
    }
}

impl Job for MeasureWaits {
    const NAME: &'static str = "waits";
    type Answer = ShownWaits;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<ShownWaits>, Error> {
        given.answer(|scenario| {
            let (run, wording, timeouts) =
                (simulate(scenario)?, scenario.wording(self.language), tune::idle_timeouts(scenario));
            Ok(ShownWaits {
                parts: Waits::of(&run).map(|waits| waits.table(&wording)),
                has_live_results: !run.stage(0_u8).live_firings().is_empty(),
                lags_svg: SourceLags::of(&run).map(|it| to_svg(&lags::draw(&it, scenario, &wording), self.theme, "")),
                idle_timeouts: (!timeouts.is_empty()).then(|| tune::idle_table(&timeouts, &wording)),
            })
        })
    }
}

impl Job for Generate {
    const NAME: &'static str = "generate";
    /// The disorder of the stream that was made.
    type Answer = Profile;

    fn work(self, _: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Profile>, Error> {
        let scenario = self.0.scenario()?;
        progress(0.6);
        Ok(Done { answer: tune::profile(&scenario), scenario: Some(scenario) })
    }
}

impl Job for MeasureDisorder {
    const NAME: &'static str = "disorder";
    type Answer = Profile;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Profile>, Error> {
        given.answer(|scenario| Ok(tune::profile(scenario)))
    }
}

impl Job for SweepKnob {
    const NAME: &'static str = "sweep";
    type Answer = Sweep;

    fn work(self, given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Sweep>, Error> {
        given.answer(|scenario| tune::sweep(scenario, self.0, &[], progress))
    }
}

impl Job for MeetTarget {
    const NAME: &'static str = "target";
    type Answer = Goal;

    fn work(self, given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Goal>, Error> {
        given.answer(|scenario| tune::honest_goal(scenario, self.0, self.1, progress))
    }
}

impl Job for CompareWithLossless {
    const NAME: &'static str = "lossless";
    type Answer = Comparison;

    fn work(self, given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Comparison>, Error> {
        given.answer(|scenario| tune::compare(scenario, &self.0, progress))
    }
}
