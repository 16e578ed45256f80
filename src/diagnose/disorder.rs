//! Events that missed a window though no time ran ahead: ordinary disorder, old data, or a source marked idle too soon.

use rustc_hash::FxHashSet;

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
    silent::idle_timeout,
    slow::is_by_idleness,
    traffic::{quantile, round_up_ms, sample},
};
use crate::{
    explain::{
        Subject, names,
        phrases::{self, then},
    },
    export::JobChange,
    run::{Miss, StageRun},
    scenario::{Edit, LateData, Setting},
    text::{Arg, MINUTE_MS, Message, msg},
};

/// Old data is at least this many windows behind, and this long.
const OLD_WINDOWS: i64 = 20;
const OLD_MS: i64 = 10 * MINUTE_MS;
/// Counting the windows that were missed stops here.
const MOST_WINDOWS_COUNTED: usize = 300_000;

/// The excess from which a miss is old data and no disorder: there is a wide gap below it, or it replays in order.
fn old_from_ms(case: &Case<'_>) -> Option<i64> {
    let usual_ms = case.length_ms()? + case.delay_ms();
    let least_ms = (OLD_WINDOWS * usual_ms).max(OLD_MS);
    let mut excesses_ms: Vec<i64> = sample(case.misses.iter()).map(|miss| miss.excess_ms).chain([usual_ms]).collect();
    excesses_ms.sort_unstable();
    let gap = excesses_ms.windows(2).find(|pair| pair[1] >= least_ms && pair[1] / 10 >= pair[0]);
    let in_order = sample(case.misses.windows(2))
        .filter(|pair| case.events.time_ms(pair[0].id) <= case.events.time_ms(pair[1].id));
    let is_replay =
        10 * in_order.count() >= 9 * excesses_ms.len() && quantile(&mut excesses_ms.clone(), 0.5) >= least_ms;
    gap.map(|pair| pair[1] / 3).or(is_replay.then_some(0))
}

fn excesses_ms(misses: &[&Miss]) -> Vec<i64> {
    misses.iter().map(|miss| miss.excess_ms).collect()
}

pub fn more_lateness(stage: StageRun<'_>, excess_ms: i64) -> Trial {
    let lateness_ms = round_up_ms(stage.settings.allowed_lateness_ms.saturating_add(excess_ms).min(i64::MAX / 2));
    let edit = Edit::Set(Setting::Lateness(stage.position), lateness_ms);
    Trial::new(msg!("fix-lateness", lateness = Arg::Duration(lateness_ms)), edit, JobChange::Lateness { lateness_ms })
        .at_price(msg!("fix-lateness-price"))
}

pub fn delay(delay_ms: i64) -> Trial {
    let edit = Edit::Set(Setting::Delay, delay_ms);
    Trial::new(msg!("fix-delay", delay = Arg::Duration(delay_ms)), edit, JobChange::Delay { delay_ms })
}

fn seen_at_worst(finding: Finding, stage: StageRun<'_>, misses: &[&Miss]) -> Option<Finding> {
    let worst = misses.iter().rev().max_by_key(|miss| miss.excess_ms)?.id;
    let events = if stage.position == 0 { misses.iter().map(|miss| miss.id).collect() } else { Vec::new() };
    Some(finding.blaming(Vec::new(), events).seen(Subject::record(stage.position, worst), stage.arrival_step(worst)))
}

