//! Runs the scenario at many values of one setting, and searches for the smallest that loses few enough events.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{
    faults::{faults_to_fix_first, fix_first},
    lossless::Lossless,
    point::Point,
};
use crate::{
    run::{StageRun, simulate},
    scenario::{Error, Scenario, Setting, limits::MAX_DURATION_MS, round_durations_ms},
    text::{Arg, Message, msg},
};

/// Round values below the lossless one.
const MOST_ROUND_VALUES: usize = 6;
const MOST_GREATER_VALUES: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Knob {
    #[default]
    Delay,
    Lateness,
}

impl Knob {
    pub fn setting(self) -> Setting {
        if self == Self::Delay { Setting::Delay } else { Setting::Lateness(0) }
    }

    pub fn value_ms(self, point: &Point) -> i64 {
        if self == Self::Delay { point.delay_ms } else { point.lateness_ms }
    }
}

/// The answer to "lose at most so many".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Met {
        value_ms: i64,
        lost: usize,
    },
    /// Every value loses at least this many.
    Unmet {
        lost: usize,
    },
    /// Watermarks are only placed by hand, so there is no delay to set.
    NoDelay,
    /// The first stage is of a kind without allowed lateness.
    NoLateness,
    /// A run that the search needs would pass one of the limits.
    PastLimit,
    /// Some times are wrong, and any value would only be their error.
    WrongTimes,
}

impl Goal {
    pub fn value_ms(self) -> Option<i64> {
        if let Self::Met { value_ms, .. } = self { Some(value_ms) } else { None }
    }

