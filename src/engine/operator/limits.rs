//! Stops a stage whose work is out of proportion to its input.

use crate::{
    scenario::{Error, limits},
    text::msg,
};

/// How much work a run may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Up to the limits in `docs/limits.md`.
    Full,
    /// A few milliseconds. A run that is refused for its work may still succeed with [`Self::Full`].
    Brief,
}

pub struct Work {
    position: usize,
    most_windows: usize,
    most_firings: usize,
    most_memberships: usize,
    most_evictor_visits: usize,
    most_slice_visits: usize,
    firings: usize,
    evictor_visits: usize,
    slice_visits: usize,
}

impl Work {
    pub fn new(position: usize, events: usize, stages: usize, effort: Effort) -> Self {
        let most = |allowance: limits::Allowance, brief: usize| match effort {
            Effort::Full => allowance.for_stage(events, stages),
            Effort::Brief => brief,
        };
        Self {
            position,
            most_windows: most(limits::WINDOWS, 75_000),
            most_firings: most(limits::RESULTS, 75_000),
            most_memberships: most(limits::MEMBERSHIPS, 300_000),
            most_evictor_visits: most(limits::EVICTOR_VISITS, 2_000_000),
            most_slice_visits: most(limits::SLICE_VISITS, 2_000_000),
            firings: 0,
            evictor_visits: 0,
            slice_visits: 0,
        }
    }

    pub fn check_windows(&self, windows: usize) -> Result<(), Error> {
        let limit = self.most_windows;
        if windows <= limit { Ok(()) } else { Err(self.refusal(msg!("limit-windows", limit = limit))) }
    }

    pub fn check_memberships(&self, memberships: usize) -> Result<(), Error> {
        if memberships <= self.most_memberships {
            Ok(())
        } else {
            Err(self.too_many_memberships(self.most_memberships))
        }
    }

    pub fn count_firing(&mut self) -> Result<(), Error> {
        self.firings += 1;
        let limit = self.most_firings;
        if self.firings <= limit { Ok(()) } else { Err(self.refusal(msg!("limit-results", limit = limit))) }
    }

    pub fn count_evictor_visits(&mut self, visits: usize) -> Result<(), Error> {
        self.evictor_visits += visits;
        let limit = self.most_evictor_visits;
        if self.evictor_visits <= limit {
            Ok(())
        } else {
            Err(self.refusal(msg!("limit-evictor-visits", limit = limit)))
        }
    }

    /// Each visit stands for at least one event in one window.
    pub fn count_slice_visits(&mut self, visits: usize) -> Result<(), Error> {
        self.slice_visits += visits;
        if self.slice_visits <= self.most_slice_visits {
            Ok(())
        } else {
            Err(self.too_many_memberships(self.most_slice_visits))
        }
    }

    #[cold]
    pub fn too_many_memberships(&self, limit: usize) -> Error {
        self.refusal(msg!("limit-memberships", limit = limit))
    }

    #[cold]
    fn refusal(&self, cause: crate::text::Message) -> Error {
        Error::at(format!("windows[{}]", self.position), cause)
    }
}
