//! Traces what went wrong in a run to its cause. `docs/why.md` lists the kinds, and how each is told.
//!
//! Wrong times distort everything else, so they are looked for first. The rest is then looked for in the run with
//! those times fixed. The engine runs again only to check a fix.

mod case;
mod days;
mod disorder;
mod finding;
mod future;
mod joins;
mod pacing;
mod shape;
mod silent;
mod slow;
mod traffic;
mod unfired;
mod units;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use finding::{Cost, Diagnosis, Fix, Kind};
pub use traffic::quantile;

use crate::{
    explain::{Link, Subject, phrases::then},
    export::{JobTerms, likely_dialect},
    run::{Run, simulate},
    scenario::{EventId, RowMoves, Scenario},
    text::msg,
};
use case::Case;

/// Wrong units, a wrong watermark and two fast clocks can all be in one stream.
const MOST_WRONG_TIMES: usize = 4;

/// The worst comes first. A healthy run has none.
pub fn diagnose(run: &Run) -> Vec<Diagnosis> {
    diagnose_job(run, &likely_dialect(run.scenario()).into())
}

/// The same, for a job whose code is known.
pub fn diagnose_job(run: &Run, terms: &JobTerms) -> Vec<Diagnosis> {
    let mut found = trace(&Case::new(run, terms), MOST_WRONG_TIMES);
    found.sort_by_key(|diagnosis| std::cmp::Reverse(diagnosis.harm));
    found
}

/// For a scenario whose times are too large to run. `None` unless their unit is the reason.
pub fn diagnose_unit(scenario: &Scenario) -> Option<Vec<Diagnosis>> {
    let finding = units::of_scenario(scenario)?;
    let (fixed, _) = finding.trials[0].run(scenario)?;
    let first = finding.with_first_fix(None, &Case::new(&fixed, &likely_dialect(scenario).into()));
    Some(with_later(first, diagnose(&fixed), |_| None, &RowMoves::default()))
}

/// The diagnoses of wrong times alone, and the scenario with those fixed.
pub fn without_wrong_times(run: &Run) -> (Vec<Diagnosis>, Scenario) {
    let (mut found, mut fixed) = (Vec::new(), None::<Run>);
    let terms = likely_dialect(run.scenario()).into();
    while found.len() < MOST_WRONG_TIMES {
        let case = Case::new(fixed.as_ref().unwrap_or(run), &terms);
        let Some((diagnosis, next)) = wrong_times(&case) else { break };
        found.push(diagnosis);
        let Some((next, _)) = next else { break };
        fixed = Some(next);
    }
    (found, fixed.as_ref().unwrap_or(run).scenario().clone())
}

fn trace(case: &Case<'_>, depth: usize) -> Vec<Diagnosis> {
    match (depth > 0).then(|| wrong_times(case)).flatten() {
        None => other_faults(case),
        Some((diagnosis, None)) => vec![diagnosis],
        Some((diagnosis, Some((fixed, moves)))) => {
            let sight = |link: Link| {
                let last_row = moves.old_id(*fixed.arrived(link.step).last()?)?;
                let subject = match link.subject {
                    Subject::Row(id) => Subject::Row(moves.old_id(id)?),
                    Subject::Source(source) => Subject::Source(source),
                    _ => Subject::Watermark { stage: 0 },
                };
                Some(Link { subject, step: case.run.step_of_row(last_row), ..link })
            };
            with_later(diagnosis, trace(&Case::new(&fixed, case.terms), depth - 1), sight, &moves)
        }
    }
}

/// `later` were found once `first` was fixed. Their fixes include its own, and their rows get the ids that they had.
fn with_later(
    first: Diagnosis,
    mut later: Vec<Diagnosis>,
    sight: impl Fn(Link) -> Option<Link>,
    moves: &RowMoves,
) -> Vec<Diagnosis> {
    // A sample that is too short to fire once its times are right is no further fault.
    later.retain(|it| !matches!(it.kind, Kind::EndOfInput | Kind::NeverFires | Kind::NoWatermarks));
    for diagnosis in &mut later {
        diagnosis.sight = diagnosis.sight.take().and_then(&sight);
        diagnosis.events = diagnosis.events.iter().filter_map(|&id| moves.old_id(id)).collect::<Vec<EventId>>();
        diagnosis.fixes.iter_mut().for_each(|fix| fix.follow(&first.fixes[0]));
    }
    [first].into_iter().chain(later).collect()
}

