//! Opens files, drafts and examples as documents, and goes between pages.

use std::sync::Arc;

use super::{
    content::Content,
    document::{Document, Stored},
    draft::DraftHeader,
    effect::Effect,
    model::{OpenedImport, Opening, Source, Upload},
    panels::Panel,
    place::{Page, Place, Tool, View},
    reply::FileHolds,
    request::{RequestId, UserFile},
    state::State,
};
use crate::{
    import::Options,
    jobs::Import,
    scenario::{Anchor, Edit, Guesses, RowMoves, Scenario, Selection, SourcesAre, link::Link},
    text::{Message, msg},
};

/// Beyond these, a document that is saved leaves the memory, and its undo history with it.
const MOST_SET_ASIDE: usize = 30;
const MOST_ROWS_SET_ASIDE: usize = 2_000_000;

impl State {
    pub(super) fn go_to(&mut self, page: Page) {
        self.stop_opening_by_hand();
        if page != self.model.page || self.model.lesson.is_some() || self.model.own_course.is_some() {
            self.leave_lesson();
            self.choose_course(None);
            self.visit(page);
        }
    }

    /// Notes a move that Back should take back.
    pub(super) fn visit(&mut self, page: Page) {
        let model = self.model();
        (model.page, model.is_address_held, model.visits) = (page, false, model.visits + 1);
    }

    /// The lesson builder has the playground beside it.
    fn visit_document(&mut self) {
        self.visit(if self.model.studio_tool() == Some(Tool::Builder) { Page::Studio } else { Page::Playground });
    }

    pub(super) fn open_studio(&mut self, link: Link) {
        self.go_to(Page::Studio);
        (self.model().studio_link, self.model().code_file) = (link, None);
        self.visit(Page::Studio);
    }

    /// The playground keeps its document if that has the same scenario.
    pub(super) fn show_frame(&mut self, scenario: Scenario, anchor: Anchor, view: View, selection: Option<Selection>) {
        let place = Place { view, selection, ..self.model.place.afresh(anchor) };
        self.stop_opening();
        self.model().is_address_held = false;
        if self.model.scenario().runs_like(&scenario) {
            self.model().place = place;
            self.go_to_place();
        } else {
            let mut document = self.new_document(Content::new(scenario), false);
            document.place = place;
            self.switch_to(document);
        }
        self.model().asks_why = false;
    }

    pub(super) fn new_document(&mut self, content: Content, is_private: bool) -> Document {
        let mut document = Document::new(content, self.new_revision());
        document.is_private = is_private;
        document.is_work = !document.is_in_address();
        document
    }

    pub(super) fn document_of_draft(&mut self, header: &DraftHeader, scenario: Scenario) -> Result<Document, Message> {
        let events = Arc::downgrade(&scenario.events);
        let mut document = Document::new(header.content(scenario)?, self.new_revision());
        (document.id, document.revision) = (header.id.clone(), header.revision());
        (document.is_private, document.is_work) = (header.is_private(), true);
        document.stored = Some(Stored { revision: header.revision(), events });
        if document.name().is_empty() {
            document.file_name.clone_from(&header.title);
        }
        Ok(document)
    }

    pub(super) fn open(&mut self, content: Content, is_private: bool, place: Place) {
        let mut document = self.new_document(content, is_private);
        document.place = place;
        self.open_document(document);
    }

    pub(super) fn open_part(&mut self, edit: &Edit) {
        let Ok((part, _)) = edit.apply(self.model.scenario()) else { return };
        self.open(Content::new(part), self.model.document.is_private, self.model.place.afresh(Anchor::Start));
    }

    pub(super) fn open_join(&mut self, scenario: Scenario) {
        if let Err(error) = scenario.check() {
            return self.complain(error.message());
        }
        let place = Place { view: View::Timeline, ..self.model.place.afresh(Anchor::End) };
        self.open(Content::new(scenario), true, place);
        self.model().panels = self.model.panels.with(Panel::Settings, true);
    }

    fn open_document(&mut self, document: Document) {
        self.stop_opening();
        self.leave_lesson();
        self.switch_to(document);
        self.visit_document();
        self.model().notice = None;
    }

