//! A diagnosis, and the checking of its fixes.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{case::Case, traffic::quantile};
use crate::{
    explain::{Link, Subject, phrases::then},
    export::{JobChange, JobTerms},
    run::{Run, StageRun, StepIndex, Timing, WaitParts, simulate},
    scenario::{Edit, EventId, RowMoves, Scenario},
    text::{Arg, Message, msg},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    #[default]
    ShortDelay,
    WrongUnit,
    FutureTime,
    SilentSource,
    SlowSource,
    Backfill,
    EarlyIdleness,
    LateResults,
    LongDelay,
    SlowTimer,
    Burst,
    NoWatermarks,
    EndOfInput,
    NeverFires,
    UnfilledCount,
    ShiftedDays,
    HeavyOverlap,
    Gaps,
    CountedTwice,
    ReversedBounds,
    NarrowBounds,
    NoCommonKey,
    LostAfterJoin,
    BeforeEpoch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub kind: Kind,
    pub title: Message,
    /// Who is at fault, and what it cost.
    pub evidence: Message,
    pub advice: Message,
    /// The events that it costs. One whose result only comes late counts half.
    pub harm: usize,
    /// Those at fault.
    pub sources: Vec<usize>,
    pub events: Vec<EventId>,
    /// Where to see it happen.
    pub sight: Option<Link>,
    /// The best first. Each has been run, and removed most of the harm.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: Message,
    /// What it costs, and what it changed in the run.
    pub price: Message,
    /// The lines of a Flink job that do it.
    pub flink: String,
    pub edit: Edit,
    pub cost: Cost,
}

/// What a run loses, and how long it waits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Records that are missing from a window of theirs, in any stage.
    pub missing: usize,
    /// The first stage's results before the end of input, without late updates.
    pub live_results: usize,
    pub late_updates: usize,
    /// The median and the 99th percentile.
    pub waits_ms: Option<[i64; 2]>,
}

