//! Windows that count an event too often, or not at all.

use super::{
    case::Case,
    disorder,
    finding::{Finding, Kind, Trial},
    traffic::round_down_ms,
};
use crate::{
    explain::{Subject, phrases},
    export::JobChange,
    run::{Fate, FiringId, StageRun},
    scenario::{Aggregate, Edit, Setting, StageEdit, Trigger, TriggerRule, Windows},
    text::{Arg, Message, msg},
};

/// An hour by the minute is common and passes. A day by the minute does not.
const HEAVY_OVERLAP: i64 = 100;
const MODEST_OVERLAP: i64 = 10;

/// A fix that changes the windows themselves.
fn reshaped(stage: StageRun<'_>, label: Message, edit: Edit) -> Option<Trial> {
    let change = JobChange::Windows(edit.apply(stage.run.scenario()).ok()?.0.stages[stage.position].into());
    Some(Trial::new(label, edit, change).at_price(msg!("fix-other-windows-price")))
}

pub fn heavy_overlap(case: &Case<'_>) -> Option<Finding> {
    case.run.stages().find_map(heavy_overlap_in)
}

pub fn gaps(case: &Case<'_>) -> Option<Finding> {
    case.run.stages().find_map(gaps_in)
}

pub fn counted_twice(case: &Case<'_>) -> Option<Finding> {
    case.run.stages().find_map(|stage| counted_twice_in(case, stage))
}

fn heavy_overlap_in(stage: StageRun<'_>) -> Option<Finding> {
    let (position, overlap) = (stage.position, stage.settings.windows.overlap());
    let Windows::Sliding { size_ms, slide_ms, .. } = stage.settings.windows else { return None };
    let first = stage.windows().first().filter(|_| overlap >= HEAVY_OVERLAP)?;
    let evidence = msg!(
        "diagnosis-overlap-evidence",
        size = Arg::Duration(size_ms),
        slide = Arg::Duration(slide_ms),
        overlap = overlap as u64,
        peak = stage.most_held().0
    );
    let title = msg!("diagnosis-overlap", overlap = overlap as u64);
    let longer_ms = round_down_ms(size_ms / MODEST_OVERLAP);
    let trial = reshaped(
        stage,
        msg!("fix-slide", slide = Arg::Duration(longer_ms)),
        Edit::Set(Setting::Slide(position), longer_ms),
    );
    let finding =
        Finding::new(Kind::HeavyOverlap, 0, title, evidence, msg!("diagnosis-overlap-advice")).in_stage(stage);
    Some(finding.seen(Subject::of_step(stage.run, first.opened)?, first.opened).trying(trial))
}

fn gaps_in(stage: StageRun<'_>) -> Option<Finding> {
    let (position, windows) = (stage.position, stage.settings.windows);
    let Windows::Sliding { size_ms, slide_ms, .. } = windows else { return None };
    let late = if slide_ms > size_ms { stage.late() } else { &[] };
    let late_in_gaps = late.iter().filter(|&&id| stage.bounds_covering(stage.position_ms(id)).next().is_none());
    let mut skipped = stage.in_gap().iter().chain(late_in_gaps);
    let first = *skipped.next()?;
    let count = 1 + skipped.count();
    let evidence = msg!(
        "diagnosis-gaps-evidence",
        size = Arg::Duration(size_ms),
        slide = Arg::Duration(slide_ms),
        gap = Arg::Duration(slide_ms - size_ms),
        count = count
    );
    let swap =
        Edit::All(vec![Edit::Set(Setting::Size(position), slide_ms), Edit::Set(Setting::Slide(position), size_ms)]);
    let finding = Finding::new(Kind::Gaps, count, msg!("diagnosis-gaps"), evidence, msg!("diagnosis-gaps-advice"))
        .in_stage(stage)
        .trying(reshaped(stage, msg!("fix-swap", size = Arg::Duration(slide_ms), slide = Arg::Duration(size_ms)), swap))
        .trying(reshaped(
            stage,
            msg!("fix-size", size = Arg::Duration(slide_ms)),
            Edit::Set(Setting::Size(position), slide_ms),
        ));
    Some(finding.seen(Subject::record(position, first), stage.arrival_step(first)))
}

fn counted_twice_in(case: &Case<'_>, stage: StageRun<'_>) -> Option<Finding> {
    let upstream = stage.upstream()?;
    let (before, lateness_ms) = (upstream.position, upstream.settings.allowed_lateness_ms);
    let is_default = upstream.settings.trigger == Trigger::default();
    let adds_up = matches!(stage.settings.aggregate, Aggregate::Sum | Aggregate::Count | Aggregate::Avg);
    if !adds_up || (is_default && lateness_ms == 0) {
        return None;
    }
    let is_taken = |id: FiringId| stage.fate(id) == Fate::Accepted;
    let mut pairs = (0..upstream.firings().len() as FiringId).filter_map(|id| {
        let update = upstream.firing_id(upstream.replacement(id)?);
        (is_taken(id) && is_taken(update)).then_some((id, update))
    });
    let (old, update) = pairs.next()?;
    let firing = upstream.firing(update);
    let evidence = msg!(
        "diagnosis-twice-evidence",
        number = before + 1,
        window = phrases::keyed_window(upstream, upstream.window(firing.window).key, firing.bounds),
        old = upstream.firing(old).value,
        new = firing.value
    );
    let is_late =
        upstream.settings.trigger.rule == TriggerRule::Default && upstream.settings.trigger.timeout_ms.is_none();
    let title = if is_late { msg!("diagnosis-late-twice") } else { msg!("diagnosis-twice") };
    let mut finding =
        Finding::new(Kind::CountedTwice, 1 + pairs.count(), title, evidence, msg!("diagnosis-twice-advice"))
            .in_stage(stage)
            .seen(Subject::record(stage.position, update), stage.arrival_step(update));
    // Parts of a result make up the whole only when they are added.
    if stage.settings.aggregate == Aggregate::Sum
        && matches!(upstream.settings.aggregate, Aggregate::Sum | Aggregate::Count)
    {
        let (edit, change) = (Edit::Stage(before, StageEdit::Purge(true)), JobChange::PurgingTrigger);
        finding = finding
            .trying(Trial::new(msg!("fix-purge", number = before + 1), edit, change).at_price(msg!("fix-purge-price")));
    }
    if let Some(settings) = case.watermarks().filter(|_| is_late) {
        let delay_ms = settings.delay_ms + lateness_ms;
        let edit = Edit::All(vec![Edit::Set(Setting::Delay, delay_ms), Edit::Set(Setting::Lateness(before), 0)]);
        let trial = Trial {
            label: msg!("fix-wait-instead", delay = Arg::Duration(delay_ms)),
            edit,
            ..disorder::delay(delay_ms)
        };
        finding = finding.trying(trial.at_price(msg!("offer-delay-price", more = Arg::Duration(lateness_ms))));
    }
    Some(finding)
}
