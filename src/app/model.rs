//! All of the state but the playhead.

use std::{rc::Rc, sync::Arc};

use super::{
    content::Content,
    document::Document,
    draft::DraftHeader,
    entry::Entry,
    lesson::{Course, Progress, Visit},
    panels::Panels,
    place::{Page, Place, SHOWN, Tool, View},
    request::{RequestId, UserFile},
};
use crate::{
    explain::Subject,
    jobs::Import,
    run::{Run, StepIndex},
    scenario::{Error, EventId, Events, HandoutPart, Named, RowMoves, Scenario, Selection, Setting, link::Link},
    scene::{Frame, KeyChart, Size, Theme},
    text::{Language, Message, Wording},
};

#[derive(Clone)]
pub struct Model {
    /// The playground's.
    pub document: Document,
    /// Those that were open before, oldest first. Back leads to them, and their saves go on.
    pub(super) set_aside: Vec<Document>,
    pub opening: Option<Opening>,
    pub upload: Option<Upload>,
    /// The drafts in storage when they were last listed, and the request for a newer list.
    pub(super) listed: (Rc<[DraftHeader]>, RequestId),
    pub(super) has_saved: bool,
    /// Since the last save that worked. A notice tells only of the first failure.
    pub(super) has_failed_to_save: bool,

    /// The gesture whose step of undo is still open.
    pub(super) gesture: Option<Gesture>,
    /// What the pointer holds in the picture: perhaps a row, by its present id.
    pub(super) hold: Option<Option<EventId>>,

    pub course: Course,
    /// A teacher's lessons, packed as the link has them. They stand in place of the built-in ones.
    pub own_course: Option<Rc<str>>,
    /// The parameters that say which of the studio's screens is shown, and with what.
    pub studio_link: Link,
    /// A file of code that has been dropped, for Your job to read.
    pub code_file: Option<UserFile>,
    pub lesson: Option<Visit>,
    pub progress: Progress,

    /// What pictures and tables show. Unless [`Self::run_status`] is `Fresh`, it is not of the present scenario.
    pub run: Rc<Run>,
    pub run_status: RunStatus,
    /// The timeline and its caption show this in place of `run`.
    pub partial: Option<PartialRun>,
    /// Of the run that is awaited, once it has taken a while.
    pub run_percent: Option<u8>,
    /// False while `run` is an empty stand-in, which must not be shown.
    pub has_run: bool,
    /// From the rows of `run` to those of the present scenario.
    pub(super) moves_since_run: RowMoves,
    pub keys: Rc<KeyChart>,
    pub wording: Rc<Wording>,

    pub place: Place,
    /// The step of `run` at which the place's position was found.
    pub(super) placed_step: StepIndex,
    /// The place's selection, in `run`.
    pub selection: Option<Subject>,
    /// Whether the reader asked about the selection. A drag, a table or a lesson selects without asking.
    pub asks_why: bool,
    /// The last step that may be seen while a lesson's question is open.
    pub held_at: Option<StepIndex>,
    pub pointed: Option<String>,
    pub notice: Option<Notice>,

    pub page: Page,
    /// Counts the moves that Back should take back: to another page, or to another document.
    pub visits: u32,
    /// A link that could not be opened stays in the address, to be put right.
    pub(super) is_address_held: bool,
    pub(super) awaited_language: Option<(RequestId, Language)>,
    pub panels: Panels,
    pub shows_table: bool,
    pub story: Option<Story>,
    /// The step at which the answer to the scenario's own question was revealed.
    pub answer_shown_at: Option<StepIndex>,
    pub theme: Theme,
    pub is_presenting: bool,
    pub is_embedded: bool,
    pub prefers_reduced_motion: bool,
    /// The browser clears the site's data after a week without a visit, as Safari does.
    pub does_storage_expire: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunStatus {
    Fresh,
    /// The worker has been asked. A reply to any request from `earliest` on is of the same events, and is shown on the
    /// way, so that a slider moves the picture of a long stream too.
    Waiting {
        earliest: RequestId,
        latest: RequestId,
    },
    Cancelled,
    Failed(Error),
}

/// The start of a run that is awaited, up to the playhead. Its rows are those of the present scenario.
#[derive(Clone)]
pub struct PartialRun {
    pub(super) request: RequestId,
    pub run: Rc<Run>,
    /// Where the playhead is in it.
    pub step: StepIndex,
    pub(super) selection: Option<Subject>,
}

/// A file or a draft that is being read.
#[derive(Clone)]
pub struct Opening {
    pub(super) request: RequestId,
    pub(super) source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    File(UserFile),
    /// From the list of drafts.
    Draft,
    /// The draft that the address names, or with none the latest. The link has the place, and perhaps a scenario.
    Address {
        link: Link,
        entry: Option<Entry>,
        is_named: bool,
    },
}

impl Opening {
    pub fn file_name(&self) -> Option<&str> {
        if let Source::File(file) = &self.source { Some(&file.name) } else { None }
    }

