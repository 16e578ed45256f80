//! A source that never sends, or stops, while windows wait for it.

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
    traffic::{quantile, round_down_ms, round_up_ms},
};
use crate::{
    explain::{Subject, names, phrases::then},
    export::JobChange,
    run::{Awaited, SourceStatus, StepIndex},
    scenario::{self, Edit, Setting},
    text::{Arg, END_OF_TIME, NO_WATERMARK, SECOND_MS, msg},
};

/// Flink's `pipeline.auto-watermark-interval`.
pub const DEFAULT_TICK_MS: i64 = 200;
/// How often a source may seem silent by chance.
const FALSE_ALARM_CHANCE: f64 = 0.002;
/// The same for one that has sent too little to show its own pace, and is far behind the others' pace.
const DOUBTFUL_CHANCE: f64 = 0.2;

/// A stretch of the order of arrival without a row from one source.
#[derive(Clone, Copy, Default)]
struct Silence {
    from: usize,
    rows: usize,
}

#[derive(Clone, Copy, Default)]
struct Silences {
    rows: usize,
    last: Silence,
    longest_before: Silence,
    second_longest_rows: usize,
    /// On the clock, between two of its rows.
    longest_pause_ms: i64,
}

/// A silence that kept windows from firing.
struct Stall {
    source: usize,
    silence: Silence,
    /// Its last step.
    step: StepIndex,
    others_ms: i64,
    windows: usize,
    /// The others' rows that are newer than it has got.
    held_rows: usize,
    /// It is no chance, even for a source that seldom sends.
    is_certain: bool,
}

fn silences(case: &Case<'_>) -> Vec<Silences> {
    let (order, events) = (case.run.arrival_order(), case.events);
    let mut all = vec![Silences::default(); case.run.scenario().sources];
    for (position, &id) in order.iter().enumerate() {
        let own = &mut all[usize::from(events.source(id))];
        let ended = Silence { from: own.last.from, rows: position - own.last.from };
        if ended.rows > own.longest_before.rows {
            (own.second_longest_rows, own.longest_before) = (own.longest_before.rows, ended);
        } else {
            own.second_longest_rows = own.second_longest_rows.max(ended.rows);
        }
        own.longest_pause_ms =
            own.longest_pause_ms.max(events.arrival_ms(id) - events.arrival_ms(order[ended.from.saturating_sub(1)]));
        (own.rows, own.last.from) = (own.rows + 1, position + 1);
    }
    all.iter_mut().for_each(|own| own.last.rows = order.len() - own.last.from);
    all
}

