//! Keeps the run on the screen up to date with the present scenario, and the reader's place in it.

use std::{rc::Rc, sync::Arc};

use super::{
    effect::Effect,
    model::RunStatus,
    place::{Place, Position},
    request::RequestId,
    state::State,
};
use crate::{
    explain::Subject,
    run::{Run, simulate},
    scenario::{Anchor, Error, Events, RowMoves, Scenario, Selection, Stage, Windows},
    scene::KeyChart,
    text::msg,
};

pub(super) fn empty_run() -> Run {
    simulate(&Scenario::new(Events::default(), None, Stage::new(Windows::Global))).expect("an empty stream runs")
}

impl State {
    /// Where the reader is now. An edit that leaves the playhead alone keeps its name, so that a slider moved there and
    /// back ends on the step at which it began.
    pub(super) fn place(&self) -> Place {
        let (model, step) = (&self.model, self.playback.settled_step());
        if !model.has_run || step == model.placed_step {
            return model.place.clone();
        }
        let position = Position::of_step(&model.run, step).after(&model.moves_since_run, &model.scenario().events);
        Place { position, ..model.place.clone() }
    }

    /// Shows the present scenario, which has nothing to do with the one before.
    pub(super) fn show_afresh(&mut self, place: Place) {
        self.stop_waiting(RunStatus::Cancelled);
        self.playback = self.playback.resting_at(0);
        let model = self.model();
        (model.place, model.has_run, model.placed_step, model.selection) = (place, false, 0, None);
        (model.held_at, model.gesture, model.hold) = (None, None, None);
        (model.story, model.answer_shown_at, model.asks_why) = (None, None, false);
        (model.run, model.moves_since_run) = (Rc::new(empty_run()), RowMoves::default());
        model.keys = Rc::new(KeyChart::new(&model.run.scenario().events, ""));
        self.run_again(false);
    }

    /// Shows the present scenario, which an edit has just made out of `before`. The reader was at `place`.
    pub(super) fn show_edited(&mut self, before: &Scenario, mut place: Place, moves: &RowMoves) {
        if before.runs_like(self.model.scenario()) {
            return;
        }
        let (step, events) = (self.playback.settled_step(), self.model.scenario().events.clone());
        if self.model.has_run && self.model.moves_since_run == RowMoves::default() {
            place.position = place.position.tied_to_moment(&self.model.run, step);
        }
        place.position = place.position.after(moves, &events);
        place.selection = place.selection.and_then(|selection| match selection {
            Selection::Row(id) => moves.new_id(id).map(Selection::Row),
            Selection::WindowOf(id) => moves.new_id(id).map(Selection::WindowOf),
            Selection::Pair(one, other) => Some(Selection::Pair(moves.new_id(one)?, moves.new_id(other)?)),
            other => Some(other),
        });
        let model = self.model();
        (model.place, model.placed_step, model.story) = (place, step, None);
        model.hold = model.hold.and_then(|row| row.map_or(Some(None), |id| moves.new_id(id).map(Some)));
        model.moves_since_run = model.moves_since_run.then(moves);
        self.run_again(Arc::ptr_eq(&before.events, &events));
    }

    /// `has_same_events` is about the request that may be under way.
    pub(super) fn run_again(&mut self, has_same_events: bool) {
        let scenario = self.model.scenario().clone();
        self.model().wording = Rc::new(scenario.wording(self.model.language()));
        let is_on_screen = self.model.has_run && self.model.run.scenario().runs_like(&scenario);
        let run = match is_on_screen {
            true => Some(Ok(self.model.run.clone())),
            false => (self.run_briefly)(&scenario).map(|run| run.map(Rc::new)),
        };
        match run {
            Some(Ok(run)) => {
                self.stop_waiting(RunStatus::Fresh);
                self.show(run);
            }
            Some(Err(error)) => {
                self.stop_waiting(RunStatus::Failed(error));
                self.find_selection();
            }
            None => {
                let through_ms = self.partial_run_through_ms();
                let latest = self.request(|request| Effect::Run { request, scenario: scenario.into(), through_ms });
                let earliest = match self.model.run_status {
                    RunStatus::Waiting { earliest, .. } if has_same_events => earliest,
                    _ => latest,
                };
                (self.model().run_status, self.model().run_percent) = (RunStatus::Waiting { earliest, latest }, None);
                self.find_selection();
            }
        }
    }

