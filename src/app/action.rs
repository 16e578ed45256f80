//! Everything that can happen to the state.

use std::collections::BTreeSet;

use super::{
    entry::Address,
    lesson::Answer,
    model::Gesture,
    panels::Panel,
    place::{Page, View},
    reply::Reply,
    request::{RequestId, UserFile},
};
use crate::{
    compare::Preset,
    explain::Subject,
    export::Dialect,
    jobs::Import,
    records::DeclaredAs,
    run::StepIndex,
    scenario::{Anchor, Clock, Edit, EventId, Scenario, Selection, link::Link},
    scene::{Camera, Theme},
    text::{Language, Message},
    tune::Knob,
};

#[derive(Clone)]
pub enum Action {
    /// The browser went to this address: by a link, or by Back or Forward.
    Follow(Address),
    GoTo(Page),
    /// One of the studio's screens, by its parameters.
    OpenStudio(Link),
    /// The list of lessons that the open one is in.
    ShowCourse,
    /// Puts a frame of a lesson that is being built in the playground, and stays on this page.
    Stage(Scenario, Anchor, View, Option<Selection>),
    /// Puts a user's job beside its code. The text tells this reading of the code from others.
    ShowJob {
        scenario: Scenario,
        has_own_events: bool,
        reading: String,
        /// For the list of drafts.
        name: String,
    },
    /// Starts a document from an example or a generated stream.
    Open(Scenario, Anchor, Option<View>),
    /// A scenario file. Any other file is previewed as events, if that is allowed.
    OpenFile {
        file: UserFile,
        may_hold_events: bool,
    },
    OpenDraft(String),
    CancelOpening,
    ChangeImport(Import),
    CloseImport,
    /// Opens the previewed file as it was read. Settings made since it was last opened stay.
    OpenImport(Scenario, Anchor, View),
    /// Opens a join that has the previewed file on one side or both. It is a document of its own.
    OpenJoin(Scenario),
    ListDrafts,
    DeleteDraft(String),
    RetrySaving,

    /// If it is refused, a notice says why and nothing changes.
    Edit(Edit),
    /// The same, but a refusal goes back to the field that it was typed in.
    Type(Edit),
    /// An edit that was worked out from the run on the screen, and has that run's row ids.
    EditAsShown(Edit),
    /// Takes a typed line of rows, and plays them. A refusal goes back to the prompt.
    TypeLine {
        line: String,
        replaces: bool,
    },
    /// Undone together with the edits just before it of the same gesture.
    Adjust(Gesture, Edit),
    /// The pointer takes hold of the picture, and perhaps of a row in it.
    Grab(Option<EventId>),
    /// Its row, if it has one, is the row that is held. Without a hold it does nothing.
    Drag(Edit),
    /// Ends the gesture.
    Release,
    Compare(CompareAction),
    /// Tune's target, as it was typed.
    SetTarget(String),
    /// The longest that Tune may let a result wait, as it was typed.
    SetWait(Option<String>),
    Undo,
    Redo,
    CancelRun,
    /// The share of a long run that is done.
    RunProgress(f64),
    /// Opens a part of the stream as a document of its own, and leaves the whole as it is.
    OpenPart(Edit),
    RetryRun,

    PlayOrPause,
    /// Glides one step on, or back.
    Step {
        forward: bool,
    },
    /// To the next firing or drop, or the one before.
    Jump {
        forward: bool,
    },
    /// A presenter's clicker.
    Click {
        forward: bool,
    },
    /// The reader has pressed or scrolled something.
    Interrupt,
    Seek(StepIndex),
    SeekAnchor(Anchor),
    SetSpeed(f64),
    Advance {
        seconds: f64,
    },

    /// Something in the run on the screen.
    Select(Option<Subject>),
    /// Something in the picture, which may be of a partial run.
    SelectPictured(Option<Subject>),
    /// A row of the present scenario.
    SelectRow(EventId),
    Aim(Clock, Camera),
    SearchKeys(String),
    /// The path of the field whose control is under the pointer or has the focus.
    Point(Option<String>),
    Show(View),
    ShowPanel(Panel, bool),
    ShowTable(bool),
    /// The answer to the scenario's own question.
    ShowAnswer(bool),
    Declare(DeclaredAs),
    SetDialect(Dialect),
    SetKnob(Knob),
    HideFuture(bool),
    Present(bool),
    SetLanguage(Language),
    SetTheme(Theme),

    /// Goes to another screen of the lesson.
    Turn(usize),
    Answer(Answer),
    /// Sets all the controls of the challenge.
    Attempt(Vec<i64>),
    /// First the hint, and then a solution.
    Help,
    OpenLessonInPlayground,
    RetryLessons,
    ForgetProgress,
    RestoreProgress,
    /// Another tab changed which lessons are solved.
    ProgressChanged(BTreeSet<String>),

    Complain(Message),
    Inform(Message),
    Dismiss,
    Reply(RequestId, Reply),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompareAction {
    Preset(Preset),
    /// Makes the variant at this position the scenario.
    Choose(usize),
    Copy,
    Remove,
}
