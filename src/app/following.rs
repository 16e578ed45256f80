//! Goes where an address says: at the start, after a link, and after Back or Forward.

use super::{
    address::{PRIVATE, TOO_LARGE},
    content::Content,
    document::{Document, Stored},
    draft::DraftHeader,
    effect::Effect,
    entry::{Address, Entry},
    lesson::Visit,
    model::Source,
    place::{Page, Place, SHOWN},
    state::State,
    your_job::EDITED,
};
use crate::{
    scenario::{Anchor, Named, Scenario, link::Link},
    scene::Theme,
    text::{Message, msg},
};

const STUDIO_PARAMETERS: [&str; 8] = ["tool", "own", SHOWN, EDITED, "homework", "idea", "seed", "answer"];

impl State {
    pub(super) fn follow(&mut self, Address { link, entry }: Address, is_start: bool) {
        let entry: Option<Entry> = entry.and_then(|json| serde_json::from_str(&json).ok());
        self.stop_opening_by_hand();
        // Going back does not take back a choice of language.
        if let Some(language) = link.language().filter(|_| entry.is_none()) {
            self.set_language(language);
        }
        let model = self.model();
        model.theme = link.get("theme").and_then(Theme::from_name).unwrap_or(model.theme);
        (model.is_embedded, model.is_presenting) = (link.is_on("embed"), link.is_on("present"));
        (model.page, model.is_address_held, model.notice) = (Page::of_link(&link), false, None);

        self.choose_course(link.get("course"));
        self.model().studio_link = link.only(&STUDIO_PARAMETERS);
        let visit = Visit::of_link(&link, entry.as_ref().map(|entry| entry.answers.clone()).unwrap_or_default());
        // In a lesson's link, the view and the step are the lesson's.
        let mut of_document = if visit.is_some() { Link::default() } else { link.clone() };
        entry.iter().for_each(|entry| of_document.merge(Link::parse(&entry.parameters)));
        if visit.is_none() {
            self.leave_lesson();
            // It is read again, so that a single lesson opens again.
            if self.model.own_course.is_some() {
                self.model().course = Default::default();
            }
        }
        let is_bare = ["lang", "theme"]
            .into_iter()
            .fold(link.clone(), |mut rest, name| {
                rest.take(name);
                rest
            })
            .is_empty();
        let wants_latest = is_start && (is_bare || self.model.page != Page::Playground);
        self.follow_document(of_document, entry, wants_latest);
        visit.into_iter().for_each(|visit| self.enter_lesson(visit));
    }

    fn follow_document(&mut self, link: Link, entry: Option<Entry>, wants_latest: bool) {
        let named = entry.as_ref().map(|entry| &*entry.draft).or(link.get(PRIVATE)).or(link.get(TOO_LARGE));
        let (id, has_scenario) = (named.map(str::to_owned), link.get("z").or(link.get("json")).is_some());
        if id.is_some() || has_scenario {
            self.stop_opening();
            self.model().is_address_held = false;
        }
        let has_storage = !self.model.is_embedded || !has_scenario;
        match id {
            Some(id) if self.switch_back_to(|document| document.id == id) => {
                self.take_place(&link, true);
                self.list_drafts();
            }
            Some(_) if has_storage => self.load(link, entry, id),
            _ if has_scenario => self.open_link(&link, None),
            _ if wants_latest && !self.model.is_embedded => self.load(link, None, None),
            _ if self.model.page == Page::Playground => self.take_place(&link, false),
            _ => {}
        }
    }

    fn load(&mut self, link: Link, entry: Option<Entry>, id: Option<String>) {
        let source = Source::Address { link, entry, is_named: id.is_some() };
        self.start_opening(source, |request| Effect::LoadDraft(request, id));
    }

