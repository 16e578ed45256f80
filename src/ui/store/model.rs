//! What the page shows, apart from the playhead.

use std::{rc::Rc, sync::Arc};

use super::history::History;
use crate::{
    engine::{Run, StepIndex, simulate},
    explain::Subject,
    records::DeclaredAs,
    scenario::{Error, Scenario, link::Anchor},
    scene::{Cameras, Frame, KeyChart, Size, Theme},
    text::{Language, Message, Wording},
    ui::{lessons::Bookmark, pages::Page, views::View},
};

#[derive(Clone)]
pub struct Model {
    /// What the controls show and edits start from. Pictures and tables read `run.scenario()`.
    pub scenario: Scenario,
    pub run: Rc<Run>,
    /// While the worker makes the run of `scenario`: where the playhead will stand in it.
    pub awaited: Option<Anchor>,
    pub keys: Rc<KeyChart>,
    pub wording: Rc<Wording>,
    pub history: Rc<History>,
    /// The playground's own work, while another scenario is borrowed.
    pub set_aside: Option<(Scenario, Rc<History>)>,
    pub is_dragging: bool,
    pub bookmark: Option<Bookmark>,
    /// The last step that may be seen while a lesson's question is open.
    pub held_at: Option<StepIndex>,
    /// Counts the scenarios opened in the playground. Between two, every change is an edit of one piece of work.
    pub openings: u32,

    pub selection: Option<Subject>,
    pub cameras: Cameras,
    pub key_search: String,
    pub pointed: Option<String>,
    pub notice: Option<Notice>,

    pub page: Page,
    pub view: View,
    pub shows_table: bool,
    pub declared_as: DeclaredAs,
    pub theme: Theme,
    pub is_presenting: bool,
    pub is_embedded: bool,
    pub hides_future: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// An edit was refused.
    Refusal(Error),
    Complaint(Message),
    Information(Message),
}

impl Model {
    /// # Panics
    /// If the scenario does not run.
    pub fn new(scenario: Scenario, language: Language, theme: Theme) -> Self {
        Self {
            run: Rc::new(simulate(&scenario).expect("the opening example runs")),
            keys: Rc::new(KeyChart::new(&scenario.events, "")),
            wording: Rc::new(scenario.wording(language)),
            scenario,
            awaited: None,
            history: Rc::default(),
            set_aside: None,
            is_dragging: false,
            bookmark: None,
            held_at: None,
            openings: 0,
            selection: None,
            cameras: Cameras::default(),
            key_search: String::new(),
            pointed: None,
            notice: None,
            page: Page::default(),
            view: View::default(),
            shows_table: false,
            declared_as: DeclaredAs::default(),
            theme,
            is_presenting: false,
            is_embedded: false,
            hides_future: false,
        }
    }

    pub fn language(&self) -> Language {
        self.wording.language
    }

    pub fn frame(&self, playhead: f64, size: Size) -> Frame<'_> {
        Frame {
            run: &self.run,
            playhead,
            size,
            cameras: self.cameras,
            keys: &self.keys,
            selection: self.selection,
            wording: &self.wording,
            hides_future: self.hides_future || self.held_at.is_some(),
        }
    }

    /// Takes a new run, and brings everything that follows from it up to date.
    pub(super) fn show(&mut self, run: Rc<Run>) {
        let scenario = run.scenario();
        if !Arc::ptr_eq(&scenario.events, &self.run.scenario().events) {
            self.keys = Rc::new(KeyChart::new(&scenario.events, &self.key_search));
        }
        self.wording = Rc::new(scenario.wording(self.language()));
        self.selection = self.selection.filter(|subject| match *subject {
            Subject::Row(id) => (id as usize) < scenario.events.len(),
            Subject::Watermark { stage } => stage < scenario.stages.len(),
            Subject::Source(source) => source < scenario.sources,
            _ => false,
        });
        (self.run, self.held_at) = (run, None);
    }
}
