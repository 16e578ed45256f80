//! What the world outside the state answers.

use std::rc::Rc;

use super::{draft::DraftHeader, teaching::Lessons};
use crate::{
    run::Run,
    scenario::{Error, Scenario},
    text::Message,
};

#[derive(Clone)]
pub enum Reply {
    Run(Result<Rc<Run>, Error>),
    PartialRun(Rc<Run>),
    ReadFile(Result<FileHolds, Message>),
    /// `None` if storage does not have it, or is blocked.
    LoadDraft(Box<Result<Option<(DraftHeader, Scenario)>, Message>>),
    Save(SaveOutcome),
    /// `None` if storage cannot be read.
    ListDrafts(Option<Vec<DraftHeader>>),
    LoadCourse(Result<Lessons, Message>),
    FetchMessages(Result<String, Message>),
}

#[derive(Clone)]
pub enum FileHolds {
    Scenario(Box<Scenario>),
    /// Packed, as a link has them.
    Lessons(String),
    /// It needs importing.
    Events,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveOutcome {
    Saved,
    /// The stored revision is not the one that was to be replaced, and it is untouched.
    Conflict,
    /// Storage is full or blocked.
    Failed,
}
