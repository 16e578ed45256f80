//! Joins that pair too little, or whose results are lost in the next stage; and the rows that OVER drops at time zero.

use super::{
    case::Case,
    disorder,
    finding::{Finding, Kind, Trial},
    traffic::{quantile, round_up_ms, sample},
};
use crate::{
    explain::{Subject, names, phrases},
    export::JobChange,
    run::{ByTime, RecordId},
    scenario::{Edit, Setting, Side, Windows},
    text::{Arg, msg},
};

/// Fewer rows without a partner are no sign of wrong bounds. Some orders are never paid.
const FEWEST_ALONE: usize = 3;
/// A row further outside than so many widths of the bounds has nothing to do with this one.
const MOST_WIDTHS_OUTSIDE: i64 = 5;

/// A left row with no right row in its bounds, and the nearest right row that has no left row either.
struct NearMiss {
    left: RecordId,
    right: RecordId,
    /// The right time less the left.
    distance_ms: i64,
}

/// By the times alone, so that lateness plays no part. With how many of the rows that were looked at have a partner.
fn near_misses(case: &Case<'_>, by_time: &ByTime, slack_ms: i64) -> (Vec<NearMiss>, usize) {
    let (stage, mut paired) = (case.stage, 0);
    let others = |id, slack_ms: i64| {
        let (record, reach) = (stage.record(id), stage.reach(id));
        by_time.between(record.key, record.side.other(), reach.start_ms - slack_ms, reach.last_instant_ms() + slack_ms)
    };
    let near_miss = |&left: &RecordId| {
        let is_paired = others(left, 0).len() > 0;
        paired += usize::from(is_paired);
        let alone =
            others(left, slack_ms).take(if is_paired { 0 } else { 200 }).filter(|&right| others(right, 0).len() == 0);
        let distances = alone.map(|right| NearMiss {
            left,
            right,
            distance_ms: stage.position_ms(right) - stage.position_ms(left),
        });
        distances.min_by_key(|it| it.distance_ms.abs())
    };
    (sample(case.traffic()[0].ids.iter()).filter_map(near_miss).collect(), paired)
}

pub fn bounds(case: &Case<'_>) -> Option<Finding> {
    let Windows::IntervalJoin { lower_ms, upper_ms, .. } = case.stage.settings.windows else { return None };
    let mut slack_ms =
        (MOST_WIDTHS_OUTSIDE * (upper_ms - lower_ms)).max((lower_ms + upper_ms).abs()).max(case.length_ms()?);
    let (by_time, sampled) = (case.stage.by_time(), sample(case.traffic()[0].ids.iter()).count());
    let (mut misses, paired) = near_misses(case, &by_time, slack_ms);
    // Bounds under which hardly anything pairs are no measure of what is near.
    let (first_ms, last_ms) = case.stage.record_range_ms()?;
    while 10 * paired < sampled && 50 * (misses.len() + paired) < 49 * sampled && slack_ms < last_ms - first_ms {
        slack_ms = slack_ms.max(1) * 4;
        misses = near_misses(case, &by_time, slack_ms).0;
    }
    let (first, scaled) = (misses.first()?, |count: usize| count * case.traffic()[0].ids.len() / sampled);
    let mirrored = misses.iter().filter(|it| (lower_ms..=upper_ms).contains(&-it.distance_ms)).count();
    let mut distances_ms: Vec<i64> = misses.iter().map(|it| it.distance_ms).collect();
    let is_reversed = mirrored >= 2 && mirrored > 2 * paired && 5 * mirrored >= 3 * misses.len();
    if !is_reversed && (misses.len() < FEWEST_ALONE || 4 * misses.len() < sampled) {
        return None;
    }
    let [least_ms, median_ms, most_ms] = [0.02, 0.5, 0.98].map(|share| quantile(&mut distances_ms, share));
    let rounded = |distance_ms: i64| distance_ms.signum() * round_up_ms(distance_ms.abs());
    let (kind, title, [wanted_lower_ms, wanted_upper_ms]) = match is_reversed {
        true => (Kind::ReversedBounds, msg!("diagnosis-reversed"), [-upper_ms, -lower_ms]),
        false => (
            Kind::NarrowBounds,
            msg!("diagnosis-narrow"),
            [lower_ms.min(rounded(least_ms)).min(least_ms), upper_ms.max(rounded(most_ms)).max(most_ms)],
        ),
    };
    let [lower, upper, usual] = [lower_ms, upper_ms, median_ms].map(Arg::Duration);
    let evidence = msg!(
        "diagnosis-bounds-evidence",
        count = scaled(misses.len()),
        rows = case.traffic()[0].ids.len(),
        usual = usual,
        lower = lower,
        upper = upper
    );
    let edit =
        Edit::All(vec![Edit::Set(Setting::Lower(0), wanted_lower_ms), Edit::Set(Setting::Upper(0), wanted_upper_ms)]);
    let change = JobChange::Windows(edit.apply(case.run.scenario()).ok()?.0.stages[0].into());
    let label = msg!("fix-bounds", lower = Arg::Duration(wanted_lower_ms), upper = Arg::Duration(wanted_upper_ms));
    let step = case.stage.arrival_step(first.left).max(case.stage.arrival_step(first.right));
    let finding = Finding::new(kind, scaled(misses.len()), title, evidence, msg!("diagnosis-bounds-advice"));
    Some(
        finding
            .seen(Subject::Pair(first.left, first.right), step)
            .trying(Trial::new(label, edit, change).at_price(msg!("fix-bounds-price"))),
    )
}

