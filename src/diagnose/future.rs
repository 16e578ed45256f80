//! Times that ran ahead, took the watermark with them, and made the others late.

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
    traffic::{Traffic, quantile, round_up_ms, sample},
};
use crate::{
    explain::{
        Subject, names,
        phrases::{self, then},
    },
    export::JobChange,
    scenario::{Edit, EventId, KeyId},
    text::{Arg, END_OF_TIME, HOUR_MS, MINUTE_MS, Message, msg},
};

pub const SEARCHES: [fn(&Case<'_>) -> Option<Suspect>; 4] = [placed_watermarks, source_ahead, key_ahead, stray_events];

/// So many standard deviations ahead is no ordinary disorder.
const FAR_SPREADS: i64 = 8;
/// A lead of whole hours, up to this, is most likely a time zone.
const LARGEST_ZONE_OFFSET_MS: i64 = 14 * HOUR_MS;

/// Rows that seem to be ahead. Whether they are at fault shows when they are fixed.
pub struct Suspect {
    pub trial: Trial,
    rows: Vec<EventId>,
    lead_ms: i64,
    title: Message,
    evidence: Message,
    advice: Message,
    /// The fewest events that the fix must save.
    must_save: usize,
}

impl Suspect {
    pub fn convicted(self, before: &Case<'_>, after: &Case<'_>) -> Option<Finding> {
        let saved = before.misses.len().saturating_sub(after.misses.len());
        if saved < self.must_save {
            return None;
        }
        let cost =
            if saved > 0 { msg!("diagnosis-future-cost", count = saved) } else { msg!("diagnosis-future-waits") };
        let zone = whole_hours_ms(self.lead_ms)
            .filter(|&it| it <= LARGEST_ZONE_OFFSET_MS)
            .map(|hours_ms| msg!("diagnosis-future-zone", hours = Arg::Duration(hours_ms)));
        let harm = if saved > 0 { saved } else { self.rows.len() };
        let mut sources: Vec<usize> = (0..before.run.scenario().sources).collect();
        sources.retain(|&source| self.rows.iter().any(|&id| usize::from(before.events.source(id)) == source));
        sources.retain(|_| before.run.scenario().sources > 1);
        let first = before.run.step_of_row(self.rows[0]);
        let victim = before.misses.iter().map(|miss| before.run.step_of_row(miss.id)).find(|&step| step > first);
        let finding =
            Finding::new(Kind::FutureTime, harm, self.title, then(then(self.evidence, cost), zone), self.advice);
        Some(
            finding
                .seen(Subject::Row(self.rows[0]), victim.unwrap_or(first))
                .blaming(sources, self.rows)
                .trying(self.trial),
        )
    }
}

fn whole_hours_ms(lead_ms: i64) -> Option<i64> {
    let hours_ms = (lead_ms.saturating_add(HOUR_MS / 2)) / HOUR_MS * HOUR_MS;
    (hours_ms >= HOUR_MS && (lead_ms - hours_ms).abs() <= MINUTE_MS).then_some(hours_ms)
}

fn shifted_back(
    rows: &[EventId],
    lead_ms: i64,
    label: impl Fn(Arg) -> Message,
    change: impl Fn(i64) -> JobChange,
) -> Trial {
    let by_ms = whole_hours_ms(lead_ms).unwrap_or(lead_ms);
    Trial::new(label(Arg::Duration(by_ms)), Edit::ShiftTimes(rows.to_vec(), -by_ms), change(by_ms))
}

fn placed_watermarks(case: &Case<'_>) -> Option<Suspect> {
    let (events, length_ms) = (case.events, case.length_ms().filter(|_| !case.misses.is_empty())?);
    let lead_of = |id: EventId| {
        let (ids, step) = (&case.traffic()[usize::from(events.source(id))].ids, case.run.step_of_row(id));
        let at = ids.partition_point(|&other| case.run.step_of_row(other) < step);
        let near_ms =
            ids[at.saturating_sub(20)..ids.len().min(at + 1)].iter().map(|&other| events.time_ms(other)).max()?;
        Some(events.time_ms(id).saturating_sub(near_ms)).filter(|&lead_ms| at < ids.len() && lead_ms > length_ms)
    };
    let (rows, mut leads_ms): (Vec<_>, Vec<_>) =
        events.placed_ids().iter().filter_map(|&id| Some((id, lead_of(id)?))).unzip();
    let (&first, lead_ms) = (rows.first()?, quantile(&mut leads_ms, 0.5));
    let watermark = Arg::Watermark(events.time_ms(first));
    let evidence = match events.time_ms(first) {
        END_OF_TIME => msg!("diagnosis-finished-evidence"),
        _ => msg!("diagnosis-placed-evidence", watermark = watermark, lead = Arg::Duration(lead_ms)),
    };
    let trial = match whole_hours_ms(lead_ms).filter(|&it| it <= LARGEST_ZONE_OFFSET_MS) {
        Some(_) => {
            let change = |by_ms| JobChange::PlacedWatermarksBack { by_ms };
            shifted_back(&rows, lead_ms, |by| msg!("fix-shift-watermarks", by = by), change)
        }
        None => {
            let change = JobChange::CapPlacedWatermarks;
            Trial::new(msg!("fix-drop-watermarks", count = rows.len()), Edit::RemoveRows(rows.clone()), change)
        }
    };
    let (title, advice) = (msg!("diagnosis-placed"), msg!("diagnosis-placed-advice"));
    Some(Suspect { trial, rows, lead_ms, title, evidence, advice, must_save: 1 })
}

/// The other sources hold the watermark, so this makes events late only while they are idle. Its own results wait.
fn source_ahead(case: &Case<'_>) -> Option<Suspect> {
    let (length_ms, traffic) = (case.length_ms()?, case.traffic());
    let sending = || traffic.iter().enumerate().filter(|(_, it)| !it.ids.is_empty());
    let (source, own) = sending().filter(|(_, it)| it.keeps_pace).max_by_key(|(_, it)| it.offset_ms)?;
    let others = || sending().filter(|&(other, _)| other != source).map(|(_, it)| it);
    let next = others().max_by_key(|it| it.offset_ms)?;
    let lead_ms = own.offset_ms - next.offset_ms;
    let is_before_it_happens = own.offset_ms > lead_ms / 2 && next.offset_ms.abs() < lead_ms / 2;
    let do_clocks_differ = own.offset_ms.abs() > 2 * lead_ms;
    let is_alone = do_clocks_differ && (others().count() >= 2 || !case.misses.is_empty());
    let is_far = lead_ms > super::slow::least_lag_ms(case, length_ms, own.spread_ms.max(next.spread_ms));
    if !is_far || !(is_before_it_happens || is_alone) || !others().all(|it| it.keeps_pace || it.ids.len() < 3) {
        return None;
    }
    let name = names::source(case.run.scenario(), source);
    let change = |by_ms| JobChange::SourceTimesBack { source, by_ms };
    Some(clock_ahead(own.ids.to_vec(), lead_ms, name.into(), 0, change))
}

fn clock_ahead(
    rows: Vec<EventId>,
    lead_ms: i64,
    name: Arg,
    must_save: usize,
    change: impl Fn(i64) -> JobChange,
) -> Suspect {
    Suspect {
        trial: shifted_back(&rows, lead_ms, |by| msg!("fix-shift-clock", name = name.clone(), by = by), change)
            .at_price(msg!("fix-shift-price")),
        title: msg!("diagnosis-clock", name = name.clone()),
        evidence: msg!("diagnosis-clock-evidence", name = name, count = rows.len(), lead = Arg::Duration(lead_ms)),
        advice: msg!("diagnosis-clock-ahead-advice"),
        rows,
        lead_ms,
        must_save,
    }
}

/// The key whose events had raised the watermark for most of the misses.
fn blamed_key(case: &Case<'_>) -> Option<KeyId> {
    let raiser = |id| {
        let step = case.run.step_of_row(id);
        case.events.key_id(case.run.source_at(case.run.slowest_source(step)?, step).newest?).map(i64::from)
    };
    let mut keys: Vec<i64> = sample(case.misses.iter()).filter_map(|miss| raiser(miss.id)).collect();
    let median = quantile(&mut keys, 0.5);
    (2 * keys.iter().filter(|&&key| key == median).count() > keys.len()).then_some(median as KeyId)
}

fn key_ahead(case: &Case<'_>) -> Option<Suspect> {
    let (events, key) = (case.events, blamed_key(case)?);
    let is_own = |id: &EventId| events.key_id(*id) == Some(key);
    let (mut leads_ms, mut own_ms, mut others_ms, mut spread_ms) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let offset_ms = |id: EventId| events.time_ms(id) - events.arrival_ms(id);
    for Traffic { ids, keeps_pace, spread_ms: own_spread_ms, step_ms, .. } in case.traffic() {
        let level_ms = |id| if *keeps_pace { offset_ms(id) } else { events.time_ms(id) };
        let positions: Vec<usize> = (0..ids.len()).filter(|&at| is_own(&ids[at])).collect();
        for at in sample(positions.into_iter()) {
            let is_other = |id: &&EventId| !is_own(id);
            let around = [ids[..at].iter().rev().take(50).find(is_other), ids[at..].iter().take(50).find(is_other)];
            let (count, sum_ms) =
                around.iter().flatten().fold((0, 0), |(count, sum_ms), &&id| (count + 1, sum_ms + level_ms(id)));
            leads_ms.extend((count > 0).then(|| level_ms(ids[at]) - sum_ms / count));
            own_ms.push(offset_ms(ids[at]));
            others_ms.extend(around.iter().flatten().map(|&&id| offset_ms(id)));
        }
        spread_ms = spread_ms.max(if *keeps_pace { *own_spread_ms } else { *step_ms.min(&case.length_ms()?) });
    }
    let (least_ms, lead_ms) = (quantile(&mut leads_ms, 0.1), quantile(&mut leads_ms, 0.5));
    let (own_ms, others_ms) = (quantile(&mut own_ms, 0.5), quantile(&mut others_ms, 0.5));
    let is_before_it_happens = own_ms > lead_ms / 4 && others_ms <= lead_ms / 4;
    // A key with a quick network is ahead of the others too, but not of the clock.
    let is_live = own_ms.abs() <= lead_ms / 4;
    let is_steady =
        leads_ms.len() >= 8 && lead_ms > (3 * (quantile(&mut leads_ms, 0.9) - least_ms)).max(case.length_ms()?);
    let is_odd_one_out = !is_live
        && (is_steady || lead_ms > FAR_SPREADS * spread_ms)
        && 5 * events.key_count(key) as usize <= 3 * events.len();
    if leads_ms.len() < 3 || least_ms <= lead_ms / 4 || lead_ms <= 0 || !(is_before_it_happens || is_odd_one_out) {
        return None;
    }
    let (name, rows) = (events.keys().get(key), events.ids().filter(is_own).collect());
    let change = |by_ms| JobChange::KeyTimesBack { key: name.to_owned(), by_ms };
    Some(clock_ahead(rows, lead_ms, Arg::Key(name.to_owned()), case.misses.len().div_ceil(3), change))
}

fn stray_events(case: &Case<'_>) -> Option<Suspect> {
    let length_ms = case.length_ms().filter(|_| !case.misses.is_empty())?;
    let (mut strays, mut far_ms) = (Vec::new(), 0);
    for traffic in case.traffic().iter().filter(|it| !it.ids.is_empty()) {
        let least_ms = (3 * traffic.step_ms).min(2 * length_ms).max(case.delay_ms());
        let (own_far_ms, own) = if traffic.keeps_pace {
            ahead_of_clock(case, traffic, least_ms)
        } else {
            ahead_of_stream(case, traffic, least_ms)
        };
        far_ms = far_ms.max(own_far_ms);
        strays.extend(own);
    }
    strays.sort_by_key(|&(id, _)| case.run.step_of_row(id));
    let (rows, mut leads_ms): (Vec<EventId>, Vec<i64>) = strays.into_iter().unzip();
    let (&first, first_lead_ms, least_lead_ms) = (rows.first()?, leads_ms[0], quantile(&mut leads_ms, 0.0));
    // Close by, it is the fewer events that are out of place.
    let is_beyond_doubt = quantile(&mut leads_ms, 0.5) > 10 * far_ms.max(length_ms);
    let must_save = if is_beyond_doubt { 1 } else { rows.len() + 1 }.max(case.misses.len() / 20);
    let (record, lead) = (phrases::record(case.stage, first), Arg::Duration(first_lead_ms));
    let change =
        JobChange::FilterFutureTimes { slack_ms: round_up_ms(far_ms.max(MINUTE_MS).min(least_lead_ms / 2 + 1)) };
    let trial = Trial::new(msg!("fix-filter", count = rows.len()), Edit::RemoveRows(rows.clone()), change);
    Some(Suspect {
        trial: trial.at_price(msg!("fix-filter-price", count = rows.len())),
        title: msg!("diagnosis-future", count = rows.len()),
        evidence: then(
            msg!("diagnosis-future-evidence", record = record, lead = lead),
            (rows.len() > 1).then(|| msg!("diagnosis-future-more", count = rows.len() - 1)),
        ),
        advice: msg!("diagnosis-future-advice"),
        lead_ms: first_lead_ms,
        rows,
        must_save,
    })
}

/// How far ahead is far, and each event that is, with its lead.
fn ahead_of_clock(case: &Case<'_>, traffic: &Traffic<'_>, least_ms: i64) -> (i64, Vec<(EventId, i64)>) {
    let far_ms = least_ms.max(FAR_SPREADS * traffic.spread_ms);
    let leads =
        traffic.ids.iter().map(|&id| (id, case.events.time_ms(id) - case.events.arrival_ms(id) - traffic.offset_ms));
    (far_ms, leads.filter(|&(_, lead_ms)| lead_ms > far_ms).collect())
}

/// The same from the order alone. The stream itself is its longest chain of events whose times never fall.
fn ahead_of_stream(case: &Case<'_>, traffic: &Traffic<'_>, least_ms: i64) -> (i64, Vec<(EventId, i64)>) {
    let (ids, time_ms) = (&traffic.ids, |at: usize| case.events.time_ms(traffic.ids[at]));
    // Times are compared coarsely, so that ordinary disorder does not break the chain.
    let level = |at: usize| time_ms(at).div_euclid(least_ms.max(1));
    let (mut ends, mut before) = (Vec::<usize>::new(), vec![None; ids.len()]);
    for (at, link) in before.iter_mut().enumerate() {
        let extends_longest = ends.last().is_none_or(|&end| level(end) <= level(at));
        let length = if extends_longest { ends.len() } else { ends.partition_point(|&end| level(end) <= level(at)) };
        *link = length.checked_sub(1).map(|shorter| ends[shorter]);
        if extends_longest { ends.push(at) } else { ends[length] = at }
    }
    let (mut leads_ms, mut next) = (vec![0; ids.len()], ends[ends.len() - 1]);
    for at in (0..next).rev() {
        next = if before[next] == Some(at) { at } else { next };
        leads_ms[at] = time_ms(at) - time_ms(next);
    }
    let usual_ms = quantile(&mut sample(leads_ms.iter()).map(|lead_ms| lead_ms.abs()).collect::<Vec<_>>(), 0.4);
    let far_ms = least_ms.max(FAR_SPREADS * usual_ms);
    let is_live = |id, lead_ms: i64| (case.events.time_ms(id) - case.events.arrival_ms(id)).abs() < lead_ms / 4;
    (
        far_ms,
        ids.iter().copied().zip(leads_ms).filter(|&(id, lead_ms)| lead_ms > far_ms && !is_live(id, lead_ms)).collect(),
    )
}
