//! What the browser's address and its history say of the state. `following.rs` reads them.

use std::sync::Arc;

use super::{
    entry::{Address, Entry},
    model::Opening,
    place::{Page, Place, Tool},
    state::State,
};
use crate::scenario::{Named, Selection, link::Link};

/// Each stands in the address in place of a scenario, and has a draft's id as its value.
pub(super) const TOO_LARGE: &str = "too-large-for-a-link";
pub(super) const PRIVATE: &str = "draft";

impl State {
    /// `None` while the address must stay as it is.
    pub fn address(&self) -> Option<Address> {
        let (model, document) = (&self.model, &self.model.document);
        if model.is_address_held
            || model.story.is_some_and(|story| story.is_untouched)
            || model.opening.as_ref().is_some_and(Opening::is_of_address)
        {
            return None;
        }
        let (mut link, mut own) = (self.link_to_page(), self.link_to_place());
        match document.packed().filter(|_| !document.is_private) {
            Some(packed) => own.set("z", packed),
            None if model.lesson.is_some() => {}
            None => link.set(if document.packed().is_some() { PRIVATE } else { TOO_LARGE }, &document.id),
        }
        if model.lesson.is_none() {
            let place = self.exact_place();
            let reveals =
                [place.position.exact.reveals_data(), place.selection.as_ref().is_some_and(Selection::reveals_data)];
            let secret =
                ["at", "select"].into_iter().zip(reveals).filter(|&(_, reveals)| reveals && document.is_private);
            let mut shown = std::mem::take(&mut own);
            for (name, _) in secret {
                shown.take(name).into_iter().for_each(|value| own.set(name, value));
            }
            link.merge(shown);
        }
        let settings = || document.content().scenario.with_events(Arc::default()).to_compact_json();
        let entry = Entry {
            draft: document.id.clone(),
            revision: document.revision.clone(),
            stored: document.stored_revision(),
            is_unsaved: document.is_unsaved(),
            parameters: own.fragment(),
            unsaved_settings: (document.is_unsaved() && document.are_events_stored()).then(settings),
            answers: model.lesson.as_ref().map(|visit| visit.answers.clone()).unwrap_or_default(),
        };
        Some(Address { link, entry: Some(serde_json::to_string(&entry).expect("an entry is plain data")) })
    }

    /// A link that opens this very screen for anyone. `None` if the scenario is too large for one.
    pub fn link_to_share(&self) -> Option<Link> {
        let mut link = self.link_to_page();
        // The code of a job is only in this browser.
        if self.model.studio_tool() == Some(Tool::Job) {
            link = link.only(&["lang"]);
        }
        if self.model.lesson.is_none() {
            link.merge(self.link_to_place());
            link.set("z", self.model.document.packed()?);
        }
        Some(link)
    }

    /// All that is not about the document.
    fn link_to_page(&self) -> Link {
        let (model, mut link) = (&self.model, Link::default());
        link.set("lang", model.language().code());
        let modes = [("embed", model.is_embedded), ("present", model.is_presenting)];
        modes.into_iter().filter(|(_, is_on)| *is_on).for_each(|(name, _)| link.set(name, "1"));
        match (model.page, &model.own_course) {
            (Page::Lessons, Some(packed)) => link.set("course", &**packed),
            (Page::Studio, _) => link.merge(model.studio_link.clone()),
            _ => {}
        }
        match &model.lesson {
            Some(visit) => {
                visit.write(&mut link);
                match &visit.link {
                    Some(followed) => link.merge(followed.clone()),
                    None => self.place_in_lesson().write(&visit.own_place, &mut link),
                }
            }
            None if model.page != Page::default() => link.set("page", model.page.name()),
            None => {}
        }
        link
    }

    /// The document's place, and the work beside its scenario.
    fn link_to_place(&self) -> Link {
        let mut link = self.model.document.content().beside();
        let place = if self.model.shows_lesson() { self.model.document.place.clone() } else { self.exact_place() };
        place.write(&Place::default(), &mut link);
        link
    }

    /// With the name of the very step on the screen, where the place may have only that of a step nearby.
    pub(super) fn exact_place(&self) -> Place {
        let mut place = self.place();
        place.position = match self.model.is_run_fresh() {
            true => self.model.run.anchor_of_step(self.playback.settled_step()).into(),
            // The run that is awaited may not have that step.
            false => place.position.in_any_run().into(),
        };
        place
    }

    fn place_in_lesson(&self) -> Place {
        let own = self.model.lesson.as_ref().map(|visit| &visit.own_place.position);
        let mut place = self.exact_place();
        if let Some(own) = own.filter(|own| own.find(&self.model.run) == Some(self.playback.goal())) {
            place.position = own.clone();
        }
        place
    }
}
