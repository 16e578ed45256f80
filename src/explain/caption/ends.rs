//! Before the first step, and after the last.

use super::{Caption, Tone, in_stage};
use crate::{
    engine::{Run, StageRun, effective_trigger},
    explain::{
        phrases::{self, then},
        waiting::{taken_since_firing, unfired},
    },
    scenario::{Clock, TriggerRule, Windows},
    text::{Arg, END_OF_TIME, Message, NO_WATERMARK, msg},
};

pub fn start(run: &Run) -> Caption {
    let stage = run.stage(0_usize);
    let events: usize = stage.keys().iter().map(|&key| stage.records_of(key).len()).sum();
    if events == 0 {
        return Tone::Plain.says(msg!("lead-empty"), msg!("caption-empty"));
    }
    let plan = match stage.settings.windows {
        Windows::Tumbling { size_ms, .. } => msg!("caption-plan-tumbling", size = Arg::Duration(size_ms)),
        Windows::Sliding { size_ms, slide_ms, .. } => {
            msg!("caption-plan-sliding", size = Arg::Duration(size_ms), slide = Arg::Duration(slide_ms))
        }
        Windows::Session { gap_ms } => msg!("caption-plan-session", gap = Arg::Duration(gap_ms)),
        Windows::Count { size, slide: None } => msg!("caption-plan-count", size = size as f64),
        Windows::Count { size, slide: Some(slide) } => {
            msg!("caption-plan-sliding-count", size = size as f64, slide = slide as f64)
        }
        Windows::Global => msg!("caption-plan-global"),
        Windows::Running { .. } => msg!("caption-plan-running"),
    };
    let ready = then(msg!("caption-start", count = events), plan);
    let none_yet = (!stage.settings.windows.is_running()).then(|| msg!("caption-none-yet"));
    Tone::Plain.says(msg!("lead-ready"), then(ready, none_yet))
}

pub fn finish(run: &Run) -> Caption {
    if let Some((position, left)) = run.stages().find_map(|stage| Some((stage.position, left_unfired(stage)?))) {
        return in_stage(run, position, Tone::Warning.says(msg!("lead-still-waiting"), left));
    }
    let summary = run.summary();
    let in_gaps: usize = run.stages().map(|stage| stage.in_gap().len()).sum();
    let totals = msg!("caption-totals", results = summary.results, late = summary.late);
    let body = then(totals, (in_gaps > 0).then(|| msg!("caption-total-in-gaps", count = in_gaps)));
    Tone::Plain.says(msg!("lead-done"), body)
}

fn left_unfired(stage: StageRun<'_>) -> Option<Message> {
    let (end, trigger) = (stage.run.last_step(), effective_trigger(stage.settings));
    let first = unfired(stage).min_by_key(|&id| stage.window(id).bounds.end_ms)?;
    let (count, logged) = (unfired(stage).count(), stage.window(first));
    let (window, last) =
        (phrases::keyed_window(stage, logged.key, logged.bounds), Arg::Time(logged.bounds.last_instant_ms()));
    let fires_at_end = stage.settings.windows.has_bounds()
        && matches!(trigger.rule, TriggerRule::Default | TriggerRule::Continuous { clock: Clock::Event, .. });
    let reason = match (trigger.rule, stage.settings.clock, stage.watermark_ms(end)) {
        (TriggerRule::Count { count }, ..) if !stage.settings.windows.has_bounds() => {
            let taken = taken_since_firing(stage, first, end) as f64;
            msg!("caption-left-short", window = window, taken = taken, count = count as f64)
        }
        (TriggerRule::Default, ..) if !fires_at_end && trigger.timeout_ms.is_none() => msg!("caption-left-global"),
        (_, Clock::Processing, _) if fires_at_end => {
            msg!("caption-left-by-clock", clock = Arg::Time(stage.run.clock_ms(end)), window = window, last = last)
        }
        (.., NO_WATERMARK) if fires_at_end => msg!("caption-left-no-watermark"),
        (.., watermark_ms) if fires_at_end && watermark_ms != END_OF_TIME => {
            msg!("caption-left-open", watermark = Arg::Watermark(watermark_ms), window = window, last = last)
        }
        _ => msg!("caption-left-by-trigger", window = window),
    };
    Some(then(msg!("caption-left", count = count), reason))
}
