//! What each action does.

use std::{rc::Rc, sync::Arc};

use yew::Reducible;

use super::{Action, Model, Notice, Playback};
use crate::{
    engine::{Run, simulate_briefly},
    explain::Subject,
    scenario::{
        Error, Named, Scenario,
        link::{Anchor, Link},
    },
    scene::{Cameras, KeyChart, Theme},
    text::msg,
    ui::{lessons::Bookmark, pages::Page, views::View},
};

#[derive(Clone)]
pub struct State {
    pub model: Rc<Model>,
    pub playback: Playback,
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = (*self).clone();
        state.apply(action);
        if let Some(last) = state.model.held_at {
            state.playback = state.playback.held_at(last);
        }
        Rc::new(state)
    }
}

impl State {
    pub fn apply(&mut self, action: Action) {
        let (run, playback) = (self.model.run.clone(), self.playback);
        match action {
            Action::Open(scenario, anchor) => self.open_or_complain(scenario, anchor),
            Action::Borrow(scenario, anchor) => self.borrow(scenario, anchor),
            Action::Follow(link) => self.follow(&link),
            Action::Edit(scenario) => _ = self.edit(scenario, false),
            Action::Drag(scenario) => _ = self.edit(scenario, true),
            Action::Release => self.model().is_dragging = false,
            Action::Add(scenario, id) => {
                if self.edit(scenario, false) {
                    self.select(Some(Subject::Row(id)));
                    self.apply(Action::SeekAnchor(Anchor::Event(id)));
                }
            }
            Action::Receive(scenario, run) => self.receive(&scenario, run),
            Action::Undo => self.travel(false),
            Action::Redo => self.travel(true),

            Action::PlayOrPause if playback.is_playing => self.playback = playback.paused(),
            Action::PlayOrPause => {
                let from = if playback.step() == run.last_step() { playback.resting_at(0) } else { playback };
                self.playback = from.playing_to(run.last_step());
                self.model().cameras = self.model.cameras.map(|camera| camera.for_play(&run));
            }
            Action::Step { forward } => self.playback = playback.stepped(forward, run.last_step()),
            Action::Seek(step) => self.playback = playback.resting_at(step.min(run.last_step())),
            Action::SeekAnchor(anchor) if self.model.awaited.is_some() => self.model().awaited = Some(anchor),
            Action::SeekAnchor(anchor) => self.playback = playback.resting_at(run.step_of_anchor(anchor)),
            Action::Hurry(anchor) => self.playback = playback.hurrying_to(run.step_of_anchor(anchor)),
            Action::HoldAt(anchor) => self.model().held_at = anchor.map(|anchor| run.step_of_anchor(anchor)),
            Action::SetSpeed(speed) => self.playback.speed = speed,
            Action::Advance { seconds } => self.playback = playback.advanced(seconds, run.last_step()),

            Action::Select(subject) => self.select(subject),
            Action::Aim(clock, camera) => self.model().cameras[clock as usize] = camera,
            Action::SearchKeys(search) => {
                self.model().keys = Rc::new(KeyChart::new(&run.scenario().events, &search));
                self.model().key_search = search;
            }
            Action::Point(path) if path != self.model.pointed => self.model().pointed = path,
            Action::Point(_) => {}
            Action::GoTo(page) => {
                self.give_back();
                (self.model().page, self.model().bookmark) = (page, None);
            }
            Action::Turn(bookmark) => self.model().bookmark = Some(bookmark),
            Action::Show(view) => self.model().view = view,
            Action::ShowTable(shows) => self.model().shows_table = shows,
            Action::Declare(declared_as) => self.model().declared_as = declared_as,
            Action::Speak(language) => self.model().wording = Rc::new(run.scenario().wording(language)),
            Action::Dress(theme) => self.model().theme = theme,
            Action::Present(is_presenting) => self.model().is_presenting = is_presenting,
            Action::HideFuture(hides) => self.model().hides_future = hides,
            Action::Complain(message) => self.model().notice = Some(Notice::Complaint(message)),
            Action::Inform(message) => self.model().notice = Some(Notice::Information(message)),
            Action::Dismiss => self.model().notice = None,
        }
    }

    fn model(&mut self) -> &mut Model {
        Rc::make_mut(&mut self.model)
    }

    /// While a run is awaited, a row may be in the scenario and not in the run on screen, or the other way round.
    fn select(&mut self, subject: Option<Subject>) {
        let rows = self.model.scenario.events.len().min(self.model.run.scenario().events.len());
        self.model().selection = subject.filter(|subject| !matches!(*subject, Subject::Row(id) if id as usize >= rows));
    }

    /// The one place where the scenario changes. On an error nothing does.
    fn run(&mut self, scenario: Scenario, anchor: Anchor) -> Result<(), Error> {
        let awaited = match simulate_briefly(&scenario) {
            Some(run) => run.map(|run| self.show(run.into(), anchor)).map(|()| None),
            None => scenario.check().map(|()| Some(anchor)),
        }?;
        let model = self.model();
        (model.scenario, model.awaited, model.notice) = (scenario, awaited, None);
        self.select(self.model.selection);
        Ok(())
    }

    fn show(&mut self, run: Rc<Run>, anchor: Anchor) {
        let resting = self.playback.resting_at(run.step_of_anchor(anchor));
        self.playback = if self.playback.is_playing { resting.playing_to(run.last_step()) } else { resting };
        self.model().show(run);
    }

