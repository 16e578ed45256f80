//! The things that can be selected, and asked "why?".

use super::phrases;
use crate::{
    run::{FiringId, RecordId, Run, StageRun, Step, StepIndex, WindowId},
    scenario::{EventId, Selection},
    text::Message,
};

/// A thing in one run. Its ids mean nothing in the next; a [`Selection`] names it for any run.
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
    /// Two events of a join.
    Pair(EventId, EventId),
}

impl Subject {
    pub fn record(stage: usize, id: RecordId) -> Self {
        if stage == 0 { Self::Row(id) } else { Self::Record { stage, id } }
    }

    /// What a record is called. The questions about anything else name it themselves.
    pub fn name(self, run: &Run) -> Option<Message> {
        self.as_record(run).map(|(stage, id)| phrases::record(stage, id))
    }

    pub fn as_record(self, run: &Run) -> Option<(StageRun<'_>, RecordId)> {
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

    /// What a selection means in a run, at a step. `None` if the run has no such thing.
    pub fn find(run: &Run, selection: &Selection, step: StepIndex) -> Option<Self> {
        let has_row = |id: EventId| (id as usize) < run.scenario().events.len();
        match *selection {
            Selection::Row(id) => has_row(id).then_some(Self::Row(id)),
            Selection::Pair(one, other) => {
                let is_event = |id| has_row(id) && run.scenario().events.key_id(id).is_some();
                (run.scenario().is_join() && one != other && is_event(one) && is_event(other))
                    .then_some(Self::Pair(one, other))
            }
            Selection::Source(source) => (source < run.scenario().sources).then_some(Self::Source(source)),
            Selection::Watermark { stage } => run.find_stage(stage).map(|_| Self::Watermark { stage }),
            Selection::Window(ref name) => Some(Self::Window { stage: name.stage, id: run.find_window(name)? }),
            Selection::WindowOf(id) => {
                let (stage, id) = Some(Self::Row(id)).filter(|_| has_row(id))?.as_record(run)?;
                Some(Self::Window { stage: 0, id: *stage.windows_holding(id, step).first()? })
            }
            Selection::Result(ref name) => Some(Self::Result { stage: name.stage, id: run.find_result(name)? }),
            Selection::Passed(ref name) => {
                Some(Self::Record { stage: run.find_stage(name.stage + 1)?.position, id: run.find_result(name)? })
            }
        }
    }

    /// The same, but for rows that are still to come. A partial run does not know what becomes of those.
    pub fn find_arrived(run: &Run, selection: &Selection, step: StepIndex) -> Option<Self> {
        let has_arrived = |id: EventId| (id as usize) < run.scenario().events.len() && run.step_of_row(id) <= step;
        match *selection {
            Selection::Row(id) | Selection::WindowOf(id) if !has_arrived(id) => None,
            Selection::Pair(one, other) if !has_arrived(one) || !has_arrived(other) => None,
            _ => Self::find(run, selection, step),
        }
    }

    /// `None` if it is not in this run, as when it was under the pointer in the picture of another.
    pub fn selection(self, run: &Run) -> Option<Selection> {
        let result = |stage: usize, id: FiringId| {
            run.find_stage(stage).filter(|stage| (id as usize) < stage.firings().len()).map(|it| it.result_name(id))
        };
        let selection = match self {
            Self::Row(id) => Selection::Row(id),
            Self::Pair(one, other) => Selection::Pair(one, other),
            Self::Source(source) => Selection::Source(source),
            Self::Watermark { stage } => Selection::Watermark { stage },
            Self::Window { stage, id } => {
                let stage = run.find_stage(stage).filter(|stage| (id as usize) < stage.windows().len())?;
                Selection::Window(stage.window_name(id))
            }
            Self::Result { stage, id } => Selection::Result(result(stage, id)?),
            Self::Record { stage, id } => Selection::Passed(result(stage.checked_sub(1)?, id)?),
        };
        Self::find(run, &selection, 0).map(|_| selection)
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::{explain::cases::of_each_family, scenario::Anchor};

    #[test]
    fn every_step_and_what_it_is_about_has_an_address_of_its_own() {
        for (name, run) in of_each_family(usize::MAX) {
            for step in 0..=run.last_step() {
                let address = run.anchor_of_step(step).to_string();
                assert_eq!(run.find_step(&Anchor::parse(&address).unwrap()), Some(step), "{name}: {address}");
                let Some(subject) = Subject::of_step(&run, step) else { continue };
                let address = subject.selection(&run).unwrap().to_string();
                let found = Subject::find(&run, &Selection::parse(&address).unwrap(), step);
                assert_eq!(found, Some(subject), "{name}: {address}");
            }
        }
    }
}
