//! All that a picture depends on.

use super::{Cameras, KeyChart, Size};
use crate::{
    engine::{Run, StepIndex},
    explain::Subject,
    text::{Message, Wording},
};

/// The share of a step's time in which things move. For the rest they stand still, to be read.
const MOVING_SHARE: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub run: &'a Run,
    /// In steps. Between 4 and 5, step 5 is under way.
    pub playhead: f64,
    pub size: Size,
    pub cameras: Cameras,
    pub keys: &'a KeyChart,
    pub selection: Option<Subject>,
    pub wording: &'a Wording,
    pub hides_future: bool,
}

impl Frame<'_> {
    /// The step that is under way or has just ended.
    pub fn step(&self) -> StepIndex {
        (self.playhead.ceil() as StepIndex).min(self.run.last_step())
    }

    /// How far that step's motion has come, eased, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let share = ((self.playhead + 1.0 - f64::from(self.step())) / MOVING_SHARE).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    /// 0 for a step to come, 1 for one that is over, and the progress of the present one.
    pub fn done(&self, step: StepIndex) -> f64 {
        match step.cmp(&self.step()) {
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => self.progress(),
            std::cmp::Ordering::Greater => 0.0,
        }
    }

    pub fn say(&self, message: &Message) -> String {
        self.wording.say(message)
    }
}
