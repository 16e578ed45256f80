//! The lesson that is being built. Every change is stored at once, and can be undone.

use std::{cell::RefCell, rc::Rc};

use yew::prelude::*;

use crate::{
    app::{Action, View},
    course::{Lesson, LessonView},
    scenario::{Error, Named, link::Link},
    studio::lessons::{Frame, Position, frames, new_lesson},
    text::{Message, msg},
    ui::{
        storage::use_storage,
        store::{Store, use_store},
        studio::lesson_drafts,
    },
};

const MOST_UNDONE: usize = 100;

struct Draft {
    id: String,
    lesson: Rc<Lesson>,
    /// What storage held when this tab last read or wrote it.
    stored: Option<String>,
    /// Each with the card in which it was changed, which opens to show what is undone.
    earlier: Vec<(Rc<Lesson>, Option<Position>)>,
    undone: Vec<(Rc<Lesson>, Option<Position>)>,
    /// The text that is being typed, whose changes are undone together.
    typed_in: Option<String>,
    open: Option<Position>,
}

thread_local! {
    /// The one that was last open. Preview leaves the builder, and what can be undone must be there on coming back.
    static LAST: RefCell<Option<Rc<RefCell<Draft>>>> = RefCell::default();
}

#[derive(Clone)]
pub struct Editor {
    pub store: Store,
    pub lesson: Rc<Lesson>,
    /// The step, or the challenge, whose card is open.
    pub open: Option<Position>,
    draft: Rc<RefCell<Draft>>,
    render: Callback<()>,
}

#[hook]
pub fn use_editor(id: &str) -> Result<Editor, Message> {
    let (store, render) = (use_store(), use_storage());
    let draft = use_memo((), |()| {
        let is_this =
            |draft: &Draft| draft.id == id && draft.stored.is_some() && draft.stored == lesson_drafts::text(id);
        let draft = LAST.take().filter(|last| is_this(&last.borrow())).unwrap_or_else(|| {
            let (id, lesson) = (id.to_owned(), Rc::new(new_lesson(store.scenario())));
            Rc::new(RefCell::new(Draft {
                id,
                lesson,
                stored: None,
                earlier: Vec::new(),
                undone: Vec::new(),
                typed_in: None,
                open: None,
            }))
        });
        LAST.set(Some(draft.clone()));
        draft
    });
    let draft = (*draft).clone();
    // At the start, and whenever another tab has written.
    if lesson_drafts::text(id) != draft.borrow().stored
        && let Some(read) = lesson_drafts::read(id)
    {
        let mut draft = draft.borrow_mut();
        (draft.lesson, draft.stored) = (Rc::new(read?), lesson_drafts::text(id));
        (draft.earlier, draft.undone) = Default::default();
    }
    let (lesson, open) = (draft.borrow().lesson.clone(), draft.borrow().open);
    Ok(Editor { store, lesson, open, draft, render })
}

impl Editor {
    /// `typed_in` names the text field, if the change comes from one.
    pub fn apply(&self, typed_in: Option<String>, change: impl FnOnce(&mut Lesson) -> Result<(), Error>) -> bool {
        let before = self.draft.borrow().lesson.clone();
        let mut lesson = (*before).clone();
        if let Err(error) = change(&mut lesson) {
            self.store.send(Action::Complain(error.cause));
            return false;
        }
        let mut draft = self.draft.borrow_mut();
        if typed_in.is_none() || typed_in != draft.typed_in {
            let dropped = draft.earlier.len().saturating_sub(MOST_UNDONE);
            draft.earlier.drain(..dropped);
            draft.earlier.push((before, self.open));
        }
        draft.typed_in = typed_in;
        draft.undone.clear();
        drop(draft);
        self.keep(Rc::new(lesson));
        true
    }

    pub fn changes<E>(&self, change: impl Fn(&mut Lesson, E) + 'static) -> Callback<E> {
        let editor = self.clone();
        Callback::from(move |event| {
            editor.apply(None, |lesson| {
                change(lesson, event);
                Ok(())
            });
        })
    }

    /// If another tab got there first, both versions are kept.
    fn keep(&self, lesson: Rc<Lesson>) {
        let mut draft = self.draft.borrow_mut();
        let is_overtaken = lesson_drafts::text(&draft.id).is_some_and(|text| Some(text) != draft.stored);
        let id = if is_overtaken { lesson_drafts::new_id() } else { draft.id.clone() };
        lesson_drafts::write(&id, &lesson);
        (draft.lesson, draft.stored) = (lesson, lesson_drafts::text(&id));
        drop(draft);
        if is_overtaken {
            self.store.send(Action::OpenStudio(Link::parse(&format!("tool=builder&own={id}"))));
            self.store.send(Action::Inform(msg!("builder-kept-both")));
        }
        self.render.emit(());
    }

    /// Undoes a change or, going forward, makes it again. `None` if there is none.
    pub fn travel(&self, forward: bool) -> Option<Callback<MouseEvent>> {
        let editor = self.clone();
        let travel = move |_| {
            let mut draft = editor.draft.borrow_mut();
            let Draft { earlier, undone, lesson: present, typed_in, open, .. } = &mut *draft;
            let (from, to) = if forward { (undone, earlier) } else { (earlier, undone) };
            let Some((lesson, card)) = from.pop() else { return };
            to.push((present.clone(), card));
            (*typed_in, *open) = (None, card);
            drop(draft);
            editor.keep(lesson);
        };
        let draft = self.draft.borrow();
        (!if forward { &draft.undone } else { &draft.earlier }.is_empty()).then(|| travel.into())
    }

    pub fn set_open(&self, open: Option<Position>) {
        self.draft.borrow_mut().open = open;
        self.render.emit(());
    }

    /// Opens its card, and puts its frame on the screen.
    pub fn show(&self, position: Position) {
        let lesson = self.draft.borrow().lesson.clone();
        let Some(scenario) = frames(&lesson).into_iter().nth(position.unwrap_or(lesson.steps.len())) else { return };
        let (at, view, select) = match position.map(|it| &lesson.steps[it]) {
            Some(step) => (step.at.clone(), step.view, step.select.clone()),
            None => {
                (crate::scenario::Anchor::End, lesson.challenge.as_ref().map(|it| it.view).unwrap_or_default(), None)
            }
        };
        self.store.send(Action::Stage(scenario, at, View::from_name(view.name()).unwrap_or_default(), select));
        self.set_open(Some(position));
    }

    /// Whether the playground has a scenario of this lesson, or changes to one that a reload must not put away.
    pub fn shows_own_frame(&self) -> bool {
        frames(&self.lesson).iter().any(|it| it.events == self.store.scenario().events)
    }

    /// What is on the screen at this moment.
    pub fn frame(&self) -> Result<Frame, Error> {
        let store = self.store.latest();
        let view = LessonView::from_name(store.place.view.name()).ok_or_else(|| msg!("builder-no-tune"))?;
        let (scenario, select) = (store.scenario().clone(), store.selection.and_then(|it| it.selection(&store.run)));
        Ok(Frame { scenario, at: store.run.anchor_of_step(store.latest_step()), view, select })
    }
}
