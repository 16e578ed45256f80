//! Owns the state. It applies each action at once, and then starts the effects that the action asked for.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use gloo::{
    events::{EventListener, EventListenerOptions},
    file::File,
    timers::{callback::Timeout, future::TimeoutFuture},
    utils::window,
};
use js_sys::Date;
use wasm_bindgen::JsCast;
use web_sys::{BeforeUnloadEvent, Element, Event};
use yew::{Callback, TargetCast, platform::spawn_local};

use super::{
    address::{self, AddressWriter, PERIOD_MS},
    database, preferences, reading,
};
use crate::{
    app::{Action, Address, Effect, Gesture, Reply, RequestId, Save, SaveOutcome, Setup, State},
    run::simulate_briefly,
    scenario::Error,
    text::Language,
    ui::{
        browser,
        parts::Part,
        scenario_blob::scenario_blob,
        site_files,
        worker::{Runners, Worker},
    },
};

/// The rest between two saves, so that a drag does not write with every move.
const SAVE_REST_MS: f64 = 150.0;

pub struct Runtime {
    this: Weak<Self>,
    state: RefCell<State>,
    on_change: RefCell<Callback<()>>,
    address: RefCell<AddressWriter>,
    address_timer: Cell<Option<Timeout>>,
    /// Counts the addresses that the browser has gone to, so that only the latest is followed.
    arrivals: Cell<u32>,
    runners: Rc<Runners>,
    /// Of the file or the draft that is being read.
    reader: Cell<Option<Worker>>,
    last_save_ms: Cell<f64>,
    stopped_saves: RefCell<Vec<RequestId>>,
}

impl Runtime {
    pub async fn start() -> Rc<Self> {
        let chosen = site_files::first_language();
        let loaded = site_files::load_first_messages(chosen).await;
        if loaded.is_err() && site_files::load_first_messages(Language::English).await.is_err() {
            wasm_bindgen::throw_str("en.ftl");
        }
        // The screen then appears whole. If the part fails, its pieces say so.
        if let Some(part) =
            Part::needed_at_start().or_else(|| reading::needs_rest(&address::read().link).then_some(Part::Rest))
        {
            _ = part.load().await;
        }
        // The reader may have gone elsewhere while that was fetched.
        let address = address::read();
        let state = State::new(Setup {
            tab: format!("{:011x}{:08x}", Date::now() as u64, (js_sys::Math::random() * f64::from(u32::MAX)) as u32),
            address,
            language: if loaded.is_ok() { chosen } else { Language::English },
            theme: preferences::theme(),
            panels: preferences::panels(),
            solved: preferences::solved(),
            run_briefly: simulate_briefly,
            prefers_reduced_motion: browser::prefers_reduced_motion(),
            does_storage_expire: browser::is_webkit(),
        });
        let runtime = Rc::new_cyclic(|this: &Weak<Self>| {
            let runtime = this.clone();
            let send = move |action| runtime.upgrade().map_or((), |runtime| runtime.send(action));
            Self {
                this: this.clone(),
                state: RefCell::new(state),
                on_change: RefCell::default(),
                address: RefCell::default(),
                address_timer: Cell::default(),
                arrivals: Cell::default(),
                runners: Runners::new(Callback::from(send)),
                reader: Cell::default(),
                last_save_ms: Cell::default(),
                stopped_saves: RefCell::default(),
            }
        });
        runtime.listen();
        runtime.perform_effects();
        runtime.write_address();
        loaded.unwrap_or_else(|cause| runtime.send(Action::Complain(cause)));
        runtime
    }

    pub fn state(&self) -> State {
        self.state.borrow().clone()
    }

    pub fn on_change(&self, callback: Callback<()>) {
        self.on_change.replace(callback);
    }

    pub fn send(&self, action: Action) {
        _ = self.try_send(action);
    }

    /// See [`State::apply`].
    pub fn try_send(&self, action: Action) -> Result<(), Error> {
        let (before, is_arrival, is_passing) = (self.state(), matches!(action, Action::Follow(_)), is_passing(&action));
        let outcome = self.state.borrow_mut().apply(action);
        self.perform_effects();
        let after = self.state();
        let is_visit = !is_arrival && after.model.visits != before.model.visits;
        if is_arrival {
            self.address.borrow_mut().arrive(&after);
        } else if is_visit {
            // Back must find the stop as it was left.
            self.address.borrow_mut().write(&before);
        }
        if is_visit || (!is_passing && self.address.borrow().may_write_now()) {
            self.write_address();
        } else {
            let runtime = self.shared();
            self.address_timer.set(Some(Timeout::new(PERIOD_MS, move || runtime.write_address())));
        }
        if !Rc::ptr_eq(&before.model, &after.model) || before.playback != after.playback {
            self.on_change.borrow().clone().emit(());
        }
        outcome
    }

    fn shared(&self) -> Rc<Self> {
        self.this.upgrade().expect("it is in use")
    }

    fn write_address(&self) {
        self.address.borrow_mut().write(&self.state.borrow());
    }

    fn follow(&self, address: Address) {
        let arrival = self.arrivals.get() + 1;
        self.arrivals.set(arrival);
        if !reading::needs_rest(&address.link) {
            return self.send(Action::Follow(address));
        }
        let runtime = self.shared();
        spawn_local(async move {
            _ = Part::Rest.load().await;
            if runtime.arrivals.get() == arrival {
                runtime.send(Action::Follow(address));
            }
        });
    }

