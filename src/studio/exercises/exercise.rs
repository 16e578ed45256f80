//! One exercise: a stream, a question that the engine answers, and what each misconception would answer.

use std::{ops::RangeInclusive, rc::Rc};

use rand_pcg::Pcg32;

use super::streams::{Dice, Idea};
use crate::{
    explain::phrases::then,
    run::{Bounds, Fate, Run, SourceStatus, StepIndex, simulate},
    scenario::{EventId, Scenario, Setting, Windows},
    studio::mistake::Mistake,
    text::{Arg, Message, SECOND_MS, msg},
};

/// Every answer is a small whole number: a count, seconds, or the place of an event in the stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    CountOf(Bounds),
    FiredBy(Bounds),
    Dropped,
    Sessions,
    Watermark,
    /// How many rows are in the frame of the row at this time.
    FrameOf(i64),
    Pairs,
    VersionOf(EventId),
}

#[derive(Clone)]
pub struct Exercise {
    pub idea: Idea,
    pub seed: u32,
    pub run: Rc<Run>,
    pub ask: Ask,
    pub right: i8,
    /// The answers that misconceptions give. The one that the stream was made for comes first.
    pub traps: Vec<(Mistake, i8)>,
}

impl PartialEq for Exercise {
    fn eq(&self, other: &Self) -> bool {
        (self.idea, self.seed) == (other.idea, other.seed)
    }
}

impl Ask {
    fn of(idea: Idea, scenario: &Scenario) -> Self {
        let size_ms = scenario.get(Setting::Size(0)).unwrap_or(0);
        let slide_ms = scenario.get(Setting::Slide(0)).unwrap_or(size_ms);
        match idea {
            Idea::Windows => Self::CountOf(Bounds { start_ms: slide_ms, end_ms: slide_ms + size_ms }),
            Idea::Firing => Self::FiredBy(Bounds { start_ms: 0, end_ms: size_ms }),
            Idea::Late => Self::Dropped,
            Idea::Sessions => Self::Sessions,
            Idea::Minimum | Idea::Idleness => Self::Watermark,
            Idea::Totals => match scenario.get(Setting::Step(0)) {
                Some(step_ms) => Self::CountOf(Bounds { start_ms: 0, end_ms: 2 * step_ms }),
                None => Self::FrameOf(scenario.events.time_ms(4)),
            },
            Idea::Joins if scenario.get(Setting::Upper(0)).is_some() => Self::Pairs,
            Idea::Joins => {
                Self::VersionOf(scenario.events.ids().filter(|&id| scenario.events.source(id) == 0).nth(1).unwrap_or(0))
            }
        }
    }

    /// Whether the answer is one of the events, and no number.
    pub fn is_pointed(self) -> bool {
        matches!(self, Self::FiredBy(_) | Self::VersionOf(_))
    }

    fn answer(self, run: &Run) -> Option<i8> {
        let stage = run.stage(0_u8);
        let first_of = |bounds: Bounds| stage.firings().iter().find(|firing| firing.bounds.end_ms == bounds.end_ms);
        let answer = match self {
            Self::CountOf(bounds) => first_of(bounds).map_or(0, |firing| firing.elements.into()),
            Self::FiredBy(bounds) => {
                run.arrived(first_of(bounds).filter(|it| !stage.is_fired_by_end_of_input(it))?.step).len() as i64 - 1
            }
            Self::Dropped => stage.late().len() as i64,
            Self::Sessions | Self::Pairs => stage.firings().len() as i64,
            Self::FrameOf(time_ms) => first_of(Bounds::through(time_ms, time_ms))?.elements.into(),
            Self::VersionOf(id) => stage.partner_in(stage.own_result(id)?, id)?.into(),
            Self::Watermark => stage.watermark_ms(run.last_step()).div_euclid(SECOND_MS),
        };
        i8::try_from(answer).ok().filter(|&it| it >= 0)
    }
}

