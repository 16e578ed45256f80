//! What can be told without Flink. `tests/flink/exported` runs the jobs.

use super::*;
use crate::{
    run::simulate,
    scenario::{
        Setting,
        random::{random_scenario, random_sql_scenario},
    },
    text::Language,
};

fn scenario(stage: &str) -> Scenario {
    let watermarks = r#"{"delay": "2s", "every_ms": 200, "idle_after": "1 min"}"#;
    let json = format!(r#"{{"events": [{{"time": 1}}], "watermarks": {watermarks}, "windows": [{stage}]}}"#);
    Scenario::from_json(&json).unwrap()
}

fn lit(code: &Code, setting: Setting) -> Vec<&str> {
    code.lines.iter().filter(|line| line.is_about(&setting.path())).map(|line| line.text.trim()).collect()
}

#[test]
fn a_change_of_windows_is_in_the_wanted_language_if_that_has_them() {
    let lines = |stage, dialect: Dialect| JobChange::Windows(scenario(stage).stages[0].into()).lines(&dialect.into());
    let days = r#"{"type": "tumbling", "size": "1d", "offset": "-8h"}"#;
    let words = ["Duration.ofDays(1), Duration.ofHours(-8)", "Time.days(1), Time.hours(-8)", "INTERVAL '-8' HOUR"];
    for (dialect, words) in Dialect::ALL.into_iter().zip(words) {
        let (used, lines) = lines(days, dialect);
        assert!(used == dialect && lines.contains(words), "{lines}");
    }
    let (used, lines) = lines(r#"{"type": "cumulating", "size": "1h", "step": "1 min"}"#, Dialect::Python);
    assert!(used == Dialect::Sql && lines.contains("CUMULATE(TABLE events"), "{lines}");
}

#[test]
fn a_key_stays_text_in_the_lines_of_a_change() {
    let change = JobChange::KeyTimesBack { key: "o'\"k".to_owned(), by_ms: 1 };
    for (dialect, literal) in Dialect::ALL.into_iter().zip([r#"("o'\"k"."#, r#" "o'\"k" "#, r#" 'o''"k' "#]) {
        assert!(change.lines(&dialect.into()).1.contains(literal), "{dialect:?}");
    }
}

#[test]
fn a_setting_lights_exactly_the_lines_that_it_changes() {
    let before = scenario(r#"{"type": "sliding", "size": "10s", "slide": "5s", "offset": "1s"}"#);
    for dialect in Dialect::ALL {
        for (setting, value) in [
            (Setting::Delay, 3000),
            (Setting::EveryMs, 300),
            (Setting::IdleAfter, 7000),
            (Setting::Size(0), 20_000),
            (Setting::Slide(0), 2000),
            (Setting::Offset(0), -1500),
        ] {
            let (old, new) =
                (snippet(&before, dialect).unwrap(), snippet(&before.with(setting, value), dialect).unwrap());
            let changed = new.lines.iter().filter(|line| !old.lines.contains(line));
            assert_eq!(changed.map(|line| line.text.trim()).collect::<Vec<_>>(), lit(&new, setting));
            assert_eq!(lit(&new, setting).len(), 1, "{dialect:?} {setting:?}");
        }
    }
}

#[test]
fn a_refusal_names_the_setting_another_language_and_the_nearest_settings() {
    let late = scenario(r#"{"type": "tumbling", "size": 5, "allowed_lateness": 1, "late": "side_output"}"#);
    let refusal = snippet(&late, Dialect::Sql).unwrap_err();
    let paths: Vec<_> = refusal.causes.iter().map(|(path, _)| path.as_str()).collect();
    assert_eq!(
        (&paths[..], &refusal.others[..]),
        (&["windows[0].allowed_lateness", "windows[0].late"][..], &[Dialect::Java, Dialect::Python][..])
    );
    assert_eq!(refusal.nearest.unwrap().1.apply(&late).unwrap().0, scenario(r#"{"type": "tumbling", "size": 5}"#));
    assert_eq!(snippet(&scenario(r#"{"type": "count", "size": 5}"#), Dialect::Sql).unwrap_err().nearest, None);
}

#[test]
fn the_nearest_settings_can_always_be_said() {
    let mut offered = 0;
    for scenario in (0..200).flat_map(|seed| [random_scenario(seed), random_sql_scenario(seed)]) {
        for dialect in Dialect::ALL {
            let Err(Refusal { nearest: Some((_, edit)), .. }) = snippet(&scenario, dialect) else { continue };
            assert!(snippet(&edit.apply(&scenario).unwrap().0, dialect).is_ok());
            offered += 1;
        }
    }
    assert!(offered > 200, "{offered}");
}

#[test]
fn a_job_for_a_real_source_is_the_replay_without_its_marked_parts() {
    let run = simulate(&scenario(r#"{"type": "tumbling", "size": 5}"#)).unwrap();
    for dialect in Dialect::ALL {
        let [replay, real] =
            [Feed::Replay, Feed::RealSource].map(|feed| job(&run, dialect, feed, &Wording::default()).unwrap().0);
        let kept: String =
            replay.split(REPLAY_MARKS[0]).map(|part| part.rsplit(REPLAY_MARKS[1]).next().unwrap()).collect();
        let is_code =
            |line: &&str| !["import ", dialect.comment_mark()].iter().any(|start| line.trim().starts_with(start));
        let code =
            |file: &str| file.lines().filter(is_code).filter(|line| !line.contains(" import ")).collect::<String>();
        assert_eq!(code(&kept), code(&real));
        assert!(!real.contains("WatermarkInterval(0)") && !real.to_lowercase().contains("replay"));
    }
}

#[test]
fn each_difference_is_noted() {
    let notes = |stage, dialect| -> Vec<_> {
        snippet(&scenario(stage), dialect)
            .unwrap()
            .notes
            .into_iter()
            .map(|note| (note.severity, note.message.id))
            .collect()
    };
    assert_eq!(notes(r#"{"type": "tumbling", "size": 5, "allowed_lateness": 1}"#, Dialect::Java), []);
    let sliding_count = r#"{"type": "count", "size": 3, "slide": 1}"#;
    assert_eq!(notes(sliding_count, Dialect::Python), [(Severity::Remark, "export-python-sliding-count")]);
    let session = r#"{"type": "session", "gap": 5}"#;
    assert_eq!(notes(session, Dialect::Python), [(Severity::Remark, "export-python-sessions")]);
    let wall_clock = r#"{"type": "session", "gap": 5, "clock": "processing"}"#;
    assert_eq!(notes(wall_clock, Dialect::Java), [(Severity::ReplayDiffers, "export-wall-clock")]);
}

#[test]
fn an_english_java_job_is_ascii_and_a_chinese_one_differs_only_in_comments() {
    let mut titled = scenario(r#"{"type": "tumbling", "size": 5}"#);
    titled.handout.title = "窗口 \"*/\n\\u000a".into();
    let run = simulate(&titled).unwrap();
    let [english, chinese] = Language::ALL
        .map(|language| job(&run, Dialect::Java, Feed::Replay, &Wording { language, ..Wording::default() }).unwrap().0);
    assert!(english.is_ascii());
    assert!(english.contains(r#"env.execute("\u7a97\u53e3 \"*/\012\\u000a");"#));
    let code = |file: &str| file.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
    assert_eq!(code(&english), code(&chinese));
}
