//! Pieces that sentences are built from.

use super::names;
use crate::{
    run::{Bounds, RecordId, StageRun},
    scenario::{Aggregate, Join, KeyId, Kind, Scenario, Stage, Windows},
    text::{Arg, Message, msg},
};

/// One sentence after another, spaced as the language wants.
pub fn then(first: Message, second: impl Into<Option<Message>>) -> Message {
    match second.into() {
        Some(second) => msg!("phrase-two-sentences", first = first, second = second),
        None => first,
    }
}

/// "alice's event at 2 s", to open a sentence.
pub fn record(stage: StageRun<'_>, id: RecordId) -> Message {
    let record = stage.record(id);
    let time = Arg::Time(record.time_ms);
    match (stage.upstream(), stage.key_name(record.key)) {
        (None, "") if stage.settings.join.is_some() => msg!("phrase-join-row", side = side(stage, id), time = time),
        (None, _) if stage.settings.join.is_some() => {
            msg!("phrase-keyed-join-row", side = side(stage, id), key = names::key(stage, record.key), time = time)
        }
        (Some(_), key) if stage.settings.kind() == Kind::Top && !key.is_empty() => {
            msg!("phrase-keyed-result", key = names::key(stage, record.key), value = record.value)
        }
        (None, "") => msg!("phrase-event", time = time),
        (None, _) => msg!("phrase-keyed-event", key = names::key(stage, record.key), time = time),
        (Some(upstream), _) if upstream.settings.windows.times_results() => {
            msg!("phrase-timed-result", value = record.value, time = time)
        }
        (Some(_), _) => msg!("phrase-result", value = record.value),
    }
}

fn side(stage: StageRun<'_>, id: RecordId) -> Arg {
    names::side(stage.run.scenario(), stage.side(id))
}

/// "the left row at 2 s", to stand inside a sentence.
pub fn row(stage: StageRun<'_>, id: RecordId) -> Message {
    let time = Arg::Time(stage.position_ms(id));
    if stage.settings.join.is_some() {
        msg!("phrase-side-row", side = side(stage, id), time = time)
    } else {
        msg!("phrase-row", time = time)
    }
}

/// "window [0 s, 5 s)", to stand inside a sentence.
pub fn window(stage: StageRun<'_>, bounds: Bounds) -> Message {
    let span = names::window(stage, bounds);
    match stage.settings.windows {
        Windows::Over(_) | Windows::IntervalJoin { .. } | Windows::TemporalJoin => msg!("phrase-span", span = span),
        Windows::Tumbling { .. } | Windows::Sliding { .. } | Windows::Cumulating { .. } | Windows::Top { .. } => {
            msg!("phrase-window", span = span)
        }
        Windows::Session { .. } => msg!("phrase-session", span = span),
        Windows::Count { .. } | Windows::Global | Windows::Running { .. } => msg!("phrase-endless-window", name = span),
    }
}

/// "alice's window [0 s, 5 s)", to stand inside a sentence.
pub fn keyed_window(stage: StageRun<'_>, key: KeyId, bounds: Bounds) -> Message {
    match stage.key_name(key) {
        "" => window(stage, bounds),
        _ if stage.settings.windows.times_results() => {
            msg!("phrase-keyed-window", key = names::key(stage, key), window = window(stage, bounds))
        }
        _ => msg!("phrase-keyed-window", key = names::key(stage, key), window = names::window(stage, bounds)),
    }
}

/// "source 1", or "the source" if there is only one.
pub fn source(scenario: &Scenario, source: usize) -> Message {
    if scenario.sources == 1 { msg!("phrase-the-source") } else { names::source(scenario, source) }
}

/// "a sum of 10"
pub fn amount(stage: StageRun<'_>, value: f64) -> Message {
    match stage.settings.aggregate {
        Aggregate::Sum => msg!("phrase-sum", value = value),
        Aggregate::Count => msg!("phrase-count", value = value),
        Aggregate::Min => msg!("phrase-min", value = value),
        Aggregate::Max => msg!("phrase-max", value = value),
        Aggregate::Avg => msg!("phrase-avg", value = value),
        Aggregate::Distinct => msg!("phrase-distinct", value = value),
    }
}

/// The first of those that [`then`] has joined.
pub fn first_sentence(message: &Message) -> Message {
    match &message.args[..] {
        [("first", Arg::Message(first)), ("second", _)] => first_sentence(first),
        _ => message.clone(),
    }
}

/// What a longer delay costs. An inner interval join gives its pairs as their rows arrive, and so none of them waits.
pub fn delay_price(stage: &Stage, more_ms: i64) -> Message {
    let more = Arg::Duration(more_ms);
    match (stage.kind(), stage.join) {
        (Kind::IntervalJoin, Some(Join::Inner)) => msg!("offer-delay-state-price", more = more),
        _ => msg!("offer-delay-price", more = more),
    }
}
