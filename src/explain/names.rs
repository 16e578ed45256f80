//! What things are called, wherever they are shown.
#![deny(clippy::wildcard_enum_match_arm)]

use crate::{
    run::{Bounds, Cause, FiringId, StageRun, Timing},
    scenario::{Aggregate, Join, KeyId, Kind, LateData, Scenario, Setting, Side, SourcesAre, Windows},
    text::{Arg, Message, msg},
};

pub fn key(stage: StageRun<'_>, key: KeyId) -> Arg {
    if stage.settings.keyed { Arg::Key(stage.key_name(key).to_owned()) } else { msg!("name-all-keys").into() }
}

/// `[0 s, 5 s)`, or a word for a window without bounds.
pub fn window(stage: StageRun<'_>, bounds: Bounds) -> Arg {
    match stage.settings.windows {
        Windows::Count { .. } => msg!("name-count-window").into(),
        Windows::Global => msg!("name-global-window").into(),
        Windows::Running { .. } => msg!("name-running-window").into(),
        Windows::Over(_) | Windows::IntervalJoin { .. } | Windows::TemporalJoin
            if bounds.start_ms == bounds.last_instant_ms() =>
        {
            Arg::Time(bounds.start_ms)
        }
        Windows::Over(_) | Windows::IntervalJoin { .. } | Windows::TemporalJoin => {
            msg!("name-through", first = Arg::Time(bounds.start_ms), last = Arg::Time(bounds.last_instant_ms())).into()
        }
        Windows::Tumbling { .. }
        | Windows::Sliding { .. }
        | Windows::Session { .. }
        | Windows::Cumulating { .. }
        | Windows::Top { .. } => Arg::Window(bounds.start_ms, bounds.end_ms),
    }
}

/// Sources are numbered from 0, as Flink numbers subtasks and Kafka partitions.
pub fn source(scenario: &Scenario, source: usize) -> Message {
    let name = scenario.source_name(source);
    match scenario.sources_are {
        _ if scenario.sources == 1 => msg!("name-only-source"),
        _ if is_side(scenario, source) => msg!("name-the-side", side = side(scenario, Side::of_source(source as u16))),
        SourcesAre::Subtasks => msg!("name-source", number = name),
        SourcesAre::Partitions => msg!("name-partition", number = name),
    }
}

/// The same outside a sentence, where a side needs no article.
pub fn source_label(scenario: &Scenario, position: usize) -> Message {
    match is_side(scenario, position) {
        true => msg!("name-side", side = side(scenario, Side::of_source(position as u16))),
        false => source(scenario, position),
    }
}

fn is_side(scenario: &Scenario, source: usize) -> bool {
    scenario.is_join() && scenario.sources > 1 && source < 2
}

/// The heading of the column that says what each result is of.
pub fn result_column(windows: Windows) -> Message {
    if windows.is_by_row() && !windows.names_windows() { msg!("column-rows") } else { msg!("column-window") }
}

pub fn stage(position: usize) -> Message {
    msg!("name-stage", number = position + 1)
}

pub fn kind(kind: Kind) -> Message {
    match kind {
        Kind::Tumbling => msg!("name-tumbling"),
        Kind::Sliding => msg!("name-sliding"),
        Kind::Session => msg!("name-session"),
        Kind::Count => msg!("name-count"),
        Kind::Global => msg!("name-global"),
        Kind::Running => msg!("name-running"),
        Kind::Cumulating => msg!("name-cumulating"),
        Kind::Top => msg!("name-top"),
        Kind::Over => msg!("name-over"),
        Kind::WindowJoin => msg!("name-window-join"),
        Kind::IntervalJoin => msg!("name-interval-join"),
        Kind::TemporalJoin => msg!("name-temporal-join"),
    }
}

pub fn join(join: Join) -> Message {
    match join {
        Join::Inner => msg!("name-inner"),
        Join::Left => msg!("name-left-outer"),
        Join::Right => msg!("name-right-outer"),
        Join::Full => msg!("name-full-outer"),
    }
}

/// "left" or "right", unless the user's data has a name for it.
pub fn side(scenario: &Scenario, side: Side) -> Arg {
    match (scenario.source_names.get(side as usize), side) {
        (Some(name), _) => name.as_str().into(),
        (None, Side::Left) => msg!("name-left").into(),
        (None, Side::Right) => msg!("name-right").into(),
    }
}

