//! What the builder does to a lesson. A teacher thinks in whole frames, and the file keeps only their differences.

use serde_json::Value;

use super::{
    challenges::solve,
    check::run_of,
    claims::{correct, restate},
    questions::ask,
    write::scenario_file,
};
use crate::{
    course::{Answer, Challenge, Changes, Chapter, Lesson, LessonView, Measure, Step, Translated},
    run::Run,
    scenario::{Anchor, Error, Handout, Scenario, Selection},
    text::msg,
};

/// What is on the screen.
#[derive(Clone)]
pub struct Frame {
    pub scenario: Scenario,
    pub at: Anchor,
    pub view: LessonView,
    pub select: Option<Selection>,
}

/// A step, or with `None` the challenge.
pub type Position = Option<usize>;

/// A text whose numbers are checked.
#[derive(Clone, Copy)]
pub enum Part {
    Step(usize),
    Reveal(usize),
    Challenge,
}

pub fn new_lesson(scenario: &Scenario) -> Lesson {
    let (title, summary) = Default::default();
    let scenario = scenario.with_rows(std::iter::empty());
    Lesson {
        id: String::new(),
        chapter: Chapter::Own(Translated::default()),
        title,
        summary,
        scenario,
        steps: Vec::new(),
        challenge: None,
    }
}

/// The scenario of each step, and then that of the challenge. One whose changes fail has the lesson's own.
pub fn frames(lesson: &Lesson) -> Vec<Scenario> {
    let changes = lesson.steps.iter().map(|it| &it.set).chain(lesson.challenge.iter().map(|it| &it.set));
    changes.map(|it| it.apply(&lesson.scenario).unwrap_or_else(|_| lesson.scenario.clone())).collect()
}

fn differences(from: &Scenario, to: &Scenario) -> Changes {
    let (Value::Object(from), Value::Object(mut to)) = (scenario_file(from), scenario_file(to)) else {
        return Changes::default();
    };
    from.keys().for_each(|name| _ = to.entry(name).or_insert(Value::Null));
    to.retain(|name, value| from.get(name) != Some(value));
    Changes(to)
}

/// A rise of the watermark is named by its value, which another delay changes. It is the one at the same moment.
fn same_rise(anchor: &Anchor, before: &Run, after: &Run) -> Option<Anchor> {
    let &Anchor::Watermark { stage, .. } = anchor else { return None };
    let clock_ms = before.clock_ms(before.find_step(anchor)?);
    let rises = after.find_stage(stage)?.watermarks(after.last_step());
    rises.iter().find(|&&(step, _)| after.clock_ms(step) == clock_ms).map(|&(step, _)| after.anchor_of_step(step))
}

impl Frame {
    /// A lesson has its own words, and must be quick.
    fn plain_scenario(&self) -> Result<Scenario, Error> {
        run_of(&self.scenario)?;
        Ok(Scenario { handout: Handout::default(), guesses: Default::default(), ..self.scenario.clone() })
    }

    pub fn as_step(&self) -> Step {
        Step { at: self.at.clone(), view: self.view, select: self.select.clone(), ..Step::default() }
    }
}

impl Lesson {
    /// The first frame becomes the lesson's own scenario.
    fn take_frames(&mut self, frames: Vec<Scenario>) {
        let Some(first) = frames.first() else { return };
        self.scenario = first.clone();
        let changes =
            self.steps.iter_mut().map(|it| &mut it.set).chain(self.challenge.iter_mut().map(|it| &mut it.set));
        changes.zip(&frames).for_each(|(changes, frame)| *changes = differences(first, frame));
    }

    pub fn add_step(&mut self, step: Step, frame: &Frame) -> Result<(), Error> {
        let mut all = frames(self);
        all.insert(self.steps.len(), frame.plain_scenario()?);
        self.steps.push(Step { view: frame.view, ..step });
        self.take_frames(all);
        Ok(())
    }

    pub fn add_challenge(&mut self, frame: &Frame) -> Result<(), Error> {
        let all = frames(self).into_iter().take(self.steps.len()).chain([frame.plain_scenario()?]).collect();
        self.challenge = Some(Challenge { view: frame.view, ..Challenge::default() });
        self.take_frames(all);
        Ok(())
    }

