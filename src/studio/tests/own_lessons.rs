use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value as Json, json};

use crate::{
    course::{Bound, Lesson, Measure, Quantity, Translated, Value, examples},
    explain::Subject,
    run::simulate,
    scenario::{
        Anchor, Scenario, Selection, Setting,
        link::{Link, pack_any},
    },
    studio::lessons::*,
    text::{Language, Wording},
};

const VERSION_1: &str = include_str!("../../../tests/frozen/lesson-v1.json");
const VERSION_2: &str = include_str!("../../../tests/frozen/lesson-v2.json");

fn open(text: &str) -> Result<Vec<Lesson>, String> {
    read_packed(&pack_any(text.as_bytes())).map_err(|cause| Wording::default().say(&cause))
}

/// The watermark is 7 when the event at 3 s comes, and its window is kept until 8.
fn frame(at: &str) -> Frame {
    let json = r#"{"watermarks": {"delay": "1s", "formula": "sql", "every_events": 1},
        "windows": [{"type": "tumbling", "size": "5s", "allowed_lateness": "3s", "aggregate": "count"}],
        "events": [{"time": "2s"}, {"time": "5s"}, {"time": "8s"}, {"time": "3s"}, {"time": "12s"}, {"time": "4s"}, {"time": "13s"}]}"#;
    Frame {
        scenario: Scenario::from_json(json).unwrap(),
        at: Anchor::parse(at).unwrap(),
        view: Default::default(),
        select: None,
    }
}

fn with_step(frame: &Frame, text: &str) -> Lesson {
    let mut lesson = new_lesson(&frame.scenario);
    lesson.add_step(frame.as_step(), frame).unwrap();
    assert_eq!(lesson.retell(Part::Step(0), Translated::any(text)), [""; 0]);
    lesson
}

#[test]
fn frozen_lessons_and_their_link_open_whole() {
    let [first, second] = [VERSION_1, VERSION_2].map(|file| open(file).unwrap().remove(0));
    assert_eq!(first, second);
    assert_eq!((first.steps.len(), first.steps[0].facts.len(), first.challenge.unwrap().goals.len()), (4, 3, 2));
    let link = Link::parse(include_str!("../../../tests/frozen/course-link-v2.txt").trim());
    let course = read_packed(link.get("course").unwrap()).unwrap();
    assert_eq!((course.len(), Some(course[1].id.as_str())), (2, link.get("lesson")));
}

#[test]
fn the_manuals_example_opens() {
    let manual = include_str!("../../../docs/lesson-format.md");
    assert_eq!(
        open(manual.split("```json").nth(1).unwrap().split("```").next().unwrap()).unwrap()[0].steps[0].facts.len(),
        2
    );
}

#[test]
fn a_broken_lesson_names_the_step_and_the_field() {
    for (pointer, value, expected) in [
        ("/steps/1/at", json!("soon"), "Step 2, field “at”"),
        ("/steps/1/at", json!("e99"), "Step 2, field “at”"),
        ("/steps/0/set", json!({"windows[4].size": 1}), "Step 1, field “set”"),
        ("/steps/2/question/right", json!("cleared"), "Step 3, field “question.right”"),
        (
            "/steps/3/facts/0/is",
            json!(7),
            "Step 4, field “facts”: For “results”, the step says “7”, but the run gives “2”.",
        ),
        ("/challenge/controls/0/slider/step", json!(0), "challenge.controls[0].slider.step"),
        ("/version", json!(3), "newer"),
    ] {
        let mut file: Json = serde_json::from_str(VERSION_2).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        let refusal = open(&file.to_string()).unwrap_err();
        assert!(refusal.contains(expected), "{pointer}: {refusal}");
    }
}

