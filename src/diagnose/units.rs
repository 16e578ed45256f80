//! Times in seconds, microseconds or nanoseconds.

use super::{
    finding::{Finding, Kind, Trial},
    traffic::{quantile, sample},
};
use crate::{
    explain::phrases::then,
    export::JobChange,
    scenario::{Edit, EventId, Scenario, WrongUnit},
    text::{Arg, DAY_MS, Message, SECOND_MS, is_date, msg},
};

/// Small numbers are taken for seconds only if there are so many.
const FEWEST_TO_JUDGE_BY_PACE: usize = 5;

pub fn of_scenario(scenario: &Scenario) -> Option<Finding> {
    let length_ms = Some(scenario.stages[0].windows.span_ms().unwrap_or(SECOND_MS))
        .filter(|_| scenario.stages[0].is_event_time())?;
    let (first, last) = scenario.events.time_range_ms()?;
    if WrongUnit::of(first).or(WrongUnit::of(last)).is_some() {
        by_size(scenario, length_ms)
    } else {
        by_pace(scenario, length_ms)
    }
}

fn by_size(scenario: &Scenario, length_ms: i64) -> Option<Finding> {
    let events = &scenario.events;
    let all = events.ids().filter(|&id| events.key_id(id).is_some());
    let (wrong, right): (Vec<EventId>, Vec<EventId>) = all.partition(|&id| WrongUnit::of(events.time_ms(id)).is_some());
    let median =
        |ids: &[EventId]| quantile(&mut sample(ids.iter()).map(|&id| events.time_ms(id)).collect::<Vec<_>>(), 0.5);
    let (number, unit) = (median(&wrong), WrongUnit::of(median(&wrong))?);
    let is_mixed = right.len() > wrong.len() / 100;
    // Weeks from zero are as large as dates in seconds. Beside real dates, or alone, they are dates.
    if is_mixed && (!is_date(median(&right)) || (median(&right) - unit.to_ms(number)).abs() > 365 * DAY_MS) {
        return None;
    }
    let date = scenario.zone.format_time(unit.to_ms(number), true);
    let evidence = msg!("diagnosis-unit-evidence", number = number.to_string(), unit = unit.name(), date = date);
    let (title, harm) = match is_mixed {
        true => {
            (msg!("diagnosis-unit-mixed", count = wrong.len(), unit = unit.name()), msg!("diagnosis-unit-mixed-harm"))
        }
        false => {
            let (length, real) = (Arg::Duration(length_ms), Arg::Duration(unit.to_ms(length_ms).max(1)));
            (msg!("diagnosis-unit", unit = unit.name()), msg!("diagnosis-unit-harm", length = length, real = real))
        }
    };
    let mut sources: Vec<usize> = (0..scenario.sources).filter(|_| is_mixed && scenario.sources > 1).collect();
    sources.retain(|&source| wrong.iter().any(|&id| usize::from(events.source(id)) == source));
    let finding = found(scenario, title, then(evidence, harm), unit, Edit::ToMilliseconds);
    Some(finding.blaming(sources, if is_mixed { wrong } else { Vec::new() }))
}

/// Event time that crawls at a thousandth of the clock, and never leaves its first window.
fn by_pace(scenario: &Scenario, length_ms: i64) -> Option<Finding> {
    let events = &scenario.events;
    let span =
        events.time_range_ms().map(|(first, last)| last - first).filter(|_| events.len() >= FEWEST_TO_JUDGE_BY_PACE)?;
    let lasts_ms = (events.arrival_ms(events.len() as EventId - 1) - events.arrival_ms(0)).abs();
    if span >= length_ms / 5
        || span * SECOND_MS < length_ms
        || !(lasts_ms / 3..=3 * lasts_ms).contains(&(span * SECOND_MS))
    {
        return None;
    }
    let evidence = msg!("diagnosis-unit-pace", clock = Arg::Duration(lasts_ms), span = Arg::Duration(span));
    let title = msg!("diagnosis-unit", unit = WrongUnit::Seconds.name());
    Some(found(scenario, title, evidence, WrongUnit::Seconds, Edit::MultiplyTimes(SECOND_MS)))
}

fn found(scenario: &Scenario, title: Message, evidence: Message, unit: WrongUnit, edit: Edit) -> Finding {
    let finding = Finding::new(Kind::WrongUnit, scenario.events.len(), title, evidence, msg!("diagnosis-unit-advice"));
    finding.trying(Trial::new(msg!("fix-unit", unit = unit.name()), edit, JobChange::TimesFrom(unit)))
}
