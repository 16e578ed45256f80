//! The studio's front page: a teacher's lessons, courses and homework.

use gloo::file::futures::read_as_text;
use yew::{platform::spawn_local, prelude::*};

use super::{
    exercises::kept_homework,
    hand_out, lesson_drafts,
    parts::{icon, once, opens, unsaved_warning},
};
use crate::{
    app::Action,
    course::{Chapter, Lesson, read_lessons},
    scenario::link::Link,
    studio::lessons::{faults, read_text},
    text::{Message, msg},
    ui::{
        browser::value_of,
        files::picked,
        site_files,
        storage::use_storage,
        store::{Store, use_store},
        widgets::Fold,
    },
};

#[component]
pub fn Home() -> Html {
    let store = use_store();
    let card = |title: Message, intro: Message, body: Html| {
        html! { <section class="data-card"><h3>{ store.say(&title) }</h3><p>{ store.say(&intro) }</p>{ body }</section> }
    };
    let button = |name: Message, parameters: &str, is_primary: bool| {
        html! { <button class={classes!(is_primary.then_some("primary"))} onclick={opens(&store, parameters)}>{ store.say(&name) }</button> }
    };
    let homework = kept_homework().into_iter().map(|it| {
        let name = store.say(&msg!("homework-listed", number = it.number.to_string(), questions = u32::from(it.questions)));
        html! { <li><button class="link" onclick={opens(&store, &format!("tool=marks&homework={it}"))}>{ name }</button></li> }
    });
    html! {
        <main class="studio">
            <h2>{ store.say(&msg!("studio-title")) }</h2>
            <p class="lead">{ store.say(&msg!("studio-lead")) }</p>
            <div class="data-ways">
                { card(msg!("studio-lessons"), msg!("studio-lessons-intro"), html! { <OwnLessons /> }) }
                <div class="stack">
                    { card(msg!("studio-homework"), msg!("studio-homework-intro"), html! {
                        <>
                            <div class="data-actions">
                                { button(msg!("homework-set"), "tool=homework", true) }
                                { button(msg!("marks-title"), "tool=marks", false) }
                                { button(msg!("studio-try-exercises"), "tool=practice", false) }
                            </div>
                            <ul class="kept">{ for homework }</ul>
                        </>
                    }) }
                    { card(msg!("slides-title"), msg!("studio-slides-intro"), html! { <div>{ button(msg!("export-slides"), "tool=slides", false) }</div> }) }
                </div>
            </div>
        </main>
    }
}

/// Each becomes a draft, and the last is opened.
fn edit_copies(store: &Store, lessons: &[Lesson]) {
    let first = lesson_drafts::new_id();
    for (position, lesson) in lessons.iter().enumerate() {
        let id = format!("{first}{position:02}");
        lesson_drafts::write(&id, &Lesson { chapter: Chapter::Own(Default::default()), ..lesson.clone() });
        if position + 1 == lessons.len() {
            store.send(Action::OpenStudio(Link::parse(&format!("tool=builder&own={id}"))));
        }
    }
}