/// With the run in which they are fixed. A time is called wrong only if fixing it saves what it seemed to cost.
fn wrong_times(case: &Case<'_>) -> Option<(Diagnosis, Option<(Run, RowMoves)>)> {
    let scenario = case.run.scenario();
    if let Some(finding) = units::of_scenario(scenario) {
        let first = finding.diagnosis.events.first().copied().unwrap_or(case.run.arrival_order()[0]);
        let finding = finding.seen(Subject::Row(first), case.run.step_of_row(first));
        let Some((fixed, moves)) = finding.trials[0].run(scenario) else { return Some((finding.diagnosis, None)) };
        return Some((finding.with_first_fix(Some(case), &Case::new(&fixed, case.terms)), Some((fixed, moves))));
    }
    future::SEARCHES.into_iter().filter_map(|search| search(case)).find_map(|suspect| {
        let (fixed, moves) = suspect.trial.run(scenario)?;
        let after = Case::new(&fixed, case.terms);
        let diagnosis = suspect.convicted(case, &after)?.with_first_fix(Some(case), &after);
        Some((diagnosis, Some((fixed, moves))))
    })
}

fn other_faults(case: &Case<'_>) -> Vec<Diagnosis> {
    let find = |search: finding::Search| Some(search(case)?.checked(case, search));
    let of_watermarks = [pacing::none_sent, silent::find, slow::find, pacing::long_delay, pacing::slow_timer];
    let mut found: Vec<Diagnosis> = of_watermarks.into_iter().filter_map(find).collect();
    // Windows that wait for a watermark are only the symptom of those.
    let is_explained = !found.is_empty();
    found.extend(if is_explained { find(unfired::by_trigger) } else { find(unfired::find) });
    let of_losses = [disorder::short_delay, disorder::backfill, disorder::early_idleness, disorder::late_results];
    let of_shapes = [days::shifted, shape::heavy_overlap, shape::gaps, shape::counted_twice];
    let of_joins = [joins::bounds, joins::no_common_key, joins::lost_after, joins::before_epoch];
    found.extend(of_losses.into_iter().chain(of_shapes).chain(of_joins).filter_map(find));
    found.extend(find(pacing::burst).filter(|burst| burst.fixes.iter().any(|it| it.cost.missing > 0)));
    allow_for_stall(case, &mut found);
    found
}

/// A stalled watermark lets in events that are late once it moves on. A delay that is enough now would not be then.
fn allow_for_stall(case: &Case<'_>, found: &mut [Diagnosis]) -> Option<()> {
    let mut stalls = found.iter().filter(|it| matches!(it.kind, Kind::SilentSource | Kind::SlowSource));
    let stall = stalls.find(|it| it.fixes.first().is_some_and(|fix| fix.cost.missing > case.misses.len()))?.clone();
    let short = found.iter_mut().find(|it| it.kind == Kind::ShortDelay)?;
    let moving = simulate(&fixed(case.run.scenario(), &stall)?).ok()?;
    let case = Case::new(&moving, case.terms);
    let later = disorder::short_delay(&case)?.checked(&case, disorder::short_delay);
    short.evidence = then(short.evidence.clone(), msg!("diagnosis-short-once-moving", count = later.harm));
    short.fixes = later.fixes;
    short.fixes.iter_mut().for_each(|fix| fix.follow(&stall.fixes[0]));
    Some(())
}

/// The scenario with a diagnosis's best fix, if it has one.
pub fn fixed(scenario: &Scenario, diagnosis: &Diagnosis) -> Option<Scenario> {
    diagnosis.fixes.first()?.edit.apply(scenario).ok().map(|(fixed, _)| fixed)
}
