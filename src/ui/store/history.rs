//! Undo and redo.

use std::sync::Arc;

use crate::scenario::Scenario;

const MOST_STEPS: usize = 5000;
/// Scenarios that differ only in settings share their events. Edits of the stream do not, so those of a long stream
/// are forgotten sooner.
const MOST_EVENTS_KEPT: usize = 500_000;

#[derive(Clone, Default)]
pub struct History {
    past: Vec<Arc<Scenario>>,
    future: Vec<Arc<Scenario>>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Notes the scenario that an edit is about to replace.
    pub fn remember(&mut self, replaced: Scenario) {
        self.future.clear();
        self.past.push(Arc::new(replaced));
        let mut events = 0;
        let too_old = self.past.windows(2).rposition(|pair| {
            events += if Arc::ptr_eq(&pair[0].events, &pair[1].events) { 0 } else { pair[0].events.len() };
            events > MOST_EVENTS_KEPT
        });
        self.past.drain(..too_old.map_or(0, |position| position + 1).max(self.past.len().saturating_sub(MOST_STEPS)));
    }

    pub fn undo(&mut self, present: &Scenario) -> Option<Scenario> {
        trade(&mut self.past, &mut self.future, present)
    }

    pub fn redo(&mut self, present: &Scenario) -> Option<Scenario> {
        trade(&mut self.future, &mut self.past, present)
    }
}

fn trade(from: &mut Vec<Arc<Scenario>>, to: &mut Vec<Arc<Scenario>>, present: &Scenario) -> Option<Scenario> {
    let restored = from.pop()?;
    to.push(Arc::new(present.clone()));
    Some(Arc::unwrap_or_clone(restored))
}
