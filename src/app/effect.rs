//! What the state asks of the world outside it.

use std::rc::Rc;

use super::{
    draft::Save,
    panels::Panels,
    request::{RequestId, UserFile},
};
use crate::{scenario::Scenario, scene::Theme, text::Language};

/// Those with an id are answered by the [`Reply`](super::reply::Reply) of the same name. It may come late, or never.
#[derive(Clone)]
pub enum Effect {
    Run {
        request: RequestId,
        scenario: Box<Scenario>,
        /// If the run is slow, its steps up to this processing time are wanted ahead of it, as a `PartialRun`.
        through_ms: Option<i64>,
    },
    StopRun,
    ReadFile {
        request: RequestId,
        file: UserFile,
        may_hold_events: bool,
    },
    /// The draft with this id, or else the one saved last.
    LoadDraft(RequestId, Option<String>),
    /// The file or draft that is being read is no longer wanted.
    StopReading,
    Save(RequestId, Box<Save>),
    /// Its draft is about to be deleted, and must not come back.
    StopSave(RequestId),
    ListDrafts(RequestId),
    /// Answered by the drafts that are left.
    DeleteDraft(RequestId, String),
    /// A teacher's lessons, packed as a link has them, or else the built-in ones.
    LoadCourse(RequestId, Option<Rc<str>>),
    FetchMessages(RequestId, Language),
    /// Asks the browser not to clear the drafts when it is short of space.
    AskToPersist,
    KeepLanguage(Language),
    KeepTheme(Theme),
    KeepPanels(Panels),
    /// Adds to the lessons that are kept as solved.
    KeepSolved(Vec<String>),
    ForgetSolved,
}
