//! The Lessons page: the course, or the lesson that the store names.

mod challenge;
mod overview;
mod player;
mod progress;
mod question;
mod stage;

use std::rc::Rc;

use yew::prelude::*;

use super::store::{Model, use_store};
use crate::{
    course::{Lesson, Style, Translated, lessons, styled},
    scenario::link::Link,
};
use overview::Overview;
use player::Player;

/// Where a student is. Links hold it as `lesson=ID&step=N`, with steps from 1 and the challenge last.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub id: String,
    pub screen: usize,
}

impl Bookmark {
    pub fn of_link(link: &Link) -> Option<Self> {
        let step: usize = link.get("step").and_then(|step| step.parse().ok()).unwrap_or(1);
        Some(Self { id: link.get("lesson")?.to_owned(), screen: step.saturating_sub(1) })
    }

    pub fn write(&self, link: &mut Link) {
        link.set("lesson", &self.id);
        if self.screen > 0 {
            link.set("step", (self.screen + 1).to_string());
        }
    }
}

type Course = Rc<Vec<Rc<Lesson>>>;

#[component]
pub fn Lessons() -> Html {
    let store = use_store();
    let course: Course = use_memo((), |()| lessons().into_iter().map(Rc::new).collect());
    let found = store.bookmark.as_ref().and_then(|mark| Some((course.iter().position(|it| it.id == mark.id)?, mark)));
    match found {
        Some((index, mark)) => {
            let screen = mark.screen.min(course[index].steps.len());
            html! { <><Player key={mark.id.as_str()} course={course.clone()} {index} {screen} /></> }
        }
        None => html! { <Overview {course} /> },
    }
}

/// A real link, so that the browser's Back button leaves the lesson.
fn href(model: &Model, lesson: &Lesson) -> String {
    let mode = [(model.is_presenting, "&present=1"), (model.is_embedded, "&embed=1")];
    let mode: String = mode.iter().filter(|(is_on, _)| *is_on).map(|(_, parameter)| *parameter).collect();
    format!("#lesson={}&lang={}{mode}", lesson.id, model.language().code())
}

fn prose(model: &Model, text: &Translated) -> Html {
    let pieces = styled(text.get(model.language())).map(|(style, piece)| match style {
        Style::Plain => html! { { with_units_attached(piece) } },
        Style::Strong => html! { <strong>{ piece }</strong> },
        Style::Code => html! { <code>{ piece }</code> },
    });
    pieces.collect()
}

/// A line must not break inside `5 s` or `[0 s, 5 s)`.
fn with_units_attached(text: &str) -> String {
    let (mut attached, mut is_in_window) = (String::new(), false);
    for word in text.split_inclusive(' ') {
        is_in_window = (is_in_window || word.contains('[')) && !word.contains(')');
        match word.strip_suffix(' ').filter(|word| is_in_window || word.ends_with(|last: char| last.is_ascii_digit())) {
            Some(word) => attached.extend([word, "\u{A0}"]),
            None => attached.push_str(word),
        }
    }
    attached
}
