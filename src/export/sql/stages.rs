//! A view for each stage. Each has `key` and `value`, a window's `start` and `end`, and the time that the next needs.
#![deny(clippy::wildcard_enum_match_arm)]

use super::{syntax::interval, tables::is_on_wall_clock};
use crate::{
    export::code::{Code, Severity, field, input_name, results_name, window_durations},
    scenario::{Aggregate, Clock, Join, Kind, Named, OverFrame, Scenario, Setting, Stage, Windows},
    text::msg,
};

pub fn stages(scenario: &Scenario) -> Code {
    let mut zone = Code::default();
    if scenario.stages.iter().any(|stage| stage.windows.has_bounds()) {
        // Otherwise windows would align to midnight in the machine's zone.
        zone.line("SET 'table.local-time-zone' = 'UTC';", []);
    }
    let views = (0..scenario.stages.len()).map(|position| View::new(scenario, position).write());
    let mut code = views.reduce(Code::then).unwrap_or_default();
    code.lines.splice(0..0, zone.lines);
    code
}

/// For a stage with windows, on its own.
pub fn window_function(stage: &Stage) -> String {
    let (name, input) = (String::new(), String::new());
    let mut view = View { stage, position: 0, name, input, next_clock: None, code: Code::default() };
    view.window_function("FROM", "events", "");
    Vec::from_iter(view.code.lines.into_iter().map(|line| line.text)).join("\n")
}

struct View<'a> {
    stage: &'a Stage,
    position: usize,
    name: String,
    input: String,
    /// The clock of the next stage that reads one.
    next_clock: Option<Clock>,
    code: Code,
}

impl<'a> View<'a> {
    fn new(scenario: &'a Scenario, position: usize) -> Self {
        let (stages, count) = (&scenario.stages, scenario.stages.len());
        let next = stages[position + 1..].iter().find(|next| next.kind() != Kind::Top);
        let next_clock = next.filter(|next| next.windows.times_results()).map(|next| next.clock);
        let (name, input) = (results_name(position, count), input_name(position, count));
        Self { stage: &stages[position], position, name, input, next_clock, code: Code::default() }
    }

    fn write(mut self) -> Code {
        if let Windows::Running { retention_ms: Some(retention_ms) } = self.stage.windows {
            self.line(format!("SET 'table.exec.state.ttl' = '{retention_ms} ms';"), &["retention"]);
        }
        self.line(format!("CREATE TEMPORARY VIEW {} AS", self.name), &[]);
        match (self.stage.windows, self.stage.join) {
            (Windows::IntervalJoin { lower_ms, upper_ms, .. }, Some(join)) => {
                self.interval_join(join, lower_ms, upper_ms)
            }
            (Windows::TemporalJoin, Some(join)) => self.temporal_join(join),
            (_, Some(join)) => self.window_join(join),
            (
                Windows::Tumbling { .. }
                | Windows::Sliding { .. }
                | Windows::Session { .. }
                | Windows::Cumulating { .. },
                None,
            ) => self.windows(),
            (Windows::Running { .. }, None) => self.running(),
            (Windows::Top { count }, None) => self.top(count),
            (Windows::Over(frame), None) => self.over(frame),
            (Windows::Count { .. } | Windows::Global, None) => unreachable!("it is an obstacle"),
            (Windows::IntervalJoin { .. } | Windows::TemporalJoin, None) => unreachable!("a join has its kind"),
        }
        self.code.end_with(";");
        self.code
    }

    fn line(&mut self, text: impl Into<String>, shows: &[&str]) {
        self.code.line(text, shows.iter().map(|name| field(self.position, name)));
    }

