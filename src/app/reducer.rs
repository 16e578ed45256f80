//! What each action does.

use std::rc::Rc;

use super::{
    action::Action,
    content::Content,
    effect::Effect,
    lesson::Course,
    model::{Notice, RunStatus, Source},
    panels::Panel,
    place::View,
    reply::Reply,
    request::RequestId,
    state::State,
};
use crate::{
    scenario::{Error, RowMoves, Selection},
    scene::KeyChart,
    text::{Language, Message},
};

impl State {
    /// # Errors
    /// Only for typed text that is refused. Any other refusal becomes a notice.
    pub fn apply(&mut self, action: Action) -> Result<(), Error> {
        let is_typed = matches!(action, Action::Type(_) | Action::TypeLine { .. });
        let is_input = !matches!(
            action,
            Action::Advance { .. }
                | Action::Reply(..)
                | Action::Point(_)
                | Action::ListDrafts
                | Action::ProgressChanged(_)
                | Action::PlayOrPause
        );
        if is_input {
            self.interrupt_story();
        }
        if matches!(action, Action::GoTo(_) | Action::OpenStudio(_) | Action::ShowCourse) {
            self.model().notice.take_if(|notice| matches!(notice, Notice::Information(_)));
        }
        let outcome = self.reduce(action);
        self.settle();
        if let Some(error) = outcome.as_ref().err().filter(|_| !is_typed) {
            self.model().notice = Some(Notice::Refusal(error.clone()));
            return Ok(());
        }
        outcome
    }

    /// What must hold after any action.
    pub(super) fn settle(&mut self) {
        self.model.held_at.into_iter().for_each(|last| self.playback = self.playback.held_at(last));
        self.drop_outdated_partial_run();
        self.fetch_course_if_needed();
        self.start_saves();
    }

