//! SQL's windows: the window functions, the older group windows, and `OVER`.

use super::{
    catalog::Script,
    terms::{column, count, interval, key_of, unreadable},
};
use crate::{
    reader::{
        flow::{Flow, Step},
        remark::Fault,
        tokens::{Node, Span, by_commas, flat},
    },
    scenario::{Clock, OverFrame, Setting, Stage, Windows},
};

pub const FUNCTIONS: &str = "tumble hop cumulate session";
pub const UNBOUNDED_OVER: &str = "OVER (… UNBOUNDED PRECEDING)";
pub const PROCESSING_TIME_OVER: &str = "OVER (ORDER BY PROCTIME())";

/// The arguments of a window function, by position or by name.
pub struct Arguments<'n, 'a>(Vec<(Option<&'a str>, &'n [Node<'a>])>);

impl<'n, 'a> Arguments<'n, 'a> {
    pub fn new(call: &'n Node<'a>) -> Self {
        let named = by_commas(&call.inside).map(|argument| match argument {
            [name, arrow, rest @ ..] if arrow.is("=>") => (name.word(), rest),
            _ => (None, argument),
        });
        // `PARTITION BY a, b` has commas of its own.
        let mut arguments: Vec<_> = named.collect();
        let time = arguments.iter().position(|(name, it)| name.is_none() && it[0].is("descriptor"));
        arguments.drain(time.map_or(0..0, |time| time.min(1)..time));
        Self(arguments)
    }

    pub fn get(&self, position: usize, name: &str) -> Option<&'n [Node<'a>]> {
        let named = self.0.iter().find(|(own, _)| own.is_some_and(|own| own.eq_ignore_ascii_case(name)));
        named.or(self.0.get(position).filter(|(own, _)| own.is_none())).map(|(_, nodes)| *nodes)
    }
}

/// `call` is the function's name and its brackets. The time is the argument at `first`, and the intervals follow it.
pub fn window(script: &Script<'_>, flow: &mut Flow, call: &[Node<'_>], first: usize) -> Step {
    let (name, arguments) = (&call[0], Arguments::new(&call[1]));
    let mut step = Step::new(Stage::new(Windows::Global), script.at(call));
    let mut take =
        |position: usize, name: &str, setting: fn(usize) -> Setting| match arguments.get(first + position, name) {
            None if name == "offset" => 0,
            given => flow.take(
                &mut step,
                setting,
                given.map_or_else(|| Err(unreadable(script, call)), |it| interval(script, it)),
            ),
        };
    let windows = if name.is("tumble") {
        let size_ms = take(1, "size", Setting::Size);
        Windows::Tumbling { size_ms, offset_ms: take(2, "offset", Setting::Offset) % size_ms.max(1) }
    } else if name.is("hop") {
        let (slide_ms, size_ms) = (take(1, "slide", Setting::Slide), take(2, "size", Setting::Size));
        Windows::Sliding { size_ms, slide_ms, offset_ms: take(3, "offset", Setting::Offset) % slide_ms.max(1) }
    } else if name.is("cumulate") {
        let (step_ms, size_ms) = (take(1, "step", Setting::Step), take(2, "size", Setting::Size));
        Windows::Cumulating { size_ms, step_ms, offset_ms: take(3, "offset", Setting::Offset) }
    } else {
        Windows::Session { gap_ms: take(1, "gap", Setting::Gap) }
    };
    let time = arguments.get(first, "timecol").and_then(|nodes| flat(nodes).filter_map(Node::word).last());
    let is_processing_time = time.is_some_and(|time| {
        flow.is_processing_time(time) || time.eq_ignore_ascii_case("proctime") && flat(call).any(|it| it.text == "()")
    });
    step.stage =
        Stage { clock: if is_processing_time { Clock::Processing } else { Clock::Event }, ..Stage::new(windows) };
    Step {
        is_in_local_time: flow.is_time_local || is_processing_time,
        is_of_table: true,
        is_of_window_function: first > 0,
        ..step
    }
}

/// Groups the last stage's results by their own windows. One of those ends at each step of the grid, so tumbling
/// windows on that grid gather the same rows at the same watermark.
pub fn same_windows(flow: &Flow, at: Span) -> Option<Step> {
    let last = flow.steps.last().filter(|it| it.is_of_window_function)?;
    let (size_ms, offset_ms) = match last.stage.windows {
        Windows::Tumbling { size_ms, offset_ms }
        | Windows::Sliding { slide_ms: size_ms, offset_ms, .. }
        | Windows::Cumulating { step_ms: size_ms, offset_ms, .. } => (size_ms, offset_ms % size_ms.max(1)),
        _ => return None,
    };
    let stage = Stage { clock: last.stage.clock, ..Stage::new(Windows::Tumbling { size_ms, offset_ms }) };
    Some(Step { stage, at, amounts: Vec::new(), ..last.clone() })
}

/// The columns after `PARTITION BY`, and what follows `ORDER BY`.
pub fn partition_and_order<'n, 'a>(definition: &'n [Node<'a>]) -> (&'n [Node<'a>], &'n [Node<'a>]) {
    let (partition, order) =
        definition.split_at(definition.iter().position(|node| node.is("order")).unwrap_or(definition.len()));
    (partition.get(2..).unwrap_or_default(), order.get(2..).unwrap_or_default())
}

pub fn over(script: &Script<'_>, flow: &mut Flow, definition: &[Node<'_>]) -> Step {
    let ((partition, order), at) = (partition_and_order(definition), script.at(definition));
    let mut step = Step { is_of_table: true, ..Step::new(Stage::new(Windows::Global), at) };
    let (time, frame) = order.split_at(order.iter().position(|node| node.is_any("rows range")).unwrap_or(order.len()));
    let extent = frame.split(|node| node.is("preceding")).next().unwrap_or_default();
    let extent = extent.get(if extent.get(1).is_some_and(|it| it.is("between")) { 2 } else { 1 }..).unwrap_or_default();
    if extent.first().is_none_or(|it| it.is("unbounded")) {
        flow.fail(Fault::unsupported(at, UNBOUNDED_OVER));
    }
    if column(time).is_some_and(|(_, time)| flow.is_processing_time(time)) {
        flow.fail(Fault::unsupported(at, PROCESSING_TIME_OVER));
    }
    let frame = match frame.first().is_some_and(|it| it.is("rows")) {
        true => OverFrame::Rows { rows: flow.take(&mut step, Setting::Rows, count(script, extent)) },
        false => OverFrame::Range { range_ms: flow.take(&mut step, Setting::Range, interval(script, extent)) },
    };
    if flow.fields.key.is_empty() {
        flow.fields.key = key_of(script, flow, by_commas(partition));
    }
    step.stage = Stage { keyed: !partition.is_empty(), ..Stage::new(Windows::Over(frame)) };
    step
}
