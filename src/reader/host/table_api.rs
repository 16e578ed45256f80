//! The Table API's windows and aggregates.

use super::{
    functions::field_in,
    machine::Machine,
    value::{Amounts, Argument, Call, Key, Stream, Value},
    windows::{SESSION, SLIDING, TUMBLING},
};
use crate::{
    explain::names,
    reader::{
        amount::Amount,
        flow::{Flow, Step},
        remark::{Fault, Mark},
        sql::{PROCESSING_TIME_OVER, UNBOUNDED_OVER, aggregate_named},
        tokens::{Kind, Node, flat, span_of},
    },
    scenario::{Aggregate, Clock, OverFrame, Setting, Stage, Windows},
    text::msg,
};

impl<'a> Machine<'a, '_> {
    /// The first call on `Tumble`, `Slide`, `Session` or `Over`. `None` for any other.
    pub fn table_window_call(&mut self, class: &str, call: &Call<'a>) -> Option<Value<'a>> {
        let step = |windows| Step { is_of_table: true, ..Step::new(Stage::new(windows), call.whole) };
        let (windows, amounts) = match (class, &*call.method, rows_in(call)) {
            ("Tumble" | "Slide", "over", Some(rows)) => {
                (Windows::Count { size: 1, slide: None }, vec![(Setting::CountSize as fn(_) -> _, Ok(rows))])
            }
            ("Tumble", "over", _) => (TUMBLING, self.durations(call, &[Setting::Size])),
            ("Slide", "over", _) => (SLIDING, self.durations(call, &[Setting::Size])),
            ("Session", "withgap", _) => (SESSION, self.durations(call, &[Setting::Gap])),
            ("Over", "partitionby" | "orderby", _) => {
                let mut step = step(Windows::Over(OverFrame::Range { range_ms: 1 }));
                step.stage.keyed = call.is("partitionby");
                // It is unbounded until `preceding` says otherwise.
                let unbounded = Err(Fault::unsupported(call.whole, UNBOUNDED_OVER));
                return Some(self.call_on_table_window(step, vec![(Setting::Range, unbounded)], call));
            }
            _ => return None,
        };
        Some(Value::Assigner(Box::new(step(windows)), amounts))
    }

    /// The further calls that describe a window.
    pub fn call_on_table_window(&mut self, mut step: Step, mut amounts: Amounts, call: &Call<'a>) -> Value<'a> {
        match (&*call.method, call.arguments.first(), rows_in(call)) {
            ("getdefaulttrigger", ..) => return Value::Trigger(Default::default(), Vec::new()),
            ("every", ..) if amounts.len() >= 4 => {}
            ("every", _, Some(rows)) => amounts.push((Setting::CountSlide, Ok(rows))),
            ("every", ..) => amounts.extend(self.durations(call, &[Setting::Slide])),
            ("on" | "orderby", Some(time), _) => step.time_column = column_in(time),
            ("preceding", _, Some(rows)) => {
                step.stage.windows = Windows::Over(OverFrame::Rows { rows: 1 });
                amounts = vec![(Setting::Rows, Ok(rows))];
            }
            ("preceding", Some(extent), _)
                if !self.source(span_of(extent.code)).to_lowercase().contains("unbounded") =>
            {
                amounts = self.durations(call, &[Setting::Range])
            }
            _ => {}
        }
        Value::Assigner(Box::new(step), amounts)
    }

    /// Gives whether the call ends the window.
    pub fn continue_table_window(&mut self, stream: &mut Stream<'a>, step: &mut Step, call: &Call<'a>) -> bool {
        let flow = &mut stream.relation.flow;
        let is_on_clock = step.time_column.as_deref().is_some_and(|time| flow.is_processing_time(time));
        match step.stage.windows {
            Windows::Over(_) if is_on_clock => flow.fail(Fault::unsupported(step.at, PROCESSING_TIME_OVER)),
            Windows::Over(_) | Windows::Count { .. } => {}
            _ if is_on_clock => (step.stage.clock, step.is_in_local_time) = (Clock::Processing, true),
            _ => step.is_in_local_time = flow.is_time_local,
        }
        if call.is("groupby") {
            step.stage.keyed =
                call.arguments.len() > 1 || call.value(0).and_then(Value::string).is_some_and(|it| it.contains(','));
        }
        if !call.is("select") {
            return false;
        }
        match selected_aggregate(flow, call) {
            Some(aggregate) => step.stage.aggregate = aggregate,
            None if flow.steps.is_empty() && call.arguments.is_empty() => {
                flow.fail(Fault::unsupported(call.at, call.name))
            }
            None => flow.remark(Mark::Assumed, call.at, msg!("reader-no-aggregate")),
        }
        true
    }

    /// A `select` after a `groupBy` without a window. `None` if it names no aggregate.
    pub fn running_select(&mut self, mut flow: Flow, key: Key, call: &Call<'a>) -> Option<Value<'a>> {
        let aggregate = selected_aggregate(&mut flow, call)?;
        let stage = Stage { aggregate, ..Stage::new(Windows::Running { retention_ms: None }) };
        if flow.steps.is_empty() {
            flow.fields.key = key.fields;
        }
        Some(self.with_step(flow, Step { is_of_table: true, ..Step::new(stage, call.at) }))
    }
}

/// Of `$("name")`, `col("name")`, `table.name` or `"name"`.
pub fn column_in(argument: &Argument<'_>) -> Option<String> {
    argument.value.string().map(str::to_owned).or(field_in(argument.code))
}

/// Of `rowInterval(3)`, `3.rows` or `"3.rows"`.
fn rows_in(call: &Call<'_>) -> Option<Amount> {
    let argument = call.arguments.first()?;
    let is_in_rows = flat(argument.code).any(|node| node.is_any("rows rowInterval row_interval"));
    match &argument.value {
        Value::Number(rows) if is_in_rows => Some(rows.clone()),
        Value::Text(text) => Some(Amount::fixed(text.string.strip_suffix(".rows")?.parse().ok()?, text.whole())),
        _ => None,
    }
}

fn selected_aggregate(flow: &mut Flow, call: &Call<'_>) -> Option<Aggregate> {
    let in_text = |node: &Node<'_>| {
        let mut words = node.text.split(['.', '(']).skip(1);
        words.find_map(|word| aggregate_named(word.split(|it: char| !it.is_alphabetic()).next()?))
    };
    let named = |node: &Node<'_>| match node.kind {
        Kind::Text => in_text(node),
        _ => node.is("distinct").then_some(Aggregate::Distinct).or(aggregate_named(node.word()?)),
    };
    let aggregate = call.arguments.iter().find_map(|it| flat(it.code).filter_map(named).last())?;
    flow.remark(Mark::Read, call.at, msg!("reader-aggregate", aggregate = names::aggregate(aggregate)));
    Some(aggregate)
}
