use serde_json::{Value, json};

use crate::{
    scenario::{Named, Setting},
    studio::exercises::*,
    text::{Language, Wording},
};

/// Each idea's rule as a student would apply it, in whole seconds and without the engine.
fn on_paper(exercise: &Exercise) -> i64 {
    let (scenario, events) = (exercise.scenario(), &exercise.scenario().events);
    let seconds = |setting| scenario.get(setting).unwrap_or(0) / 1000;
    let (size, delay, times): (_, _, Vec<i64>) = (
        seconds(Setting::Size(0)),
        seconds(Setting::Delay),
        events.ids().map(|id| events.time_ms(id) / 1000).collect(),
    );
    let watermark_before = |at: usize| times[..at].iter().max().map_or(i64::MIN, |it| it - delay);
    let side = |source| events.ids().filter(move |&id| events.source(id) == source).map(|id| id as usize);
    match exercise.ask {
        Ask::FrameOf(time_ms) => {
            times.iter().filter(|&it| (0..=seconds(Setting::Range(0))).contains(&(time_ms / 1000 - it))).count() as i64
        }
        Ask::Pairs => {
            let distances = side(0).flat_map(|left| side(1).map(move |right| (left, right)));
            distances
                .filter(|&(left, right)| (0..=seconds(Setting::Upper(0))).contains(&(times[right] - times[left])))
                .count() as i64
        }
        Ask::VersionOf(id) => {
            side(1).filter(|&it| times[it] <= times[id as usize]).max_by_key(|&it| times[it]).unwrap() as i64
        }
        Ask::CountOf(bounds) => {
            times.iter().filter(|&it| (bounds.start_ms..bounds.end_ms).contains(&(it * 1000))).count() as i64
        }
        Ask::FiredBy(_) => times.iter().position(|it| it - delay >= size).unwrap() as i64,
        Ask::Dropped => (0..times.len())
            .filter(|&at| watermark_before(at) >= (times[at] / size + 1) * size + seconds(Setting::Lateness(0)))
            .count() as i64,
        Ask::Sessions => times
            .iter()
            .filter(|&&one| times.iter().all(|&other| other >= one || one - other > seconds(Setting::Gap(0))))
            .count() as i64,
        Ask::Watermark => {
            let rows_of = |source| events.ids().filter(move |&id| usize::from(events.source(id)) == source);
            let timeout = scenario.get(Setting::IdleAfter).map_or(99, |it| it / 1000);
            let active =
                (0..scenario.sources).filter(|&source| 6 - i64::from(rows_of(source).next_back().unwrap()) < timeout);
            active.map(|source| rows_of(source).map(|id| times[id as usize]).max().unwrap() - delay).min().unwrap()
        }
    }
}

#[test]
fn every_exercise_has_the_answer_worked_out_on_paper_and_a_trap() {
    for &idea in Idea::ALL {
        let all: Vec<Exercise> = (0..150).map(|seed| Exercise::new(idea, seed)).collect();
        for exercise in &all {
            let (name, (mistake, wrong)) = (format!("{idea:?} {}", exercise.seed), exercise.traps[0]);
            assert_eq!(i64::from(exercise.right), on_paper(exercise), "{name}");
            assert!(wrong != exercise.right && exercise.mistake(wrong) == Some(mistake), "{name}");
            assert!(
                exercise.deciding_steps(wrong).count() > 1
                    && *exercise.deciding_steps(99).end() <= exercise.run.last_step(),
                "{name}"
            );
        }
        assert!(all.iter().filter(|it| it.right == all[0].right).count() < 135, "{idea:?} can be guessed");
    }
}

#[test]
fn a_seed_a_link_and_a_code_mean_what_they_did() {
    let frozen: Value = serde_json::from_str(include_str!("../../../tests/frozen/homework-v1.json")).unwrap();
    let of_joins: Value = serde_json::from_str(include_str!("../../../tests/frozen/exercises-joins-v1.json")).unwrap();
    for (idea, seed) in Idea::ALL.iter().flat_map(|&idea| (0..4).map(move |seed| (idea, seed))) {
        let exercise = Exercise::new(idea, seed);
        let name = format!("{} {seed}", idea.name());
        let own = frozen["exercises"].get(&name).unwrap_or(&of_joins[&name]);
        assert_eq!(crate::Scenario::from_json(&own["scenario"].to_string()).as_ref(), Ok(exercise.scenario()));
        assert_eq!(own["right"], exercise.right);
    }
    let marks =
        Marks::of(Homework::parse(frozen["homework"].as_str().unwrap()).unwrap(), frozen["code"].as_str().unwrap());
    assert_eq!(
        (marks.students[0].name.as_str(), json!(marks.students[0].by_idea)),
        ("李雷 07", frozen["by_idea"].clone())
    );
}

fn homework() -> Homework {
    Homework::new(&[Idea::Windows, Idea::Late], 4, 123_456).unwrap()
}

