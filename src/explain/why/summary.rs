//! The answer to "why?" in one sentence. The reasons with their arithmetic are a click further.

use crate::{
    explain::{caption, names, phrases, subject::Subject},
    run::{Awaited, Fate, Holder, Phase, RecordId, RowState, Run, StageRun, StepIndex, Timeliness, WindowId},
    scenario::Clock,
    text::{Arg, END_OF_TIME, Message, NO_WATERMARK, msg},
};

/// `None` where the first sentence of the first reason says it.
pub fn summary(run: &Run, subject: Subject, step: StepIndex) -> Option<Message> {
    if let Some((stage, id)) = subject.as_record(run) {
        if let Some(held) = held_by_a_source(stage, id, step) {
            return Some(held);
        }
        let is_told_by_arrival =
            !stage.settings.windows.is_by_row() && (stage.settings.join.is_none() || stage.fate(id) == Fate::Late);
        return (stage.arrival_step(id) <= step && is_told_by_arrival).then(|| of_record(stage, id));
    }
    match subject {
        Subject::Window { stage, .. } if run.stage(stage).settings.windows.is_by_row() => None,
        Subject::Window { stage, id } => of_open_window(run.stage(stage), id, step),
        Subject::Result { stage, id } => {
            Some(run.stage(stage).firing(id).step).filter(|&fired| fired <= step).map(|fired| caption(run, fired).brief)
        }
        Subject::Watermark { stage } => match run.holder(step) {
            Holder::Silent(source) if run.scenario().sources > 1 => {
                Some(msg!("caption-held-by-silent", source = names::source(run.scenario(), source)))
            }
            _ => run.stage(stage).watermarks(step).last().map(|&(risen, _)| caption(run, risen).brief),
        },
        Subject::Row(_) | Subject::Record { .. } | Subject::Source(_) | Subject::Pair(..) => None,
    }
}

/// With several sources, the one that a waiting row waits for is the answer.
fn held_by_a_source(stage: StageRun<'_>, id: RecordId, step: StepIndex) -> Option<Message> {
    let (run, scenario) = (stage.run, stage.run.scenario());
    let waits = stage.settings.windows.is_by_row() && stage.row_state(id, step) == RowState::Waiting;
    let due_ms = waits.then(|| stage.row_due_ms(id))?.filter(|&due_ms| due_ms > stage.watermark_ms(step))?;
    let source = run.holder(step).source().filter(|_| scenario.sources > 1)?;
    Some(msg!("summary-row-held", due = Arg::Time(due_ms), source = names::source(scenario, source)))
}

fn of_record(stage: StageRun<'_>, id: RecordId) -> Message {
    let verdict = stage.verdict(id);
    let (Timeliness::Late, Some(bounds)) = (verdict.timeliness, verdict.judged_by) else {
        return caption(stage.run, stage.arrival_step(id)).brief;
    };
    let (watermark, window) = (Arg::Watermark(verdict.watermark_ms), phrases::window(stage, bounds));
    match stage.settings.allowed_lateness_ms {
        0 => msg!("summary-late", watermark = watermark, window = window),
        lateness_ms => {
            msg!("summary-too-late", watermark = watermark, window = window, lateness = Arg::Duration(lateness_ms))
        }
    }
}

fn of_open_window(stage: StageRun<'_>, id: WindowId, step: StepIndex) -> Option<Message> {
    let wait =
        (stage.phase(id, step) == Phase::Open).then(|| stage.wait(id, step)).filter(|it| it.timeout_ms.is_none())?;
    match (wait.awaited, stage.watermark_ms(step)) {
        (Awaited::End { clock: Clock::Event, early_every_ms: None, .. }, NO_WATERMARK) => {
            Some(msg!("summary-no-watermark"))
        }
        (Awaited::End { clock: Clock::Event, early_every_ms: None, due_ms }, watermark_ms)
            if watermark_ms < due_ms && watermark_ms != END_OF_TIME =>
        {
            let scenario = stage.run.scenario();
            let holder = stage.run.holder(step).source().filter(|_| scenario.sources > 1);
            let held = holder.map(|source| msg!("why-held-by", source = names::source(scenario, source)));
            Some(phrases::then(msg!("summary-waits", watermark = Arg::Watermark(watermark_ms)), held))
        }
        (Awaited::Count { count, taken: Some(taken) }, _) => {
            Some(msg!("summary-counts", count = count as f64, taken = taken as f64))
        }
        _ => None,
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::explain::cases::{english, family};

    #[test]
    fn a_waiting_window_names_the_source_that_holds_it_back() {
        let run = crate::explain::cases::run(&serde_json::json!({
            "sources": 2, "events": [{"time": 1, "source": 1}, {"time": 9, "source": 0}],
            "watermarks": {"every_events": 1}, "windows": [{"type": "tumbling", "size": 5}], "end": "wait"
        }));
        let said = english(&run, &summary(&run, Subject::Window { stage: 0, id: 0 }, run.last_step()).unwrap());
        assert!(said.ends_with("It cannot rise until source 1 does."), "{said}");
    }

    #[test]
    fn a_stalled_row_names_the_side_that_it_waits_for() {
        let (_, run) = family("sql-examples", 14).into_iter().find(|(name, _)| name.contains("stalled")).unwrap();
        let said = |id| summary(&run, Subject::Row(id), run.last_step()).map(|it| english(&run, &it));
        let last = said(*run.arrival_order().last().unwrap()).unwrap();
        assert!(last.ends_with("and the right side holds the watermark back."), "{last}");
    }
}
