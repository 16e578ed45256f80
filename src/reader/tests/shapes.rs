//! Ways to write a job that the samples do not have.

use serde_json::json;

use super::checks::{SOURCE, TUMBLE, gives, marked, request, scenario, warnings, with_strategy};
use crate::{
    import::{Options, import},
    reader::{Mark, Request, changes, read},
    scenario::Setting,
};

#[test]
fn hand_written_generators_are_read_to_the_millisecond() {
    let old = "new AssignerWithPeriodicWatermarks<E>() {
        long newest = 0L; final long bound = 10 * 1000L;
        @Nullable @Override public Watermark getCurrentWatermark() { return new Watermark(newest - bound); }
        @Override public long extractTimestamp(E e, long p) { newest = Math.max(newest, e.ts); return e.ts; } }";
    gives(&with_strategy(old), json!({"watermarks": {"delay": 10000, "formula": "sql", "every_ms": 200}}));
    let class = "class Gen implements WatermarkGenerator<E> { private final long delay; private long max;
        Gen(long delay) { this.delay = delay; }
        public void onEvent(E e, long t, WatermarkOutput out) { max = Math.max(max, t); out.emitWatermark(new Watermark(max - delay - 1)); }
        public void onPeriodicEmit(WatermarkOutput out) {} }";
    let code = with_strategy("WatermarkStrategy.forGenerator(context -> new Gen(3000L))") + class;
    gives(&code, json!({"watermarks": {"delay": 3000, "formula": "datastream", "every_events": 1}}));
    let of_clock = code.replace("max - delay - 1", "System.currentTimeMillis() - delay");
    assert_eq!(read(&request(&of_clock), None).0.faults[0].message.id, "reader-own-generator-declined");
    let extended =
        "class X extends BoundedOutOfOrdernessTimestampExtractor<E> { X(int s) { super(Time.seconds(s)); } }";
    gives(&(with_strategy("new X(4)") + extended), json!({"watermarks": {"delay": 4000, "formula": "sql"}}));
}

#[test]
fn a_value_from_outside_is_asked_for_by_its_name() {
    for (code, name, answer) in [
        (
            "long size = params.getLong(\"window\", 9); s.keyBy(0).timeWindow(Time.seconds(size * 2)).sum(1);",
            "window",
            "3",
        ),
        ("int n = Integer.parseInt(args[0]); s.keyBy(0).timeWindow(Time.seconds(n)).sum(1);", "n", "6"),
        ("long n = 5; if (isTest) { n = 6; } s.keyBy(0).timeWindow(Time.seconds(n)).sum(1);", "n", "6"),
        ("Time t = Time.seconds(Config.SIZE); s.keyBy(0).timeWindow(t).sum(1);", "Config.SIZE", "6"),
        ("s.key_by(lambda e: e[0]).window(TumblingProcessingTimeWindows.of(size)).sum(1)", "size", "6 s"),
        ("SELECT COUNT(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '${size}' SECOND)", "size", "6"),
        ("t.executeSql(\"SELECT COUNT(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '\" + n + \"' SECOND)\");", "n", "6"),
    ] {
        let (reading, none) = read(&request(code), None);
        assert_eq!((none, reading.faults[0].asks.as_deref()), (None, Some(name)), "{code}");
        let answered = Request { answers: vec![(name.to_owned(), answer.to_owned())], ..request(code) };
        assert_eq!(scenario(&answered).get(Setting::Size(0)), Some(6000), "{code}");
    }
}

#[test]
fn of_several_pipelines_one_is_chosen() {
    let code = "var k = s.keyBy(0);\nk.countWindow(3).sum(1).print();\nk.countWindow(4).sum(1).print();";
    let (reading, none) = read(&request(code), None);
    assert_eq!((none, reading.pipelines.len()), (None, 2));
    assert_eq!(scenario(&Request { pipeline: Some(1), ..request(code) }).get(Setting::CountSize(0)), Some(4));
    let with_dead_code = "class A { void old() { s.countWindowAll(1).sum(0); } public static void main(String[] a) { s.countWindowAll(2).sum(0); } }";
    gives(with_dead_code, json!({"windows": [{"size": 2, "keyed": false}]}));
}