impl Exercise {
    /// Streams are tried until one has its trap.
    pub fn new(idea: Idea, seed: u32) -> Self {
        let mut dice = Dice(Pcg32::new(seed.into(), idea as u64));
        let attempt = || {
            let (scenario, meant) = idea.stream(&mut dice, seed % 2 == 1);
            let (run, ask) = (simulate(&scenario).ok()?, Ask::of(idea, &scenario));
            let right = ask.answer(&run).filter(|&it| it > 0)?;
            let wrong = |mistake: Mistake| {
                Some((mistake, ask.answer(&simulate(&mistake.imagined(&scenario)?).ok()?).filter(|&it| it != right)?))
            };
            let others = idea.mistakes().iter().filter(|&&it| it != meant).filter_map(|&it| wrong(it));
            let traps = [wrong(meant)?].into_iter().chain(others).collect();
            Some(Self { idea, seed, run: run.into(), ask, right, traps })
        };
        std::iter::repeat_with(attempt).flatten().next().expect("the attempts never end")
    }

    pub fn scenario(&self) -> &Scenario {
        self.run.scenario()
    }

    pub fn mistake(&self, answer: i8) -> Option<Mistake> {
        self.traps.iter().find(|&&(_, given)| given == answer).map(|&(mistake, _)| mistake)
    }

    /// Whether any marked event is not among those that the question counts.
    pub fn are_other_events(&self, marked: &[EventId]) -> bool {
        let stage = self.run.stage(0_u8);
        marked.iter().any(|&id| match self.ask {
            Ask::Dropped => stage.fate(id) != Fate::Late,
            Ask::CountOf(bounds) => !(bounds.start_ms..bounds.end_ms).contains(&self.scenario().events.time_ms(id)),
            _ => false,
        })
    }

    /// All the settings that the answer depends on.
    pub fn setting(&self) -> Message {
        let scenario = self.scenario();
        let duration = |setting| scenario.get(setting).filter(|&it| it > 0).map(Arg::Duration);
        let windows = match scenario.stages[0].windows {
            _ if self.ask == Ask::Watermark => msg!("exercise-sources", count = scenario.sources),
            Windows::Sliding { size_ms, slide_ms, .. } => {
                msg!("exercise-sliding", size = Arg::Duration(size_ms), slide = Arg::Duration(slide_ms))
            }
            Windows::Session { gap_ms } => msg!("exercise-session", gap = Arg::Duration(gap_ms)),
            Windows::Cumulating { size_ms, step_ms, .. } => {
                msg!("caption-plan-cumulating", size = Arg::Duration(size_ms), step = Arg::Duration(step_ms))
            }
            Windows::Over(_) => {
                msg!("exercise-over", range = Arg::Duration(scenario.get(Setting::Range(0)).unwrap_or(0)))
            }
            Windows::IntervalJoin { lower_ms, upper_ms, .. } => {
                msg!("exercise-interval", lower = Arg::Duration(lower_ms), upper = Arg::Duration(upper_ms))
            }
            Windows::TemporalJoin => msg!("exercise-temporal"),
            other => msg!("exercise-tumbling", size = Arg::Duration(other.length_ms().unwrap_or(0))),
        };
        let watermark = match (scenario.get(Setting::Delay), self.ask) {
            (None, _) => msg!("exercise-nothing-late"),
            (Some(delay_ms), Ask::Watermark) => msg!("exercise-own-watermarks", delay = Arg::Duration(delay_ms)),
            (Some(delay_ms), _) => msg!("exercise-watermark", delay = Arg::Duration(delay_ms)),
        };
        let lateness = duration(Setting::Lateness(0)).map(|it| msg!("exercise-lateness", lateness = it));
        then(
            then(then(windows, watermark), lateness),
            duration(Setting::IdleAfter).map(|it| msg!("exercise-idle", timeout = it)),
        )
    }

