//! A browser as far as the state can tell: storage, a history, and effects that end when a test says so.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    app::*,
    course::{LESSONS_FILE, examples},
    run::{simulate, simulate_with_progress},
    scenario::{Anchor, Edit, Events, Row, Scenario, Setting, Stage, Watermarks, Windows, link::Link},
    scene::Theme,
    text::{Language, msg},
};

/// Longer streams go to the worker here, so that tests of large runs need no large streams.
pub const MOST_RUN_AT_ONCE: usize = 15;
pub const SECRET_KEY: &str = "secret";

#[derive(Default)]
pub struct Storage {
    pub drafts: BTreeMap<String, (DraftHeader, Scenario)>,
    pub is_full: bool,
    clock_ms: f64,
    tabs: u32,
}

pub struct Tab {
    pub state: State,
    pub storage: Rc<RefCell<Storage>>,
    /// Asked for, and not yet answered.
    pub pending: Vec<Effect>,
    pub stops: Vec<Address>,
    pub stop: usize,
    visits: u32,
}

/// Each event has a value of its own, by which it can be known wherever it moves.
pub fn stream(events: usize) -> Scenario {
    let row = |id: usize| Row::event(1000 * id as i64, 700 * (id ^ 3) as i64, SECRET_KEY, 100.0 + id as f64);
    let windows = Windows::Tumbling { size_ms: 2000, offset_ms: 0 };
    Scenario::new((0..events).map(row).collect::<Events>(), Some(Watermarks::after_each_event(0)), Stage::new(windows))
}

pub fn large_stream() -> Scenario {
    stream(MOST_RUN_AT_ONCE + 5)
}

pub fn example(id: &str) -> Scenario {
    examples().into_iter().find(|example| example.id == id).unwrap().scenario(Language::English)
}

pub fn link(fragment: &str) -> Address {
    Address { link: Link::parse(fragment), entry: None }
}

pub fn file(holds: FileHolds) -> Action {
    Action::OpenFile {
        file: UserFile { name: "mine".to_owned(), is_pasted: false, handle: Rc::new(holds) },
        may_hold_events: true,
    }
}

pub fn scenario_file(scenario: Scenario) -> Action {
    file(FileHolds::Scenario(scenario.into()))
}

fn start(storage: &RefCell<Storage>, address: Address) -> State {
    storage.borrow_mut().tabs += 1;
    State::new(Setup {
        tab: format!("tab{}", storage.borrow().tabs),
        address,
        language: Language::English,
        theme: Theme::Light,
        panels: Panels::default(),
        solved: Default::default(),
        run_briefly: |scenario| (scenario.events.len() <= MOST_RUN_AT_ONCE).then(|| simulate(scenario)),
        prefers_reduced_motion: true,
        does_storage_expire: false,
    })
}

impl Tab {
    /// A first visit, once it has settled.
    pub fn new() -> Self {
        Self::at(&Rc::default(), link(""))
    }

    pub fn at(storage: &Rc<RefCell<Storage>>, address: Address) -> Self {
        let state = start(storage, address.clone());
        let mut tab =
            Self { state, storage: storage.clone(), pending: Vec::new(), stops: vec![address], stop: 0, visits: 0 };
        tab.take_effects();
        tab.settle();
        tab
    }

    /// A first visit in which a file of the user's has been opened and saved.
    pub fn with_file(scenario: Scenario) -> Self {
        let mut tab = Self::new();
        tab.does(scenario_file(scenario));
        tab
    }

    /// The same address, copied into another tab of this browser.
    pub fn second(&self) -> Self {
        Self::at(&self.storage, link(&self.fragment()))
    }

    pub fn fragment(&self) -> String {
        self.stops[self.stop].link.fragment()
    }

    /// Leaves its effects unanswered.
    pub fn send(&mut self, action: Action) {
        self.send_quickly(action);
        self.write_address();
    }

    /// As when the browser does not yet allow another write of the address.
    pub fn send_quickly(&mut self, action: Action) {
        let before = self.state.clone();
        _ = self.state.apply(action);
        self.take_effects();
        if self.state.model.visits != before.model.visits {
            self.write(&before);
            self.write_address();
        }
    }

    /// Sends it, and answers everything.
    pub fn does(&mut self, action: Action) {
        self.send(action);
        self.settle();
    }

    pub fn set(&mut self, setting: Setting, value: i64) {
        self.does(Action::Edit(Edit::Set(setting, value)));
    }

    pub fn open(&mut self, scenario: Scenario) {
        self.does(Action::Open(scenario, Anchor::Start, None));
    }

    pub fn get(&self, setting: Setting) -> i64 {
        self.state.model.scenario().get(setting).unwrap()
    }

    pub fn values(&self) -> Vec<f64> {
        self.state.model.scenario().events.main_columns().3.to_vec()
    }

    /// A setting of each stored draft, sorted.
    pub fn stored(&self, setting: Setting) -> Vec<i64> {
        let mut values: Vec<_> = self.storage.borrow().drafts.values().filter_map(|(_, it)| it.get(setting)).collect();
        values.sort_unstable();
        values
    }

