//! Runs what is on the screen first. While a slow run is awaited, a partial run, which stops at the playhead, gives the
//! timeline its new picture. All that tells of the whole stream keeps the old run until the new one comes.

use std::{rc::Rc, sync::Arc};

use super::{
    model::{Model, PartialRun, RunStatus},
    place::View,
    request::RequestId,
    state::State,
};
use crate::{explain::Subject, run::Run};

/// Further into the stream than this, a partial run would come hardly sooner than the whole.
const MOST_SHARE_OF_ROWS: f64 = 0.75;

impl State {
    /// The processing time at the playhead, if a run up to there is worth making.
    pub(super) fn partial_run_through_ms(&self) -> Option<i64> {
        let run = Some(&self.model.run).filter(|_| self.can_show_partial_run())?;
        let through_ms = run.clock_ms(self.model.placed_step);
        let rows = run.arrived(run.step_at_clock(through_ms)).len();
        (rows as f64 <= MOST_SHARE_OF_ROWS * run.arrival_order().len() as f64).then_some(through_ms)
    }

    /// The other views show what becomes of events later on, and a playhead that moves may pass the run's end.
    fn can_show_partial_run(&self) -> bool {
        let model = &self.model;
        model.has_run
            && model.place.view == View::Timeline
            && !self.playback.is_moving()
            && self.playback.step() == model.placed_step
            && Arc::ptr_eq(&model.run.scenario().events, &model.scenario().events)
    }

    pub(super) fn receive_partial_run(&mut self, request: RequestId, run: Rc<Run>) {
        let RunStatus::Waiting { earliest, latest } = self.model.run_status else { return };
        let least = self.model.partial.as_ref().map_or(earliest, |shown| shown.request);
        if !(least..=latest).contains(&request) {
            return;
        }
        self.model().partial = Some(PartialRun { request, run, step: 0, selection: None });
        self.find_place_in_partial_run();
    }

    /// The run is given up if the playhead has gone past its end.
    pub(super) fn find_place_in_partial_run(&mut self) {
        let Model { partial, place, .. } = self.model();
        *partial = partial.take().and_then(|PartialRun { request, run, .. }| {
            let step = place.position.find(&run).filter(|&step| step < run.last_step())?;
            let selection = place.selection.as_ref().and_then(|it| Subject::find_arrived(&run, it, step));
            Some(PartialRun { request, run, step, selection })
        });
    }

    pub(super) fn drop_outdated_partial_run(&mut self) {
        let is_awaited = |partial: &PartialRun| matches!(self.model.run_status, RunStatus::Waiting { earliest, .. } if earliest <= partial.request);
        if self.model.partial.as_ref().is_some_and(|partial| !(is_awaited(partial) && self.can_show_partial_run())) {
            self.model().partial = None;
        }
    }
}
