//! A change to the scenario that has been run, and found to do what it says.

use crate::{
    engine::{Run, effective_evictor},
    scenario::Scenario,
    text::{Message, msg},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: Message,
    /// What else it changes.
    pub effect: Message,
    pub scenario: Scenario,
}

/// Checking offers takes a few runs, and some dozens at worst. Up to this much work in each, nobody notices.
const QUICK_WORK: usize = 60_000;

/// Whether offers can be checked unasked.
pub fn is_quick_to_rerun(run: &Run) -> bool {
    let steps = run.last_step() as usize;
    let work = run.stages().map(|stage| {
        let has_evictor = effective_evictor(stage.settings).is_some() && steps <= QUICK_WORK;
        let visits = if has_evictor { stage.firings().iter().map(|firing| firing.elements as usize).sum() } else { 0 };
        steps.saturating_mul(stage.settings.windows.overlap() as usize).saturating_add(visits)
    });
    work.fold(0, usize::saturating_add) <= QUICK_WORK
}

/// How the totals differ between two runs.
pub(super) fn totals(before: &Run, after: &Run) -> Message {
    let (before, after) = (before.summary(), after.summary());
    let change = |before: usize, after: usize| {
        if before == after {
            msg!("offer-same", count = after)
        } else {
            msg!("offer-change", before = before, after = after)
        }
    };
    msg!("offer-totals", results = change(before.results, after.results), late = change(before.late, after.late))
}