    fn take_effects(&mut self) {
        // A stopped worker may still have a reply on its way, so only a save is taken back.
        for effect in self.state.take_effects() {
            match effect {
                Effect::StopSave(stopped) => {
                    self.pending.retain(|it| !matches!(it, Effect::Save(request, _) if *request == stopped))
                }
                other => self.pending.push(other),
            }
        }
    }

    pub fn write_address(&mut self) {
        self.write(&self.state.clone());
    }

    fn write(&mut self, state: &State) {
        let Some(address) = state.address() else { return };
        if std::mem::replace(&mut self.visits, state.model.visits) == self.visits {
            self.stops[self.stop] = address;
        } else {
            self.push(address);
        }
    }

    fn push(&mut self, address: Address) {
        self.stop += 1;
        self.stops.splice(self.stop.., [address]);
    }

    pub fn follow(&mut self, fragment: &str) {
        self.push(link(fragment));
        self.travel(0);
    }

    /// Back or Forward, where there is such a stop.
    pub fn travel(&mut self, stops: isize) {
        self.stop = self.stop.saturating_add_signed(stops).min(self.stops.len() - 1);
        self.visits = self.state.model.visits;
        self.send(Action::Follow(self.stops[self.stop].clone()));
    }

    /// What was under way is lost.
    pub fn reload(&mut self) {
        (self.state, self.visits) = (start(&self.storage, self.stops[self.stop].clone()), 0);
        self.pending.clear();
        self.take_effects();
    }

    pub fn settle(&mut self) {
        while !self.pending.is_empty() {
            self.answer(0, false);
        }
        self.write_address();
    }

    /// Answers the first effect of a kind.
    pub fn answer_first(&mut self, is_wanted: impl Fn(&Effect) -> bool, fails: bool) {
        self.answer(self.pending.iter().position(is_wanted).unwrap(), fails);
    }

    /// Sends the partial run that a pending effect asks for, if it does. Its whole run stays pending.
    pub fn answer_partly(&mut self, position: usize) {
        if let Effect::Run { request, scenario, through_ms: through_ms @ Some(_) } = self.pending[position].clone()
            && let Ok(run) = simulate_with_progress(&scenario, None, through_ms, &|_| {})
        {
            self.send_quickly(Action::Reply(request, Reply::PartialRun(Rc::new(run))));
        }
    }

    pub fn answer(&mut self, position: usize, fails: bool) {
        let effect = self.pending.remove(position);
        let reply = self.storage.borrow_mut().carry_out(effect, fails);
        reply.into_iter().for_each(|(request, reply)| self.send_quickly(Action::Reply(request, reply)));
    }
}

impl Storage {
    fn carry_out(&mut self, effect: Effect, fails: bool) -> Option<(RequestId, Reply)> {
        let outcome = if fails { Err(msg!("site-republished")) } else { Ok(()) };
        Some(match effect {
            Effect::Run { request, scenario, .. } => {
                (request, Reply::Run(outcome.map_err(Into::into).and_then(|()| simulate(&scenario).map(Rc::new))))
            }
            Effect::ReadFile { request, file, .. } => {
                (request, Reply::ReadFile(outcome.map(|()| file.handle.downcast_ref::<FileHolds>().unwrap().clone())))
            }
            Effect::LoadDraft(request, id) => {
                let wanted = self.drafts.values().filter(|(header, _)| id.as_ref().is_none_or(|id| *id == header.id));
                let latest = wanted.max_by(|a, b| a.0.saved_ms.total_cmp(&b.0.saved_ms));
                let read = latest.map(|(header, it)| (header.clone(), it.with_rows(it.events.rows())));
                (request, Reply::LoadDraft(outcome.map(|()| read).into()))
            }
            Effect::Save(request, save) => (request, Reply::Save(self.save(*save, fails))),
            Effect::ListDrafts(request) => (request, self.list()),
            Effect::DeleteDraft(request, id) => {
                self.drafts.remove(&id);
                (request, self.list())
            }
            Effect::LoadCourse(request, packed) => {
                let built_in = || Ok(crate::course::read_lessons(LESSONS_FILE).unwrap());
                let read = |()| packed.as_deref().map_or_else(built_in, crate::studio::read_packed);
                (request, Reply::LoadCourse(outcome.and_then(read).map(crate::app::Lessons::new)))
            }
            _ => return None,
        })
    }

    fn list(&self) -> Reply {
        Reply::ListDrafts(Some(self.drafts.values().map(|(header, _)| header.clone()).collect()))
    }

    fn save(&mut self, mut save: Save, fails: bool) -> SaveOutcome {
        if self.drafts.get(&save.header.id).is_some_and(|(stored, _)| !save.may_replace(stored)) {
            return SaveOutcome::Conflict;
        }
        if fails || self.is_full {
            return SaveOutcome::Failed;
        }
        self.drafts.retain(|id, (header, _)| save.moves_from.as_ref() != Some(id) || !save.may_replace(header));
        self.clock_ms += 1.0;
        save.header.saved_ms = self.clock_ms;
        self.drafts.insert(save.header.id.clone(), (save.header, save.scenario));
        SaveOutcome::Saved
    }
}

pub fn is_run(effect: &Effect) -> bool {
    matches!(effect, Effect::Run { .. })
}

pub fn is_save(effect: &Effect) -> bool {
    matches!(effect, Effect::Save(..))
}