    pub fn question(&self) -> Message {
        match self.ask {
            Ask::CountOf(bounds) => msg!("exercise-ask-count", window = Arg::Window(bounds.start_ms, bounds.end_ms)),
            Ask::FiredBy(bounds) => msg!("exercise-ask-fired-by", window = Arg::Window(bounds.start_ms, bounds.end_ms)),
            Ask::Dropped => msg!("exercise-ask-dropped"),
            Ask::Sessions => msg!("exercise-ask-sessions"),
            Ask::Watermark => msg!("exercise-ask-watermark"),
            Ask::FrameOf(time_ms) => msg!("exercise-ask-frame", time = Arg::Time(time_ms)),
            Ask::Pairs => msg!("exercise-ask-pairs"),
            Ask::VersionOf(id) => msg!("exercise-ask-version", time = Arg::Time(self.scenario().events.time_ms(id))),
        }
    }

    pub fn answer_text(&self, answer: i8) -> Arg {
        let row = EventId::try_from(answer).ok().filter(|id| self.scenario().events.ids().contains(id));
        match (self.ask, row) {
            (Ask::FiredBy(_) | Ask::VersionOf(_), Some(id)) => {
                msg!("exercise-the-event", time = Arg::Time(self.scenario().events.time_ms(id))).into()
            }
            (Ask::Watermark, _) => Arg::Time(i64::from(answer) * SECOND_MS),
            _ => Arg::Number(answer.into()),
        }
    }

    /// The steps at which the run parts from what somebody who gave this answer expects.
    pub fn deciding_steps(&self, answer: i8) -> RangeInclusive<StepIndex> {
        let (run, stage, events) = (&*self.run, self.run.stage(0_u8), &self.scenario().events);
        let result = match self.ask {
            Ask::FrameOf(time_ms) => stage.firings().iter().find(|firing| firing.bounds.last_instant_ms() == time_ms),
            Ask::VersionOf(id) => stage.own_result(id).map(|it| stage.firing(it)),
            Ask::CountOf(bounds) if self.idea == Idea::Totals => {
                stage.firings().iter().find(|firing| firing.bounds == bounds)
            }
            Ask::Pairs => return stage.firings()[0].step - 2..=run.last_step_of_input(),
            _ => None,
        };
        if let Some(firing) = result {
            return firing.step - 1..=firing.step;
        }
        let imagined =
            self.mistake(answer).unwrap_or(self.traps[0].0).imagined(self.scenario()).and_then(|it| simulate(&it).ok());
        let held = |run: &Run, id| {
            run.stage(0_u8).held(run.step_at_clock(events.arrival_ms(id)).min(run.last_step_of_input())).windows
        };
        let went_idle = |id| run.source_at(1, run.step_of_row(id)).status == SourceStatus::Idle;
        let is_deciding = |&id: &EventId| match (self.ask, &imagined) {
            (Ask::CountOf(bounds), _) => [bounds.start_ms, bounds.end_ms].contains(&events.time_ms(id)),
            (Ask::FiredBy(_), _) => id == self.right as EventId,
            (Ask::Dropped, Some(other)) => stage.fate(id) != other.stage(0_u8).fate(id),
            (Ask::Dropped, None) => stage.fate(id) == Fate::Late,
            (Ask::Sessions, other) => other.as_ref().is_some_and(|other| held(run, id) != held(other, id)),
            (Ask::FrameOf(_) | Ask::Pairs | Ask::VersionOf(_), _) => false,
            (Ask::Watermark, _) => events.ids().contains(&(id + 1)) && went_idle(id + 1),
        };
        let id = events.ids().find(is_deciding).unwrap_or(events.len() as EventId - 1);
        let next = events.ids().find(|&next| next > id);
        let last = next.map_or(
            if self.scenario().watermarks.is_some() && self.ask == Ask::Watermark {
                run.last_step() - 1
            } else {
                run.last_step_of_input()
            },
            |it| run.step_of_row(it) - 1,
        );
        run.step_of_row(id) - 1..=last.max(run.step_of_row(id))
    }
}