#[test]
fn fragments_and_the_table_api_are_read() {
    gives(
        ".keyBy(_.id)\n.window(SlidingProcessingTimeWindows.of(Time.hours(1), Time.minutes(5)))",
        json!({"windows": [{"slide": 300000}]}),
    );
    gives(
        &format!("var w = s{TUMBLE};\nw.allowedLateness(Time.seconds(2));\nw.max(1);"),
        json!({"windows": [{"allowed_lateness": 2000}]}),
    );
    let sliding =
        json!({"windows": [{"type": "sliding", "size": 600000, "slide": 5000, "aggregate": "avg", "keyed": true}]});
    gives(
        r#"t.from("x").window(Slide.over(lit(10).minutes()).every(lit(5).seconds()).on($("ts")).as("w")).groupBy($("w"), $("k")).select($("k"), $("v").avg());"#,
        sliding.clone(),
    );
    gives(
        "table.window(Slide over 10.minutes every 5.seconds on 'ts as 'w).groupBy('w, 'k).select('k, 'v.avg)",
        sliding,
    );
    gives(
        "val n = 7\nval sql = s\"SELECT MIN(v) FROM t GROUP BY k, SESSION(ts, INTERVAL '${n * 2}' SECOND)\"",
        json!({"windows": [{"gap": 14000, "aggregate": "min"}]}),
    );
}

#[test]
fn the_code_alone_gives_away_five_mistakes() {
    let plain = "WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.ts)";
    assert_eq!(warnings(&with_strategy(plain)), [""; 0]);
    assert_eq!(warnings(&format!("{SOURCE}{TUMBLE}.sum(1);")), ["reader-no-watermarks"]);
    let thrown_away = format!("var s = {SOURCE}; s.assignTimestampsAndWatermarks({plain}); s{TUMBLE}.sum(1);");
    assert_eq!(warnings(&thrown_away), ["reader-no-watermarks"]);
    assert_eq!(warnings(&with_strategy(&plain.replace("e.ts", "e.epochSeconds"))), ["reader-seconds"]);
    assert_eq!(warnings(&with_strategy(&plain.replace("e.ts", "e.epochSeconds * 1000"))), [""; 0]);
    assert_eq!(
        warnings(&format!("env.fromSource(KafkaSource.builder().build(), {plain}, \"k\"){TUMBLE}.sum(1);")),
        ["reader-no-idleness"]
    );
    assert_eq!(warnings(&with_strategy(plain).replace("seconds(10)", "days(1)")), ["reader-daily-utc"]);
    let twice = format!(".allowedLateness(Time.seconds(1)).sum(1){TUMBLE}.sum(1)");
    assert_eq!(warnings(&with_strategy(plain).replace(".sum(1)", &twice)), ["reader-summed-again"]);
}

#[test]
fn a_setting_that_the_code_lacks_is_added_and_a_shared_constant_is_left_alone() {
    let code = format!(
        "int N = 10;\n{}",
        with_strategy("\nWatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(N))\n").replace("(10)", "(N)")
    );
    let tuned = scenario(&request(&code))
        .with(Setting::Delay, 3000)
        .with(Setting::IdleAfter, 60_000)
        .with(Setting::Lateness(0), 500);
    let changed = changes(&request(&code), &tuned);
    let added = [
        "WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(3)).withIdleness(Duration.ofMinutes(1))",
        ").keyBy(e -> e.user).window(TumblingEventTimeWindows.of(Time.seconds(N))).allowedLateness(Time.milliseconds(500)).sum(1);",
    ];
    assert_eq!((changed.is_partial, changed.hunks.len(), changed.hunks[0].line), (false, 1, 3));
    assert_eq!(changed.hunks[0].added, added);
}

#[test]
fn a_constant_with_a_use_outside_the_picture_is_left_alone() {
    let strategy = "WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(DELAY))";
    let windows = with_strategy(strategy).replace("Time.seconds(10)", "size");
    let code = format!("long DELAY = 5;\nTime size = Time.minutes(1);\n{windows}\n");
    let changed = |code: &str| {
        let tuned = scenario(&request(code)).with(Setting::Delay, 25_000).with(Setting::Size(0), 120_000);
        changes(&request(code), &tuned).code
    };
    assert_eq!(changed(&code), code.replace("= 5", "= 25").replace("minutes(1)", "minutes(2)"));
    let others = "env.enableCheckpointing(DELAY * 1000);\nlog(size);";
    let in_place = code.replace("(DELAY)", "(25)").replace("of(size)", "of(Time.minutes(2))");
    assert_eq!(changed(&format!("{code}{others}")), format!("{in_place}{others}"));
}

