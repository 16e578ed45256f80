//! One piece of work: a draft id, its content and its own undo history.

use std::{
    cell::OnceCell,
    rc::Rc,
    sync::{Arc, Weak},
};

use super::{content::Content, draft::Revision, history::History, place::Place, request::RequestId};
use crate::scenario::{Events, link::pack};

#[derive(Clone)]
pub struct Document {
    /// The draft that it is saved as. A conflict with another tab gives it a new one.
    pub id: String,
    /// Tells it from the other documents of this tab, and never changes.
    pub number: u64,
    content: Content,
    pub(super) history: Rc<History>,
    /// Its stream came from the user's own file, and enters a link only when they share it.
    pub is_private: bool,
    /// What the list of drafts calls it while it has no title.
    pub(super) file_name: String,
    /// False for an example or a link that is as it was opened, and so needs no draft.
    pub(super) is_work: bool,
    pub(super) revision: Revision,
    /// What storage has, as far as this tab knows.
    pub(super) stored: Option<Stored>,
    pub(super) saving: Saving,
    /// The id that it had as a draft of version 1, until it is saved under its new one.
    pub(super) former_id: Option<String>,
    /// Where the reader was, while something else is on the screen.
    pub(super) place: Place,
    packed: Rc<OnceCell<Option<String>>>,
}

#[derive(Clone)]
pub(super) struct Stored {
    pub revision: Revision,
    pub events: Weak<Events>,
}

#[derive(Clone)]
pub(super) enum Saving {
    Idle,
    /// One save at a time, so that each knows what it replaces.
    Writing(RequestId, Stored),
    Failed,
    /// Its draft was deleted from outside this tab. Only the user brings it back.
    Removed,
}

impl Document {
    pub(super) fn new(content: Content, revision: Revision) -> Self {
        Self {
            id: Self::id_from(&revision),
            number: revision.count,
            content,
            history: Rc::default(),
            is_private: false,
            file_name: String::new(),
            is_work: false,
            revision,
            stored: None,
            saving: Saving::Idle,
            former_id: None,
            place: Place::default(),
            packed: Rc::default(),
        }
    }

    /// A revision is unique, and so is an id made from it.
    pub(super) fn id_from(revision: &Revision) -> String {
        format!("{}-{}", revision.tab, revision.count)
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn name(&self) -> &str {
        Some(&self.content.scenario.handout.title).filter(|title| !title.is_empty()).unwrap_or(&self.file_name)
    }

    /// The only way in which the content changes.
    pub(super) fn revise(&mut self, content: Content, revision: Revision) {
        (self.content, self.revision, self.is_work, self.packed) = (content, revision, true, Rc::default());
        self.allow_saving_again();
        // A tab that is still on version 1 writes over its draft without looking, so new work moves out of its way.
        if self.former_id.is_none() && self.stored_revision().is_some_and(|stored| stored.is_of_version_1()) {
            self.former_id = Some(std::mem::replace(&mut self.id, Self::id_from(&self.revision)));
        }
    }

    pub(super) fn allow_saving_again(&mut self) {
        if matches!(self.saving, Saving::Failed | Saving::Removed) {
            self.saving = Saving::Idle;
        }
    }

    /// What storage would have if the document were saved now.
    pub(super) fn as_stored(&self) -> Stored {
        Stored { revision: self.revision.clone(), events: Arc::downgrade(&self.content.scenario.events) }
    }

    pub(super) fn stored_revision(&self) -> Option<Revision> {
        self.stored.as_ref().map(|stored| stored.revision.clone())
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_work && self.stored.as_ref().is_none_or(|stored| stored.revision != self.revision)
    }

    /// Whether storage has its present events, whatever becomes of the save under way.
    pub(super) fn are_events_stored(&self) -> bool {
        let has_them = |stored: &Stored| stored.events.ptr_eq(&Arc::downgrade(&self.content.scenario.events));
        let is_replacing_them = matches!(&self.saving, Saving::Writing(_, next) if !has_them(next));
        self.stored.as_ref().is_some_and(has_them) && !is_replacing_them
    }

    /// The scenario as a link holds it. `None` if it is too large.
    pub(super) fn packed(&self) -> Option<&str> {
        self.packed.get_or_init(|| pack(&self.content.scenario)).as_deref()
    }

    /// Whether the address alone can bring it back.
    pub(super) fn is_in_address(&self) -> bool {
        !self.is_private && self.packed().is_some()
    }
}
