//! Lessons, and the document that waits behind them.

use super::browser::*;
use crate::{
    app::*,
    explain::Subject,
    scenario::{Edit, Setting},
};

const SIZE: Setting = Setting::Size(0);

fn in_lesson() -> Tab {
    let mut tab = Tab::new();
    tab.set(SIZE, 7000);
    [Action::Seek(5), Action::Show(View::TwoClocks), Action::SelectRow(2)].into_iter().for_each(|it| tab.does(it));
    tab.does(Action::GoTo(Page::Lessons));
    tab.follow("lesson=tumbling");
    tab.settle();
    assert!(tab.state.model.shows_lesson());
    tab
}

#[test]
fn the_document_comes_back_from_a_lesson_as_it_was_left_even_after_a_reload() {
    for reloads in [false, true] {
        let mut tab = in_lesson();
        if reloads {
            tab.reload();
            tab.settle();
        }
        tab.does(Action::GoTo(Page::Playground));
        let model = &tab.state.model;
        assert_eq!((tab.get(SIZE), tab.state.playback.step()), (7000, 5));
        assert_eq!((model.place.view, model.selection), (View::TwoClocks, Some(Subject::Row(2))));
    }
}

#[test]
fn nothing_changes_the_document_while_it_is_out_of_sight() {
    let mut tab = in_lesson();
    for page in [None, Some(Page::Lessons), Some(Page::Data)] {
        page.into_iter().for_each(|page| tab.does(Action::GoTo(page)));
        tab.does(Action::Undo);
        tab.does(Action::Edit(Edit::RemoveAllRows));
    }
    tab.does(Action::GoTo(Page::Playground));
    assert_eq!((tab.get(SIZE), tab.values().len()), (7000, example("first-look").events.len()));
}

#[test]
fn back_retraces_the_screens() {
    let mut tab = in_lesson();
    tab.does(Action::Turn(1));
    tab.does(Action::OpenLessonInPlayground);
    let screens = [(); 3].map(|()| {
        tab.travel(-1);
        (tab.state.model.page, tab.state.model.lesson.as_ref().map(|visit| visit.screen))
    });
    assert_eq!(screens, [(Page::Lessons, Some(1)), (Page::Lessons, None), (Page::Playground, None)]);
    assert_eq!((tab.get(SIZE), tab.state.playback.step()), (7000, 5));
}

#[test]
fn a_lessons_address_has_the_step_only_once_the_student_has_moved() {
    let mut tab = in_lesson();
    assert_eq!(tab.fragment(), "lang=en&lesson=tumbling");
    tab.does(Action::Seek(tab.state.playback.step() + 2));
    assert_eq!(tab.second().state.playback.step(), tab.state.playback.step());
}

#[test]
fn a_solution_outlives_a_reload_and_cleared_progress_can_be_brought_back() {
    let mut tab = in_lesson();
    let solution =
        tab.state.model.open_lesson().map(|(all, index)| all[index].challenge.as_ref().unwrap().solution()).unwrap();
    tab.does(Action::Turn(usize::MAX));
    tab.does(Action::Attempt(solution));
    tab.reload();
    tab.settle();
    tab.does(Action::GoTo(Page::Lessons));
    assert!(tab.state.model.progress.solved.contains("tumbling"));
    tab.does(Action::ForgetProgress);
    assert!(tab.state.model.progress.solved.is_empty());
    tab.send(Action::Undo);
    assert!(matches!(&tab.pending[..], [Effect::KeepSolved(ids)] if *ids == ["tumbling"]));
}

#[test]
fn lessons_that_could_not_be_fetched_can_be_asked_for_again() {
    let mut tab = Tab::new();
    tab.follow("lesson=tumbling");
    tab.answer(0, true);
    assert!(matches!(tab.state.model.course, Course::Failed(_)));
    tab.does(Action::RetryLessons);
    assert!(tab.state.model.shows_lesson());
}

#[test]
fn a_dropped_lesson_plays_and_its_address_opens_it_for_someone_else() {
    let mut tab = Tab::new();
    tab.does(file(FileHolds::Lessons(crate::scenario::link::pack_any(include_bytes!(
        "../../../tests/frozen/lesson-v1.json"
    )))));
    tab.does(Action::Turn(1));
    let other = Tab::at(&Default::default(), link(&tab.fragment()));
    assert!(other.state.model.shows_lesson() && other.state.model.scenario() == tab.state.model.scenario());
    tab.travel(-1);
    assert_eq!((tab.state.model.page, tab.state.model.shows_lesson()), (Page::Playground, false));
}

#[test]
fn a_clicker_does_not_lead_out_of_a_teachers_single_lesson() {
    let mut tab = Tab::new();
    let packed = crate::scenario::link::pack_any(include_bytes!("../../../tests/frozen/lesson-v1.json"));
    tab.does(file(FileHolds::Lessons(packed)));
    (0..30).for_each(|_| tab.does(Action::Click { forward: true }));
    let (lessons, _) = tab.state.model.open_lesson().unwrap();
    assert_eq!((lessons.len(), tab.state.model.lesson.as_ref().unwrap().screen + 1), (1, lessons[0].screens()));
}
