//! Checks offers on a stream that is too long to run again between two frames.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Done, Given, Job, Settings};
use crate::{
    engine::simulate,
    explain::{Offer, Sought},
    scenario::{Error, Scenario},
    text::Message,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindOffers(pub Sought);

#[derive(Serialize, Deserialize)]
pub struct Found {
    label: Message,
    effect: Message,
    settings: Settings,
    /// Its events are then those of the job's own scenario. No diagnosis has two such mends.
    changes_events: bool,
}

impl Job for FindOffers {
    const NAME: &'static str = "offers";
    type Answer = Vec<Found>;

    fn work(self, given: Given, _: &mut dyn FnMut(f64)) -> Result<Done<Vec<Found>>, Error> {
        let asked = given.scenario.expect("offers are sought for a scenario");
        let mut done = Done { answer: Vec::new(), scenario: None };
        for Offer { label, effect, scenario } in self.0.offers(&simulate(&asked)?) {
            let changes_events = !Arc::ptr_eq(&scenario.events, &asked.events);
            done.answer.push(Found { label, effect, settings: Settings::of(&scenario), changes_events });
            done.scenario = changes_events.then_some(scenario).or(done.scenario);
        }
        Ok(done)
    }
}

impl Done<Vec<Found>> {
    pub fn offers(&self, asked: &Scenario) -> Vec<Offer> {
        let offer = |found: &Found| {
            let events = &self.scenario.as_ref().filter(|_| found.changes_events).unwrap_or(asked).events;
            let scenario = found.settings.with(events.clone()).ok()?;
            Some(Offer { label: found.label.clone(), effect: found.effect.clone(), scenario })
        };
        self.answer.iter().filter_map(offer).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::Subject;

    #[test]
    fn offers_come_back_as_they_were_found() {
        let json = r#"{"events": [{"time": 1000}, {"time": 9000000}, {"time": 2000}, {"time": 3000}],
            "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": 5000}]}"#;
        let scenario = Scenario::from_json(json).unwrap();
        for (sought, events) in [(Sought::Keeping(Subject::Row(2)), [4, 4].as_slice()), (Sought::Mending(0), &[3])] {
            let given = Given { scenario: Some(scenario.clone()), ..Given::default() };
            let offers = FindOffers(sought).work(given, &mut |_| {}).unwrap().offers(&scenario);
            assert_eq!(offers, sought.offers(&simulate(&scenario).unwrap()));
            assert_eq!(offers.iter().map(|offer| offer.scenario.events.len()).collect::<Vec<_>>(), events);
        }
    }
}