#[test]
fn the_code_proposes_the_columns_and_the_unit() {
    let code = with_strategy(
        "WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.getSeenAt() * 1000L)",
    );
    let file = "time,page,user,seen_at\n2026-01-01 00:00:00,a,x,5\n2026-01-01 00:00:01,b,x,7\n";
    let options = read(&request(&code), None).0.columns.proposed(file, Options::default());
    let events = import(file, &options, &mut |_| {}).1.unwrap().events;
    assert_eq!(
        Vec::from_iter(events.rows().map(|row| (row.time_ms, row.event.unwrap().key))),
        [(5000, "x"), (7000, "x")]
    );
}

/// The first event's time and arrival, as the job gets them from a `kcat` dump whose payload has `ts`.
fn first_times_ms(code: &str, written: &str) -> (i64, i64) {
    let record = |offset: i64| {
        let (ts, payload) = (1_790_000_040_696 + offset, format!(r#"{{"user": "x", "ts": {written}}}"#));
        json!({"topic": "t", "partition": 0, "offset": offset, "ts": ts, "payload": payload}).to_string() + "\n"
    };
    let file = String::from_iter((0..3).map(record));
    let options = read(&request(code), None).0.columns.proposed(&file, Options::default());
    let events = import(&file, &options, &mut |_| {}).1.unwrap().events;
    (events.time_ms(0), events.arrival_ms(0))
}

#[test]
fn a_dumps_events_get_the_time_that_the_code_would_give_them() {
    const RECORD_MS: i64 = 1_790_000_040_696;
    let strategy = "WatermarkStrategy.forMonotonousTimestamps()";
    let assigned = |time: &str| with_strategy(&format!("{strategy}.withTimestampAssigner((e, t) -> {time})"));
    let again = format!(".assignTimestampsAndWatermarks({strategy}).keyBy");
    let table = |column: &str| {
        format!(
            "CREATE TABLE t (ts BIGINT, rt {column}, WATERMARK FOR rt AS rt);
            SELECT COUNT(*) FROM t GROUP BY TUMBLE(rt, INTERVAL '5' SECOND);"
        )
    };
    for (code, written, time_ms) in [
        (assigned("e.ts"), "1790000040241", 1_790_000_040_241),
        (assigned("e.ts").replace(".keyBy", &again), "1790000040241", 1_790_000_040_241),
        (assigned("1000L * e.ts"), "1790000040", 1_790_000_040_000),
        (assigned("TimeUnit.SECONDS.toMillis(e.ts)"), "1790000040", 1_790_000_040_000),
        (assigned("e.ts / 1000"), "1790000040241", 1_790_000_040),
        (assigned("e.ts / 1000"), "1790000040241000", 1_790_000_040_241),
        (assigned("e.ts / 1_000_000"), "1790000040241000000", 1_790_000_040_241),
        (table("AS TO_TIMESTAMP_LTZ(ts / 1000, 0)"), "1790000040000", 1_790_000_040_000),
        (table("AS TO_TIMESTAMP_LTZ(ts / 1000, 3)"), "1790000040241", 1_790_000_040),
    ] {
        assert_eq!(first_times_ms(&code, written), (time_ms, RECORD_MS), "{code}");
    }
    for code in [with_strategy(strategy), table("TIMESTAMP_LTZ(3) METADATA FROM 'timestamp'")] {
        assert_eq!(first_times_ms(&code, "1790000040241").0, RECORD_MS, "{code}");
    }
}

#[test]
fn events_must_be_read_again_for_another_field_or_unit() {
    let code = with_strategy("WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.ts)");
    let columns = |code: &str| read(&request(code), None).0.columns;
    let edits = [
        ("e.user", "e.page", true),
        ("e.ts", "e.ts * 1000", true),
        ("e.user", "e.getUser()", false),
        ("(10)", "(20)", false),
    ];
    for (old, new, is_needed) in edits {
        assert_eq!(columns(&code.replace(old, new)).needs_more_than(&columns(&code)), is_needed, "{new}");
    }
}

#[test]
fn a_change_that_needs_duration_imports_it() {
    let changed = |code: &str| changes(&request(code), &scenario(&request(code)).with(Setting::Delay, 3000)).code;
    let java = with_strategy("WatermarkStrategy.forMonotonousTimestamps()");
    let python = "s.assign_timestamps_and_watermarks(WatermarkStrategy.for_monotonous_timestamps()) \\
        .key_by(lambda it: it.k).window(TumblingEventTimeWindows.of(Time.seconds(5))).reduce(lambda a, b: a)";
    assert!(
        changed(&format!("import a.Time;\r\n{java}")).starts_with("import java.time.Duration;\r\nimport a.Time;\r\n")
    );
    let python = changed(&format!("import os\nfrom pyflink.common import Time\n{python}"));
    assert!(python.starts_with("import os\nfrom pyflink.common import Duration\nfrom pyflink.common import Time\n"));
    assert!(!changed(&java).contains("import"));
}

#[test]
fn a_filter_in_sql_is_marked_as_left_out() {
    let left_out = |query: &str| {
        let table = |name| format!("CREATE TABLE {name} (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);");
        marked(Mark::LeftOut, &format!("{} {} {query};", table("a"), table("b"))).len()
    };
    let grouped = "GROUP BY k, TUMBLE(ts, INTERVAL '5' SECOND)";
    let joined = "SELECT * FROM a, b WHERE a.k = b.k AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '5' SECOND";
    assert_eq!(left_out(&format!("SELECT COUNT(*) FROM a WHERE k = 'x' {grouped}")), 1);
    assert_eq!(left_out(&format!("SELECT COUNT(*) FROM a {grouped} HAVING COUNT(*) > 2")), 1);
    assert_eq!(left_out(&format!("{joined} AND a.k = 'x'")), 1);
    assert_eq!(left_out(joined), 0);
}

const ORDERS: &str = "ts,partition,shop,region\n1700000001000,0,a,eu\n1700000002000,1,a,us\n1700000003000,0,b,eu\n";

fn orders_for(code: &str) -> (crate::import::Report, crate::scenario::Scenario) {
    let options = read(&request(code), None).0.columns.proposed(ORDERS, Options::default());
    let (report, events) = import(ORDERS, &options, &mut |_| {});
    (report, read(&request(code), Some(&events.unwrap())).1.unwrap())
}

#[test]
fn a_key_of_several_fields_takes_them_all() {
    let keyed = |selector: &str| format!("s.keyBy({selector}).countWindow(2).sum(1);");
    for code in [
        keyed("o -> Tuple2.of(o.getShop(), o.getRegion())"),
        keyed("o -> new Tuple2<>(o.shop, o.region)"),
        keyed(r#"o -> o.shop + "-" + o.region"#),
        keyed(r#"o -> String.format("key %s %s", o.shop, o.region)"#),
        keyed(r#""shop", "region""#),
        keyed("o -> o.shop.concat(o.region)"),
        keyed(r#"o -> o.get("shop").asText() + o.getString("region")"#),
        keyed(r#"o => s"${o.shop}-${o.region}""#),
        "import pyflink\ndef key(o):\n    return o['shop'], o['region']\ns.key_by(key).count_window(2).sum(1)"
            .to_owned(),
        "SELECT COUNT(*) FROM t GROUP BY CONCAT(t.shop, '-', region)".to_owned(),
        "SELECT COUNT(*) FROM (SELECT region AS shop, shop AS owner FROM t) GROUP BY owner, shop".to_owned(),
        "from pyflink.common import Row\ns.key_by(lambda o: (o['shop'], o['region'])).count_window(2).sum(1)"
            .to_owned(),
        "from pyflink.common import Row\ns.key_by(lambda o: f'{o.shop}-{o.region}').count_window(2).sum(1)".to_owned(),
        "SELECT COUNT(*) FROM t GROUP BY shop, TUMBLE(ts, INTERVAL '5' SECOND), region".to_owned(),
        "SELECT COUNT(*) OVER (PARTITION BY shop, region ORDER BY ts ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM t"
            .to_owned(),
    ] {
        let events = orders_for(&code).1.events;
        assert_eq!(
            Vec::from_iter(events.rows().map(|row| row.event.unwrap().key)),
            ["a · eu", "a · us", "b · eu"],
            "{code}"
        );
    }
    assert_eq!(orders_for(&keyed(r#"o -> o.optString("shop", "region")"#)).1.events.keys().find("a · eu"), None);
    let notes = orders_for("SELECT COUNT(*) FROM t GROUP BY shop, day").0.notes;
    assert!(notes.iter().any(|note| note.id == "import-note-missing-key"));
}

#[test]
fn a_key_that_is_worked_out_is_warned_of_and_proposes_no_column() {
    for code in [
        "s.keyBy(o -> o.shop % 2).countWindow(2).sum(1);",
        "s.keyBy(o -> o.shop.substring(0, 1)).countWindow(2).sum(1);",
        "s.keyBy(o -> o.amount > 50 ? o.shop : o.region).countWindow(2).sum(1);",
        "s.keyBy(o -> { String key = o.shop; key += o.region; return key; }).countWindow(2).sum(1);",
        "s.keyBy(new Elsewhere()).countWindow(2).sum(1);",
        "SELECT COUNT(*) FROM t GROUP BY MOD(shop, 2)",
    ] {
        let (report, scenario) = orders_for(code);
        let reading = read(&request(code), Some(&scenario)).0;
        assert_eq!(
            (reading.columns.keys().next(), reading.remarks[0].message.id),
            (None, "reader-computed-key"),
            "{code}"
        );
        assert!(report.notes.iter().any(|note| note.id == "import-note-computed-key"), "{code}");
    }
}

#[test]
fn a_nested_field_is_told_from_others_of_its_name() {
    let file = r#"{"buyer": {"id": "b", "ts": 7}, "id": "top", "ts": 8, "seller": {"id": "s", "ts": 9}}"#;
    for (path, time_ms, key) in [("e", 8, "top"), ("e.seller", 9, "s"), ("e.getBuyer()", 7, "b")] {
        let strategy =
            format!("WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> {path}.ts)");
        let code = with_strategy(&strategy).replace("e.user", &format!("{path}.id"));
        let options = read(&request(&code), None).0.columns.proposed(file, Options::default());
        let events = import(file, &options, &mut |_| {}).1.unwrap().events;
        assert_eq!((events.time_ms(0), events.row(0).event.unwrap().key), (time_ms, key));
    }
}

#[test]
fn watermarks_after_the_source_of_a_serial_job_see_all_partitions_as_one() {
    let code = with_strategy("WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.ts)");
    assert_eq!(orders_for(&code).1.sources, 2);
    assert_eq!(orders_for(&format!("env.setParallelism(1); {code}")).1.sources, 1);
}

#[test]
fn a_fix_of_the_unit_converts_the_jobs_own_field_from_the_unit_that_it_really_has() {
    use crate::{export::JobChange, scenario::WrongUnit::*};
    let java = |time: &str| {
        with_strategy(&format!("WatermarkStrategy.forMonotonousTimestamps().withTimestampAssigner((e, t) -> {time})"))
    };
    let sql = |time: &str| {
        format!(
            "CREATE TABLE t (rt AS {time}, WATERMARK FOR rt AS rt); SELECT COUNT(*) FROM t GROUP BY TUMBLE(rt, INTERVAL '5' SECOND);"
        )
    };
    for (code, unit, expected) in [
        (java("e.getSeen()"), Seconds, "event.seen * 1000L)"),
        (java("e.seen * 1000L"), Microseconds, "event.seen)"),
        (java("e.seen / 1000"), Microseconds, "event.seen / 1000000L)"),
        (sql("TO_TIMESTAMP_LTZ(seen, 3)"), Seconds, "rt AS TO_TIMESTAMP_LTZ(CAST(seen AS BIGINT) * 1000, 3)"),
        (sql("TO_TIMESTAMP_LTZ(seen, 0)"), Microseconds, "rt AS TO_TIMESTAMP_LTZ(CAST(seen AS BIGINT), 3)"),
    ] {
        let lines = JobChange::TimesFrom(unit).lines(&read(&request(&code), None).0.terms).1;
        assert!(lines.ends_with(expected), "{lines}");
    }
}
