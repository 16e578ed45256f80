//! The things that can be selected, and asked "why?".

use super::phrases;
use crate::{
    engine::{FiringId, RecordId, Run, StageRun, Step, StepIndex, WindowId},
    scenario::EventId,
    text::Message,
};

/// Ids other than an event's belong to one run, and mean nothing in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Subject {
    /// A row of the scenario: an event, or a hand-placed watermark.
    Row(EventId),
    /// A result on its way into a stage after the first.
    Record {
        stage: usize,
        id: RecordId,
    },
    Window {
        stage: usize,
        id: WindowId,
    },
    Result {
        stage: usize,
        id: FiringId,
    },
    /// A stage's watermark, as it stands at the playhead.
    Watermark {
        stage: usize,
    },
    Source(usize),
}

impl Subject {
    pub fn record(stage: usize, id: RecordId) -> Self {
        if stage == 0 { Self::Row(id) } else { Self::Record { stage, id } }
    }

    /// What a record is called. The questions about anything else name it themselves.
    pub fn name(self, run: &Run) -> Option<Message> {
        self.as_record(run).map(|(stage, id)| phrases::record(stage, id))
    }

    pub(super) fn as_record(self, run: &Run) -> Option<(StageRun<'_>, RecordId)> {
        match self {
            Self::Row(id) => run.scenario().events.key_id(id).map(|_| (run.stage(0_usize), id)),
            Self::Record { stage, id } => Some((run.stage(stage), id)),
            _ => None,
        }
    }

    /// What a step is about.
    pub fn of_step(run: &Run, step: StepIndex) -> Option<Self> {
        Some(match run.step(step) {
            Step::Start | Step::Finish => return None,
            Step::Arrival { stage, record } => Self::record(stage.into(), record),
            Step::Signal { source } => Self::Source(source.into()),
            Step::Watermark { stage } => Self::Watermark { stage: stage.into() },
            Step::Firing { stage, firing } => Self::Result { stage: stage.into(), id: firing },
            Step::Clearing { stage, window } => Self::Window { stage: stage.into(), id: window },
        })
    }
}
