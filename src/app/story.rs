//! The short story that a first visit plays: the opening example up to its dropped event, and then an invitation.

use super::{
    model::{Model, Story},
    place::Page,
    state::State,
};
use crate::{run::StepIndex, scenario::Anchor};

impl Model {
    /// Whether the story has been told, and the reader should now try a longer delay.
    pub fn is_inviting(&self, resting_step: Option<StepIndex>) -> bool {
        self.page == Page::Playground && self.story.is_some_and(|story| Some(story.goal) == resting_step)
    }
}

impl State {
    pub(super) fn start_story(&mut self) {
        let Some(goal) = self.model.run.next_drop(0) else { return };
        self.seek(Anchor::Start);
        self.model().story = Some(Story { goal, is_untouched: true });
        if !self.model.prefers_reduced_motion {
            self.playback = self.playback.playing_to(goal);
        }
    }

    /// Any input stops a story that plays by itself.
    pub(super) fn interrupt_story(&mut self) {
        if self.touch_story() {
            self.playback = self.playback.paused();
        }
    }

    /// True for the first input.
    pub(super) fn touch_story(&mut self) -> bool {
        let is_first = self.model.story.is_some_and(|story| story.is_untouched);
        if is_first {
            self.model().story.iter_mut().for_each(|story| story.is_untouched = false);
        }
        is_first
    }
}