/// `R` is right, `T` falls into the trap, and `X` is wrong in no known way.
fn code(name: &str, answers: &str) -> String {
    let answer = |(kind, position)| {
        let exercise = homework().exercise(name, position);
        if kind == 'R' {
            exercise.right
        } else if kind == 'T' {
            exercise.traps[0].1
        } else {
            99
        }
    };
    HandIn { answers: answers.chars().zip(0..).map(answer).collect(), ..HandIn::new(homework(), name) }.code()
}

#[test]
fn marks_count_by_student_and_idea_and_name_what_is_amiss() {
    let other = HandIn::new(Homework::new(&[Idea::Late], 4, 123_456).unwrap(), "Eve").code();
    let (ann, cy) = (code("Ann", "RTRR"), code("Cy", "RRRR"));
    let text = [
        format!("Dear teacher, here: {ann}."),
        format!("{}\n{}", &code("=Bo", "TXT")[..20], &code("=Bo", "TXT")[20..]),
        code(" ａｎｎ", "RT"),
        other,
        cy[..cy.len() - 3].to_owned(),
        code("Di", "TRRR"),
        code("di", "RRRR"),
    ];
    let marks = Marks::of(homework(), &text.join("\n"));
    assert_eq!(
        marks.csv(&Wording::default()),
        "\u{FEFF}student,right,questions,answered,windows,late,note\n'=Bo,0,4,3,0,0,\nAnn,3,4,4,2,1,\nDi,3,4,4,1,2,two codes\ndi,4,4,4,2,2,two codes\n"
    );
    assert_eq!(
        marks.notes.iter().map(|it| it.message().id).collect::<Vec<_>>(),
        ["marks-repeated", "marks-other", "marks-damaged", "marks-differs"]
    );
    let commonest = &marks.mistakes[0];
    assert_eq!(
        (commonest.count, Exercise::new(commonest.idea, commonest.seed).mistake(commonest.answer)),
        (3, Some(crate::studio::mistake::Mistake::EndInside))
    );
    assert_eq!(Marks::homework_of(&text.join("\n")), Some(homework()));
}

#[test]
fn a_code_is_read_even_if_other_text_touches_it() {
    let marks = Marks::of(homework(), &format!("{}{}thanks", code("Ann", "RTRR"), code("Bo", "RRRR")));
    assert_eq!((marks.students.len(), marks.notes), (2, vec![]));
}

#[test]
fn a_code_is_read_as_chat_and_mail_leave_it() {
    let own = code("Ann Longname", "RRRR");
    let (body, [first, second, third]) = (&own[4..], [&own[..9], &own[9..27], &own[27..]]);
    for text in [
        format!("Ann: M1-{body}"),
        format!("Ann: Tm1-{body} thanks"),
        format!("TM1–{body}"),
        format!("Does it start with TM1-? {}", own.replace('-', "\\-")),
        format!("{first}\u{200B}{second}{third}").replace('-', "\u{2011}"),
        format!("{first}\n{second}\n{third}\nBye"),
        format!("> {first}\n>\n> {second}\n\n> {third}"),
    ] {
        let marks = Marks::of(homework(), &text);
        assert_eq!((marks.students.len(), marks.notes), (1, vec![]), "{text}");
    }
    let cut = Marks::of(homework(), &format!("Ann: Tm1-{}", &body[..20]));
    assert_eq!(Vec::from_iter(cut.notes.iter().map(|it| it.message().id)), ["marks-damaged"]);
}

#[test]
fn marking_an_event_that_is_not_dropped_is_noticed() {
    let exercise = Exercise::new(Idea::Late, 0);
    let dropped = exercise.scenario().events.ids().filter(|&id| !exercise.are_other_events(&[id]));
    assert_eq!(dropped.count(), exercise.right as usize);
}

#[test]
fn a_changed_character_never_gives_another_code_or_homework() {
    let (code, link) = (code("Ann", "RTRR"), homework().to_string());
    for at in 0..code.len() {
        let changed =
            format!("{}{}{}", &code[..at], if code[at..].starts_with('A') { 'Q' } else { 'A' }, &code[at + 1..]);
        assert_eq!((HandIn::parse(&changed), HandIn::parse(&code[..at])), (None, None));
    }
    assert!((0..link.len()).all(|end| Homework::parse(&link[..end]).is_none()));
}

#[test]
fn only_the_key_of_a_worksheet_has_its_answers() {
    let wording = Wording { language: Language::English, ..Wording::default() };
    let [sheet, key] = [false, true].map(|is_key| worksheet(homework(), &wording, is_key));
    assert_eq!(
        [&sheet, &key].map(|it| (it.matches("<li>").count(), it.contains("wrong answer"))),
        [(4, false), (4, true)]
    );
    assert!(key.contains(&format!("count? <b>{}</b>", homework().exercise("", 0).right)));
}