    pub(super) fn stop_waiting(&mut self, status: RunStatus) {
        if matches!(std::mem::replace(&mut self.model().run_status, status), RunStatus::Waiting { .. }) {
            self.ask(Effect::StopRun);
        }
    }

    pub(super) fn receive_run(&mut self, request: RequestId, run: Result<Rc<Run>, Error>) {
        let RunStatus::Waiting { earliest, latest } = self.model.run_status else { return };
        match run {
            Ok(run) if (earliest..=latest).contains(&request) => {
                let still_waiting = RunStatus::Waiting { earliest: request, latest };
                self.model().place = self.place();
                self.model().partial.take_if(|partial| partial.request <= request);
                self.model().run_status = if request == latest { RunStatus::Fresh } else { still_waiting };
                self.show(run);
            }
            // The edit stays: it may be one of several, and Undo takes it back.
            Err(error) if request == latest => self.model().run_status = RunStatus::Failed(error),
            _ => {}
        }
    }

    /// Takes a run of the present events.
    fn show(&mut self, run: Rc<Run>) {
        let model = self.model();
        let is_first = !std::mem::replace(&mut model.has_run, true);
        if !Arc::ptr_eq(&run.scenario().events, &model.run.scenario().events) {
            model.keys = Rc::new(KeyChart::new(&run.scenario().events, &model.place.key_search));
        }
        (model.run, model.moves_since_run) = (run, RowMoves::default());
        let (was_playing, step) = (self.playback.is_playing, self.playback.settled_step());
        if !self.go_to_place() {
            if is_first {
                self.inform(msg!("link-no-such-step"));
            }
            self.rest_at(step.min(self.model.run.last_step()));
        }
        if was_playing {
            self.playback = self.playback.playing_to(self.model.run.last_step());
        }
    }

    /// Puts the playhead and the selection where the place says. False if the run has no such step.
    pub(super) fn go_to_place(&mut self) -> bool {
        self.find_selection();
        let model = &self.model;
        if !model.has_run {
            return true;
        }
        let back = model.moves_since_run.reversed(model.run.scenario().events.len());
        let step = model.place.position.after(&back, &model.run.scenario().events).find(&model.run);
        step.into_iter().for_each(|step| self.rest_at(step));
        step.is_some()
    }

    fn rest_at(&mut self, step: u32) {
        self.playback = self.playback.resting_at(step);
        self.model().placed_step = step;
    }

    pub(super) fn seek(&mut self, anchor: Anchor) {
        self.model().place.position = anchor.into();
        self.go_to_place();
    }

    pub(super) fn select(&mut self, selection: Option<Selection>) {
        (self.model().place.selection, self.model().asks_why) = (selection, false);
        self.find_selection();
    }

    /// `subject` is of `run`, which is on the screen. Its rows may since have moved.
    pub(super) fn select_shown(&mut self, run: &Run, subject: Option<Subject>) {
        let selection = subject.and_then(|subject| match subject.selection(run)? {
            Selection::Row(id) => self.model.moves_since_run.new_id(id).map(Selection::Row),
            Selection::Pair(..) if self.model.moves_since_run != RowMoves::default() => None,
            other => Some(other),
        });
        self.select(selection);
        self.model().asks_why = true;
    }

    /// A selection is given up only when the run of the present scenario lacks it.
    fn find_selection(&mut self) {
        let model = self.model();
        let shown = model.place.selection.clone().and_then(|selection| match selection {
            Selection::Row(id) => model.moves_since_run.old_id(id).map(Selection::Row),
            Selection::Pair(..) if model.moves_since_run != RowMoves::default() => None,
            other => Some(other),
        });
        let step = model.place.position.find(&model.run).unwrap_or(model.placed_step);
        model.selection = shown.filter(|_| model.has_run).and_then(|it| Subject::find(&model.run, &it, step));
        let is_no_row = model.selected_row().is_some_and(|id| id as usize >= model.scenario().events.len());
        if is_no_row || (model.selection.is_none() && model.is_run_fresh()) {
            model.place.selection = None;
        }
        self.find_place_in_partial_run();
    }
}
