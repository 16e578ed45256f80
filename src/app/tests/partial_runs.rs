//! The picture that is shown while a slow run is awaited.

use super::browser::*;
use crate::{
    app::*,
    explain::Subject,
    scenario::{Anchor, Edit, RowEdit, Setting},
};

const SIZE: Setting = Setting::Size(0);

fn resting_at(row: u32) -> Tab {
    let mut tab = Tab::with_file(large_stream());
    tab.does(Action::SeekAnchor(Anchor::Event(row)));
    tab
}

/// Says where its run is among the pending effects.
fn resize(tab: &mut Tab, size_ms: i64) -> usize {
    tab.send(Action::Edit(Edit::Set(SIZE, size_ms)));
    tab.pending.iter().rposition(is_run).unwrap()
}

fn ahead() -> Tab {
    let mut tab = resting_at(8);
    let run = resize(&mut tab, 20_000);
    tab.answer_partly(run);
    assert!(tab.state.model.is_picture_ahead());
    tab
}

fn pictured_size(tab: &Tab) -> Option<i64> {
    tab.state.model.pictured_run().scenario().get(SIZE)
}

#[test]
fn the_picture_changes_first_and_the_whole_run_keeps_its_step_and_selection() {
    let mut tab = ahead();
    assert_eq!((pictured_size(&tab), tab.state.model.run.scenario().get(SIZE)), (Some(20_000), Some(2000)));
    let (step, window) = (tab.state.model.partial.as_ref().unwrap().step, Some(Subject::Window { stage: 0, id: 0 }));
    assert_ne!(step, tab.state.playback.step());
    tab.send(Action::SelectPictured(window));
    assert_eq!(tab.state.model.pictured_selection(), window);
    tab.settle();
    let model = &tab.state.model;
    assert!(model.is_run_fresh() && model.partial.is_none());
    assert_eq!((tab.state.playback.step(), model.selection), (step, window));
}

#[test]
fn an_older_run_does_not_take_the_picture_back() {
    let mut tab = resting_at(8);
    let (older, newer) = (resize(&mut tab, 3000), resize(&mut tab, 4000));
    tab.answer_partly(newer);
    tab.answer_partly(older);
    assert_eq!(pictured_size(&tab), Some(4000));
    tab.answer(older, false);
    assert!(pictured_size(&tab) == Some(4000) && tab.state.model.is_picture_ahead());
    resize(&mut tab, 5000);
    assert!(pictured_size(&tab) == Some(4000) && !tab.state.model.is_picture_ahead());
}

#[test]
fn a_partial_run_goes_when_it_cannot_show_what_is_asked_for() {
    let moved = Edit::Row(0, RowEdit::Times { time_ms: Some(1), arrival_ms: None });
    let actions = [
        Action::Step { forward: true },
        Action::PlayOrPause,
        Action::SeekAnchor(Anchor::Event(12)),
        Action::Show(View::TwoClocks),
        Action::Edit(moved),
        Action::CancelRun,
        Action::Undo,
    ];
    for (position, action) in actions.into_iter().enumerate() {
        let mut tab = ahead();
        tab.send(action);
        assert_eq!(pictured_size(&tab), Some(2000), "action {position}");
    }
    let mut tab = ahead();
    tab.answer_first(is_run, true);
    assert_eq!(pictured_size(&tab), Some(2000));
}

#[test]
fn none_is_asked_for_near_the_end_of_the_stream() {
    let mut tab = resting_at(18);
    let run = resize(&mut tab, 20_000);
    assert!(matches!(tab.pending[run], Effect::Run { through_ms: None, .. }));
}

#[test]
fn a_reload_during_a_run_keeps_the_moment_of_a_step_that_the_new_run_lacks() {
    let mut tab = resting_at(8);
    tab.send(Action::Seek(tab.state.model.run.stage(0_u8).firings()[1].step));
    let clock_ms = |tab: &Tab| tab.state.model.run.clock_ms(tab.state.playback.step());
    let before_ms = clock_ms(&tab);
    resize(&mut tab, 20_000);
    tab.answer_first(is_save, false);
    tab.write_address();
    tab.reload();
    tab.settle();
    assert_eq!((tab.get(SIZE), clock_ms(&tab), &tab.state.model.notice), (20_000, before_ms, &None));
}
