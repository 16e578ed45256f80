//! All that a picture depends on.

use super::{
    camera::Cameras,
    geometry::Size,
    keys::KeyChart,
    pace::Pace,
    time_names::{TimeNames, day_and_time},
};
use crate::{
    explain::Subject,
    run::{Bounds, Run, StepIndex},
    text::{Message, Wording},
};

/// The share of a step's motion by which a record has landed. Until then nothing else moves.
pub const LANDED: f64 = 0.62;
/// The share by which the cause is over, and numbers change.
const TOOK_EFFECT: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub run: &'a Run,
    pub size: Size,
    pub cameras: Cameras,
    pub keys: &'a KeyChart,
    pub selection: Option<Subject>,
    pub wording: &'a Wording,
    pub hides_future: bool,
    /// The input rail shows the events to come even so, since a question cannot be answered without them.
    pub shows_coming_input: bool,
    /// See [`Scene::overflow_px`](super::shape::Scene).
    pub scroll_px: f64,
    /// Room to leave at the end of the input rail, where the page has its prompt.
    pub prompt_px: f64,
    /// A few words to write beside a result, such as the wait that a challenge is about.
    pub note: Option<&'a (Subject, Message)>,
    pub(super) times: TimeNames,
    step: StepIndex,
    motion: f64,
}

impl<'a> Frame<'a> {
    /// `playhead` is in steps. Between 4 and 5, step 5 is under way.
    pub fn new(run: &'a Run, playhead: f64, size: Size, keys: &'a KeyChart, wording: &'a Wording) -> Self {
        let step = (playhead.ceil() as StepIndex).min(run.last_step());
        Self {
            run,
            size,
            cameras: Cameras::default(),
            keys,
            selection: None,
            wording,
            hides_future: false,
            shows_coming_input: false,
            scroll_px: 0.0,
            prompt_px: 0.0,
            note: None,
            times: TimeNames::of(&run.scenario().events),
            step,
            motion: ((playhead + 1.0 - f64::from(step)) / Pace::of(run, step).moving_share() + 1e-9).clamp(0.0, 1.0),
        }
    }

    /// The step that is under way or has just ended.
    pub fn step(&self) -> StepIndex {
        self.step
    }

    /// How far that step's motion has come, eased, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.between(0.0, 1.0)
    }

    /// The same for one part of the motion, given as shares of it.
    pub fn between(&self, from: f64, to: f64) -> f64 {
        let share = ((self.motion - from) / (to - from)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    /// The present step once its motion has come this far, and until then the one before.
    pub fn step_from(&self, share: f64) -> StepIndex {
        self.step.saturating_sub(u32::from(self.motion < share))
    }

    /// The step whose numbers are shown. A number changes only after its cause has arrived.
    pub fn effect_step(&self) -> StepIndex {
        self.step_from(TOOK_EFFECT)
    }

    /// From 1 as the numbers change, back to 0 by the end of the motion.
    pub fn stress(&self) -> f64 {
        if self.motion < TOOK_EFFECT { 0.0 } else { 1.0 - self.between(0.9, 1.0) }
    }

    /// 0 for a step to come, 1 for one that is over, and the progress of the present one.
    pub fn done(&self, step: StepIndex) -> f64 {
        match step.cmp(&self.step) {
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => self.progress(),
            std::cmp::Ordering::Greater => 0.0,
        }
    }

    pub fn say(&self, message: &Message) -> String {
        self.wording.say(message)
    }

    /// A time that may lie far from those around it, with its day where a clock time alone could mislead.
    pub fn dated_time(&self, time_ms: i64) -> String {
        day_and_time(time_ms, self.wording).unwrap_or_else(|| self.whole_time(time_ms))
    }

    /// Such as `[09:29, 09:30)`.
    pub fn window_name(&self, Bounds { start_ms, end_ms }: Bounds) -> String {
        let times = self.times.for_window(start_ms, end_ms);
        let edge =
            |time_ms| day_and_time(time_ms, self.wording).unwrap_or_else(|| times.name(time_ms, &self.wording.zone));
        format!("[{}, {})", edge(start_ms), edge(end_ms))
    }

    /// A short time that keeps its hour and minute.
    pub fn whole_time(&self, time_ms: i64) -> String {
        self.times.with_minutes().name(time_ms, &self.wording.zone)
    }

    /// A time as a dot reads it.
    pub fn short_time(&self, time_ms: i64) -> String {
        self.times.name(time_ms, &self.wording.zone)
    }
}