pub fn no_common_key(case: &Case<'_>) -> Option<Finding> {
    let (stage, [left, right]) = (case.stage, case.traffic()) else { return None };
    let (&left, &right) = left.ids.first().zip(right.ids.first()).filter(|_| stage.settings.join.is_some())?;
    let has_both = |&key: &u32| {
        [Side::Left, Side::Right].iter().all(|&side| stage.records_of(key).iter().any(|&id| stage.side(id) == side))
    };
    if stage.keys().iter().any(has_both) {
        return None;
    }
    let key = |id| names::key(stage, stage.record(id).key);
    let evidence = msg!("diagnosis-keys-evidence", left = key(left), right = key(right));
    let finding = Finding::new(
        Kind::NoCommonKey,
        case.events.len(),
        msg!("diagnosis-keys"),
        evidence,
        msg!("diagnosis-keys-advice"),
    );
    Some(finding.seen(Subject::Pair(left, right), stage.arrival_step(left).max(stage.arrival_step(right))))
}

pub fn lost_after(case: &Case<'_>) -> Option<Finding> {
    let next = case.run.find_stage(1).filter(|_| case.run.scenario().is_join())?;
    let misses = next.misses();
    let worst = misses.iter().max_by_key(|miss| miss.excess_ms)?;
    let is_padded = |id| case.stage.pair(id).is_some_and(|pair| pair.contains(&None));
    let cause = match case.stage.settings.windows.has_bounds() {
        true => msg!("diagnosis-after-join-refired"),
        false if is_padded(worst.id) && case.stage.settings.windows.holds_back_ms() > 0 => msg!("why-padded-late"),
        false => msg!("diagnosis-after-join-behind"),
    };
    let evidence = phrases::then(msg!("diagnosis-after-join-evidence", count = misses.len()), cause);
    let finding = Finding::new(
        Kind::LostAfterJoin,
        misses.len(),
        msg!("diagnosis-after-join"),
        evidence,
        msg!("diagnosis-after-join-advice"),
    );
    let delay_ms = round_up_ms(case.delay_ms().saturating_add(worst.excess_ms).min(i64::MAX / 2));
    let longer =
        disorder::delay(delay_ms).at_price(msg!("offer-delay-price", more = Arg::Duration(delay_ms - case.delay_ms())));
    let lateness = (!case.stage.settings.is_only_in_sql()).then(|| disorder::more_lateness(next, worst.excess_ms));
    Some(finding.seen(Subject::record(1, worst.id), next.arrival_step(worst.id)).trying(longer).trying(lateness))
}

pub fn before_epoch(case: &Case<'_>) -> Option<Finding> {
    case.run.stages().find_map(|stage| {
        let mut dropped =
            stage.late().iter().copied().filter(|&id| stage.mark_ms(id).is_some() && stage.position_ms(id) <= 0);
        let (first, count) = (dropped.next()?, 1 + dropped.count());
        let finding = Finding::new(
            Kind::BeforeEpoch,
            count,
            msg!("diagnosis-epoch", count = count),
            msg!("why-over-zero"),
            msg!("diagnosis-epoch-advice"),
        );
        Some(finding.in_stage(stage).seen(Subject::record(stage.position, first), stage.arrival_step(first)))
    })
}