    fn key(&self) -> &'static str {
        if self.stage.keyed { "`key`" } else { "'' AS `key`" }
    }

    fn value(&mut self, over: &str) {
        let value = match self.stage.aggregate {
            Aggregate::Count => format!("CAST(COUNT(*){over} AS DOUBLE)"),
            Aggregate::Distinct => "CAST(COUNT(DISTINCT NULLIF(visitor, '')) AS DOUBLE)".to_owned(),
            other @ (Aggregate::Sum | Aggregate::Min | Aggregate::Max | Aggregate::Avg) => {
                format!("{}(`value`){over}", other.name().to_uppercase())
            }
        };
        self.line(format!("  {value} AS `value`"), &["aggregate"]);
    }

    /// The column that the next stage goes by, given this stage's own event time.
    fn time(&self, own: &str) -> String {
        match self.next_clock {
            Some(Clock::Event) => format!(" {own} AS ts,"),
            Some(Clock::Processing) => " PROCTIME() AS proc,".to_owned(),
            None => String::new(),
        }
    }

    fn window_function(&mut self, before: &str, input: &str, after: &str) {
        let mut durations = window_durations(self.stage, self.position);
        let (name, partition) = match self.stage.windows.kind() {
            Kind::Sliding => {
                durations.swap(0, 1);
                ("HOP", "")
            }
            Kind::Cumulating => ("CUMULATE", ""),
            Kind::Session => ("SESSION", if self.stage.keyed { " PARTITION BY `key`" } else { "" }),
            Kind::Tumbling => ("TUMBLE", ""),
            Kind::Count | Kind::Global | Kind::Running | Kind::Top | Kind::Over => unreachable!("it has no bounds"),
            Kind::WindowJoin | Kind::IntervalJoin | Kind::TemporalJoin => unreachable!("it has no bounds"),
        };
        let column = if is_on_wall_clock(self.stage) { "proc" } else { "ts" };
        let arguments: Vec<_> = durations.into_iter().map(|(ms, setting)| (interval(ms), setting)).collect();
        let space = if arguments.len() == 1 { " " } else { "" };
        let opening = format!("{before} TABLE({name}(TABLE {input}{partition}, DESCRIPTOR({column}),{space}");
        let shows = ["type", "clock"].map(|name| field(self.position, name)).to_vec();
        self.code.call(&opening, shows, &arguments, &format!(")){after}"));
    }

    /// A window function adds `window_start` and the like itself, so a later stage must not find them in its input.
    fn windows(&mut self) {
        self.line(
            format!("SELECT {}, window_start AS `start`, window_end AS `end`,{}", self.key(), self.time("window_time")),
            &[],
        );
        self.value("");
        self.window_function("FROM", &self.input.clone(), "");
        let by_key = if self.stage.keyed { "`key`, " } else { "" };
        let by_time = if self.next_clock == Some(Clock::Event) { ", window_time" } else { "" };
        self.line(format!("GROUP BY {by_key}window_start, window_end{by_time}"), &["keyed"]);
    }

    fn running(&mut self) {
        self.code.note(Severity::Remark, field(self.position, "type"), msg!("export-sql-changelog"));
        self.line(format!("SELECT {},", self.key()), &[]);
        self.value("");
        self.line(format!("FROM {}", self.input), &["type"]);
        if self.stage.keyed {
            self.line("GROUP BY `key`", &["keyed"]);
        }
    }

    fn top(&mut self, count: i64) {
        self.line(format!("SELECT `key`, `start`, `end`,{} `value` FROM (", self.time("ts")), &[]);
        self.line(
            "  SELECT *, ROW_NUMBER() OVER (PARTITION BY `start`, `end` ORDER BY `value` DESC, `key`) AS place",
            &["type"],
        );
        self.line(format!("  FROM {})", self.input), &[]);
        self.line(format!("WHERE place <= {count}"), &["count"]);
    }

    fn over(&mut self, frame: OverFrame) {
        self.line(format!("SELECT {},{}", self.key(), self.time("ts")), &[]);
        self.value(" OVER frame");
        self.line(format!("FROM {}", self.input), &[]);
        self.line(
            format!("WINDOW frame AS ({}ORDER BY ts", if self.stage.keyed { "PARTITION BY `key` " } else { "" }),
            &["type", "keyed"],
        );
        let (extent, name) = match frame {
            OverFrame::Range { range_ms } => (format!("RANGE BETWEEN {}", interval(range_ms)), "range"),
            OverFrame::Rows { rows } => (format!("ROWS BETWEEN {rows}"), "rows"),
        };
        self.line(format!("  {extent} PRECEDING AND CURRENT ROW)"), &[name]);
    }

    fn pair(&mut self, columns: &str) {
        self.line(format!("SELECT COALESCE(l.`key`, r.`key`) AS `key`,{columns}"), &[]);
        self.line("  COALESCE(l.`value`, 0) + COALESCE(r.`value`, 0) AS `value`", &[]);
    }

    /// A result takes its time from a side that is never padded.
    fn pair_time(&self, join: Join, column: &str) -> String {
        self.time(&format!("{}.{column}", if join == Join::Right { "r" } else { "l" }))
    }

    fn interval_join(&mut self, join: Join, lower_ms: i64, upper_ms: i64) {
        self.pair(&self.pair_time(join, "ts"));
        self.line(
            format!("FROM lefts l {} JOIN rights r ON l.`key` = r.`key`", join.name().to_uppercase()),
            &["type", "join"],
        );
        self.code.line(format!("  AND r.ts BETWEEN l.ts + {}", interval(lower_ms)), [Setting::Lower(0).path()]);
        self.code.line(format!("  AND l.ts + {}", interval(upper_ms)), [Setting::Upper(0).path()]);
    }

    fn temporal_join(&mut self, join: Join) {
        self.pair(&self.pair_time(join, "ts"));
        self.line(
            format!("FROM lefts l {} JOIN rights FOR SYSTEM_TIME AS OF l.ts AS r", join.name().to_uppercase()),
            &["type", "join"],
        );
        self.line("  ON l.`key` = r.`key`", &[]);
    }

    fn window_join(&mut self, join: Join) {
        let bound = |name| format!(" COALESCE(l.window_{name}, r.window_{name}) AS `{name}`,");
        self.pair(&(bound("start") + &bound("end") + &self.pair_time(join, "window_time")));
        self.window_function("FROM (SELECT * FROM", "lefts", ") l");
        self.line(format!("{} JOIN", join.name().to_uppercase()), &["join"]);
        self.window_function("  (SELECT * FROM", "rights", ") r");
        self.line("ON l.`key` = r.`key` AND l.window_start = r.window_start AND l.window_end = r.window_end", &[]);
    }
}
