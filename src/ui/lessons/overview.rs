//! The course, chapter by chapter, with what has been solved.

use std::rc::Rc;

use yew::prelude::*;

use super::{Course, href, progress};
use crate::{course::Lesson, text::msg, ui::store::use_store};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub course: Course,
}

#[component]
pub fn Overview(Props { course }: &Props) -> Html {
    let (store, redraw) = (use_store(), use_force_update());
    let (language, solved) = (store.language(), progress::solved());
    let is_solved = |lesson: &Lesson| solved.contains(&lesson.id);
    let done = course.iter().filter(|lesson| is_solved(lesson)).count();
    let numbered: Vec<_> = course.iter().zip(1..).collect();
    let card = |&(lesson, number): &(&Rc<Lesson>, usize)| {
        html! {
            <li>
                <a href={href(&store, lesson)} class={classes!(is_solved(lesson).then_some("solved"))}>
                    if is_solved(lesson) {
                        <span class="badge" role="img" aria-label={store.say(&msg!("lesson-solved"))}>{ "✓" }</span>
                    } else {
                        <span class="badge">{ number }</span>
                    }
                    <b>{ lesson.title.get(language) }</b>
                    <span class="summary">{ lesson.summary.get(language) }</span>
                </a>
            </li>
        }
    };
    let chapters = numbered.chunk_by(|(one, _), (next, _)| one.chapter == next.chapter).map(|lessons| {
        html! {
            <section>
                <h3>{ store.say(&lessons[0].0.chapter.title()) }</h3>
                <ol>{ for lessons.iter().map(card) }</ol>
            </section>
        }
    });
    let start_over = move |_| {
        progress::forget();
        redraw.force_update();
    };
    let tally = store.say(&msg!("course-progress", solved = done, lessons = course.len()));
    html! {
        <main class="course">
            if let Some(bookmark) = &store.bookmark {
                <p class="tone-loss" role="alert">{ store.say(&msg!("course-no-such-lesson", id = bookmark.id.as_str())) }</p>
            }
            <h2>{ store.say(&msg!("course-title")) }</h2>
            <p class="lead">{ store.say(&msg!("course-lead")) }</p>
            <div class="course-progress">
                if let Some(next) = course.iter().find(|lesson| !is_solved(lesson)) {
                    <a class="as-button" href={href(&store, next)}>
                        { store.say(&if done == 0 { msg!("course-start") } else { msg!("course-continue", title = next.title.get(language)) }) }
                    </a>
                }
                <progress max={course.len().to_string()} value={done.to_string()} aria-label={tally.clone()} />
                <span>{ tally }</span>
                if done > 0 {
                    <button class="quiet" onclick={start_over}>{ store.say(&msg!("course-forget")) }</button>
                }
            </div>
            { for chapters }
        </main>
    }
}
