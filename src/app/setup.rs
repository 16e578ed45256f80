//! How the state starts.

use std::{collections::BTreeSet, rc::Rc};

use super::{
    content::Content,
    document::Document,
    draft::Revision,
    entry::Address,
    lesson::Progress,
    model::{Model, RunStatus},
    panels::Panels,
    place::Place,
    playback::Playback,
    running::empty_run,
    state::{RunBriefly, State},
};
use crate::{
    course::opening_example,
    scenario::Anchor,
    scene::{KeyChart, Theme},
    text::Language,
};

/// In the opening example this event is dropped, so the first picture already has a story.
const OPENING_ANCHOR: Anchor = Anchor::Event(6);

/// What the browser knows at the start.
pub struct Setup {
    /// Differs from that of every other tab, and of this one before a reload.
    pub tab: String,
    pub address: Address,
    /// The reader's own. A link may name another.
    pub language: Language,
    pub theme: Theme,
    pub panels: Panels,
    pub solved: BTreeSet<String>,
    pub run_briefly: RunBriefly,
    pub prefers_reduced_motion: bool,
    pub does_storage_expire: bool,
}

impl State {
    pub fn new(setup: Setup) -> Self {
        let language = setup.address.link.language().unwrap_or(setup.language);
        let (scenario, run) = (opening_example().scenario(language), Rc::new(empty_run()));
        let model = Model {
            wording: Rc::new(scenario.wording(language)),
            document: Document::new(Content::new(scenario), Revision { tab: setup.tab.clone(), count: 0 }),
            set_aside: Vec::new(),
            opening: None,
            upload: None,
            listed: Default::default(),
            has_saved: false,
            has_failed_to_save: false,

            gesture: None,
            hold: None,
            course: Default::default(),
            own_course: None,
            studio_link: Default::default(),
            code_file: None,
            lesson: None,
            progress: Progress { solved: setup.solved, ..Progress::default() },
            keys: Rc::new(KeyChart::new(&run.scenario().events, "")),
            run,
            run_status: RunStatus::Cancelled,
            partial: None,
            run_percent: None,
            has_run: false,
            moves_since_run: Default::default(),
            place: Place::default(),
            placed_step: 0,
            selection: None,
            held_at: None,
            pointed: None,
            notice: None,
            page: Default::default(),
            visits: 0,
            is_address_held: false,
            awaited_language: None,
            panels: setup.panels,
            shows_table: false,
            story: None,
            answer_shown_at: None,
            asks_why: false,
            theme: setup.theme,
            is_presenting: false,
            is_embedded: false,
            prefers_reduced_motion: setup.prefers_reduced_motion,
            does_storage_expire: setup.does_storage_expire,
        };
        let (model, playback, tab) = (Rc::new(model), Playback::default(), setup.tab.into());
        let mut state =
            Self { model, playback, effects: Vec::new(), tab, count: 0, run_briefly: setup.run_briefly, player: None };
        state.show_afresh(Place::default().afresh(OPENING_ANCHOR));
        state.follow(setup.address, true);
        state.settle();
        state
    }
}