pub fn short_delay(case: &Case<'_>) -> Option<Finding> {
    let (stage, old_ms) = (case.stage, old_from_ms(case).unwrap_or(i64::MAX));
    let misses: Vec<&Miss> =
        case.misses.iter().filter(|it| it.excess_ms < old_ms && !is_by_idleness(case, it)).collect();
    let lost = misses.iter().filter(|miss| miss.is_lost).count();
    // A side output is there to take a few.
    if misses.is_empty()
        || (stage.settings.late == LateData::SideOutput && lost == misses.len() && 100 * lost <= case.events.len())
    {
        return None;
    }
    let mut excesses_ms = excesses_ms(&misses);
    let (most_ms, bulk_ms) = (quantile(&mut excesses_ms, 1.0), quantile(&mut excesses_ms, 0.9));
    let events = case.events.len() - case.events.placed_ids().len();
    let loss = (lost > 0).then(|| match stage.settings.windows.is_by_row() {
        true => msg!("diagnosis-short-lost-rows", count = lost, events = events),
        false => msg!("diagnosis-short-lost", count = lost, events = events),
    });
    let unreported = (lost < misses.len()).then(|| unreported(case, &misses, misses.len() - lost));
    let enough = match case.watermarks() {
        Some(_) if stage.settings.windows.is_by_row() => msg!(
            "diagnosis-short-delay-rows",
            delay = Arg::Duration(case.delay_ms()),
            needed = Arg::Duration(case.delay_ms() + most_ms)
        ),
        Some(_) => msg!(
            "diagnosis-short-delay-needed",
            delay = Arg::Duration(case.delay_ms()),
            needed = Arg::Duration(case.delay_ms() + most_ms)
        ),
        None => msg!("diagnosis-short-placed", excess = Arg::Duration(most_ms)),
    };
    let (title, edge) = match most_ms {
        1 => (
            msg!("diagnosis-last-millisecond", count = misses.len()),
            Some(msg!("diagnosis-last-millisecond-evidence")),
        ),
        _ if lost == 0 => (msg!("diagnosis-unreported"), None),
        _ if case.watermarks().is_none() => (msg!("diagnosis-early-watermarks"), None),
        _ => (msg!("diagnosis-short-delay"), None),
    };
    let evidence =
        [unreported, loss, edge, mostly_one_key(case, &misses), Some(enough)].into_iter().flatten().reduce(then)?;
    let mut finding = Finding::new(
        Kind::ShortDelay,
        misses.len(),
        title,
        evidence,
        if stage.settings.takes().lateness {
            msg!("diagnosis-short-advice")
        } else {
            msg!("diagnosis-short-advice-no-lateness")
        },
    );
    // A few far stragglers should not set the wait of every result.
    let wanted_ms = if most_ms > 10 * (bulk_ms + case.delay_ms()).max(case.length_ms()?) { bulk_ms } else { most_ms };
    if case.watermarks().is_some() {
        let delay_ms = round_up_ms(case.delay_ms() + wanted_ms);
        finding =
            finding.trying(delay(delay_ms).at_price(phrases::delay_price(stage.settings, delay_ms - case.delay_ms())));
    }
    seen_at_worst(finding.trying(more_lateness(stage, most_ms)), stage, &misses)
}

/// What Flink does not report: windows that lack an event which another window took.
fn unreported(case: &Case<'_>, misses: &[&Miss], partly: usize) -> Message {
    let stage = case.stage;
    if stage.settings.windows.is_by_row() {
        return msg!("diagnosis-lost-pairs", count = partly);
    }
    if stage.settings.windows.merges() {
        return msg!("diagnosis-split-sessions", count = partly);
    }
    let missed = misses.iter().flat_map(|miss| {
        let (key, bounds) = (stage.record(miss.id).key, stage.bounds_covering(stage.position_ms(miss.id)));
        bounds.filter(|&it| stage.deadline_ms(it) <= miss.watermark_ms).map(move |it| (key, it))
    });
    if misses.len().saturating_mul(stage.settings.windows.overlap() as usize) > 10 * MOST_WINDOWS_COUNTED {
        return msg!("diagnosis-missed-some", count = partly);
    }
    let wrong = missed.collect::<FxHashSet<_>>().len();
    let windows = msg!("diagnosis-wrong-windows", wrong = wrong, windows = stage.windows().len().max(wrong));
    then(windows, msg!("diagnosis-missed-some", count = partly))
}

fn mostly_one_key(case: &Case<'_>, misses: &[&Miss]) -> Option<Message> {
    let mut keys: Vec<i64> =
        sample(misses.iter()).filter_map(|miss| case.events.key_id(miss.id)).map(i64::from).collect();
    let key = quantile(&mut keys, 0.5);
    let is_most = keys.len() >= 5 && 5 * keys.iter().filter(|&&it| it == key).count() >= 4 * keys.len();
    let is_minority = 2 * case.events.key_count(key as u32) as usize <= case.events.len();
    (is_most && is_minority)
        .then(|| msg!("diagnosis-mostly-key", key = Arg::Key(case.events.keys().get(key as u32).to_owned())))
}