#[test]
fn no_damage_to_a_lesson_panics() {
    fn damage(value: &mut Json, random: &mut Pcg32) {
        let mut inside: Vec<&mut Json> = match value {
            Json::Object(fields) if random.random_bool(0.9) => fields.values_mut().collect(),
            Json::Array(items) if random.random_bool(0.9) => items.iter_mut().collect(),
            other => {
                let all = [
                    json!(null),
                    json!(-1),
                    json!(0),
                    json!(i64::MAX),
                    json!(i64::MIN),
                    json!(""),
                    json!("e77"),
                    json!([]),
                    json!({}),
                    json!("source:9"),
                    json!("stage0 x"),
                ];
                return *other = all[random.random_range(0..all.len())].clone();
            }
        };
        if !inside.is_empty() {
            let chosen = random.random_range(0..inside.len());
            damage(inside[chosen], random);
        }
    }
    let mut random = Pcg32::seed_from_u64(15);
    let opened = [VERSION_1, VERSION_2].into_iter().cycle().take(1500).filter(|file| {
        let mut file: Json = serde_json::from_str(file).unwrap();
        damage(&mut file, &mut random);
        open(&file.to_string()).is_ok()
    });
    assert!((100..1400).contains(&opened.count()));
}

#[test]
fn an_edit_that_makes_a_stated_number_false_is_found_in_its_step() {
    let own = frame("e3");
    let mut lesson = with_step(&frame("e0"), "The first event.");
    lesson.add_step(own.as_step(), &own).unwrap();
    assert_eq!(lesson.retell(Part::Step(1), Translated::any("The watermark is 7, and 42 is no reading.")), ["42"]);
    assert_eq!(lesson.clone().retell(Part::Step(1), Translated::any("The watermark is 8.")), ["8"]);
    assert_eq!(faults(&lesson), []);
    let delayed = Frame { scenario: own.scenario.with(Setting::Delay, 2000), ..frame("e0") };
    lesson.use_frame(Some(0), &delayed, true).unwrap();
    let said: Vec<_> = faults(&lesson).iter().map(|it| Wording::default().say(&it.with_step())).collect();
    assert_eq!(said, ["Step 2: For “watermark”, the step says “7 s”, but the run gives “6 s”."]);
    lesson.retell(Part::Step(1), Translated::any("The watermark is 6."));
    assert_eq!(faults(&lesson), []);
}

#[test]
fn a_question_has_the_engines_answer_and_a_misconceptions() {
    let (own, mut lesson) = (frame("end"), with_step(&frame("e0"), ""));
    lesson.add_question(&Measure::new(Quantity::Fate, Some(Selection::Row(3))), &own).unwrap();
    let question = lesson.steps[1].question.clone().unwrap();
    let answers: Vec<_> = question
        .answers
        .iter()
        .map(|it| (it.text(&Wording::default()), it.because.get(Language::English).contains("lateness")))
        .collect();
    assert_eq!(
        (answers, question.is_right(0)),
        (vec![("It is counted".to_owned(), false), ("It is too late, and is left out".to_owned(), true)], true)
    );

    lesson
        .use_frame(Some(0), &Frame { scenario: own.scenario.with(Setting::Lateness(0), 0), ..frame("e0") }, true)
        .unwrap();
    assert!(faults(&lesson).iter().any(|it| it.error.field == "steps[1].question.right"));
    lesson.check_afresh(1);
    assert_eq!((faults(&lesson), lesson.steps[1].question.as_ref().unwrap().is_right(1)), (vec![], true));
}

#[test]
fn taking_the_runs_numbers_corrects_the_sentence_or_leaves_it_marked() {
    for (written, delay_ms, corrected) in [
        ("The watermark is 7 now.", 2000, Some("The watermark is 6 now.")),
        ("The delay is 1 s, so the watermark is 7.", 7000, Some("The delay is 7 s, so the watermark is 1.")),
        ("The watermark is 7. Yes, 7.", 2000, None),
        ("The watermark is 7.", 9000, None),
        ("The watermark is 7.", 7500, Some("The watermark is 0.5.")),
    ] {
        let mut lesson = with_step(&frame("e3"), written);
        let delayed = Frame { scenario: frame("e3").scenario.with(Setting::Delay, delay_ms), ..frame("e3") };
        lesson.use_frame(Some(0), &delayed, true).unwrap();
        lesson.check_afresh(0);
        assert_eq!(
            (&*lesson.steps[0].text.en, faults(&lesson).is_empty()),
            (corrected.unwrap_or(written), corrected.is_some())
        );
    }
}

