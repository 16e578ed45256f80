//! A stage's results.

use super::StageRun;
use crate::engine::{Firing, FiringId, RecordId, StepIndex, Window, WindowId, effective_evictor, effective_trigger};

impl<'a> StageRun<'a> {
    /// In order of firing.
    pub fn firings(self) -> &'a [Firing] {
        &self.log.firings
    }

    pub fn firings_by(self, step: StepIndex) -> &'a [Firing] {
        &self.log.firings[..self.log.firings.partition_point(|firing| firing.step <= step)]
    }

    pub fn firing(self, id: FiringId) -> &'a Firing {
        &self.log.firings[id as usize]
    }

    /// A window's firings up to a step.
    pub fn firings_of(self, id: WindowId, step: StepIndex) -> &'a [FiringId] {
        let all = self.data.firings_by_window.get(id);
        &all[..all.partition_point(|&firing| self.firing(firing).step <= step)]
    }

    pub fn next_firing(self, id: WindowId, step: StepIndex) -> Option<&'a Firing> {
        let next = self.data.firings_by_window.get(id).get(self.firings_of(id, step).len());
        next.map(|&firing| self.firing(firing))
    }

    /// The records behind a result, roughly newest first.
    pub fn members_of(self, id: FiringId) -> impl Iterator<Item = RecordId> {
        let firing = self.firing(id);
        let evicts_after = effective_evictor(self.settings).is_some_and(|evictor| evictor.after);
        let seen = self.linked(firing.window, firing.head, 0, firing.step);
        let seen =
            seen.filter(move |&(record, _)| self.log.slices.is_empty() || self.arrival_step(record) < firing.step);
        let seen = seen.filter(move |&(_, evicted)| evicted > firing.step || (evicts_after && evicted == firing.step));
        seen.map(|(record, _)| record).take(firing.elements as usize)
    }

    /// Whether an earlier result came from the same window, or from a session that has merged into it.
    pub fn is_update(self, id: FiringId) -> bool {
        let (firing, key) = (self.firing(id), self.window(self.firing(id).window).key);
        let has_fired = |window: WindowId| !self.firings_of(window, firing.step - 1).is_empty();
        let is_part = |window: &Window| {
            window.merged_into.is_some() && window.closed < firing.step && window.bounds.touches(firing.bounds)
        };
        let mut near = self.windows_near(key, firing.bounds.start_ms, firing.bounds.end_ms).flatten();
        has_fired(firing.window) || near.any(|&window| is_part(self.window(window)) && has_fired(window))
    }

    /// The later result that corrects this one: the same window's, or that of the session it merged into.
    /// Results of a window that purges or has no end each stand for themselves.
    pub fn replacement(self, id: FiringId) -> Option<&'a Firing> {
        if effective_trigger(self.settings).purge || !self.settings.windows.has_bounds() {
            return None;
        }
        let (mut window, mut step) = (self.firing(id).window, self.firing(id).step);
        loop {
            if let Some(next) = self.next_firing(window, step) {
                return Some(next);
            }
            (window, step) = (self.window(window).merged_into?, self.window(window).closed);
        }
    }
}