/// A result that no window names by itself, with each time as `time` writes it: a pair, a frame, or a place.
pub fn row_result(stage: StageRun<'_>, id: FiringId, time: impl Fn(i64) -> String) -> Option<String> {
    let bounds = stage.firing(id).bounds;
    if let Some(pair) = stage.pair(id) {
        return Some(pair.map(|row| row.map_or("∅".to_owned(), |row| time(stage.position_ms(row)))).join(" ↔ "));
    }
    let row = stage.settings.windows.is_by_row().then(|| stage.row_of_window(stage.firing(id).window))?;
    Some(match stage.rank(row) {
        Some(rank) => format!("#{rank} [{}, {})", time(bounds.start_ms), time(bounds.end_ms)),
        None => format!("[{}, {}]", time(bounds.start_ms), time(bounds.last_instant_ms())),
    })
}

/// In lower case, to stand inside a sentence.
pub fn aggregate(aggregate: Aggregate) -> Message {
    match aggregate {
        Aggregate::Sum => msg!("name-sum"),
        Aggregate::Count => msg!("name-count-aggregate"),
        Aggregate::Min => msg!("name-min"),
        Aggregate::Max => msg!("name-max"),
        Aggregate::Avg => msg!("name-avg"),
        Aggregate::Distinct => msg!("name-distinct"),
    }
}

pub fn late_data(late: LateData) -> Message {
    match late {
        LateData::Drop => msg!("name-dropped"),
        LateData::SideOutput => msg!("name-side-output"),
    }
}

pub fn timing(stage: StageRun<'_>, id: FiringId) -> Message {
    match stage.firing(id).timing {
        _ if stage.firing(id).cause == Cause::Partner => msg!("name-on-arrival"),
        Timing::Early => msg!("name-early"),
        Timing::OnTime if stage.is_fired_by_end_of_input(stage.firing(id)) => msg!("name-end-of-input"),
        Timing::OnTime => msg!("name-on-time"),
        Timing::Late if stage.firing(id).is_update && stage.settings.join.is_some() => msg!("name-fired-again"),
        Timing::Late if stage.firing(id).is_update => msg!("name-late-update"),
        Timing::Late => msg!("name-late-first"),
        Timing::Untimed => race_winner(stage, id).unwrap_or(msg!("name-triggered")),
    }
}

/// Where a count races a timeout, the one that fired a result.
pub fn race_winner(stage: StageRun<'_>, id: FiringId) -> Option<Message> {
    match stage.firing(id).cause {
        Cause::Timeout => Some(msg!("name-timed-out")),
        Cause::Count => stage.settings.trigger.timeout_ms.map(|_| msg!("name-full")),
        Cause::End(_)
        | Cause::LateElement
        | Cause::Delta { .. }
        | Cause::Interval { .. }
        | Cause::CleanUp
        | Cause::Partner => None,
    }
}

pub fn setting(setting: Setting) -> Message {
    match setting {
        Setting::Step(_) => msg!("name-step"),
        Setting::TopCount(_) => msg!("name-top-count"),
        Setting::Range(_) => msg!("name-range"),
        Setting::Rows(_) => msg!("name-rows"),
        Setting::Lower(_) => msg!("name-lower"),
        Setting::Upper(_) => msg!("name-upper"),
        Setting::Delay | Setting::DelayOf(_) => msg!("name-delay"),
        Setting::EveryEvents => msg!("name-every-events"),
        Setting::EveryMs => msg!("name-every-ms"),
        Setting::IdleAfter | Setting::IdleAfterOf(_) => msg!("name-idle-after"),
        Setting::Size(_) => msg!("name-size"),
        Setting::Slide(_) => msg!("name-slide"),
        Setting::Offset(_) => msg!("name-offset"),
        Setting::Gap(_) => msg!("name-gap"),
        Setting::CountSize(_) => msg!("name-count-size"),
        Setting::CountSlide(_) => msg!("name-count-slide"),
        Setting::Retention(_) => msg!("name-retention"),
        Setting::Lateness(_) => msg!("name-lateness"),
        Setting::TriggerCount(_) => msg!("name-trigger-count"),
        Setting::TriggerInterval(_) => msg!("name-trigger-interval"),
        Setting::Timeout(_) => msg!("name-timeout"),
        Setting::EvictorCount(_) => msg!("name-evictor-count"),
        Setting::EvictorKeep(_) => msg!("name-evictor-keep"),
    }
}

/// A value of a setting, as a count or a duration.
pub fn setting_value(setting: Setting, value: i64) -> Arg {
    if setting.is_count() { Arg::Number(value as f64) } else { Arg::Duration(value) }
}