    /// Opens the scenario that the link itself holds. With an entry, its edits go on in the same draft.
    fn open_link(&mut self, link: &Link, entry: Option<Entry>) {
        match Content::of_link(link) {
            Ok(Some(content)) => {
                let mut document = self.new_document(content, false);
                if let Some(entry) = entry {
                    (document.id, document.revision, document.is_work) =
                        (entry.draft, entry.revision, entry.is_unsaved);
                }
                self.switch_at_link(document, link);
            }
            Ok(None) if entry.is_some_and(|entry| entry.is_unsaved) => self.refuse_link(msg!("drafts-left-unsaved")),
            Ok(None) => self.refuse_link(msg!("drafts-not-here")),
            Err(error) => self.refuse_link(msg!("notice-bad-link", cause = error.message())),
        }
    }

    pub(super) fn receive_draft_of_address(
        &mut self,
        (link, entry, is_named): (Link, Option<Entry>, bool),
        loaded: Result<Option<(DraftHeader, Scenario)>, Message>,
    ) {
        let document = loaded.and_then(|it| it.map(|(header, file)| self.document_of_draft(&header, file)).transpose());
        match document {
            Ok(Some(mut document)) => {
                let is_whole = entry.is_none_or(|entry| finish_save(&mut document, &entry, &link));
                self.switch_at_link(document, &link);
                if !is_whole {
                    self.warn(msg!("drafts-last-change-lost"));
                }
                if !is_named && self.model.page == Page::Playground {
                    self.inform(msg!("drafts-restored"));
                }
            }
            Ok(None) if is_named => self.open_link(&link, entry),
            Ok(None) if self.model.page == Page::Playground => self.start_story(),
            Ok(None) => {}
            Err(_) if link.get("z").is_some() => self.open_link(&link, None),
            Err(cause) if is_named => self.refuse_link(cause),
            Err(cause) => self.complain(cause),
        }
    }

    fn switch_at_link(&mut self, mut document: Document, link: &Link) {
        let read = document.place.read(link);
        self.switch_to(document);
        self.model().asks_why |= !self.model.shows_lesson();
        read.unwrap_or_else(|error| self.refuse_link(error.message()));
    }

    /// Goes to the link's view, step and selection in the document at hand. `is_whole`: it has left out only defaults.
    fn take_place(&mut self, link: &Link, is_whole: bool) {
        let mut place: Place = if self.model.shows_lesson() { self.model.document.place.clone() } else { self.place() };
        if is_whole {
            (place.position, place.selection) = (Anchor::Start.into(), None);
        }
        let read = place.read(link);
        if self.model.shows_lesson() {
            self.model().document.place = place;
        } else {
            (self.model().place, self.model().asks_why) = (place, true);
            if !self.go_to_place() {
                self.inform(msg!("link-no-such-step"));
            }
        }
        read.unwrap_or_else(|error| self.refuse_link(error.message()));
    }

    fn refuse_link(&mut self, cause: Message) {
        self.model().is_address_held = true;
        self.complain(cause);
    }
}

/// A page that was left in the middle of a save has its last change only in the address or its entry. False if
/// that change is in neither.
fn finish_save(document: &mut Document, entry: &Entry, link: &Link) -> bool {
    let stored = document.revision.clone();
    let is_same_tab = stored.tab == entry.revision.tab;
    if !entry.is_unsaved || (is_same_tab && stored.count >= entry.revision.count) {
        return true;
    }
    let events = &document.content().scenario.events;
    let from_settings =
        || Some(Scenario::from_json(entry.unsaved_settings.as_ref()?).ok()?.with_events(events.clone()));
    let scenario = link.scenario().ok().flatten().or_else(from_settings).filter(|scenario| scenario.check().is_ok());
    let Some(content) = scenario.and_then(|scenario| Content::with_beside(scenario, link).ok()) else { return false };
    if content != *document.content() {
        document.revise(content, entry.revision.clone());
        if !is_same_tab && entry.stored != Some(stored) {
            // Another tab has saved since. The save must meet that as a conflict.
            document.stored = entry.stored.clone().map(|revision| Stored { revision, events: Default::default() });
        }
    }
    true
}