    fn listen(&self) {
        let on = |name: &'static str, handle: fn(&Self, &Event)| {
            let (runtime, options) = (self.shared(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |event| handle(&runtime, event)).forget();
        };
        // A link within the page fires this too.
        on("popstate", |runtime, _| runtime.follow(address::read()));
        // Another tab may have deleted the draft that this one calls saved.
        on("focus", |runtime, _| runtime.send(Action::ListDrafts));
        on("storage", |runtime, _| runtime.send(Action::ProgressChanged(preferences::solved())));
        // Play and its key stop the story themselves. Stopped before, they would start it again.
        for input in ["pointerdown", "keyup", "wheel"] {
            let runtime = self.shared();
            let interrupt = move |event: &Event| {
                let is_on_play =
                    event.target_dyn_into::<Element>().is_some_and(|it| it.matches(".play").unwrap_or(false));
                if !is_on_play && runtime.state.borrow().model.story.is_some_and(|story| story.is_untouched) {
                    runtime.send(Action::Interrupt);
                }
            };
            EventListener::new(&window(), input, interrupt).forget();
        }
        on("beforeunload", |runtime, event| {
            runtime.write_address();
            if runtime.state().model.is_work_at_risk() {
                event.prevent_default();
                // Chrome before 119 asks only if this is set.
                event.unchecked_ref::<BeforeUnloadEvent>().set_return_value("unsaved");
            }
        });
    }

    fn perform_effects(&self) {
        let effects = self.state.borrow_mut().take_effects();
        effects.into_iter().for_each(|effect| self.perform(effect));
    }

    fn perform(&self, effect: Effect) {
        match effect {
            Effect::Run { request, scenario, through_ms } => self.runners.request(request, *scenario, through_ms),
            Effect::StopRun => self.runners.stop(),
            Effect::ReadFile { request, file, may_hold_events } => {
                let worker = self.new_reader();
                self.answer(request, async move {
                    let file: &File = file.handle.downcast_ref().expect("the page hands over its own files");
                    Reply::ReadFile(reading::file(&worker, file, may_hold_events).await)
                });
            }
            Effect::LoadDraft(request, id) => {
                let worker = self.new_reader();
                self.answer(request, async move { Reply::LoadDraft(reading::draft(&worker, id).await.into()) });
            }
            Effect::StopReading => self.reader.take().iter().for_each(Worker::stop),
            Effect::Save(request, save) => {
                let runtime = self.shared();
                self.answer(request, async move { Reply::Save(runtime.save(request, &save).await) });
            }
            Effect::StopSave(request) => self.stopped_saves.borrow_mut().push(request),
            Effect::ListDrafts(request) => self.answer(request, list_drafts()),
            Effect::DeleteDraft(request, id) => self.answer(request, async move {
                // The list shows whether it went.
                _ = database::delete(&id).await;
                list_drafts().await
            }),
            Effect::LoadCourse(request, packed) => {
                self.answer(request, async move { Reply::LoadCourse(reading::course(packed.as_deref()).await) });
            }
            Effect::FetchMessages(request, language) => {
                self.answer(request, async move { Reply::FetchMessages(site_files::messages(language).await) });
            }
            Effect::AskToPersist => browser::ask_to_persist(),
            Effect::KeepLanguage(language) => preferences::keep_language(language),
            Effect::KeepTheme(theme) => preferences::keep_theme(theme),
            Effect::KeepPanels(panels) => preferences::keep_panels(panels),
            Effect::KeepSolved(ids) => preferences::keep_solved(ids),
            Effect::ForgetSolved => preferences::forget_solved(),
        }
    }

    fn answer(&self, request: RequestId, reply: impl Future<Output = Reply> + 'static) {
        let runtime = self.shared();
        spawn_local(async move { runtime.send(Action::Reply(request, reply.await)) });
    }

    fn new_reader(&self) -> Worker {
        let worker = Worker::new();
        self.reader.set(Some(worker.clone()));
        worker
    }

    async fn save(&self, request: RequestId, save: &Save) -> SaveOutcome {
        let rest_ms = self.last_save_ms.get() + SAVE_REST_MS - Date::now();
        if rest_ms > 0.0 {
            TimeoutFuture::new(rest_ms.min(SAVE_REST_MS) as u32).await;
        }
        let file = scenario_blob(&save.scenario).await.filter(|_| !self.stopped_saves.borrow().contains(&request));
        let Some(file) = file else { return SaveOutcome::Failed };
        let outcome = database::put(save, &file).await.unwrap_or(SaveOutcome::Failed);
        self.last_save_ms.set(Date::now());
        outcome
    }
}

async fn list_drafts() -> Reply {
    Reply::ListDrafts(database::all().await.ok().map(|all| all.into_iter().map(|(header, _)| header).collect()))
}

/// Whether more of the same is likely within a frame or two. The address then waits until they stop.
fn is_passing(action: &Action) -> bool {
    matches!(
        action,
        Action::Adjust(Gesture::Slider(_), _)
            | Action::Drag(_)
            | Action::Advance { .. }
            | Action::Seek(_)
            | Action::Aim(..)
            | Action::Point(_)
            | Action::Reply(_, Reply::Run(_) | Reply::PartialRun(_) | Reply::Save(_) | Reply::ListDrafts(_))
    )
}
