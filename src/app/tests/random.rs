//! Random actions in two tabs of one browser. Replies come late, out of order or as failures, and storage fills up.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;

use super::browser::*;
use crate::{
    app::{content::Content, document::Document, draft::Revision, *},
    compare::Preset,
    explain::Subject,
    scenario::{Anchor, Arrives, Edit, HandoutPart, Named, RowEdit, Setting, Stage, Windows},
};

const VISITS: u64 = 200;
const ACTIONS_PER_VISIT: usize = 500;

struct Visit {
    random: Pcg32,
    tabs: [Tab; 2],
    /// Each latest state of a piece of work. It leaves the list when it is edited further, or given up on purpose.
    made: Vec<(Revision, Content)>,
    conflicts: usize,
}

#[test]
fn no_work_is_lost_and_no_picture_passes_for_fresh_in_100_000_actions() {
    let first_seed = std::env::var("TIDEMARK_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap() * VISITS);
    let mut conflicts = 0;
    for seed in first_seed..first_seed + VISITS {
        let first = Tab::with_file(large_stream());
        let tabs = [first.second(), first];
        let mut visit = Visit { random: Pcg32::seed_from_u64(seed), tabs, made: Vec::new(), conflicts: 0 };
        for action in 0..ACTIONS_PER_VISIT {
            let which = visit.random.random_range(0..2);
            visit.act(which);
            let name = format!("seed {seed}, action {action}");
            visit.assert_nothing_is_lost(&name);
            assert_picture_is_honest(&visit.tabs[which], &name);
            assert_undo_then_redo_changes_nothing(&visit.tabs[which].state, &name);
        }
        visit.assert_all_is_saved_in_the_end(seed);
        conflicts += visit.conflicts;
    }
    assert!(conflicts > 100, "the tabs met only {conflicts} times");
}

impl Visit {
    fn act(&mut self, which: usize) {
        let (random, tab) = (&mut self.random, &mut self.tabs[which]);
        let before = tab.state.model.clone();
        match random.random_range(0..200) {
            0..70 if !tab.pending.is_empty() => {
                (0..tab.pending.len()).filter(|_| random.random_bool(0.5)).for_each(|it| tab.answer_partly(it));
                tab.answer(random.random_range(0..tab.pending.len()), random.random_bool(0.1))
            }
            70..74 => tab.travel(*[-1, -1, -2, 1].choose(random).unwrap()),
            74 => tab.storage.borrow_mut().is_full = random.random_bool(0.3),
            75 if random.random_bool(0.3) => tab.follow("lesson=tumbling&step=3"),
            76 if random.random_bool(0.5) => return self.reload(which),
            77 => return self.delete_draft(which),
            78..82 => {
                let elsewhere = self.tabs[1 - which].fragment();
                self.tabs[which].follow(&elsewhere);
            }
            82..100 => tab.write_address(),
            _ => {
                let action = any_action(random, &before);
                let keeps_selection = matches!(
                    action,
                    Action::Undo | Action::Redo | Action::Edit(Edit::RemoveRows(_) | Edit::Shuffle { .. })
                );
                tab.send_quickly(action);
                let value = |model: &Model| Some(model.scenario().events.value(model.selected_row()?));
                assert!(!keeps_selection || [None, value(&before)].contains(&value(&tab.state.model)));
            }
        }
        let after = self.tabs[which].state.model.clone();
        for document in after.documents().filter(|document| document.is_unsaved()) {
            let earlier = before.documents().find(|earlier| earlier.number == document.number);
            self.conflicts += usize::from(earlier.is_some_and(|earlier| earlier.id != document.id));
            if earlier.is_none_or(|earlier| earlier.revision != document.revision) {
                // A reload that finishes a save is an edit of what storage has.
                let replaced = earlier.map(|it| it.revision.clone()).or_else(|| document.stored_revision());
                self.made.retain(|(revision, _)| Some(revision) != replaced.as_ref());
                self.made.push((document.revision.clone(), document.content().clone()));
            }
        }
    }

    /// What is not saved may be lost only after a warning, or where storage is full and the history holds it.
    fn reload(&mut self, which: usize) {
        let tab = &mut self.tabs[which];
        tab.write_address();
        let before = tab.state.model.clone();
        let is_recoverable = |it: &Document| it.is_in_address() && before.save_status() == SaveStatus::NotSaved;
        for document in before.documents().filter(|document| document.is_unsaved()) {
            assert!(before.is_work_at_risk() || is_recoverable(document));
            self.made.retain(|(revision, _)| *revision != document.revision);
        }
        tab.reload();
    }

    fn delete_draft(&mut self, which: usize) {
        let tab = &mut self.tabs[which];
        let Some(id) = tab.state.model.drafts().choose(&mut self.random).map(|draft| draft.id.clone()) else { return };
        let in_memory = tab.state.model.documents().filter(|it| it.id == id).map(|it| it.revision.clone());
        let stored = tab.storage.borrow().drafts.get(&id).map(|(header, _)| header.revision());
        let given_up: Vec<Revision> = in_memory.chain(stored).collect();
        self.made.retain(|(revision, _)| !given_up.contains(revision));
        tab.send_quickly(Action::DeleteDraft(id));
        tab.answer_first(|effect| matches!(effect, Effect::DeleteDraft(..)), false);
    }

    fn is_stored(&self, (revision, content): &(Revision, Content)) -> bool {
        let drafts = &self.tabs[0].storage.borrow().drafts;
        let holds_it =
            |(header, scenario): &(DraftHeader, _)| header.content(Clone::clone(scenario)).as_ref() == Ok(content);
        drafts.values().any(|(header, scenario)| header.revision() == *revision && *scenario == content.scenario)
            || drafts.values().any(holds_it)
    }

    /// Memory counts only where the tab knows that it is the one copy, and so lists it and goes on saving it.
    fn assert_nothing_is_lost(&self, name: &str) {
        for made in &self.made {
            let mut documents = self.tabs.iter().flat_map(|tab| tab.state.model.documents());
            assert!(
                documents.any(|it| it.is_unsaved() && it.revision == made.0) || self.is_stored(made),
                "{name}: {:?}",
                made.0
            );
        }
    }

    fn assert_all_is_saved_in_the_end(&mut self, seed: u64) {
        self.tabs[0].storage.borrow_mut().is_full = false;
        for tab in &mut self.tabs {
            tab.settle();
            tab.does(Action::RetrySaving);
            assert!(!tab.state.model.is_work_at_risk() && tab.state.model.opening.is_none(), "seed {seed}");
        }
        let pieces = self.made.iter().filter(|made| !self.is_stored(made));
        assert_eq!(pieces.count(), 0, "seed {seed}");
    }
}

fn assert_picture_is_honest(tab: &Tab, name: &str) {
    let (model, step) = (&tab.state.model, tab.state.playback.step());
    match model.run_status {
        RunStatus::Fresh => assert!(model.has_run && model.run.scenario().runs_like(model.scenario()), "{name}"),
        RunStatus::Waiting { latest, .. } => {
            assert!(
                tab.pending.iter().any(|it| matches!(it, Effect::Run { request, .. } if *request == latest)),
                "{name}"
            );
        }
        RunStatus::Cancelled | RunStatus::Failed(_) => {}
    }
    assert!(step <= model.run.last_step(), "{name}");
    if let Some(partial) = &model.partial {
        assert!(
            matches!(model.run_status, RunStatus::Waiting { .. }) && partial.step < partial.run.last_step(),
            "{name}"
        );
        assert!(!model.is_picture_ahead() || partial.run.scenario().runs_like(model.scenario()), "{name}");
        assert!(partial.run.scenario().events == model.scenario().events, "{name}");
    }
    assert!(model.selection.is_none_or(|subject| subject.selection(&model.run).is_some()), "{name}");
    assert!(model.selected_row().is_none_or(|id| (id as usize) < model.scenario().events.len()), "{name}");
    // Only the user's files have this key.
    let link = &tab.stops[tab.stop].link;
    assert!(["at", "select"].iter().all(|name| !link.get(name).unwrap_or_default().contains(SECRET_KEY)), "{name}");
    assert!(!model.document.is_private || !model.document.is_in_address(), "{name}");
}

fn assert_undo_then_redo_changes_nothing(state: &State, name: &str) {
    if state.model.shows_document() && state.model.can_undo() {
        let mut copy = state.clone();
        [Action::Undo, Action::Redo].into_iter().for_each(|action| copy.apply(action).unwrap());
        assert!(
            copy.model.content() == state.model.content() && copy.model.can_redo() == state.model.can_redo(),
            "{name}"
        );
    }
}

fn any_action(random: &mut Pcg32, model: &Model) -> Action {
    // Some are past the end, as those of an old picture can be.
    let row = random.random_range(0..model.scenario().events.len() as u32 + 2);
    let rows = *[3, MOST_RUN_AT_ONCE, MOST_RUN_AT_ONCE + 2].choose(random).unwrap();
    let (small, setting) = (random.random_range(0..4), *[Setting::Size(0), Setting::Delay].choose(random).unwrap());
    let value = 500 * random.random_range(0..9);
    match random.random_range(0..60) {
        0..6 => Action::Edit(Edit::Set(setting, value)),
        6..9 => Action::Adjust(Gesture::Slider(setting), Edit::Set(setting, value)),
        9 => Action::Adjust(Gesture::Typing(HandoutPart::Notes), Edit::Text(HandoutPart::Notes, value.to_string())),
        10..12 => Action::Edit(Edit::RemoveRows(vec![row])),
        12 => Action::EditAsShown(Edit::RemoveRows(vec![row])),
        13..16 => Action::Edit(Edit::AddRow {
            source: 0,
            key: Some("new".into()),
            time_ms: value,
            arrives: Arrives::AtSlot(row as usize),
        }),
        16 => Action::Edit(Edit::Shuffle { seed: random.random() }),
        17 if small == 0 => Action::Edit(Edit::RemoveAllRows),
        17 if small == 1 => Action::Edit(Edit::AddStage(Stage::new(Windows::Tumbling { size_ms: 4000, offset_ms: 0 }))),
        17 => Action::Edit(Edit::RemoveStage(1)),
        18..20 => Action::Grab(Some(row).filter(|_| small > 0)),
        20..22 => Action::Drag(Edit::Row(row, RowEdit::Move { slot: 3 * small, source: 0 })),
        22 => Action::Drag(Edit::Set(setting, value)),
        23 => Action::Release,
        24..29 => Action::Undo,
        29..32 => Action::Redo,
        32 => Action::Compare(CompareAction::Choose(small)),
        33 => Action::Compare(
            [CompareAction::Copy, CompareAction::Remove, CompareAction::Preset(Preset::Clocks)][small % 3],
        ),
        34 => Action::SetTarget(format!("{small}%")),
        35..37 => Action::Select(Some(Subject::Row(row))),
        37 => Action::Select(Some(Subject::Window { stage: small / 3, id: row / 3 })),
        38 => Action::Select(Some(Subject::Result { stage: small / 3, id: row / 3 })),
        39 => Action::SelectRow(row),
        40..42 => Action::Seek(3 * row),
        42 => [Action::PlayOrPause, Action::Step { forward: true }, Action::SeekAnchor(Anchor::End)][small % 3].clone(),
        55 if small == 0 => Action::TypeLine { line: "new:3=7 W2".to_owned(), replaces: row == 0 },
        56 => [Action::Click { forward: small > 0 }, Action::Jump { forward: small > 1 }][row as usize % 2].clone(),
        43 => Action::Advance { seconds: 2.0 },
        44 => [Action::CancelRun, Action::RetryRun, Action::CancelOpening, Action::RetrySaving][small].clone(),
        45 => {
            let public = stream(rows);
            let rows = public
                .events
                .rows()
                .map(|row| crate::scenario::Row::event(row.arrival_ms, row.time_ms, "a", row.arrival_ms as f64));
            Action::Open(public.with_rows(rows), Anchor::Start, View::ALL.choose(random).copied())
        }
        46 if small == 0 => file(FileHolds::Events),
        46 => scenario_file(stream(rows)),
        47 => Action::OpenImport(stream(rows), Anchor::End, View::Tune),
        48 => Action::ListDrafts,
        49..52 => model.drafts().choose(random).map_or(Action::ListDrafts, |draft| Action::OpenDraft(draft.id.clone())),
        52 if small == 0 => Action::GoTo(*Page::ALL.choose(random).unwrap()),
        53 => [Action::Turn(row as usize), Action::Answer(Answer::Passed), Action::Attempt(vec![value])][small % 3]
            .clone(),
        54 => Action::OpenLessonInPlayground,
        _ if model.page != Page::Playground => Action::GoTo(Page::Playground),
        _ => Action::Edit(Edit::Row(row, RowEdit::Times { time_ms: Some(value), arrival_ms: None })),
    }
}
