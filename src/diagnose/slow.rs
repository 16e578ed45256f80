//! A source that sends all along, but far behind the others, so that every result waits for it.

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
    traffic::{Traffic, quantile, round_up_ms, sample},
};
use crate::{
    explain::{Subject, names, phrases::then},
    export::JobChange,
    run::Miss,
    scenario::{Edit, EventId, Setting},
    text::{Arg, SECOND_MS, msg},
};

/// A smaller difference between two sources is lost in the disorder, or in the wait that the job has anyway.
pub fn least_lag_ms(case: &Case<'_>, length_ms: i64, spread_ms: i64) -> i64 {
    let usual_wait_ms = case.delay_ms() + case.watermarks().and_then(|it| it.every_ms).unwrap_or(0);
    (2 * usual_wait_ms).max(4 * spread_ms).max(length_ms / 4).max(3 * length_ms.min(SECOND_MS))
}

/// How far a source is behind the furthest of the others. `None` unless that is far.
pub fn lag_ms(case: &Case<'_>, source: usize) -> Option<i64> {
    let (events, traffic, length_ms) = (case.events, case.traffic(), case.length_ms()?);
    let own = Some(&traffic[source]).filter(|own| !own.ids.is_empty())?;
    let others =
        || traffic.iter().enumerate().filter(|(other, it)| *other != source && !it.ids.is_empty()).map(|(_, it)| it);
    // The latest event rather than the newest, which one wrong time would spoil for good.
    let behind_ms = |&id: &EventId| {
        let latest = |other: &Traffic<'_>| {
            case.stage.arrived(&other.ids, case.run.step_of_row(id)).last().map(|&it| events.time_ms(it))
        };
        Some(others().filter_map(latest).max()? - events.time_ms(id))
    };
    let mut behinds_ms: Vec<i64> = sample(own.ids.iter()).filter_map(behind_ms).collect();
    let by_clock_ms = others()
        .filter(|it| it.keeps_pace && (own.keeps_pace || own.ids.len() < 3))
        .map(|it| it.offset_ms - own.offset_ms)
        .max();
    let lag_ms = quantile(&mut behinds_ms, 0.5).max(by_clock_ms.unwrap_or(0));
    // Its own spread would hide a lag that grows.
    let spread_ms = others().map(|it| if it.keeps_pace { it.spread_ms } else { it.step_ms.min(length_ms) }).max()?;
    let own_disorder_ms = if own.ids.len() > 8 { own.step_ms.min(own.spread_ms) } else { 0 };
    (lag_ms > least_lag_ms(case, length_ms, spread_ms.max(own_disorder_ms))).then_some(lag_ms)
}

pub fn find(case: &Case<'_>) -> Option<Finding> {
    let (run, scenario) = (case.run, case.run.scenario());
    let sources = 0..if scenario.sources > 1 { scenario.sources } else { 0 };
    let mut slow: Vec<(usize, i64)> = sources.filter_map(|source| Some((source, lag_ms(case, source)?))).collect();
    let &(source, lag_ms) = slow.iter().max_by_key(|&&(_, lag_ms)| lag_ms)?;
    slow.retain(|&(_, own_ms)| own_ms >= lag_ms / 5);
    let (ids, name) = (&case.traffic()[source].ids, names::source(scenario, source));
    let is_slow = |id| slow.iter().any(|&(source, _)| usize::from(case.events.source(id)) == source);
    let lost = case.misses.iter().filter(|miss| is_slow(miss.id) && is_by_idleness(case, miss)).count();
    let cost = match lost {
        0 => msg!("diagnosis-slow-cost", count = case.stage.windows().len()),
        _ => msg!("diagnosis-slow-loses", count = lost),
    };
    let more = (slow.len() > 1).then(|| msg!("diagnosis-slow-more", count = slow.len() - 1));
    let evidence =
        then(then(msg!("diagnosis-slow-evidence", source = name.clone(), lag = Arg::Duration(lag_ms)), cost), more);
    let harm = lost.max(case.events.len() / 2 + 1);
    let finding = Finding::new(
        Kind::SlowSource,
        harm,
        msg!("diagnosis-slow", source = name),
        evidence,
        msg!("diagnosis-slow-advice"),
    );
    let finding = finding.seen(Subject::Watermark { stage: 0 }, run.step_of_row(ids[ids.len() / 2]));
    Some(finding.blaming(slow.iter().map(|&(source, _)| source).collect(), Vec::new()).trying(stop_waiting(case)))
}

/// One watermark for all sources fires on time, and lateness lets the slow one correct the results.
fn stop_waiting(case: &Case<'_>) -> Option<Trial> {
    // A later stage would count the corrections twice.
    case.watermarks().filter(|_| case.run.stages().len() == 1)?;
    let mut newest_ms = i64::MIN;
    let lags_ms = case.run.arrival_order().iter().filter(|&&id| case.events.key_id(id).is_some()).map(|&id| {
        newest_ms = newest_ms.max(case.events.time_ms(id));
        newest_ms - case.events.time_ms(id)
    });
    let lateness_ms =
        round_up_ms((lags_ms.max()? - case.delay_ms()).max(1)).max(case.stage.settings.allowed_lateness_ms);
    let edit = Edit::All(vec![Edit::MergeSources, Edit::Set(Setting::Lateness(0), lateness_ms)]);
    let change = JobChange::MergeSources { lateness_ms };
    Some(
        Trial::new(msg!("fix-stop-waiting", lateness = Arg::Duration(lateness_ms)), edit, change)
            .at_price(msg!("fix-lateness-price")),
    )
}

/// Whether its own source's watermark would have let it in.
pub fn is_by_idleness(case: &Case<'_>, miss: &Miss) -> bool {
    let has_idleness =
        case.run.scenario().sources > 1 && case.watermarks().is_some_and(|it| it.idle_after_ms.is_some());
    let own_ms = || case.run.source_at(case.events.source(miss.id).into(), case.run.step_of_row(miss.id)).watermark_ms;
    has_idleness && own_ms() <= miss.watermark_ms.saturating_sub(miss.excess_ms)
}