#[component]
fn OwnLessons() -> Html {
    let (store, render, picker) = (use_store(), use_storage(), use_node_ref());
    // In the order in which they were ticked.
    let (course, title) = (use_state(Vec::<String>::new), use_state(String::new));
    let drafts: Vec<(String, Result<Lesson, Message>)> =
        lesson_drafts::ids().into_iter().filter_map(|id| Some((id.clone(), lesson_drafts::read(&id)?))).collect();
    let item = |(id, draft): &(String, Result<Lesson, Message>)| {
        let title = draft.as_ref().map(|it| it.title.get(store.language())).ok().filter(|it| !it.is_empty());
        let name = title.map_or_else(|| store.say(&msg!("builder-untitled")), str::to_owned);
        let (place, is_sound) =
            (course.iter().position(|it| it == id), draft.as_ref().is_ok_and(|it| faults(it).is_empty()));
        let (ticked, own) = (course.clone(), id.clone());
        let tick = move |_| {
            ticked.set(
                ticked.iter().filter(|&it| *it != own).cloned().chain(place.is_none().then(|| own.clone())).collect(),
            )
        };
        let label = msg!("drafts-delete", name = name.as_str());
        let (question, own, render) = (store.say(&label), id.clone(), render.clone());
        let delete = move |_| {
            if gloo::utils::window().confirm_with_message(&question).unwrap_or(false) {
                lesson_drafts::delete(&own);
                render.emit(());
            }
        };
        html! {
            <li key={id.as_str()}>
                if drafts.len() > 1 {
                    <input type="checkbox" aria-label={store.say(&msg!("studio-in-course", name = name.as_str()))} checked={place.is_some()} disabled={!is_sound} onchange={tick} />
                }
                <button class="link" onclick={opens(&store, &format!("tool=builder&own={id}"))}>{ &name }</button>
                if let Some(place) = place { <span class="guess">{ place + 1 }</span> }
                if !is_sound { <span class="guess">{ store.say(&msg!("studio-unfinished")) }</span> }
                { icon(&store, "✕", &label, Some(delete.into())) }
            </li>
        }
    };
    let chosen: Vec<Lesson> =
        course.iter().filter_map(|id| drafts.iter().find(|it| it.0 == *id)?.1.clone().ok()).collect();
    let on_pick = {
        let store = store.clone();
        move |event: Event| {
            let (store, Some(file)) = (store.clone(), picked(&event)) else { return };
            spawn_local(async move {
                match read_text(&read_as_text(&file).await.unwrap_or_default()) {
                    Ok(lessons) => edit_copies(&store, &lessons),
                    Err(cause) => store.send(Action::Complain(cause)),
                }
            });
        }
    };
    let choose = {
        let picker = picker.clone();
        move |_| picker.cast::<web_sys::HtmlElement>().iter().for_each(web_sys::HtmlElement::click)
    };
    let (send, named) = (store.sender(), title.setter());
    html! {
        <>
            { unsaved_warning(&store) }
            <div class="data-actions">
                <button class="primary" onclick={once(move || send.emit(Action::OpenStudio(Link::parse(&format!("tool=builder&own={}", lesson_drafts::new_id())))))}>
                    { store.say(&msg!("studio-new-lesson")) }
                </button>
                <button onclick={choose}>{ store.say(&msg!("studio-edit-file")) }</button>
                <input ref={picker} type="file" accept=".json,application/json" hidden=true onchange={on_pick} />
            </div>
            <Fold title={store.say(&msg!("studio-copy-built-in"))}><BuiltIn /></Fold>
            <ul class="kept">{ for drafts.iter().map(item) }</ul>
            if chosen.len() > 1 {
                <div class="stack">
                    <label class="stacked">
                        <span>{ store.say(&msg!("studio-course-title")) }</span>
                        <input type="text" value={(*title).clone()} oninput={move |event: InputEvent| named.set(value_of(&event))} />
                    </label>
                    { hand_out::lessons(&store, &title, &chosen) }
                </div>
            } else if drafts.len() > 1 {
                <p class="hint">{ store.say(&msg!("studio-course-hint")) }</p>
            }
        </>
    }
}

#[component]
fn BuiltIn() -> Html {
    let (store, lessons) = (use_store(), use_state(Vec::<Lesson>::new));
    use_effect_with((), {
        let (send, lessons) = (store.sender(), lessons.setter());
        move |()| {
            spawn_local(async move {
                let read = |json: String| read_lessons(&json).map_err(|cause| msg!("site-file-failed", cause = cause));
                match site_files::lessons().await.and_then(read) {
                    Ok(all) => lessons.set(all),
                    Err(cause) => send.emit(Action::Complain(cause)),
                }
            });
        }
    });
    let item = |lesson: &Lesson| {
        let (own, copy) = (store.clone(), [lesson.clone()]);
        html! { <li><button class="link" onclick={once(move || edit_copies(&own, &copy))}>{ lesson.title.get(store.language()) }</button></li> }
    };
    html! { <ol class="built-in">{ for lessons.iter().map(item) }</ol> }
}
