//! The things that can be selected, and asked "why?".

use crate::{
    engine::{FiringId, RecordId, Run, Step, StepIndex, WindowId},
    scenario::EventId,
};

/// Ids other than an event's belong to one run, and mean nothing in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
