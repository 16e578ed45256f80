//! A lesson: steps over one scenario, a question among them, and a challenge. One file each in `www/lessons/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Challenge, Translated,
    change::Changes,
    files::unpack,
    measure::{event_id, windows_of},
};
use crate::{
    engine::{Run, StepIndex},
    explain::Subject,
    records::DeclaredAs,
    scenario::{Scenario, link::Anchor},
    text::{Language, Message, msg},
};

/// Measures, and what each must read. The tests hold every number in a text to these.
pub type Facts = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(skip)]
    pub id: String,
    pub chapter: Chapter,
    pub title: Translated,
    pub summary: Translated,
    pub scenario: Scenario,
    pub steps: Vec<Step>,
    pub challenge: Challenge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chapter {
    Windows,
    Time,
    Jobs,
    Code,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LessonView {
    #[default]
    Timeline,
    Clocks,
    Dataflow,
    Compare,
    Code,
    Records,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: Translated,
    at: String,
    #[serde(default)]
    set: Changes,
    #[serde(default)]
    pub view: LessonView,
    #[serde(default)]
    pub declared_as: DeclaredAs,
    /// For a step whose scenario only sets the stage, and whose caption and reasons would run ahead of the course.
    #[serde(default)]
    pub without_reasons: bool,
    pub(super) select: Option<String>,
    #[serde(default)]
    pub(super) facts: Facts,
    pub question: Option<Box<Question>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// What is asked for, read where the reveal stands.
    pub(super) measure: String,
    pub answers: Vec<Answer>,
    pub(super) right: String,
    /// Its changes come on top of the question's.
    pub reveal: Step,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// What the measure would read if this answer were right.
    pub(super) is: String,
    text: Option<Translated>,
}

/// In the order of the course, each chapter's together.
pub fn lessons() -> Vec<Lesson> {
    let files = unpack(include_bytes!(concat!(env!("OUT_DIR"), "/lessons.deflate")));
    files.map(|(id, lesson)| Lesson { id, ..lesson }).collect()
}

impl Chapter {
    pub fn title(self) -> Message {
        match self {
            Self::Windows => msg!("chapter-windows"),
            Self::Time => msg!("chapter-time"),
            Self::Jobs => msg!("chapter-jobs"),
            Self::Code => msg!("chapter-code"),
        }
    }
}

impl LessonView {
    /// As links spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timeline => "timeline",
            Self::Clocks => "clocks",
            Self::Dataflow => "dataflow",
            Self::Compare => "compare",
            Self::Code => "code",
            Self::Records => "records",
        }
    }
}

impl Step {
    /// The lesson's scenario, or for a reveal its question's, with this step's changes.
    pub fn scenario(&self, before: &Scenario) -> Scenario {
        self.set.apply(before).unwrap_or_else(|error| panic!("a step's changes: {error}"))
    }

    pub fn anchor(&self) -> Anchor {
        Anchor::parse(&self.at).unwrap_or_else(|| panic!("{} is no anchor", self.at))
    }

    /// What to ring in the picture: `e3`, `window e3`, `watermark` or `source 1`.
    pub fn selection(&self, run: &Run) -> Option<Subject> {
        let step: StepIndex = run.step_of_anchor(self.anchor());
        match self.select.as_ref()?.split(' ').collect::<Vec<_>>()[..] {
            ["watermark"] => Some(Subject::Watermark { stage: 0 }),
            ["source", number] => number.parse().ok().map(Subject::Source),
            ["window", event] => {
                let stage = run.stage(0_u8);
                windows_of(stage, event_id(run, event)?, step).first().map(|&id| Subject::Window { stage: 0, id })
            }
            [event] => event_id(run, event).map(Subject::Row),
            _ => None,
        }
    }
}

impl Question {
    pub fn is_right(&self, answer: usize) -> bool {
        self.answers[answer].is == self.right
    }
}

impl Answer {
    pub fn text(&self, language: Language) -> &str {
        self.text.as_ref().map_or(&self.is, |text| text.get(language))
    }
}