pub fn find(case: &Case<'_>) -> Option<Finding> {
    case.length_ms().filter(|_| case.run.scenario().sources > 1)?;
    let all = silences(case);
    let stall_of = |(source, own): (usize, &Silences)| {
        let stopped = stall(case, source, own.rows, own.last, own.longest_before.rows);
        // A slow source is silent at the start, for as long as it lags.
        let is_slow_start = || own.longest_before.from == 0 && super::slow::lag_ms(case, source).is_some();
        stopped.or_else(|| {
            stall(case, source, own.rows, own.longest_before, own.second_longest_rows).filter(|_| !is_slow_start())
        })
    };
    let mut stalls: Vec<Stall> = all.iter().enumerate().filter_map(stall_of).collect();
    // Beside a longer silence, a doubtful one is taken for chance.
    let most_rows = stalls.iter().map(|stall| stall.silence.rows).max()?;
    stalls.retain(|stall| stall.is_certain || stall.silence.rows == most_rows);
    let worst = stalls.iter().max_by_key(|stall| stall.silence.rows)?;

    let (run, order, name) = (case.run, case.run.arrival_order(), names::source(case.run.scenario(), worst.source));
    let since_ms = |stall: &Stall| case.events.arrival_ms(order[stall.silence.from.saturating_sub(1)]);
    let quiet_ms = |stall: &Stall| run.clock_ms(stall.step + 1) - since_ms(stall);
    let (title, quiet) = match worst.silence.rows == order.len() {
        true => (
            msg!("diagnosis-never-sends", source = name.clone()),
            msg!("diagnosis-never-sends-evidence", source = name),
        ),
        false => {
            let (quiet, since) = (Arg::Duration(quiet_ms(worst)), Arg::Time(since_ms(worst)));
            (
                msg!("diagnosis-silent", source = name.clone()),
                // A guessed clock's times are nowhere in the file.
                if run.scenario().guesses.pace {
                    msg!("diagnosis-silent-for-rows", source = name, rows = worst.silence.rows)
                } else {
                    msg!("diagnosis-silent-evidence", source = name, quiet = quiet, since = since)
                },
            )
        }
    };
    let holds = match case.stage.watermark_ms(worst.step) {
        NO_WATERMARK => msg!("diagnosis-silent-no-watermark"),
        stage_ms => msg!("diagnosis-silent-holds", watermark = Arg::Watermark(stage_ms)),
    };
    let others = Arg::Watermark(worst.others_ms);
    let cost = (worst.windows > 0).then(|| match case.stage.settings.windows.is_by_row() {
        true => msg!("diagnosis-silent-rows", others = others, count = worst.windows),
        false => msg!("diagnosis-silent-cost", others = others, count = worst.windows),
    });
    let more = (stalls.len() > 1).then(|| msg!("diagnosis-silent-more", count = stalls.len() - 1));
    let has_stopped = worst.silence.from + worst.silence.rows == order.len();
    let harm = worst.held_rows.div_ceil(if has_stopped { 1 } else { 2 } * if worst.is_certain { 1 } else { 3 });

    // Longer than a healthy source ever pauses, if that leaves time to go idle.
    let healthy = all.iter().enumerate().filter(|(source, _)| stalls.iter().all(|stall| stall.source != *source));
    let mut pauses_ms: Vec<i64> = healthy.map(|(_, own)| own.longest_pause_ms).collect();
    let safe_ms = round_up_ms((2 * quantile(&mut pauses_ms, 1.0)).max(SECOND_MS));
    let timeout_ms = safe_ms.min(round_down_ms(stalls.iter().map(quiet_ms).min()? / 3));
    let finding = Finding::new(
        Kind::SilentSource,
        harm,
        title,
        then(then(then(quiet, holds), cost), more),
        if run.scenario().is_join() { msg!("diagnosis-quiet-side-advice") } else { msg!("diagnosis-silent-advice") },
    );
    let sources = stalls.iter().map(|stall| stall.source).collect();
    // Each side of a join has a strategy of its own, and only the quiet one needs the timeout.
    let only = (run.scenario().is_join() && stalls.len() == 1).then_some(worst.source);
    let trial = idle_timeout(case, timeout_ms, only).map(|it| {
        Trial { why_more_missing: Some(msg!("fix-idle-uncovers")), ..it }.at_price(then(
            msg!("fix-idle-price", timeout = Arg::Duration(timeout_ms)),
            run.scenario().guesses.pace.then(|| msg!("fix-pace-guessed")),
        ))
    });
    Some(finding.blaming(sources, Vec::new()).seen(Subject::Watermark { stage: 0 }, worst.step).trying(trial))
}

/// For one source, or for all. `None` if watermarks are only placed by hand.
pub fn idle_timeout(case: &Case<'_>, timeout_ms: i64, only: Option<usize>) -> Option<Trial> {
    let every_ms = case.watermarks()?.every_ms.unwrap_or(DEFAULT_TICK_MS.min(timeout_ms));
    let apart = (only.is_some() && !case.run.scenario().has_own_watermarks()).then_some(Edit::OwnWatermarks(true));
    let edits = [
        Edit::Set(Setting::EveryMs, every_ms),
        Edit::Set(only.map_or(Setting::IdleAfter, Setting::IdleAfterOf), timeout_ms),
    ];
    let edit = Edit::All(apart.into_iter().chain(edits).collect());
    let change = JobChange::IdleTimeout { timeout_ms, is_for_one_source: only.is_some() };
    Some(Trial::new(msg!("fix-idle", timeout = Arg::Duration(timeout_ms)), edit, change))
}

