//! The state that a user would miss, and how it changes. Nothing here touches the browser.
//!
//! [`State::apply`] takes an [`Action`], and asks for [`Effect`]s such as a save or a run in the worker. Their replies
//! come back as actions. Four rules keep work from being lost:
//!
//! 1. A **document** is a draft id, its content and its own undo history. Opening something else switches documents.
//! 2. An **edit** applies to the document's present scenario, never to the one behind the picture.
//! 3. Every **request** has an id, and a reply to an old one is dropped.
//! 4. A **save** names the revision that it replaces. If another tab got there first, both versions are kept.

mod action;
mod address;
mod clicker;
mod content;
mod document;
mod draft;
mod editing;
mod effect;
mod entry;
mod following;
mod history;
mod lesson;
mod model;
mod opening;
mod opening_frame;
mod panels;
mod partial;
mod place;
mod playback;
mod reducer;
mod reply;
mod request;
mod running;
mod saving;
mod setup;
mod state;
mod story;
mod teaching;
mod your_job;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use action::{Action, CompareAction};
pub use draft::{DraftHeader, Save};
pub use effect::Effect;
pub use entry::Address;
pub use lesson::{Answer, Course, Help};
pub use model::Gesture;
pub use model::{Model, Notice, Opening, RunStatus, Upload};
pub use opening_frame::opening_frames;
pub use panels::{Panel, Panels};
pub use place::{Page, SHOWN, Tool, View};
pub use playback::{Playback, SPEEDS};
pub use reply::{FileHolds, Reply, SaveOutcome};
pub use request::{RequestId, UserFile};
pub use saving::{DraftItem, SaveStatus};
pub use setup::Setup;
pub use state::State;
pub use teaching::Lessons;
pub use your_job::EDITED;
