//! The lines of Python that say the watermarks and the stages.

use crate::{
    engine::effective_trigger,
    export::{
        code::{Code, Severity, field, in_whole_units, input_name, results_name, window_durations},
        java::{self, clock_name, has_side_output},
        replay::has_own_gaps,
        sql::watermark_expression,
    },
    scenario::{Aggregate, Formula, Scenario, Setting, Stage, Trigger, TriggerRule, Windows},
    text::msg,
};

pub fn snippet(scenario: &Scenario) -> Code {
    watermarks(scenario).then(stages(scenario))
}

/// A Python strategy has DataStream's formula and sends only on the timer. A table's watermark can do the rest.
pub fn needs_table(scenario: &Scenario) -> bool {
    scenario.watermarks.is_some_and(|it| it.formula == Formula::Sql || it.every_events.is_some())
}

pub fn watermarks(scenario: &Scenario) -> Code {
    let mut code = Code::default();
    let Some(watermarks) = scenario.watermarks else {
        code.line(
            "watermarks = WatermarkStrategy.no_watermarks().with_timestamp_assigner(EventTime())",
            ["watermarks".into()],
        );
        return code;
    };
    let (shows, idle) = ([Setting::Delay.path(), "watermarks.formula".into()], [Setting::IdleAfter.path()]);
    if needs_table(scenario) {
        code.note(Severity::Remark, "watermarks", msg!("export-python-table"));
        code.line("watermarks = (Schema.new_builder()", []);
        code.line("    .column_by_expression(\"ts\", \"TO_TIMESTAMP_LTZ(`time`, 3)\")", []);
        code.line(format!("    .watermark(\"ts\", \"{}\")", watermark_expression(&watermarks)), shows);
        code.line("    .build())", []);
        if let Some(idle_after_ms) = watermarks.idle_after_ms {
            code.line(
                format!("tables.get_config().set(\"table.exec.source.idle-timeout\", \"{idle_after_ms} ms\")"),
                idle,
            );
        }
    } else {
        code.line("watermarks = (WatermarkStrategy", []);
        code.line(format!("    .for_bounded_out_of_orderness({})", duration(watermarks.delay_ms)), shows);
        if let Some(idle_after_ms) = watermarks.idle_after_ms {
            code.line(format!("    .with_idleness({})", duration(idle_after_ms)), idle);
        }
        code.line("    .with_timestamp_assigner(EventTime()))", []);
    }
    let interval = format!("env.get_config().set_auto_watermark_interval({})", watermarks.every_ms.unwrap_or(0));
    code.line(interval, [if watermarks.every_ms.is_some() { Setting::EveryMs } else { Setting::EveryEvents }.path()]);
    code
}

pub fn stages(scenario: &Scenario) -> Code {
    (0..scenario.stages.len()).map(|position| stage(scenario, position)).reduce(Code::then).unwrap_or_default()
}

