//! What a fix changes in a Flink job, as example lines in each language that can say it.

use super::{code::window_durations, dialect::Dialect, java, python, sql};
use crate::scenario::{Stage, Windows, WrongUnit};

/// What example lines take over from the user's job.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct JobTerms {
    pub dialect: Dialect,
    /// The dialect is that of the job's code, and no guess.
    pub is_from_code: bool,
    /// A table's time attribute.
    pub rowtime: Option<String>,
    /// The field that has the time, and how many milliseconds the code takes one of its units to be.
    pub time_field: Option<(String, f64)>,
}

/// How a language converts a time to milliseconds.
struct Conversion {
    /// Stands for the field, if the job's is not known.
    field: &'static str,
    divided_by: &'static str,
    long: &'static str,
}

const JAVA: Conversion = Conversion { field: "time", divided_by: "/", long: "L" };
const PYTHON: Conversion = Conversion { field: "time", divided_by: "//", long: "" };
const SQL: Conversion = Conversion { field: "epoch", divided_by: "/", long: "" };

impl JobTerms {
    pub fn without_names(self) -> Self {
        Self { rowtime: None, time_field: self.time_field.map(|(_, unit_ms)| ("time".to_owned(), unit_ms)), ..self }
    }

    /// The time field, and what follows it to make milliseconds. `wrong` is the unit that the job's times come out in.
    fn time(&self, Conversion { field, divided_by, long }: Conversion, wrong: Option<WrongUnit>) -> (&str, String) {
        let (field, unit_ms) = self.time_field.as_ref().map_or((field, 1.0), |(name, unit_ms)| (name, *unit_ms));
        let factor = unit_ms * wrong.map_or(1.0, |unit| unit.to_ms(1_000_000) as f64 / 1e6);
        let scaling = match () {
            () if factor > 2.0 => format!(" * {factor:.0}{long}"),
            () if factor < 0.5 => format!(" {divided_by} {:.0}{long}", 1.0 / factor),
            () => String::new(),
        };
        (field, scaling)
    }
}

