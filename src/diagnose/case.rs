//! What the searches share: a run, the records that missed a window, and each source's traffic.

use std::cell::OnceCell;

use super::traffic::Traffic;
use crate::{
    export::JobTerms,
    run::{Miss, Run, StageRun},
    scenario::{Events, Kind, Setting, Watermarks},
};

pub struct Case<'a> {
    pub run: &'a Run,
    pub events: &'a Events,
    /// The first, where events meet the watermark.
    pub stage: StageRun<'a>,
    pub misses: Vec<Miss>,
    pub terms: &'a JobTerms,
    traffic: OnceCell<Vec<Traffic<'a>>>,
}

impl<'a> Case<'a> {
    pub fn new(run: &'a Run, terms: &'a JobTerms) -> Self {
        let stage = run.stage(0_u8);
        Self { run, events: &run.scenario().events, stage, misses: stage.misses(), terms, traffic: OnceCell::new() }
    }

    /// By source.
    pub fn traffic(&self) -> &[Traffic<'a>] {
        self.traffic.get_or_init(|| Traffic::of_each_source(self.run))
    }

    /// The stretch of event time that one result is about: a window's size, a session's gap, or a join's bounds. Where
    /// the settings name none, the usual time from one event to the next. `None` unless the stage goes by event time.
    pub fn length_ms(&self) -> Option<i64> {
        let usual_ms = || self.traffic().iter().map(|it| it.step_ms).max().unwrap_or(0).max(1);
        let windows = Some(self.stage.settings.windows).filter(|_| self.stage.settings.is_event_time())?;
        Some(
            windows
                .grid_ms()
                .filter(|_| windows.kind() == Kind::Cumulating)
                .map(|(step_ms, _)| step_ms)
                .or(windows.span_ms())
                .filter(|&it| it > 0)
                .unwrap_or_else(usual_ms),
        )
    }

    /// Where sources differ, with the longest delay and idle timeout.
    pub fn watermarks(&self) -> Option<Watermarks> {
        let scenario = self.run.scenario();
        scenario.watermarks.map(|first| Watermarks {
            delay_ms: self.delay_ms(),
            idle_after_ms: scenario.get(Setting::IdleAfter),
            ..first
        })
    }

    pub fn delay_ms(&self) -> i64 {
        self.run.scenario().all_watermarks().map(|watermarks| watermarks.delay_ms).max().unwrap_or(0)
    }
}