pub fn backfill(case: &Case<'_>) -> Option<Finding> {
    let old_ms = old_from_ms(case)?;
    let misses: Vec<&Miss> =
        case.misses.iter().filter(|it| it.excess_ms >= old_ms && !is_by_idleness(case, it)).collect();
    let mut excesses_ms = excesses_ms(&misses);
    let (record, behind) = (
        phrases::record(case.stage, misses.first()?.id),
        Arg::Duration(round_up_ms(quantile(&mut excesses_ms, 0.5).min(i64::MAX / 2))),
    );
    let evidence =
        then(msg!("diagnosis-backfill-evidence", count = misses.len(), behind = behind), mostly_one_key(case, &misses));
    let evidence = then(evidence, msg!("diagnosis-first-is", record = record));
    let title = msg!("diagnosis-backfill", count = misses.len());
    let finding = Finding::new(Kind::Backfill, misses.len(), title, evidence, msg!("diagnosis-backfill-advice"));
    seen_at_worst(finding.trying(more_lateness(case.stage, quantile(&mut excesses_ms, 1.0))), case.stage, &misses)
}

pub fn early_idleness(case: &Case<'_>) -> Option<Finding> {
    let timeout_ms = case.watermarks()?.idle_after_ms?;
    let source_of = |miss: &Miss| usize::from(case.events.source(miss.id));
    let is_slow: Vec<bool> =
        (0..case.run.scenario().sources).map(|source| super::slow::lag_ms(case, source).is_some()).collect();
    let misses: Vec<&Miss> =
        case.misses.iter().filter(|it| is_by_idleness(case, it) && !is_slow[source_of(it)]).collect();
    let sources: Vec<usize> =
        (0..is_slow.len()).filter(|&source| misses.iter().any(|it| source_of(it) == source)).collect();
    let pauses_ms = sources.iter().flat_map(|&source| {
        let arrivals_ms = case.traffic()[source].ids.iter().map(|&id| case.events.arrival_ms(id));
        arrivals_ms.scan(case.run.clock_ms(0), |before_ms, arrival_ms| {
            Some(arrival_ms - std::mem::replace(before_ms, arrival_ms))
        })
    });
    let (pause_ms, source) = (pauses_ms.max()?, names::source(case.run.scenario(), sources[0]));
    let (pause, timeout) = (Arg::Duration(pause_ms), Arg::Duration(timeout_ms));
    let evidence =
        msg!("diagnosis-idleness-evidence", source = source, pause = pause, timeout = timeout, count = misses.len());
    let finding = Finding::new(
        Kind::EarlyIdleness,
        misses.len(),
        msg!("diagnosis-idleness"),
        evidence,
        msg!("diagnosis-idleness-advice"),
    );
    let longer_ms = round_up_ms(pause_ms + 1);
    let trial = idle_timeout(case, longer_ms, None)
        .map(|it| it.at_price(msg!("offer-idle-price", more = Arg::Duration(longer_ms - timeout_ms))));
    let lateness = more_lateness(case.stage, quantile(&mut excesses_ms(&misses), 1.0));
    Some(seen_at_worst(finding.trying(trial).trying(lateness), case.stage, &misses)?.blaming(sources, Vec::new()))
}

/// A late update reaches the next stage behind its watermark.
pub fn late_results(case: &Case<'_>) -> Option<Finding> {
    let (stage, misses) = case
        .run
        .stages()
        .skip(1 + usize::from(case.run.scenario().is_join()))
        .map(|stage| (stage, stage.misses()))
        .find(|(_, misses)| !misses.is_empty())?;
    let misses: Vec<&Miss> = misses.iter().collect();
    let evidence = msg!("diagnosis-late-results-evidence", count = misses.len(), number = stage.position);
    let finding = Finding::new(
        Kind::LateResults,
        misses.len(),
        msg!("diagnosis-late-results"),
        evidence,
        msg!("diagnosis-late-results-advice"),
    );
    seen_at_worst(
        finding.in_stage(stage).trying(more_lateness(stage, quantile(&mut excesses_ms(&misses), 1.0))),
        stage,
        &misses,
    )
}