    fn reduce(&mut self, action: Action) -> Result<(), Error> {
        let (playback, last) = (self.playback, self.model.run.last_step());
        match action {
            Action::Follow(address) => self.follow(address, false),
            Action::GoTo(page) => self.go_to(page),
            Action::OpenStudio(link) => self.open_studio(link),
            Action::ShowCourse => self.show_course(),
            Action::Stage(scenario, anchor, view, selection) => self.show_frame(scenario, anchor, view, selection),
            Action::ShowJob { scenario, has_own_events, reading, name } => {
                self.show_job(scenario, has_own_events, reading, name)
            }
            Action::Open(scenario, anchor, view) => {
                let mut place = self.model.place.afresh(anchor);
                place.view = view.unwrap_or(place.view);
                self.open(Content::new(scenario), false, place);
            }
            Action::OpenFile { file, may_hold_events } => self.open_file(file, may_hold_events),
            Action::OpenDraft(id) => self.open_draft(id),
            Action::CancelOpening => self.stop_opening(),
            Action::ChangeImport(job) => self.model().upload.iter_mut().for_each(|upload| upload.job = job.clone()),
            Action::CloseImport => self.model().upload = None,
            Action::OpenImport(scenario, anchor, view) => self.open_import(scenario, anchor, view),
            Action::ListDrafts => self.list_drafts(),
            Action::DeleteDraft(id) => self.delete_draft(id),
            Action::RetrySaving => self.retry_saving(),

            Action::Edit(edit) | Action::Type(edit) => self.edit(&edit, None)?,
            Action::TypeLine { line, replaces } => self.type_line(line, replaces)?,
            Action::EditAsShown(edit) => self.edit_as_shown(edit)?,
            Action::Adjust(gesture, edit) => self.edit(&edit, Some(gesture))?,
            Action::Grab(row) => self.grab(row),
            Action::Drag(edit) => self.drag(edit)?,
            Action::Release => (self.model().gesture, self.model().hold) = (None, None),
            Action::Compare(action) => self.compare(action)?,
            Action::SetTarget(target) => {
                let content = Content { tune_target: Some(target), ..self.model.content().clone() };
                self.change(content, RowMoves::default(), None)?;
            }
            Action::SetWait(tune_wait) => {
                self.change(Content { tune_wait, ..self.model.content().clone() }, RowMoves::default(), None)?;
            }
            Action::Undo if self.model.can_restore_progress() => self.restore_progress(),
            Action::Undo => self.travel(false),
            Action::Redo => self.travel(true),
            Action::CancelRun if self.model.is_run_fresh() => {}
            Action::CancelRun => self.stop_waiting(RunStatus::Cancelled),
            Action::RunProgress(share) => self.model().run_percent = Some((share * 100.0) as u8),
            Action::OpenJoin(scenario) => self.open_join(scenario),
            Action::OpenPart(edit) => self.open_part(&edit),
            Action::RetryRun => {
                (self.model().place, self.model().placed_step) = (self.place(), playback.settled_step());
                self.run_again(true);
            }

            Action::PlayOrPause | Action::Step { .. } | Action::Jump { .. } | Action::Seek(_)
                if !self.model.has_run => {}
            Action::PlayOrPause if playback.is_playing => {
                self.touch_story();
                self.playback = playback.paused()
            }
            Action::PlayOrPause => {
                self.touch_story();
                let from = if playback.step() == last { playback.resting_at(0) } else { playback };
                let story_goal = self.model.story.map(|story| story.goal).filter(|&goal| goal > from.step());
                self.playback = from.playing_to(story_goal.unwrap_or(last));
                self.model().place.cameras = self.model.place.cameras.map(|camera| camera.for_play(&self.model.run));
            }
            Action::Step { forward } => self.playback = playback.stepped(forward, last),
            Action::Jump { forward } => {
                if let Some(step) = self.model.run.landmark_beside(playback.settled_step(), forward) {
                    self.playback = playback.resting_at(step - 1).stepped(true, last);
                }
            }
            Action::Click { forward } => self.click(forward),
            Action::Interrupt => {}
            Action::Seek(step) => self.playback = playback.resting_at(step.min(last)),
            Action::SeekAnchor(anchor) => self.seek(anchor),
            Action::SetSpeed(speed) => self.playback.speed = speed,
            Action::Advance { seconds } => self.playback = playback.advanced(seconds, &self.model.run),

            Action::Select(subject) => self.select_shown(&self.model.run.clone(), subject),
            Action::SelectPictured(subject) => self.select_shown(&self.model.pictured_run().clone(), subject),
            Action::SelectRow(id) => self.select(Some(Selection::Row(id))),
            Action::Aim(clock, camera) => self.model().place.cameras[clock as usize] = camera,
            Action::SearchKeys(search) => {
                self.model().keys = Rc::new(KeyChart::new(&self.model.run.scenario().events, &search));
                self.model().place.key_search = search;
            }
            Action::Point(path) if path == self.model.pointed => {}
            Action::Point(path) => self.model().pointed = path,
            // Another view could give the answer away.
            Action::Show(_) if self.model.held_at.is_some() => {}
            Action::Show(view) => self.model().place.view = view,
            Action::ShowPanel(panel, is_open) => {
                self.model().panels = self.model.panels.with(panel, is_open);
                self.ask(Effect::KeepPanels(self.model.panels));
                match panel {
                    Panel::Views if !is_open => self.model().place.view = View::Timeline,
                    Panel::Details if !is_open => self.model().shows_table = false,
                    Panel::Settings | Panel::Views | Panel::Details => {}
                }
            }
            Action::ShowTable(shows) => self.model().shows_table = shows,
            Action::ShowAnswer(shows) => self.model().answer_shown_at = shows.then_some(playback.settled_step()),
            Action::Declare(declared_as) => self.model().place.declared_as = declared_as,
            Action::SetDialect(dialect) => self.model().place.dialect = Some(dialect),
            Action::SetKnob(knob) => self.model().place.knob = knob,
            Action::HideFuture(hides) => self.model().place.hides_future = hides,
            Action::Present(is_presenting) => {
                self.model().is_presenting = is_presenting;
                self.model().place.hides_future &= is_presenting;
            }
            Action::SetLanguage(language) => {
                self.ask(Effect::KeepLanguage(language));
                self.set_language(language);
            }
            Action::SetTheme(theme) => {
                self.ask(Effect::KeepTheme(theme));
                self.model().theme = theme;
            }

            Action::Turn(screen) => self.in_lesson(|visit| visit.screen = screen),
            Action::Answer(answer) => self.in_lesson(|visit| visit.set_answer(Some(answer))),
            Action::Attempt(positions) => self.in_lesson(|visit| visit.answers.positions = positions),
            Action::Help => self.help(),
            Action::OpenLessonInPlayground => self.open_lesson_in_playground(),
            Action::RetryLessons if matches!(self.model.course, Course::Failed(_)) => {
                self.model().course = Course::NotAsked
            }
            Action::RetryLessons => {}
            Action::ForgetProgress => self.forget_progress(),
            Action::RestoreProgress => self.restore_progress(),
            Action::ProgressChanged(solved) => self.model().progress.solved = solved,

            Action::Complain(message) => self.complain(message),
            Action::Inform(message) => self.inform(message),
            Action::Dismiss => self.model().notice = None,
            Action::Reply(request, reply) => self.receive(request, reply),
        }
        Ok(())
    }

    /// Each receiver compares the id with the one that it is waiting for.
    fn receive(&mut self, request: RequestId, reply: Reply) {
        match reply {
            Reply::Run(run) => self.receive_run(request, run),
            Reply::PartialRun(run) => self.receive_partial_run(request, run),
            Reply::ReadFile(read) => self.receive_file(request, read),
            Reply::LoadDraft(loaded) => match self.finish_opening(request) {
                Some(Source::Draft) => self.receive_listed_draft(*loaded),
                Some(Source::Address { link, entry, is_named }) => {
                    self.receive_draft_of_address((link, entry, is_named), *loaded);
                }
                Some(Source::File(_)) | None => {}
            },
            Reply::Save(outcome) => self.receive_save(request, outcome),
            Reply::ListDrafts(drafts) => self.receive_drafts(request, drafts),
            Reply::LoadCourse(lessons) => self.receive_course(request, lessons),
            Reply::FetchMessages(file) => self.receive_language(request, file),
        }
    }

    pub(super) fn set_language(&mut self, language: Language) {
        self.model().awaited_language = None;
        if language.is_ready() {
            self.model().wording = Rc::new(self.model.scenario().wording(language));
        } else {
            let request = self.request(|request| Effect::FetchMessages(request, language));
            self.model().awaited_language = Some((request, language));
        }
    }

    fn receive_language(&mut self, request: RequestId, file: Result<String, Message>) {
        let Some((_, language)) = self.model.awaited_language.filter(|&(awaited, _)| awaited == request) else {
            return;
        };
        match file {
            Ok(source) => {
                language.load(&source);
                self.set_language(language);
            }
            Err(cause) => self.complain(cause),
        }
    }
}