pub fn stage(scenario: &Scenario, position: usize) -> Code {
    let (stage, count, mut code) = (&scenario.stages[position], scenario.stages.len(), Code::default());
    let at = |name| field(position, name);
    let function = match stage.aggregate {
        Aggregate::Sum => "Sum()",
        Aggregate::Count => "Count()",
        Aggregate::Min => "Min()",
        Aggregate::Max => "Max()",
        Aggregate::Avg => "Average()",
        Aggregate::Distinct => "Distinct()",
    };
    code.line(format!("{} = ({}", results_name(position, count), input_name(position, count)), []);
    let key = if stage.keyed { "event.key" } else { "\"\"" };
    code.line(format!("    .key_by(lambda event: {key}, key_type=Types.STRING())"), [at("keyed")]);
    if let Windows::Running { retention_ms } = stage.windows {
        code.line(format!("    .process(RunningTotal({position}, {function}"), [at("type"), at("aggregate")]);
        if let Some(retention_ms) = retention_ms {
            code.end_with(",");
            code.line(format!("        StateTtlConfig.new_builder({}).build()", time(retention_ms)), [at("retention")]);
        }
        code.end_with("), RESULT))");
        return code;
    }
    if let Windows::Count { size, slide: Some(slide) } = stage.windows {
        code.note(Severity::Remark, at("slide"), msg!("export-python-sliding-count"));
        let call = format!("    .process(SlidingCount({position}, {function}, size={size}, slide={slide}), RESULT))");
        code.line(call, ["type", "size", "slide", "aggregate"].map(at));
        return code;
    }
    assigner(&mut code, scenario, position);
    if stage.trigger != Trigger::default() {
        trigger(&mut code, scenario, position);
    }
    if stage.is_event_time() {
        code.line(format!("    .allowed_lateness({})", stage.allowed_lateness_ms), [at("allowed_lateness")]);
    }
    if has_side_output(stage) {
        code.line(format!("    .side_output_late_data({})", late_tag(position)), [at("late")]);
    }
    let call = if stage.windows.merges() {
        code.note(Severity::Remark, at("aggregate"), msg!("export-python-sessions"));
        format!("process(WholeSession({position}, {function})")
    } else {
        format!("aggregate({function}, WithWindow({position})")
    };
    code.line(format!("    .{call}, output_type=RESULT))"), [at("aggregate")]);
    code
}

pub fn late_tag(position: usize) -> &'static str {
    if position == 0 { "LATE" } else { "LATE_RESULT" }
}

pub fn assigner_name(stage: &Stage) -> Option<String> {
    java::assigner_name(stage).map(|name| name.replace("withGap", "with_gap"))
}

pub fn assigner(code: &mut Code, scenario: &Scenario, position: usize) {
    let stage = &scenario.stages[position];
    let at = |name| field(position, name);
    let shows = vec![at("type"), at("clock")];
    match (stage.windows, assigner_name(stage)) {
        (Windows::Session { gap_ms }, Some(name)) if has_own_gaps(scenario, position) => {
            let name = name.replace("with_gap", "with_dynamic_gap");
            code.line(format!("    .window({name}(OwnGap({gap_ms})))"), [at("type"), at("gap")]);
        }
        (_, Some(name)) => {
            let arguments: Vec<_> =
                window_durations(stage, position).into_iter().map(|(ms, setting)| (time(ms), setting)).collect();
            code.call(&format!("    .window({name}("), shows, &arguments, "))");
        }
        (Windows::Count { size, .. }, None) => {
            code.line(format!("    .count_window({size})"), [at("type"), at("size")])
        }
        (_, None) => code.line("    .window(GlobalWindows.create())", shows),
    }
}

pub fn trigger(code: &mut Code, scenario: &Scenario, position: usize) {
    let stage = &scenario.stages[position];
    let Trigger { rule, purge, .. } = effective_trigger(stage);
    let inner = match rule {
        TriggerRule::Default if stage.windows.has_bounds() => format!("{}Trigger.create()", clock_name(stage.clock)),
        TriggerRule::Default => "NeverTrigger()".to_owned(),
        TriggerRule::Count { count } => format!("CountTrigger.of({count})"),
        TriggerRule::Continuous { .. } | TriggerRule::Delta { .. } => unreachable!("it is an obstacle"),
    };
    let trigger = if purge { format!("PurgingTrigger.of({inner})") } else { inner };
    code.line(format!("    .trigger({trigger})"), [field(position, "trigger")]);
}

pub fn duration(duration_ms: i64) -> String {
    let (amount, unit) = in_whole_units(duration_ms, ["days", "hours", "minutes", "seconds", "millis"]);
    format!("Duration.of_{unit}({amount})")
}

/// Windows take this older class.
pub fn time(duration_ms: i64) -> String {
    let (amount, unit) = in_whole_units(duration_ms, ["days", "hours", "minutes", "seconds", "milliseconds"]);
    format!("Time.{unit}({amount})")
}