/// Looks for one kind of fault.
pub type Search = fn(&Case<'_>) -> Option<Finding>;

/// A diagnosis whose fixes have yet to be run.
pub struct Finding {
    pub diagnosis: Diagnosis,
    pub trials: Vec<Trial>,
}

#[derive(Clone)]
pub struct Trial {
    pub label: Message,
    pub price: Option<Message>,
    /// Said if the fix leaves more events missing than before.
    pub why_more_missing: Option<Message>,
    pub change: JobChange,
    pub edit: Edit,
}

impl Cost {
    pub fn of(run: &Run) -> Self {
        Self::of_case(&Case::new(run, &JobTerms::default()))
    }

    fn of_case(case: &Case<'_>) -> Self {
        let (stage, later) = (case.stage, case.run.stages().skip(1));
        let mut waits_ms: Vec<i64> = stage.wait_parts().iter().map(WaitParts::total_ms).collect();
        Self {
            missing: case.misses.len() + later.map(|stage| stage.misses().len()).sum::<usize>(),
            live_results: stage.live_firings().iter().filter(|it| it.timing != Timing::Late).count(),
            late_updates: stage.firings().iter().filter(|firing| firing.timing == Timing::Late).count(),
            waits_ms: (!waits_ms.is_empty() && !case.run.scenario().guesses.pace)
                .then(|| [0.5, 0.99].map(|share| quantile(&mut waits_ms, share))),
        }
    }

    /// Each figure that differs.
    fn change_from(self, before: Self, why_more_missing: Option<Message>) -> Option<Message> {
        let count =
            |figure: fn(Self) -> usize| (figure(before) != figure(self)).then(|| (figure(before), figure(self)));
        let waits =
            before.waits_ms.zip(self.waits_ms).map(|(old, new)| (old[0], new[0])).filter(|(old, new)| old != new);
        let changes = [
            count(|it| it.missing).map(|(old, new)| msg!("fix-missing", before = old, after = new)),
            why_more_missing.filter(|_| self.missing > before.missing),
            count(|it| it.live_results)
                .filter(|&(old, new)| new.abs_diff(old) > old / 20)
                .map(|(old, new)| msg!("fix-live-results", before = old, after = new)),
            waits.map(|(old, new)| msg!("fix-wait", before = Arg::Duration(old), after = Arg::Duration(new))),
            count(|it| it.late_updates).map(|(old, new)| msg!("fix-updates", before = old, after = new)),
        ];
        changes.into_iter().flatten().reduce(then)
    }
}

impl Trial {
    pub fn new(label: Message, edit: Edit, change: JobChange) -> Self {
        Self { label, price: None, why_more_missing: None, change, edit }
    }

    pub fn at_price(self, price: Message) -> Self {
        Self { price: Some(price), ..self }
    }

    /// `None` if the fixed scenario is refused.
    pub fn run(&self, scenario: &Scenario) -> Option<(Run, RowMoves)> {
        let (fixed, moves) = self.edit.apply(scenario).ok()?;
        Some((simulate(&fixed).ok()?, moves))
    }

    fn into_fix(self, before: Option<Cost>, after: &Case<'_>) -> Fix {
        let cost = Cost::of_case(after);
        let change = before.and_then(|before| cost.change_from(before, self.why_more_missing));
        let (dialect, flink) = self.change.lines(after.terms);
        let price = self.price.into_iter().chain(change).reduce(then).unwrap_or_else(|| msg!("fix-is-free"));
        let other_language = (dialect != after.terms.dialect)
            .then(|| msg!("fix-in-other-language", own = after.terms.dialect.name(), other = dialect.name()));
        Fix { label: self.label, price: then(price, other_language), flink, edit: self.edit, cost }
    }
}

impl Fix {
    /// Makes another fix first, since this one was found and run with that in place.
    pub(super) fn follow(&mut self, first: &Self) {
        self.edit = Edit::All(vec![first.edit.clone(), self.edit.clone()]);
        self.price = then(self.price.clone(), msg!("fix-includes", first = first.label.clone()));
    }
}

impl Finding {
    pub fn new(kind: Kind, harm: usize, title: Message, evidence: Message, advice: Message) -> Self {
        let (sources, events, fixes) = Default::default();
        let diagnosis = Diagnosis { kind, title, evidence, advice, harm, sources, events, sight: None, fixes };
        Self { diagnosis, trials: Vec::new() }
    }

    pub fn in_stage(mut self, stage: StageRun<'_>) -> Self {
        if stage.run.stages().len() > 1 {
            self.diagnosis.title = msg!("lead-in-stage", number = stage.position + 1, lead = self.diagnosis.title);
        }
        self
    }

    pub fn blaming(mut self, sources: Vec<usize>, events: Vec<EventId>) -> Self {
        (self.diagnosis.sources, self.diagnosis.events) = (sources, events);
        self
    }

    pub fn seen(mut self, subject: Subject, step: StepIndex) -> Self {
        self.diagnosis.sight = Some(Link { label: msg!("diagnosis-show"), subject, step });
        self
    }

    pub fn trying(mut self, trial: impl Into<Option<Trial>>) -> Self {
        self.trials.extend(trial.into());
        self
    }

    /// Keeps the fixes after which the same search finds less than half the harm. One that the job's language
    /// cannot say is a last resort.
    pub fn checked(mut self, case: &Case<'_>, search: Search) -> Diagnosis {
        let before = Cost::of_case(case);
        let is_sayable =
            |trial: &Trial| !case.terms.is_from_code || trial.change.lines(case.terms).0 == case.terms.dialect;
        let (sayable, others): (Vec<_>, Vec<_>) = self.trials.into_iter().partition(is_sayable);
        for trial in sayable.into_iter().chain(others) {
            if !is_sayable(&trial) && !self.diagnosis.fixes.is_empty() {
                break;
            }
            let Some((fixed, _)) = trial.run(case.run.scenario()) else { continue };
            let after = Case::new(&fixed, case.terms);
            if search(&after).is_none_or(|left| 2 * left.diagnosis.harm < self.diagnosis.harm) {
                self.diagnosis.fixes.push(trial.into_fix(Some(before), &after));
            }
        }
        self.diagnosis
    }

    /// For a finding whose first trial has been run already.
    pub fn with_first_fix(mut self, before: Option<&Case<'_>>, after: &Case<'_>) -> Diagnosis {
        self.diagnosis.fixes.push(self.trials.swap_remove(0).into_fix(before.map(Cost::of_case), after));
        self.diagnosis
    }
}