impl From<Dialect> for JobTerms {
    fn from(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub enum JobChange {
    Delay {
        delay_ms: i64,
    },
    IdleTimeout {
        timeout_ms: i64,
        is_for_one_source: bool,
    },
    WatermarkInterval {
        every_ms: i64,
    },
    WatermarkAfterEachEvent,
    /// One watermark after the sources, with allowed lateness for the slow one.
    MergeSources {
        lateness_ms: i64,
    },
    PlacedWatermarksBack {
        by_ms: i64,
    },
    CapPlacedWatermarks,
    TimesFrom(WrongUnit),
    SourceTimesBack {
        source: usize,
        by_ms: i64,
    },
    KeyTimesBack {
        key: String,
        by_ms: i64,
    },
    FilterFutureTimes {
        slack_ms: i64,
    },
    /// The stage's windows, or the bounds of its join.
    Windows(Box<Stage>),
    Lateness {
        lateness_ms: i64,
    },
    EarlyResults {
        interval_ms: i64,
    },
    CountTrigger {
        count: i64,
    },
    TriggerTimeout {
        timeout_ms: i64,
    },
    PurgingTrigger,
    DefaultTrigger,
    KeepRunning,
}

const UNBOUNDED_SOURCE: &str = "Read an unbounded source, or one that stays open, so that the job keeps running";
const WITHOUT_TRIGGER: &str = "Remove the call of .trigger(…)";
const PURGING: &str = ".trigger(PurgingTrigger.of(EventTimeTrigger.create()))";

impl JobChange {
    /// With the language that they are in, which is another if the wanted one has no such setting.
    pub fn lines(&self, terms: &JobTerms) -> (Dialect, String) {
        let in_dialect = |dialect| match dialect {
            Dialect::Java => self.in_java(terms),
            Dialect::Python => self.in_python(terms),
            Dialect::Sql => self.in_sql(terms),
        };
        let found = [terms.dialect, Dialect::Java, Dialect::Sql].into_iter().find_map(|it| Some((it, in_dialect(it)?)));
        found.expect("Java or SQL can say every change")
    }

    fn wrong_unit(&self) -> Option<WrongUnit> {
        if let Self::TimesFrom(unit) = *self { Some(unit) } else { None }
    }

    fn in_java(&self, terms: &JobTerms) -> Option<String> {
        use java::duration;
        let (field, scaling) = terms.time(JAVA, self.wrong_unit());
        let assigner =
            |shift: String| format!(".withTimestampAssigner((event, previous) -> event.{field}{scaling}{shift})");
        Some(match *self {
            Self::Delay { delay_ms } => format!("WatermarkStrategy.forBoundedOutOfOrderness({})", duration(delay_ms)),
            Self::IdleTimeout { timeout_ms, .. } => format!(".withIdleness({})", duration(timeout_ms)),
            Self::WatermarkInterval { every_ms } => format!("env.getConfig().setAutoWatermarkInterval({every_ms});"),
            Self::WatermarkAfterEachEvent => {
                "// In onEvent of a WatermarkGenerator\noutput.emitWatermark(new Watermark(newest - delay - 1));".into()
            }
            Self::MergeSources { lateness_ms } => format!(
                "// After the source, in place of its own watermarks\n.global().assignTimestampsAndWatermarks(watermarks)\n.allowedLateness({})",
                duration(lateness_ms)
            ),
            Self::PlacedWatermarksBack { by_ms } => {
                format!("output.emitWatermark(new Watermark(time - {}.toMillis()));", duration(by_ms))
            }
            Self::CapPlacedWatermarks => "output.emitWatermark(new Watermark(Math.min(time, newestEventTime)));".into(),
            Self::TimesFrom(_) => assigner(String::new()),
            Self::SourceTimesBack { source, by_ms } => {
                format!("// For source {source} only\n{}", assigner(format!(" - {by_ms}L")))
            }
            Self::KeyTimesBack { ref key, by_ms } => {
                assigner(format!(" - ({}.equals(event.key) ? {by_ms}L : 0)", quoted(key)))
            }
            Self::FilterFutureTimes { slack_ms } => format!(
                "// Before assignTimestampsAndWatermarks\n.filter(event -> event.{field}{scaling} <= System.currentTimeMillis() + {}.toMillis())",
                duration(slack_ms)
            ),
            Self::Windows(ref stage) => match stage.windows {
                Windows::IntervalJoin { .. } if !stage.is_only_in_sql() => {
                    format!(".between({})", durations(stage, duration))
                }
                _ => format!(".window({}({}))", java::assigner_name(stage)?, durations(stage, duration)),
            },
            Self::Lateness { lateness_ms } => format!(".allowedLateness({})", duration(lateness_ms)),
            Self::EarlyResults { interval_ms } => {
                format!(".trigger(ContinuousProcessingTimeTrigger.of({}))", duration(interval_ms))
            }
            Self::CountTrigger { count } => format!(".trigger(CountTrigger.of({count}))"),
            Self::TriggerTimeout { timeout_ms } => {
                format!(".trigger(ProcessingTimeoutTrigger.of(trigger, {}, false, true))", duration(timeout_ms))
            }
            Self::PurgingTrigger => PURGING.into(),
            Self::DefaultTrigger => format!("// {WITHOUT_TRIGGER}"),
            Self::KeepRunning => format!("// {UNBOUNDED_SOURCE}"),
        })
    }

    fn in_python(&self, terms: &JobTerms) -> Option<String> {
        use python::duration;
        let (field, scaling) = terms.time(PYTHON, self.wrong_unit());
        let assigner =
            |whose: &str, shift: String| format!("# In extract_timestamp{whose}\nreturn event.{field}{scaling}{shift}");
        Some(match *self {
            Self::Delay { delay_ms } => {
                format!("WatermarkStrategy.for_bounded_out_of_orderness({})", duration(delay_ms))
            }
            Self::IdleTimeout { timeout_ms, .. } => format!(".with_idleness({})", duration(timeout_ms)),
            Self::WatermarkInterval { every_ms } => format!("env.get_config().set_auto_watermark_interval({every_ms})"),
            Self::TimesFrom(_) => assigner("", String::new()),
            Self::SourceTimesBack { source, by_ms } => {
                assigner(&format!(", for source {source} only"), format!(" - {by_ms}"))
            }
            Self::KeyTimesBack { ref key, by_ms } => {
                assigner("", format!(" - ({by_ms} if event.key == {} else 0)", quoted(key)))
            }
            Self::FilterFutureTimes { slack_ms } => format!(
                "# Before assign_timestamps_and_watermarks\n.filter(lambda event: event.{field}{scaling} <= time.time() * 1000 + {slack_ms})"
            ),
            Self::Windows(ref stage) if stage.join.is_none() => {
                format!(".window({}({}))", python::assigner_name(stage)?, durations(stage, python::time))
            }
            Self::Lateness { lateness_ms } => format!(".allowed_lateness({lateness_ms})"),
            Self::CountTrigger { .. } | Self::PurgingTrigger => self.in_java(terms)?,
            Self::DefaultTrigger => format!("# {WITHOUT_TRIGGER}"),
            Self::KeepRunning => format!("# {UNBOUNDED_SOURCE}"),
            Self::WatermarkAfterEachEvent | Self::PlacedWatermarksBack { .. } | Self::CapPlacedWatermarks => {
                return None;
            }
            Self::MergeSources { .. } | Self::Windows(_) => return None,
            Self::EarlyResults { .. } | Self::TriggerTimeout { .. } => return None,
        })
    }

    fn in_sql(&self, terms: &JobTerms) -> Option<String> {
        use sql::interval;
        let (rowtime, (field, scaling)) =
            (terms.rowtime.as_deref().unwrap_or("ts"), terms.time(SQL, self.wrong_unit()));
        let column =
            |shift: String| format!("{rowtime} AS TO_TIMESTAMP_LTZ(CAST({field} AS BIGINT){scaling}{shift}, 3)");
        Some(match *self {
            Self::Delay { delay_ms } => format!("WATERMARK FOR {rowtime} AS {rowtime} - {}", interval(delay_ms)),
            Self::IdleTimeout { timeout_ms, is_for_one_source: false } => {
                format!("SET 'table.exec.source.idle-timeout' = '{timeout_ms} ms';")
            }
            Self::IdleTimeout { timeout_ms, .. } => format!("'scan.watermark.idle-timeout' = '{timeout_ms} ms'"),
            Self::WatermarkInterval { every_ms } => {
                format!("SET 'pipeline.auto-watermark-interval' = '{every_ms} ms';")
            }
            Self::WatermarkAfterEachEvent => "'scan.watermark.emit.strategy' = 'on-event'".into(),
            Self::TimesFrom(_) => column(String::new()),
            Self::SourceTimesBack { source, by_ms } => {
                format!("-- For source {source} only\n{}", column(format!(" - {by_ms}")))
            }
            Self::KeyTimesBack { ref key, by_ms } => {
                column(format!(" - CASE WHEN `key` = '{}' THEN {by_ms} ELSE 0 END", key.replace('\'', "''")))
            }
            Self::Windows(ref stage) => match stage.windows {
                Windows::IntervalJoin { lower_ms, upper_ms, .. } => {
                    format!("AND r.ts BETWEEN l.ts + {} AND l.ts + {}", interval(lower_ms), interval(upper_ms))
                }
                _ => sql::window_function(stage),
            },
            Self::KeepRunning => format!("-- {UNBOUNDED_SOURCE}"),
            // A table's watermark comes before any WHERE.
            Self::FilterFutureTimes { .. } => return None,
            Self::MergeSources { .. } | Self::PlacedWatermarksBack { .. } | Self::CapPlacedWatermarks => return None,
            Self::Lateness { .. } | Self::EarlyResults { .. } | Self::CountTrigger { .. } => return None,
            Self::TriggerTimeout { .. } | Self::PurgingTrigger | Self::DefaultTrigger => return None,
        })
    }
}

/// Java and Python both read a JSON string.
fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

fn durations(stage: &Stage, write: fn(i64) -> String) -> String {
    Vec::from_iter(window_durations(stage, 0).into_iter().map(|(duration_ms, _)| write(duration_ms))).join(", ")
}