/// `usual_rows` is the longest of the source's other silences.
fn stall(case: &Case<'_>, source: usize, own_rows: usize, silence: Silence, usual_rows: usize) -> Option<Stall> {
    let length_ms = case.length_ms()?;
    let (run, stage, order, sources) = (case.run, case.stage, case.run.arrival_order(), case.run.scenario().sources);
    let first_step = run.step_of_row(*order.get(silence.from).filter(|_| silence.rows > 0)?);
    let next = order.get(silence.from + silence.rows);
    let step = next.map_or_else(|| run.last_step_of_input(), |&id| run.step_of_row(id) - 1);
    let own = run.source_at(source, step);
    if own.status != SourceStatus::Counted || own.watermark_ms == END_OF_TIME {
        return None;
    }
    // As far as each has got, whether or not its timer has sent that yet.
    let reach_ms = |source| {
        run.derivation(source, step)
            .map_or(NO_WATERMARK, |it| it.watermark_ms)
            .max(run.source_at(source, step).watermark_ms)
    };
    let has_sent = |&other: &usize| {
        let state = run.source_at(other, step);
        state.newest.is_some_and(|id| run.step_of_row(id) >= first_step)
            || run.signals(other, step).last().is_some_and(|it| {
                it.step >= first_step && it.status == SourceStatus::Counted && it.watermark_ms > reach_ms(source)
            })
    };
    let mut others_ms: Vec<i64> =
        (0..sources).filter(|&other| other != source).filter(has_sent).map(reach_ms).collect();
    let others_ms =
        (!others_ms.is_empty()).then(|| quantile(&mut others_ms, 0.5)).filter(|&it| it > reach_ms(source))?;
    let opened = stage.windows().iter().zip(0..).take_while(|(window, _)| window.opened <= step);
    let is_held = |id| matches!(stage.wait(id, step).awaited, Awaited::End { due_ms, .. } if reach_ms(source) < due_ms && due_ms <= others_ms);
    let windows = opened.filter(|&(window, id)| window.closed > step && is_held(id)).count();

    let held_ms = others_ms.saturating_sub(reach_ms(source).max(stage.record_range_ms()?.0));
    let chances = if next.is_some() { order.len() as f64 / sources as f64 } else { 1.0 };
    let is_unlikely = (1.0 - 1.0 / sources as f64).powf(silence.rows as f64) * chances < FALSE_ALARM_CHANCE;
    let is_unlike_itself = silence.rows > 2 * usual_rows.max(sources - 1) && 4 * silence.rows >= order.len();
    // That its own rows, spread at random, would leave such a gap.
    let places = if next.is_some() { own_rows as f64 } else { 1.0 };
    let own_chance = (1.0 - silence.rows as f64 / order.len() as f64).powf(own_rows as f64) * places;
    let is_certain = own_rows == 0 || own_chance < FALSE_ALARM_CHANCE;
    let was_as_busy = next.is_none() && 5 * own_rows * sources >= 4 * silence.from;
    let is_likely = was_as_busy || own_chance < if next.is_some() { DOUBTFUL_CHANCE / 10.0 } else { DOUBTFUL_CHANCE };
    let is_fault = match next {
        None if own_rows == 0 => true,
        _ if windows == 0 || !is_likely => false,
        // The last partners of a sample come after its last left row, as late as the bounds allow and a little more.
        None if stage.settings.kind() == scenario::Kind::IntervalJoin && held_ms < 2 * length_ms => false,
        None if held_ms >= length_ms => is_unlikely || is_unlike_itself,
        None => is_unlikely && is_unlike_itself,
        Some(_) => held_ms >= 2 * length_ms && (is_unlikely || is_unlike_itself),
    };
    let own_ms = reach_ms(source).saturating_add(case.delay_ms());
    let held_rows =
        order[silence.from..][..silence.rows].iter().filter(|&&id| case.events.time_ms(id) > own_ms).count();
    let is_by_chance = !is_certain && silence.rows <= 2 * usual_rows;
    (is_fault && !is_by_chance).then_some(Stall { source, silence, step, others_ms, windows, held_rows, is_certain })
}
