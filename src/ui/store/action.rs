//! Everything that can be done to the page's state.

use std::rc::Rc;

use crate::{
    engine::{Run, StepIndex},
    explain::Subject,
    records::DeclaredAs,
    scenario::{
        Clock, Error, EventId, Scenario,
        link::{Anchor, Link},
    },
    scene::{Camera, Theme},
    text::{Language, Message},
    ui::{lessons::Bookmark, pages::Page, views::View},
};

#[derive(Clone)]
pub enum Action {
    /// Puts another scenario in the playground. Undo brings the old one back.
    Open(Scenario, Anchor),
    /// Shows a scenario, such as a lesson's, with the playground's own set aside until the page changes.
    Borrow(Scenario, Anchor),
    Follow(Link),
    /// Changes the scenario and keeps the playhead. If it is refused, a notice says why and nothing changes.
    Edit(Scenario),
    /// An edit that is undone together with all the others up to the next [`Action::Release`].
    Drag(Scenario),
    Release,
    /// An edit that adds this row, which is then selected and shown arriving.
    Add(Scenario, EventId),
    /// The worker's run of a scenario.
    Receive(Scenario, Result<Rc<Run>, Error>),
    Undo,
    Redo,

    PlayOrPause,
    /// Glides one step on, or back.
    Step {
        forward: bool,
    },
    Seek(StepIndex),
    SeekAnchor(Anchor),
    /// Plays to there, fast enough to arrive in a moment.
    Hurry(Anchor),
    /// Hides what comes after this place and keeps the playhead from it, until the scenario changes.
    HoldAt(Option<Anchor>),
    SetSpeed(f64),
    Advance {
        seconds: f64,
    },

    Select(Option<Subject>),
    Aim(Clock, Camera),
    SearchKeys(String),
    /// The path of the field whose control is under the pointer or has the focus.
    Point(Option<String>),
    GoTo(Page),
    /// Goes to another screen of the lesson.
    Turn(Bookmark),
    Show(View),
    ShowTable(bool),
    Declare(DeclaredAs),
    Speak(Language),
    Dress(Theme),
    Present(bool),
    HideFuture(bool),
    Complain(Message),
    Inform(Message),
    Dismiss,
}
