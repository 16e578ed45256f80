//! A delay, a lateness and an idle timeout together, for a stated loss and wait.

use serde::{Deserialize, Serialize};

use super::{
    faults::{faults_to_fix_first, fix_first},
    sweep::{Goal, Knob, goal},
    waits::{Waits, with_idle_timeout},
};
use crate::{
    diagnose::{self, Cost, Diagnosis, Kind, diagnose},
    explain::phrases::then,
    run::simulate,
    scenario::{Edit, Error, Scenario, Setting, round_durations_ms},
    text::{Arg, Message, msg},
};

/// Each try takes off what the wait was too long by.
const MOST_SHORTENINGS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recommendation {
    pub text: Message,
    /// `None` if no settings will do.
    pub settings: Option<Settings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub delay_ms: i64,
    pub lateness_ms: i64,
    /// With the watermark timer that it needs.
    pub idle_and_timer_ms: Option<(i64, i64)>,
}

impl Settings {
    pub fn edit(self) -> Edit {
        let idleness = self
            .idle_and_timer_ms
            .into_iter()
            .flat_map(|(idle_ms, every_ms)| [(Setting::EveryMs, every_ms), (Setting::IdleAfter, idle_ms)]);
        let all =
            [(Setting::Delay, self.delay_ms), (Setting::Lateness(0), self.lateness_ms)].into_iter().chain(idleness);
        Edit::All(all.map(|(setting, value)| Edit::Set(setting, value)).collect())
    }
}

fn refusal(text: Message) -> Result<Recommendation, Error> {
    Ok(Recommendation { text, settings: None })
}

/// `most_wait_ms` is for 99% of the results. Delay is preferred to lateness, since it gives each result only once.
pub fn recommend(scenario: &Scenario, most_lost: usize, most_wait_ms: Option<i64>) -> Result<Recommendation, Error> {
    if let Some(fault) = faults_to_fix_first(scenario).0.first() {
        return refusal(fix_first(fault));
    }
    let diagnoses = diagnose(&simulate(scenario)?);
    let of_kind = |kind| diagnoses.iter().find(|diagnosis| diagnosis.kind == kind);
    if let Some(backfill) = of_kind(Kind::Backfill).filter(|it| it.harm > most_lost) {
        return refusal(fix_first(backfill));
    }
    let idleness =
        of_kind(Kind::SilentSource).or(of_kind(Kind::EarlyIdleness)).and_then(|it| diagnose::fixed(scenario, it));
    if scenario.guesses.pace && (idleness.is_some() || most_wait_ms.is_some()) {
        return refusal(msg!("tune-needs-pace"));
    }
    // A longer timeout is kept only if it serves better than the present one, and a shorter is tried for a short wait.
    let present = of_kind(Kind::SilentSource).is_none().then(|| scenario.clone());
    let mut trials: Vec<Scenario> = present.into_iter().chain(idleness).collect();
    trials.extend(trials.is_empty().then(|| scenario.clone()));
    let short_ms = most_wait_ms.and_then(|most_ms| round_durations_ms().take_while(|&it| 3 * it <= most_ms).last());
    let shorter = short_ms.filter(|&it| trials[0].get(Setting::IdleAfter).is_some_and(|idle_ms| it < idle_ms));
    trials.extend(shorter.map(|it| with_idle_timeout(&trials[0], it)));
    let slow = of_kind(Kind::SlowSource);
    let found = trials.iter().map(|trial| with_its_timeout(trial, most_lost, most_wait_ms, slow));
    let best =
        found.collect::<Result<Vec<_>, _>>()?.into_iter().min_by_key(|(wait_ms, it)| (it.settings.is_none(), *wait_ms));
    Ok(best.expect("there is a trial").1)
}