    /// Puts a document in the playground, at its place, and sets the present one aside.
    pub(super) fn switch_to(&mut self, document: Document) {
        let (place, shows_lesson) = (self.place(), self.model.shows_lesson());
        let model = self.model();
        let mut left = std::mem::replace(&mut model.document, document);
        if !shows_lesson {
            left.place = place;
        }
        model.set_aside.push(left);
        // An older copy of the same draft has nothing that storage lacks.
        model.set_aside.retain(|other| other.id != model.document.id || other.is_unsaved());
        let (mut rows, mut count) = (0, 0);
        model.set_aside.reverse();
        model.set_aside.retain(|document| {
            (rows, count) = (rows + document.content().scenario.events.len() + document.history.rows(), count + 1);
            document.is_unsaved() || count == 1 || (count <= MOST_SET_ASIDE && rows <= MOST_ROWS_SET_ASIDE)
        });
        model.set_aside.reverse();
        if !shows_lesson {
            self.show_afresh(self.model.document.place.clone());
        }
    }

    /// Brings a document that this tab has into the playground. False if it has none such.
    pub(super) fn switch_back_to(&mut self, is_wanted: impl Fn(&Document) -> bool) -> bool {
        if is_wanted(&self.model.document) {
            return true;
        }
        let Some(position) = self.model.set_aside.iter().position(is_wanted) else { return false };
        let document = self.model().set_aside.remove(position);
        self.switch_to(document);
        true
    }

    fn reopen(&mut self, is_wanted: impl Fn(&Document) -> bool) -> bool {
        // A job's screen does not count, since it shows no picture once the job's code has been deleted.
        let is_in_sight =
            is_wanted(&self.model.document) && self.model.shows_document() && self.model.shown_job().is_none();
        let is_here = self.switch_back_to(is_wanted);
        if is_here {
            self.stop_opening();
            self.leave_lesson();
        }
        if is_here && !is_in_sight {
            self.visit_document();
        }
        is_here
    }

    /// Only the latest opening counts.
    pub(super) fn start_opening(&mut self, source: Source, effect: impl FnOnce(RequestId) -> Effect) {
        self.stop_opening();
        let request = self.request(effect);
        self.model().opening = Some(Opening { request, source });
    }

    pub(super) fn stop_opening(&mut self) {
        if let Some(opening) = self.model().opening.take() {
            // The address goes on naming what it named, so that a reload tries again.
            self.model().is_address_held |= opening.is_of_address();
            self.ask(Effect::StopReading);
        }
    }

    /// A reader who has gone elsewhere must not be pulled back when a slow file is ready.
    pub(super) fn stop_opening_by_hand(&mut self) {
        if self.model.opening.as_ref().is_some_and(|opening| !opening.is_of_address()) {
            self.stop_opening();
        }
    }

    /// `None` unless the reply is to the opening under way, which is then over.
    pub(super) fn finish_opening(&mut self, request: RequestId) -> Option<Source> {
        self.model.opening.as_ref().filter(|opening| opening.request == request)?;
        self.model().opening.take().map(|opening| opening.source)
    }

    pub(super) fn open_file(&mut self, file: UserFile, may_hold_events: bool) {
        if file.is_code() {
            return self.open_code(file);
        }
        self.start_opening(Source::File(file.clone()), |request| Effect::ReadFile { request, file, may_hold_events });
    }

    pub(super) fn receive_file(&mut self, request: RequestId, read: Result<FileHolds, Message>) {
        let Some(Source::File(file)) = self.finish_opening(request) else { return };
        match read {
            Ok(FileHolds::Scenario(scenario)) => {
                self.open(Content::new(*scenario), true, self.model.place.afresh(Anchor::Start));
                self.model().document.file_name = file.name;
            }
            Ok(FileHolds::Lessons(packed)) => {
                self.go_to(Page::Lessons);
                self.choose_course(Some(&packed));
                self.visit(Page::Lessons);
            }
            Ok(FileHolds::Events) => {
                let job = Import { encoding: "utf-8".to_owned(), options: Options::default(), named: None };
                let for_job = self.model.shown_job().map(str::to_owned);
                if for_job.is_none() {
                    self.go_to(Page::Data);
                }
                (self.model().upload, self.model().is_presenting) =
                    (Some(Upload { file, job, for_job, opened: None }), false);
            }
            Err(cause) => self.complain(msg!("notice-bad-file", file = file.name, cause = cause)),
        }
    }