    /// Whether the document at hand is not the one that the address means, and so must not be shown.
    pub fn is_of_address(&self) -> bool {
        matches!(self.source, Source::Address { .. })
    }
}

/// A file of events, and how it is to be read.
#[derive(Clone, PartialEq)]
pub struct Upload {
    pub file: UserFile,
    pub job: Import,
    /// The id of the user's job whose events these are to be.
    pub(super) for_job: Option<String>,
    pub(super) opened: Option<OpenedImport>,
}

/// How a file was last opened.
#[derive(Clone, PartialEq)]
pub(super) struct OpenedImport {
    /// The document's number.
    pub number: u64,
    pub job: Import,
    /// The settings that were guessed for it, without events.
    pub guessed: Scenario,
    /// The events as they were read, to tell whether rows have been edited since.
    pub events: Arc<Events>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// An edit was refused.
    Refusal(Error),
    Complaint(Message),
    /// About where the work is kept. An edit does not outdate it.
    Warning(Message),
    Information(Message),
}

impl Model {
    /// A lesson's, or else the document's.
    pub fn content(&self) -> &Content {
        self.lesson.as_ref().and_then(|visit| visit.content.as_ref()).unwrap_or(self.document.content())
    }

    /// The present scenario: what the controls show, edits change and jobs are asked about.
    pub fn scenario(&self) -> &Scenario {
        &self.content().scenario
    }

    /// Whether a lesson's scenario stands in place of the document's.
    pub fn shows_lesson(&self) -> bool {
        self.lesson.as_ref().is_some_and(|visit| visit.content.is_some())
    }

    pub fn studio_tool(&self) -> Option<Tool> {
        self.studio_link.get("tool").and_then(Tool::from_name).filter(|_| self.page == Page::Studio)
    }

    /// The id of the user's job that the document was made from, while its code stands beside it.
    pub fn shown_job(&self) -> Option<&str> {
        self.studio_link.get(SHOWN).and(self.studio_link.get("own")).filter(|_| self.studio_tool() == Some(Tool::Job))
    }

    pub fn upload_for_job(&self) -> Option<&Upload> {
        self.upload.as_ref().filter(|upload| upload.for_job.is_some() && upload.for_job.as_deref() == self.shown_job())
    }

    /// Whether the document is in sight, which it must be to be changed.
    pub fn shows_document(&self) -> bool {
        (self.page == Page::Playground
            || self.studio_tool() == Some(Tool::Builder)
            || (self.shown_job().is_some() && self.upload_for_job().is_none()))
            && !self.opening.as_ref().is_some_and(Opening::is_of_address)
    }

    pub fn is_run_fresh(&self) -> bool {
        self.run_status == RunStatus::Fresh
    }

    /// Whether the picture is of the present scenario already, while the rest of its run is awaited.
    pub fn is_picture_ahead(&self) -> bool {
        let request = self.partial.as_ref().map(|partial| partial.request);
        matches!(self.run_status, RunStatus::Waiting { latest, .. } if request == Some(latest))
    }

    /// The run in the picture and its caption.
    pub fn pictured_run(&self) -> &Rc<Run> {
        self.partial.as_ref().map_or(&self.run, |partial| &partial.run)
    }

    /// In [`Self::pictured_run`].
    pub fn pictured_selection(&self) -> Option<Subject> {
        self.partial.as_ref().map_or(self.selection, |partial| partial.selection)
    }

    pub fn can_undo(&self) -> bool {
        (self.shows_document() && self.document.history.can_undo()) || self.can_restore_progress()
    }

    pub fn can_redo(&self) -> bool {
        self.shows_document() && self.document.history.can_redo()
    }

    pub fn can_restore_progress(&self) -> bool {
        self.page == Page::Lessons && self.lesson.is_none() && !self.progress.forgotten.is_empty()
    }

    /// By its id in the present scenario.
    pub fn selected_row(&self) -> Option<EventId> {
        if let Some(Selection::Row(id)) = self.place.selection { Some(id) } else { None }
    }

    /// Whether the prompt for typed events is on the screen.
    pub fn has_prompt(&self) -> bool {
        self.shows_document() && !self.is_embedded && self.place.view == View::Timeline
    }

    pub fn is_future_hidden(&self) -> bool {
        self.place.hides_future || self.held_at.is_some()
    }

    pub fn language(&self) -> Language {
        self.wording.language
    }

    pub fn frame(&self, playhead: f64, size: Size) -> Frame<'_> {
        let playhead = self.partial.as_ref().map_or(playhead, |partial| partial.step.into());
        let mut frame = Frame::new(self.pictured_run(), playhead, size, &self.keys, &self.wording);
        (frame.cameras, frame.selection) = (self.place.cameras, self.pictured_selection());
        frame.hides_future = self.is_future_hidden();
        let asks_about_selection = self.lesson.as_ref().is_some_and(|visit| visit.own_place.selection.is_some());
        frame.shows_coming_input = self.held_at.is_some() && asks_about_selection;
        frame.note = self.lesson.as_ref().and_then(|visit| visit.note.as_ref());
        frame
    }

    /// The one in the playground first.
    pub(super) fn documents(&self) -> impl Iterator<Item = &Document> {
        std::iter::once(&self.document).chain(&self.set_aside)
    }

    pub(super) fn documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        std::iter::once(&mut self.document).chain(&mut self.set_aside)
    }
}

impl Upload {
    pub fn is_opened_as(&self, document: &Document) -> bool {
        self.opened.as_ref().is_some_and(|opened| opened.number == document.number)
    }
}

/// One movement of the hand, which is one step of undo however many edits it makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Slider(Setting),
    Typing(HandoutPart),
    Pointer,
}

/// It lasts for as long as the opening example is on the screen unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Story {
    /// The step at which it ends.
    pub goal: StepIndex,
    /// No input has come yet. The address stays bare until then, so that a reload tells the story again.
    pub is_untouched: bool,
}
