//! The document that stands beside the code of a user's job.

use super::{
    content::Content,
    place::{SHOWN, View},
    request::UserFile,
    state::State,
};
use crate::scenario::{Anchor, End, RowMoves, Scenario, link::Link};

/// In the studio's link, until code that has just been edited is read.
pub const EDITED: &str = "edited";

impl State {
    pub(super) fn open_code(&mut self, file: UserFile) {
        self.open_studio(Link::parse("tool=job"));
        (self.model().code_file, self.model().is_presenting) = (Some(file), false);
    }

    /// A new reading of the same code is an edit, which can be undone. Edited code gets a document of its own, since the
    /// old code would take the new settings for the user's changes.
    pub(super) fn show_job(&mut self, scenario: Scenario, has_own_events: bool, reading: String, name: String) {
        // The end of a file fires every window, which would hide a source that a live job is left waiting for.
        let events = &scenario.events;
        let may_hide_stall = scenario.end == End::Flush && scenario.sources > 1 && !scenario.is_join();
        let last = events.ids().filter(|_| may_hide_stall).max_by_key(|&id| events.arrival_ms(id));
        let anchor = last.map_or(Anchor::End, Anchor::Event);
        let is_edited = self.model().studio_link.take(EDITED).is_some();
        let is_read_again = self.model.shown_job().is_some() && !is_edited;
        self.stop_opening();
        self.model().is_address_held = false;
        self.model().studio_link.set(SHOWN, reading);
        if is_read_again && self.model.shows_document() {
            self.model().document.is_private |= has_own_events;
            let content = Content { scenario, ..self.model.document.content().clone() };
            self.change(content, RowMoves::all_new(), None).expect("the reader has checked it");
            self.seek(anchor);
        } else {
            let (is_private, is_work) =
                (is_edited && self.model.document.is_private, is_edited && self.model.document.is_work);
            let content = match is_edited {
                true => Content { scenario, ..self.model.document.content().clone() },
                false => Content::new(scenario),
            };
            let mut document = self.new_document(content, has_own_events || is_private);
            document.is_work |= is_work;
            document.place = self.model.place.afresh(anchor);
            document.file_name = name;
            document.place.view = View::Timeline;
            self.switch_to(document);
        }
        self.model().asks_why = false;
    }
}