    /// This tab's own copy keeps its undo history, so it is used unless another tab has saved since.
    pub(super) fn open_draft(&mut self, id: String) {
        let listed = self.model.listed.0.iter().find(|header| header.id == id).map(DraftHeader::revision);
        if !self.reopen(|it| it.id == id && (it.is_unsaved() || it.stored_revision() == listed)) {
            self.start_opening(Source::Draft, |request| Effect::LoadDraft(request, Some(id)));
        }
    }

    pub(super) fn receive_listed_draft(&mut self, loaded: Result<Option<(DraftHeader, Scenario)>, Message>) {
        let found = loaded.and_then(|found| found.ok_or_else(|| msg!("drafts-gone")));
        match found.and_then(|(header, scenario)| self.document_of_draft(&header, scenario)) {
            Ok(mut document) => {
                // This tab may have edited or saved the draft while it was being read.
                let (id, revision) = (document.id.clone(), document.stored_revision());
                let is_own = revision.as_ref().is_some_and(|read| *read.tab == *self.tab);
                if !self.reopen(|it| it.id == id && (it.is_unsaved() || it.stored_revision() == revision || is_own)) {
                    document.place = self.model.place.afresh(Anchor::Start);
                    self.open_document(document);
                }
            }
            Err(cause) => self.complain(cause),
        }
    }

    pub(super) fn open_import(&mut self, read: Scenario, anchor: Anchor, view: View) {
        let Some(upload) = self.model.upload.clone() else { return };
        let earlier = upload.opened.as_ref().and_then(|opened| {
            let own = self.model.documents().find(|document| document.number == opened.number)?.content();
            let mut scenario = with_own_settings(&read, &own.scenario, &opened.guessed);
            let are_rows_edited = !Arc::ptr_eq(&opened.events, &own.scenario.events);
            let keeps_rows = are_rows_edited && opened.job == upload.job;
            if keeps_rows {
                (scenario.events, scenario.guesses.pace) = (own.scenario.events.clone(), own.scenario.guesses.pace);
            }
            // Rows that are read in another way cannot take the edits along, so the edited document stays as it is.
            let number = (keeps_rows || !are_rows_edited).then_some(opened.number);
            scenario.check().ok().map(|()| (number, Content { scenario, ..own.clone() }))
        });

        match earlier {
            Some((Some(number), content)) => {
                let is_read_anew = Arc::ptr_eq(&content.scenario.events, &read.events);

                self.reopen(|document| document.number == number);
                let moves = if is_read_anew { RowMoves::all_new() } else { RowMoves::default() };
                self.change(content, moves, None).expect("it was checked");
                self.model().place.view = view;
                self.seek(anchor);
            }
            other => {
                let mut place = self.model.place.afresh(anchor);
                place.view = view;
                self.open(other.map_or_else(|| Content::new(read.clone()), |(_, content)| content), true, place);
            }
        }
        self.model().document.file_name.clone_from(&upload.file.name);
        let (number, job, guessed) = (self.model.document.number, upload.job.clone(), read.with_events(Arc::default()));
        self.model().upload =
            Some(Upload { opened: Some(OpenedImport { number, job, guessed, events: read.events }), ..upload });
    }
}

/// A file as it is read now, with each setting that the user changed from what was guessed before.
fn with_own_settings(read: &Scenario, own: &Scenario, guessed: &Scenario) -> Scenario {
    fn merged<T: Clone + PartialEq>(read: &T, own: &T, guessed: &T) -> T {
        if own == guessed { read.clone() } else { own.clone() }
    }
    let sources_are: SourcesAre = merged(&read.sources_are, &own.sources_are, &guessed.sources_are);
    Scenario {
        events: read.events.clone(),
        sources: merged(&read.sources, &own.sources, &guessed.sources).max(read.sources),
        sources_are,
        source_names: read.source_names.clone(),
        guesses: Guesses {
            window_ms: merged(&read.guesses.window_ms, &own.guesses.window_ms, &guessed.guesses.window_ms),
            ..read.guesses
        },
        watermarks: merged(&read.watermarks, &own.watermarks, &guessed.watermarks),
        stages: merged(&read.stages, &own.stages, &guessed.stages),
        zone: merged(&read.zone, &own.zone, &guessed.zone),
        ..own.clone()
    }
}