    pub fn message(self, scenario: &Scenario, knob: Knob, allowed: usize) -> Message {
        let name = if knob == Knob::Delay { msg!("tune-knob-delay") } else { msg!("tune-knob-lateness") };
        match self {
            Self::Met { value_ms, .. } if allowed == 0 => {
                // Under a second it is written in milliseconds already.
                let ms = if value_ms < 1000 { 0 } else { value_ms as u64 };
                let aim = if scenario.stages[0].windows.is_by_row() {
                    msg!("tune-aim-rows")
                } else {
                    msg!("tune-aim-windows")
                };
                msg!("tune-goal-lossless", knob = name, aim = aim, value = Arg::Duration(value_ms), ms = ms)
            }
            Self::Met { value_ms, lost } => {
                msg!("tune-goal-met", knob = name, value = Arg::Duration(value_ms), allowed = allowed, lost = lost)
            }
            Self::Unmet { lost } => msg!("tune-goal-unmet", knob = name, allowed = allowed, lost = lost),
            Self::NoDelay => msg!("tune-goal-no-delay"),
            Self::NoLateness => msg!("tune-goal-no-lateness"),
            Self::PastLimit => msg!("tune-goal-past-limit", knob = name),
            Self::WrongTimes => msg!("tune-goal-wrong-times", knob = name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub lossless: Goal,
    /// The fault behind [`Goal::WrongTimes`].
    pub fix_first: Option<Message>,
    /// By value: zero, round values, the last that loses an event, the first that loses none, and a round one more.
    pub points: Vec<Point>,
}

/// `also_ms` are further values to try.
pub fn sweep(scenario: &Scenario, knob: Knob, also_ms: &[i64], progress: &mut dyn FnMut(f64)) -> Result<Sweep, Error> {
    let (faults, fixed) = faults_to_fix_first(scenario);
    let (found, fix_first) =
        (goal(&fixed, knob, 0, &mut |share| progress(share / 2.0))?, faults.first().map(fix_first));
    let lossless =
        if faults.is_empty() || matches!(found, Goal::NoDelay | Goal::NoLateness) { found } else { Goal::WrongTimes };
    let top_ms = match found {
        Goal::NoDelay | Goal::NoLateness => return Ok(Sweep { lossless, fix_first, points: Vec::new() }),
        Goal::Met { value_ms, .. } => value_ms,
        Goal::Unmet { .. } | Goal::PastLimit | Goal::WrongTimes => largest_lag_ms(&fixed),
    };
    let below: Vec<i64> = round_durations_ms().take_while(|&round_ms| round_ms < top_ms).collect();
    let mut values_ms = vec![0, (top_ms - 1).max(0), top_ms];
    values_ms.extend(spread(&below, bulk_lag_ms(&fixed)).chain(also_ms.iter().copied()));
    let least_above_ms = top_ms.max(scenario.stages[0].windows.length_ms().unwrap_or(0) / 10 * i64::from(top_ms == 0));
    values_ms.extend(round_durations_ms().filter(|&round_ms| round_ms > least_above_ms).take(if top_ms == 0 {
        4
    } else {
        1
    }));
    values_ms.sort_unstable();
    values_ms.dedup();

    let reference = Lossless::of(scenario)?;
    let points = values_ms.iter().enumerate().filter_map(|(done, &value_ms)| {
        progress(0.5 + done as f64 / values_ms.len() as f64 / 2.0);
        // One that would pass a limit is left out.
        Some(Point::of(&simulate(&scenario.with(knob.setting(), value_ms)).ok()?, &reference))
    });
    Ok(Sweep { lossless, fix_first, points: points.collect() })
}

/// The largest round values, thinned out where they must reach down to the bulk of the lags.
fn spread(rounds_ms: &[i64], bulk_ms: i64) -> impl Iterator<Item = i64> {
    let above_bulk = rounds_ms.iter().filter(|&&round_ms| round_ms >= bulk_ms).count();
    rounds_ms.iter().copied().rev().step_by(above_bulk.div_ceil(MOST_ROUND_VALUES).max(1)).take(MOST_ROUND_VALUES)
}

/// [`goal`], unless wrong times would be all that it measures.
pub fn honest_goal(
    scenario: &Scenario,
    knob: Knob,
    allowed: usize,
    progress: &mut dyn FnMut(f64),
) -> Result<Goal, Error> {
    let has_wrong_times = scenario.get(knob.setting()).is_some() && !faults_to_fix_first(scenario).0.is_empty();
    if has_wrong_times { Ok(Goal::WrongTimes) } else { goal(scenario, knob, allowed, progress) }
}

/// The smallest value that loses at most so many records. With none allowed, none may miss a window either.
pub fn goal(scenario: &Scenario, knob: Knob, allowed: usize, progress: &mut dyn FnMut(f64)) -> Result<Goal, Error> {
    if scenario.get(knob.setting()).is_none() {
        return Ok(if knob == Knob::Delay { Goal::NoDelay } else { Goal::NoLateness });
    }
    let run_at = |value_ms| simulate(&scenario.with(knob.setting(), value_ms));
    let lost_in = |stage: StageRun<'_>| {
        if allowed == 0 || !stage.settings.drops_late() {
            stage.late().len().max(stage.misses().len())
        } else {
            stage.late().len()
        }
    };
    // In the first stage, and in all.
    let lost_at = |value_ms| {
        run_at(value_ms).map(|run| (lost_in(run.stage(0_u8)), run.stages().map(lost_in).sum::<usize>())).ok()
    };
    let misses = run_at(0)?.stage(0_u8).misses();
    let mut excesses_ms: Vec<i64> = misses
        .iter()
        .filter(|it| allowed == 0 || it.is_lost || !scenario.stages[0].drops_late())
        .map(|it| it.excess_ms.min(MAX_DURATION_MS))
        .collect();
    excesses_ms.sort_unstable();
    let guess_ms = excesses_ms.iter().nth_back(allowed).copied().unwrap_or(0);

    // A greater value never makes the first stage turn an event away, so the search halves its range. It starts with the
    // value that the misses themselves call for, which is nearly always the answer.
    let mut firsts_ms =
        [guess_ms, guess_ms - 1, 0, (largest_lag_ms(scenario) + 1).min(MAX_DURATION_MS), MAX_DURATION_MS].into_iter();
    let (mut low_ms, mut high_ms, mut at_high) = (-1, MAX_DURATION_MS + 1, None);
    let mut left = 1.0;
    while high_ms - low_ms > 1 {
        left *= 0.9;
        progress(1.0 - left);
        let value_ms = firsts_ms.find(|it| (low_ms + 1..high_ms).contains(it)).unwrap_or(low_ms.midpoint(high_ms));
        match lost_at(value_ms) {
            Some((first, all)) if first > allowed && value_ms == MAX_DURATION_MS => {
                return Ok(Goal::Unmet { lost: all });
            }
            Some((first, _)) if first > allowed => low_ms = value_ms,
            None if value_ms == guess_ms => return Ok(Goal::PastLimit),
            lost => (high_ms, at_high) = (value_ms, lost),
        }
    }
    let Some((_, lost)) = at_high else { return Ok(Goal::PastLimit) };

    // A kept event can give a result that a later stage drops, so greater values are each tried by themselves.
    excesses_ms.retain(|&excess_ms| excess_ms > high_ms);
    excesses_ms.dedup();
    let greater_ms = excesses_ms
        .iter()
        .copied()
        .step_by(excesses_ms.len() / MOST_GREATER_VALUES + 1)
        .chain(excesses_ms.last().copied());
    let mut fewest = usize::MAX;
    let mut trials = [(high_ms, lost)].into_iter().chain(greater_ms.filter_map(|it| Some((it, lost_at(it)?.1))));
    let met = trials.find(|&(_, lost)| {
        fewest = fewest.min(lost);
        lost <= allowed
    });
    Ok(met.map_or(Goal::Unmet { lost: fewest }, |(value_ms, lost)| Goal::Met { value_ms, lost }))
}

/// Behind the newest time of any source, or any hand-placed watermark.
fn lags_ms(scenario: &Scenario) -> impl Iterator<Item = i64> {
    let mut newest_ms = i64::MIN;
    scenario.events.arrival_order().into_iter().filter(|&id| !scenario.events.row(id).says_finished()).map(move |id| {
        newest_ms = newest_ms.max(scenario.events.time_ms(id));
        newest_ms - scenario.events.time_ms(id)
    })
}

fn largest_lag_ms(scenario: &Scenario) -> i64 {
    lags_ms(scenario).max().unwrap_or(0).min(MAX_DURATION_MS)
}

/// The median of the lags that are not zero.
fn bulk_lag_ms(scenario: &Scenario) -> i64 {
    let mut lags_ms: Vec<i64> = lags_ms(scenario).filter(|&lag_ms| lag_ms > 0).collect();
    let middle = lags_ms.len() / 2;
    if lags_ms.is_empty() { 0 } else { *lags_ms.select_nth_unstable(middle).1 }
}
