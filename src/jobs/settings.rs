//! A scenario without its events, which are large and travel apart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scenario::{Error, Events, Scenario};

#[derive(Serialize, Deserialize)]
pub struct Settings(String);

impl Settings {
    pub fn of(scenario: &Scenario) -> Self {
        Self(scenario.with_events(Arc::default()).to_compact_json())
    }

    pub fn with(&self, events: Arc<Events>) -> Result<Scenario, Error> {
        Ok(Scenario::from_json(&self.0)?.with_events(events))
    }
}
