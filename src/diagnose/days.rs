//! Windows of whole days that do not start at midnight.

use super::{
    case::Case,
    finding::{Finding, Kind, Trial},
};
use crate::{
    explain::Subject,
    export::JobChange,
    run::StageRun,
    scenario::{Edit, Setting, Windows},
    text::{Arg, DAY_MS, HOUR_MS, Zone, is_date, msg},
};

/// Where a scenario names no zone, this one stands for all that are not UTC.
const EXAMPLE_ZONE: &str = "UTC+8";

pub fn shifted(case: &Case<'_>) -> Option<Finding> {
    case.run.stages().find_map(of_stage)
}

fn of_stage(stage: StageRun<'_>) -> Option<Finding> {
    let (Windows::Tumbling { size_ms: period_ms, offset_ms }
    | Windows::Sliding { slide_ms: period_ms, offset_ms, .. }
    | Windows::Cumulating { size_ms: period_ms, offset_ms, .. }) = stage.settings.windows
    else {
        return None;
    };
    let first = stage.windows().first().filter(|window| period_ms % DAY_MS == 0 && is_date(window.bounds.start_ms))?;
    let own_zone = &stage.run.scenario().zone;
    let is_named = *own_zone != Zone::default();
    let zone = if is_named { own_zone.clone() } else { Zone::parse(EXAMPLE_ZONE).ok()? };
    let ahead_ms = zone.offset_ms(first.bounds.start_ms);
    // Any other offset was chosen on purpose; the zone's own has the wrong sign.
    let is_mistake = offset_ms == 0 || (is_named && offset_ms == ahead_ms);
    let start_ms = (offset_ms + ahead_ms).rem_euclid(DAY_MS);
    if !is_mistake || start_ms == 0 {
        return None;
    }
    let (position, name) = (stage.position, zone.name().to_owned());
    let start = format!("{:02}:{:02}", start_ms / HOUR_MS, start_ms % HOUR_MS / 60_000);
    let title = msg!("diagnosis-days", start = start.as_str(), zone = name.as_str());
    let evidence =
        msg!("diagnosis-days-evidence", offset = Arg::Duration(offset_ms), start = start, zone = name.as_str());
    let edit = Edit::All(vec![Edit::Zone(zone.name().to_owned()), Edit::Set(Setting::Offset(position), -ahead_ms)]);
    let change = JobChange::Windows(edit.apply(stage.run.scenario()).ok()?.0.stages[position].into());
    let trial = Trial::new(msg!("fix-offset", offset = Arg::Duration(-ahead_ms), zone = name), edit, change);
    // In UTC it is only a guess, and comes last.
    let harm = if is_named { stage.run.scenario().events.len().div_ceil(2) } else { 0 };
    let finding = Finding::new(Kind::ShiftedDays, harm, title, evidence, msg!("diagnosis-days-advice")).in_stage(stage);
    Some(finding.seen(Subject::Window { stage: position, id: 0 }, first.opened).trying(trial))
}