#[test]
fn a_step_at_a_rise_of_the_watermark_keeps_its_moment_when_the_delay_changes() {
    let rise = Frame { at: Anchor::Watermark { stage: 0, watermark_ms: 7000 }, ..frame("e0") };
    let mut lesson = with_step(&rise, "The watermark is 7.");
    lesson.add_step(frame("e4").as_step(), &frame("e4")).unwrap();
    lesson
        .use_frame(Some(1), &Frame { scenario: rise.scenario.with(Setting::Delay, 2000), ..frame("e4") }, true)
        .unwrap();
    lesson.check_afresh(0);
    assert_eq!((&*lesson.steps[0].text.en, faults(&lesson)), ("The watermark is 6.", vec![]));
}

#[test]
fn a_false_fact_that_the_sentence_gives_in_words_stays_marked() {
    let mut lesson = with_step(&frame("e3"), "The watermark is 7.");
    lesson.steps[0].text = Translated::any("The watermark is seven.");
    let delayed = Frame { scenario: frame("e3").scenario.with(Setting::Delay, 2000), ..frame("e3") };
    lesson.use_frame(Some(0), &delayed, true).unwrap();
    lesson.check_afresh(0);
    assert_eq!(faults(&lesson).len(), 1);
}

#[test]
fn a_question_points_at_its_event_and_keeps_its_moment_when_the_delay_changes() {
    let scenario = r#"{"events": [{"time": 2000}, {"time": 6000}, {"time": 9000}, {"time": 2000}],
        "watermarks": {"delay": 2000, "every_events": 1}, "windows": [{"type": "tumbling", "size": 5000}]}"#;
    let at = Anchor::Watermark { stage: 0, watermark_ms: 3999 };
    let own = Frame { scenario: Scenario::from_json(scenario).unwrap(), at, ..frame("e0") };
    let mut lesson = with_step(&Frame { at: Anchor::Start, ..own.clone() }, "");
    lesson.add_question(&Measure::new(Quantity::Fate, Some(Selection::Row(3))), &own).unwrap();
    let step = &lesson.steps[1];
    assert!(step.text.get(Language::English).starts_with("What happens to the event at"), "{:?}", step.text);
    assert_eq!(step.select, Some(Selection::Row(3)));
    assert!(step.question.as_ref().unwrap().answers.iter().all(|it| it.because.get(Language::English).is_empty()));

    let longer = Frame { scenario: own.scenario.with(Setting::Delay, 3000), at: Anchor::Start, ..own };
    lesson.use_frame(Some(0), &longer, true).unwrap();
    assert_eq!(faults(&lesson), []);
}

#[test]
fn whatever_is_pointed_at_in_an_example_gives_a_sound_lesson() {
    let mut asked = 0;
    for example in examples() {
        let run = simulate(&example.scenario(Language::English)).unwrap();
        for step in (0..run.last_step()).step_by(run.last_step() as usize / 7 + 1) {
            for measure in Subject::of_step(&run, step).map(|it| askable(&run, step, it)).unwrap_or_default() {
                let mut lesson = new_lesson(run.scenario());
                lesson
                    .add_question(
                        &measure,
                        &Frame { scenario: run.scenario().clone(), at: run.anchor_of_step(step), ..frame("e0") },
                    )
                    .unwrap();
                assert_eq!(
                    open(&lesson_file(&lesson).to_string()).map(|it| it[0].steps.clone()),
                    Ok(lesson.steps),
                    "{} {measure:?}",
                    example.id
                );
                asked += 1;
            }
        }
    }
    assert!(asked > 100, "{asked}");
}

#[test]
fn the_solver_finds_the_nearest_solution_or_says_that_there_is_none() {
    let (own, mut lesson) = (frame("end"), with_step(&frame("e0"), ""));
    lesson.add_challenge(&own).unwrap();
    let challenge = lesson.challenge.as_mut().unwrap();
    challenge.controls.push(slider(&own.scenario, Setting::Lateness(0)));
    challenge.goals.push(goal(&own.scenario, GOALS[0], Bound::AtMost, Value::Number(0.0)));
    // The event at 4 s comes under the watermark 11, and its window's last instant is 4.999 s.
    assert_eq!((solve(challenge, &own.scenario), challenge.solution()), (Solution::Found, vec![7000]));
    challenge.goals.push(goal(&own.scenario, GOALS[3], Bound::Exactly, Value::Number(0.0)));
    assert_eq!(solve(challenge, &own.scenario), Solution::None);
    assert_eq!(faults(&lesson).len(), 1);
}
