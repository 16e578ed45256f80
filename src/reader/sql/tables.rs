//! `CREATE TABLE`: its time attributes, its watermark and its options.

use super::{
    catalog::Script,
    relation::Relation,
    terms::{shifted, unreadable},
};
use crate::{
    import::Unit,
    reader::{
        amount::{Amount, Spelling},
        flow::{Flow, Input, Strategy, TimeField},
        names::suggests_seconds,
        remark::Mark,
        time_unit::field_unit,
        tokens::{Kind, Node, Span, by_commas, flat},
    },
    scenario::Formula,
    text::{SECOND_MS, msg},
};

/// `None` for `SOURCE_WATERMARK()`, which keeps what the source has.
pub fn strategy(script: &Script<'_>, expression: &[Node<'_>]) -> Option<Strategy> {
    if expression.first()?.is("source_watermark") {
        return None;
    }
    let at = script.at(expression);
    let mut strategy = Strategy {
        delay: Amount { at, ..Amount::new(0, at.just_after(), Spelling::Within(" - {}", &Spelling::Interval)) },
        formula: Formula::Sql,
        is_of_table: true,
        ..Strategy::default()
    };
    let Some(mut shifted) = shifted(script, expression) else {
        return Some(Strategy { faults: vec![unreadable(script, expression)], ..strategy });
    };
    // A further millisecond is how SQL says DataStream's formula.
    if matches!(shifted.shifts[..], [_, (-1, Ok(Amount { value: 1, .. }))]) {
        shifted.shifts.pop();
        strategy.formula = Formula::DataStream;
    }
    match shifted.total(-1) {
        Ok(delay) => strategy.delay = delay.unwrap_or(strategy.delay),
        Err(fault) => strategy.faults.push(fault),
    }
    strategy.time.name = Some(shifted.column.1.to_owned());
    Some(strategy)
}

pub fn table(script: &mut Script<'_>, definition: &[Node<'_>], whole: Span) -> Relation {
    let after = |word| definition.iter().position(|node| node.is(word)).and_then(|at| definition.get(at + 1));
    let like = after("like").and_then(Node::word).map(|name| script.catalog.get(name).flow);
    let mut flow = like.unwrap_or_else(|| Flow::of(Input { is_whole: true, ..Input::default() }));
    let columns: Vec<_> = definition.first().map(|group| by_commas(&group.inside).collect()).unwrap_or_default();
    for column in &columns {
        if flat(&column[1..]).any(|node| node.is("proctime")) && flow.processing_times.len() < 9 {
            flow.processing_times.extend(column[0].word().map(str::to_owned));
        }
        // Part of the declaration comes from elsewhere, and may hold the watermark.
        flow.inputs[0].is_whole &= !column.iter().any(|node| node.kind == Kind::Hole);
    }
    if let Some((name, expression)) = columns.iter().find_map(|column| declared_watermark(column)) {
        let time = columns
            .iter()
            .find(|column| column[0].word().zip(name.word()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b)));
        let time = time.copied().unwrap_or(std::slice::from_ref(name));
        flow.is_time_local = flat(time).any(|node| node.is_any("timestamp_ltz to_timestamp_ltz local"));
        let strategy = strategy(script, expression).map(|it| Strategy {
            time: time_field(script, time),
            rowtime: Some(name.text.to_owned()),
            ..it
        });
        flow.inputs[0] = Input { is_whole: strategy.is_some(), strategy, ..Input::default() };
    }
    let mentions_kafka = script.text.string[whole.start..whole.end].contains("kafka");
    flow.inputs[0].partitions_at = mentions_kafka.then(|| script.text.origin(whole));
    if let Some(options) = after("with") {
        apply_options(script, &mut flow, &options.inside);
    }
    flow.into()
}

/// The time column and the expression. Blink's dialect may name the watermark before `FOR`.
fn declared_watermark<'n, 'a>(column: &'n [Node<'a>]) -> Option<(&'n Node<'a>, &'n [Node<'a>])> {
    let at = column.iter().take(3).position(|node| node.is("for")).filter(|_| column[0].is("watermark"))?;
    Some((column.get(at + 1)?, column.get(at + 3..).filter(|it| !it.is_empty())?))
}

/// Those of a table, or of a hint.
pub fn apply_options(script: &Script<'_>, flow: &mut Flow, options: &[Node<'_>]) {
    for option in by_commas(options) {
        let [key, _, _] = option else { continue };
        let (value, at) = (script.unquoted(&option[2..]), script.at(option));
        let Some(strategy) = &mut flow.inputs[0].strategy else { return };
        match key.content().0 {
            "scan.watermark.idle-timeout" => match script.job.duration(&value) {
                Ok(timeout) => strategy.idle_after = Some(timeout).filter(|it| it.value > 0),
                Err(fault) => strategy.faults.push(fault),
            },
            "scan.watermark.emit.strategy" => strategy.every_events = (value.string == "on-event").then_some(1),
            "scan.watermark.alignment.group" => flow.remark(Mark::LeftOut, at, msg!("reader-alignment")),
            _ => continue,
        }
        let is_without_push_down = options
            .iter()
            .any(|node| node.kind == Kind::Text && ["filesystem", "datagen", "socket"].contains(&node.content().0));
        if is_without_push_down {
            flow.remark(Mark::Warning, at, msg!("reader-no-push-down"));
            flow.inputs[0].strategy.iter_mut().for_each(|it| (it.idle_after, it.every_events) = (None, None));
        }
    }
}

/// Of a computed column, it is the one that it is computed from.
fn time_field(script: &Script<'_>, column: &[Node<'_>]) -> TimeField {
    let [_, keyword, expression @ ..] = column else { return TimeField::default() };
    let metadata = column.iter().position(|node| node.is("metadata")).filter(|&at| at > 0);
    let is_named_timestamp = |node: &Node<'_>| node.word().unwrap_or_else(|| node.content().0) == "timestamp";
    let origin = |at: usize| column.get(at + 2).filter(|it| it.kind == Kind::Text).or(column.first());
    if metadata.and_then(origin).filter(|it| matches!(it.kind, Kind::Word | Kind::Text)).is_some_and(is_named_timestamp)
    {
        return TimeField { of_record_at: Some(script.at(column)), ..TimeField::default() };
    }
    if !keyword.is("as") {
        return TimeField { name: column[0].word().map(str::to_owned), ..TimeField::default() };
    }
    let nodes: Vec<_> = flat(expression).collect();
    let is_field =
        |at: &usize| nodes[*at].kind == Kind::Word && nodes.get(at + 1).is_none_or(|next| next.kind != Kind::Round);
    let name = (0..nodes.len()).find(is_field).and_then(|at| nodes[at].word());
    let has = |text| nodes.iter().any(|node| node.text.eq_ignore_ascii_case(text));
    let result_ms = match (has("to_timestamp_ltz"), has("from_unixtime")) {
        (true, _) => Some(if has("0") { SECOND_MS } else { 1 }),
        (_, true) => Some(SECOND_MS),
        _ => None,
    };
    let unit = result_ms.and_then(|result_ms| field_unit(expression, result_ms as f64));
    let seems_seconds = unit == Some(Unit::Milliseconds) && name.is_some_and(suggests_seconds);
    TimeField {
        name: name.map(str::to_owned),
        unit,
        seems_seconds_at: seems_seconds.then(|| script.at(column)),
        ..TimeField::default()
    }
}