    /// A run that a slider has already left behind is still shown on the way, if it is of the same events.
    fn receive(&mut self, scenario: &Scenario, run: Result<Rc<Run>, Error>) {
        let has_events = |other: &Scenario| Arc::ptr_eq(&scenario.events, &other.events);
        let Some(anchor) = self.model.awaited else { return };
        let is_newest = *scenario == self.model.scenario;
        match run {
            Ok(run) if is_newest || has_events(&self.model.scenario) => self.show(run, anchor),
            Err(error) if is_newest && has_events(self.model.run.scenario()) => {
                self.model().scenario = self.model.run.scenario().clone();
                self.model().notice = Some(Notice::Refusal(error));
            }
            // The events stay, so that other settings can be tried on them.
            Err(error) if is_newest => self.apply(Action::Complain(error.message())),
            _ => {}
        }
        self.model().awaited = Some(anchor).filter(|_| !is_newest);
    }

    fn anchor(&self) -> Anchor {
        self.model.awaited.unwrap_or_else(|| self.model.run.anchor_of_step(self.playback.step()))
    }

    /// Whether the edit was taken.
    fn edit(&mut self, scenario: Scenario, is_dragged: bool) -> bool {
        if self.model.bookmark.is_some() {
            self.apply(Action::Inform(msg!("lesson-is-fixed")));
            return false;
        }
        let replaced = self.model.scenario.clone();
        if scenario == replaced {
            self.model().notice = None;
            return true;
        }
        if let Err(error) = self.run(scenario, self.anchor()) {
            self.model().notice = Some(Notice::Refusal(error));
            return false;
        }
        let model = self.model();
        if !(is_dragged && model.is_dragging) {
            Rc::make_mut(&mut model.history).remember(replaced);
        }
        model.is_dragging = is_dragged;
        true
    }

    fn travel(&mut self, forward: bool) {
        let (mut history, present) = ((*self.model.history).clone(), &self.model.scenario);
        let restored = if forward { history.redo(present) } else { history.undo(present) };
        if restored.is_some_and(|scenario| self.run(scenario, self.anchor()).is_ok()) {
            (self.model().history, self.model().is_dragging) = (Rc::new(history), false);
        }
    }

    /// Shows a scenario that has nothing to do with the last one.
    fn start_afresh(&mut self, scenario: Scenario, anchor: Anchor) -> Result<(), Error> {
        self.playback = self.playback.resting_at(self.playback.step());
        let search = std::mem::take(&mut self.model().key_search);
        self.run(scenario, anchor).inspect_err(|_| self.model().key_search = search)?;
        // Until its run is there, its windows are shown without events.
        let blank = self.model.awaited.and_then(|_| simulate_briefly(&self.model.scenario.with_events(Arc::default())));
        blank.into_iter().flatten().for_each(|run| self.show(run.into(), Anchor::Start));
        let model = self.model();
        (model.selection, model.cameras, model.is_dragging) = (None, Cameras::default(), false);
        Ok(())
    }

    fn open_or_complain(&mut self, scenario: Scenario, anchor: Anchor) {
        let (replaced, mut history) =
            self.model.set_aside.clone().unwrap_or((self.model.scenario.clone(), self.model.history.clone()));
        if replaced != scenario {
            Rc::make_mut(&mut history).remember(replaced);
        }
        match self.start_afresh(scenario, anchor) {
            Ok(()) => {
                let model = self.model();
                (model.history, model.set_aside, model.page) = (history, None, Page::Playground);
                model.bookmark = None;
                model.openings += 1;
            }
            Err(error) => self.apply(Action::Complain(error.message())),
        }
    }

    fn borrow(&mut self, scenario: Scenario, anchor: Anchor) {
        let own = (self.model.scenario.clone(), self.model.history.clone());
        match self.start_afresh(scenario, anchor) {
            Ok(()) => {
                self.model().set_aside.get_or_insert(own);
                self.model().history = Rc::default();
            }
            Err(error) => self.apply(Action::Complain(error.message())),
        }
    }

    fn give_back(&mut self) {
        if let Some((scenario, history)) = self.model().set_aside.take()
            && self.start_afresh(scenario, Anchor::Start).is_ok()
        {
            (self.model().history, self.model().hides_future) = (history, false);
            self.model().view = View::default();
        }
    }

    fn follow(&mut self, link: &Link) {
        let bookmark = Bookmark::of_link(link);
        if self.model.bookmark.as_ref().is_some_and(|open| bookmark.as_ref().is_none_or(|next| next.id != open.id)) {
            self.apply(Action::GoTo(Page::default()));
        }
        link.language().into_iter().for_each(|language| self.apply(Action::Speak(language)));
        let model = self.model();
        model.theme = link.get("theme").and_then(Theme::from_name).unwrap_or(model.theme);
        model.view = link.get("view").and_then(View::from_name).unwrap_or_default();
        (model.is_embedded, model.is_presenting) = (link.is_on("embed"), link.is_on("present"));
        model.hides_future = link.get("future") == Some("hidden");
        let anchor = link.anchor();
        match link.scenario() {
            Ok(Some(scenario)) => self.open_or_complain(scenario, anchor.clone().ok().flatten().unwrap_or_default()),
            Ok(None) => anchor.iter().flatten().for_each(|&anchor| self.apply(Action::SeekAnchor(anchor))),
            Err(error) => self.apply(Action::Complain(msg!("notice-bad-link", cause = error.message()))),
        }
        if let Err(error) = anchor {
            self.apply(Action::Complain(error.message()));
        }
        if let Some(page) = Page::of_link(link).filter(|&page| page != self.model.page) {
            self.apply(Action::GoTo(page));
        }
        self.model().bookmark = bookmark;
    }
}
