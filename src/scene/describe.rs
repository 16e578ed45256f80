//! Settings in a few words.

use super::label::Label;
use crate::{
    explain::names,
    scenario::{
        Api, Clock, EvictorRule, Formula, Join, LateData, OverFrame, Scenario, Setting, SourcesAre, Stage, TriggerRule,
        Windows,
    },
    text::{Wording, format_duration, msg},
};

/// Such as `Sliding 10 s / 5 s`.
pub fn windows(stage: &Stage, wording: &Wording) -> String {
    let kind = wording.say(&names::kind(stage.kind()));
    let sized = sized(&kind, stage.windows, wording);
    match stage.join.filter(|&join| join != Join::Inner) {
        Some(join) => format!("{sized} ({})", wording.say(&names::join(join))),
        None => sized,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn sized(kind: &str, windows: Windows, wording: &Wording) -> String {
    match windows {
        Windows::Sliding { size_ms, slide_ms, .. } | Windows::Cumulating { size_ms, step_ms: slide_ms, .. } => {
            format!("{kind} {} / {}", format_duration(size_ms), format_duration(slide_ms))
        }
        Windows::Count { size, slide: Some(slide) } => format!("{kind} {size} / {slide}"),
        Windows::Count { size, slide: None } => format!("{kind} {size}"),
        Windows::Tumbling { size_ms: length_ms, .. }
        | Windows::Session { gap_ms: length_ms }
        | Windows::Over(OverFrame::Range { range_ms: length_ms }) => format!("{kind} {}", format_duration(length_ms)),
        Windows::Over(OverFrame::Rows { rows }) => wording.say(&msg!("describe-over-rows", rows = rows as u64)),
        Windows::Top { count } => format!("Top {count}"),
        Windows::IntervalJoin { lower_ms, upper_ms, api } => {
            format!(
                "{kind} [{}, {}]{}",
                format_duration(lower_ms),
                format_duration(upper_ms),
                if api == Api::Sql { " SQL" } else { "" }
            )
        }
        Windows::Global | Windows::Running { .. } | Windows::TemporalJoin => kind.to_owned(),
    }
}

/// Each setting of a scenario that can change a result, in a fixed order.
fn settings(scenario: &Scenario, wording: &Wording) -> Vec<String> {
    let valued = |setting| {
        let value = names::setting_value(setting, scenario.get(setting)?);
        Some(format!("{} {}", wording.say(&names::setting(setting)), wording.value(&value)))
    };
    let mut parts: Vec<String> = match scenario.watermarks {
        Some(watermarks) => {
            let numbers = [Setting::Delay, Setting::EveryEvents, Setting::EveryMs, Setting::IdleAfter];
            let sql = (watermarks.formula == Formula::Sql).then(|| "SQL".to_owned());
            numbers.into_iter().filter_map(valued).chain(sql).collect()
        }
        None => vec![wording.say(&msg!("compare-placed"))],
    };
    let own = (0..scenario.sources.min(4))
        .flat_map(|source| [Setting::DelayOf, Setting::IdleAfterOf].map(|setting| (source, setting(source))));
    parts.extend(own.filter_map(|(source, setting)| {
        Some(format!("{}: {}", wording.say(&names::source_label(scenario, source)), valued(setting)?))
    }));
    parts.extend((scenario.sources_are == SourcesAre::Partitions).then(|| wording.say(&msg!("compare-partitions"))));
    for (position, stage) in scenario.stages.iter().enumerate() {
        let words = [
            stage.windows.has_bounds().then(|| match stage.clock {
                Clock::Event => msg!("compare-event-time"),
                Clock::Processing => msg!("compare-processing-time"),
            }),
            stage.takes().aggregate.then(|| names::aggregate(stage.aggregate)),
            (!stage.keyed).then(|| msg!("name-all-keys")),
            (stage.late == LateData::SideOutput).then(|| names::late_data(stage.late)),
            stage.trigger.purge.then(|| msg!("compare-purging")),
            match stage.trigger.rule {
                TriggerRule::Delta { threshold } => Some(msg!("compare-delta-trigger", threshold = threshold)),
                _ => None,
            },
            stage.evictor.and_then(|evictor| match evictor.rule {
                EvictorRule::Delta { threshold } => Some(msg!("compare-delta-evictor", threshold = threshold)),
                _ => None,
            }),
            stage.evictor.filter(|evictor| evictor.after).map(|_| msg!("compare-evicts-after")),
        ];
        let numbers = [
            Setting::Offset,
            Setting::Lateness,
            Setting::TriggerCount,
            Setting::TriggerInterval,
            Setting::Timeout,
            Setting::EvictorCount,
            Setting::EvictorKeep,
            Setting::Retention,
        ];
        let numbers =
            numbers.into_iter().map(|setting| setting(position)).filter(|&setting| scenario.get(setting) != Some(0));
        let own = words.into_iter().flatten().map(|word| wording.say(&word)).chain(numbers.filter_map(valued));
        let prefix = if position > 0 { format!("{}: ", wording.say(&names::stage(position))) } else { String::new() };
        parts.extend(own.map(|part| format!("{prefix}{part}")));
    }
    parts
}

/// For each scenario: its windows, and those of its other settings that not all of them share.
pub fn titles(scenarios: &[Scenario], wording: &Wording) -> Vec<String> {
    let all: Vec<Vec<String>> = scenarios.iter().map(|scenario| settings(scenario, wording)).collect();
    let title = |(scenario, own): (&Scenario, &Vec<String>)| {
        let stages: Vec<String> = scenario.stages.iter().map(|stage| windows(stage, wording)).collect();
        // A count window has no clock, which is no reason to name the clock of all the others.
        let is_clock = |part: &String| *part == wording.say(&msg!("compare-event-time"));
        let has_other_clock = scenarios.iter().any(|other| other.stages[0].clock == Clock::Processing);
        let telling = own
            .iter()
            .filter(|part| !all.iter().all(|other| other.contains(part)) && (has_other_clock || !is_clock(part)));
        [stages.join(" → ")].into_iter().chain(telling.cloned()).collect::<Vec<_>>().join(" · ")
    };
    scenarios.iter().zip(&all).map(title).collect()
}

/// A source's name, written in `place`. If the longest is too wide, all go by the user's bare names, cut in the middle.
pub fn source_within(scenario: &Scenario, source: usize, wording: &Wording, place: Label, width: f64) -> Label {
    let whole = |source| Label { text: wording.say(&names::source_label(scenario, source)), ..place.clone() };
    let names = &scenario.source_names;
    let longest = (0..names.len()).max_by_key(|&other| names[other].len());
    match names.get(source).filter(|_| longest.is_some_and(|longest| whole(longest).width() > width)) {
        Some(name) => Label { text: wording.value(&name.as_str().into()), ..place }.cut_in_middle(width),
        None => whole(source).cut_to(width),
    }
}