    /// With `everywhere`, all that shared its scenario get the new one too. Texts and facts stay, to be checked again.
    pub fn use_frame(&mut self, position: Position, frame: &Frame, everywhere: bool) -> Result<(), Error> {
        let (mut all, new, own) = (frames(self), frame.plain_scenario()?, position.unwrap_or(self.steps.len()));
        let (old, frames_before) = (all[own].clone(), all.clone());
        all.iter_mut()
            .enumerate()
            .filter(|(at, it)| *at == own || everywhere && **it == old)
            .for_each(|(_, it)| *it = new.clone());
        if let (Ok(before), Ok(after), true) = (run_of(&old), run_of(&new), everywhere) {
            let changed = self.steps.iter_mut().zip(frames_before).filter(|(_, scenario)| *scenario == old);
            changed.for_each(|(step, _)| step.at = same_rise(&step.at, &before, &after).unwrap_or(step.at.clone()));
        }
        match (position.and_then(|it| self.steps.get_mut(it)), &mut self.challenge) {
            (Some(step), _) => (step.at, step.view, step.select) = (frame.at.clone(), frame.view, frame.select.clone()),
            (None, Some(challenge)) => challenge.view = frame.view,
            (None, None) => {}
        }
        self.take_frames(all);
        self.challenge.iter_mut().for_each(|challenge| _ = solve(challenge, &self.scenario));
        Ok(())
    }

    pub fn add_question(&mut self, measure: &Measure, frame: &Frame) -> Result<(), Error> {
        let run = run_of(&frame.scenario)?;
        let asked = run
            .find_step(&frame.at)
            .and_then(|at| ask(&run, at, measure))
            .ok_or_else(|| msg!("builder-nothing-to-ask"))?;
        self.add_step(asked, frame)?;
        self.restate_step(self.steps.len() - 1);
        Ok(())
    }

    /// Ties the numbers of a new text to the engine. Gives those that it reads nowhere in that frame.
    pub fn retell(&mut self, part: Part, text: Translated) -> Vec<String> {
        let mut all = frames(self);
        let (scenario, own, facts, at, select) = match part {
            Part::Step(position) => {
                let step = &mut self.steps[position];
                (Ok(all.swap_remove(position)), &mut step.text, &mut step.facts, step.at.clone(), step.select.clone())
            }
            Part::Reveal(position) => {
                let Some(question) = self.steps[position].question.as_deref_mut() else { return Vec::new() };
                let (reveal, select) = (&mut question.reveal, question.measure.of.clone());
                (reveal.set.apply(&all[position]), &mut reveal.text, &mut reveal.facts, reveal.at.clone(), select)
            }
            Part::Challenge => {
                let Some((challenge, scenario)) = self.challenge.as_mut().zip(all.pop()) else { return Vec::new() };
                (Ok(scenario), &mut challenge.text, &mut challenge.facts, Anchor::End, None)
            }
        };
        *own = text;
        let Some((at, run)) = scenario.and_then(|it| run_of(&it)).ok().and_then(|run| Some((run.find_step(&at)?, run)))
        else {
            return Vec::new();
        };
        restate(facts, own.get(Default::default()), &run, at, select.as_ref())
    }

    fn restate_step(&mut self, position: usize) {
        let step = self.steps[position].clone();
        self.retell(Part::Step(position), step.text);
        step.question.into_iter().for_each(|question| _ = self.retell(Part::Reveal(position), question.reveal.text));
    }

    /// Puts the run's numbers into a step's texts, and has the engine answer its question again.
    pub fn check_afresh(&mut self, position: usize) {
        let Ok(run) = run_of(&frames(self)[position]) else { return };
        let step = &mut self.steps[position];
        // Only the teacher knows which moment is meant now.
        let Some(at) = run.find_step(&step.at).or(step.question.as_ref().map(|_| 0)) else { return };
        step.at = run.anchor_of_step(at);
        step.select.take_if(|it| crate::explain::Subject::find(&run, it, run.last_step()).is_none());
        let mut is_right = correct(&mut step.facts, &mut step.text, &run, at);
        if let Some(question) = step.question.as_deref_mut() {
            let new = run
                .find_step(&step.at)
                .and_then(|at| ask(&run, at, &question.measure))
                .filter(|_| question.reveal.set.0.is_empty());
            if let Some(Step { at, question: Some(new), .. }) = new {
                let written = question.answers.iter().filter(|it| it.is.is_none()).cloned();
                (question.answers, question.right) = (new.answers.into_iter().chain(written).collect(), new.right);
                (step.at, question.reveal) = (at, new.reveal);
            } else if let Ok(run) = question.reveal.set.apply(run.scenario()).and_then(|it| run_of(&it)) {
                let (at, reveal) = (run.find_step(&question.reveal.at), &mut question.reveal);
                is_right &= at.is_some_and(|at| correct(&mut reveal.facts, &mut reveal.text, &run, at));
                question.right = at.and_then(|at| question.measure.read(&run, at)).unwrap_or_default();
                if !(0..question.answers.len()).any(|it| question.is_right(it)) {
                    question.answers.push(Answer { is: Some(question.right.clone()), ..Answer::default() });
                }
            }
        }
        // That would drop a false fact whose number the text lacks, as "it is lost" does.
        if is_right {
            self.restate_step(position);
        }
    }
}
