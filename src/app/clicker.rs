//! A presenter's two buttons. They alone lead through steps, questions and challenges into the next lesson, and back.

use super::{
    lesson::{Answer, Course, Help, Visit},
    place::Page,
    state::State,
};

impl State {
    pub(super) fn click(&mut self, forward: bool) {
        match self.model.page {
            Page::Lessons => self.player.into_iter().for_each(|player| (player.click)(self, forward)),
            Page::Playground | Page::Data | Page::Studio => self.click_through_run(forward),
        }
    }

    /// A scenario's own question is answered before the run goes on.
    fn click_through_run(&mut self, forward: bool) {
        let (handout, step) = (&self.model.scenario().handout, self.playback.settled_step());
        let has_answer = self.model.is_presenting && !handout.question.is_empty() && !handout.answer.is_empty();
        match self.model.answer_shown_at {
            None if has_answer && forward => self.model().answer_shown_at = Some(step),
            Some(shown_at) if has_answer && !forward && shown_at >= step => self.model().answer_shown_at = None,
            _ if self.model.has_run => self.playback = self.playback.stepped(forward, self.model.run.last_step()),
            _ => {}
        }
    }

    pub(super) fn click_in_course(&mut self, forward: bool) {
        if forward { self.click_on() } else { self.click_back() }
    }

    fn click_on(&mut self) {
        let Course::Ready(lessons) = self.model.course.clone() else { return };
        let (Some((_, index)), Some(visit)) = (self.model.open_lesson(), &self.model.lesson) else {
            let unsolved = lessons.iter().position(|lesson| !self.model.progress.solved.contains(&lesson.id));
            return self.turn_to_lesson(unsolved.unwrap_or(0), 0);
        };
        let (lesson, screen) = (&lessons[index], visit.screen);
        match lesson.steps.get(screen) {
            Some(step) if step.question.is_some() && visit.answer().is_none() => {
                self.in_lesson(|visit| visit.set_answer(Some(Answer::Passed)));
            }
            Some(_) if screen + 1 == lesson.screens() => self.turn_to_lesson(index + 1, 0),
            Some(_) => self.in_lesson(|visit| visit.screen = screen + 1),
            None if visit.answers.help == Help::Solution
                || lesson.challenge.as_ref().is_none_or(|it| it.is_solved_by(&self.model.run)) =>
            {
                self.turn_to_lesson(index + 1, 0);
            }
            None => self.help(),
        }
    }

    /// What was revealed on the way forward is hidden again, so that the class can be asked once more.
    fn click_back(&mut self) {
        let (Some((lessons, index)), Some(visit)) = (self.model.open_lesson(), &self.model.lesson) else { return };
        let (step, screen) = (lessons[index].steps.get(visit.screen), visit.screen);
        let is_revealed = step.is_some_and(|step| step.question.is_some())
            && (visit.answer() == Some(Answer::Passed) || self.model.is_presenting);
        if step.is_none() && visit.answers.help != Help::None {
            self.in_lesson(|visit| (visit.answers.help, visit.answers.positions) = (Help::None, Vec::new()));
        } else if screen > 0 || (is_revealed && visit.answer().is_some()) {
            self.in_lesson(|visit| {
                visit.set_answer(visit.answer().filter(|_| !is_revealed));
                visit.screen = screen.saturating_sub(1);
            });
        } else if index > 0 {
            self.turn_to_lesson(index - 1, usize::MAX);
        }
    }

    /// After the last lesson comes the list of them. A teacher's single lesson has none, and stays on its last screen.
    fn turn_to_lesson(&mut self, index: usize, screen: usize) {
        let Course::Ready(lessons) = &self.model.course else { return };
        let Some(id) = lessons.get(index).map(|lesson| lesson.id.clone()) else {
            return if lessons.len() > 1 {
                self.show_course()
            };
        };
        self.enter_lesson(Visit::new(id, screen));
        self.visit(Page::Lessons);
    }
}
