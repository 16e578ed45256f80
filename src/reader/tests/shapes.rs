//! Ways to write a job that the samples do not have.

use serde_json::json;

use super::checks::{SOURCE, TUMBLE, gives, request, scenario, warnings, with_strategy};
use crate::{
    import::{Options, import},
    reader::{Request, changes, read},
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