/// With the wait of 99% of the results.
fn with_its_timeout(
    scenario: &Scenario,
    most_lost: usize,
    most_wait_ms: Option<i64>,
    slow: Option<&Diagnosis>,
) -> Result<(i64, Recommendation), Error> {
    let refusal = |text| Ok((i64::MAX, Recommendation { text, settings: None }));
    let mut trial = scenario.with(Setting::Lateness(0), 0);
    let mut delay_ms = match goal(&trial, Knob::Delay, most_lost, &mut |_| {})? {
        Goal::Met { value_ms, .. } => value_ms,
        other => return refusal(other.message(scenario, Knob::Delay, most_lost)),
    };
    let needed_ms = delay_ms;
    for tries in 1.. {
        trial = trial.with(Setting::Delay, delay_ms);
        let waits = Waits::of(&simulate(&trial)?);
        let over_ms =
            most_wait_ms.map_or(0, |most_ms| waits.as_ref().map_or(delay_ms / 2 + 1, |it| it.total().p99_ms - most_ms));
        match (over_ms, waits) {
            (..=0, _) => break,
            _ if delay_ms > 0 => delay_ms = if tries < MOST_SHORTENINGS { (delay_ms - over_ms).max(0) } else { 0 },
            (_, None) => return refusal(msg!("wait-none")),
            (_, Some(waits)) => {
                let (wait, part) = (Arg::Duration(waits.total().p99_ms), waits.largest_part().name.clone());
                let held =
                    trial.get(Setting::IdleAfter).map(|it| msg!("tune-with-timeout", timeout = Arg::Duration(it)));
                let text = then(then(msg!("tune-wait-unmet", wait = wait, part = part), held), slow.map(fix_first));
                return Ok((waits.total().p99_ms, Recommendation { text, settings: None }));
            }
        }
    }
    let lateness_ms = match goal(&trial, Knob::Lateness, most_lost, &mut |_| {})? {
        Goal::Met { value_ms: 1.., .. } if trial.stages.len() > 1 => {
            return refusal(msg!("tune-lateness-counts-twice"));
        }
        Goal::Met { value_ms, .. } => value_ms,
        Goal::NoLateness if delay_ms == needed_ms => 0,
        Goal::NoLateness => return refusal(msg!("tune-delay-or-wait", delay = Arg::Duration(needed_ms))),
        other => return refusal(other.message(scenario, Knob::Lateness, most_lost)),
    };
    let settings = Settings {
        delay_ms,
        lateness_ms,
        idle_and_timer_ms: trial.get(Setting::IdleAfter).zip(trial.get(Setting::EveryMs)),
    };
    let run = simulate(&trial.with(Setting::Lateness(0), lateness_ms))?;
    let cost = Cost::of(&run);
    // A join that calls no row late still loses those that miss a pair.
    let lost = if trial.stages[0].drops_late() { run.summary().late } else { cost.missing };
    let (delay, lateness) = (Arg::Duration(delay_ms), Arg::Duration(lateness_ms));
    let idle = settings.idle_and_timer_ms.map(|(idle_ms, _)| Arg::Duration(idle_ms));
    let advice = match (trial.stages[0].takes().lateness, idle) {
        (true, Some(idle)) => msg!("tune-recommend-with-idle", delay = delay, lateness = lateness, idle = idle),
        (true, None) => msg!("tune-recommend", delay = delay, lateness = lateness),
        (false, Some(idle)) => msg!("tune-recommend-delay-and-idle", delay = delay, idle = idle),
        (false, None) => msg!("tune-recommend-delay", delay = delay),
    };
    let waits = cost.waits_ms.map(|[_, p99_ms]| msg!("tune-recommend-wait", wait = Arg::Duration(p99_ms)));
    let updates = (cost.late_updates > 0).then(|| msg!("tune-recommend-updates", count = cost.late_updates));
    let text = then(
        then(then(advice, msg!("tune-recommend-loss", lost = lost, partly = cost.missing.saturating_sub(lost))), waits),
        updates,
    );
    Ok((cost.waits_ms.map_or(i64::MAX, |[_, p99_ms]| p99_ms), Recommendation { text, settings: Some(settings) }))
}
