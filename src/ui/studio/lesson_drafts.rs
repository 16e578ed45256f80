//! A teacher's lessons in this browser. Each is stored as its file.

use super::parts::random_below;
use crate::{
    course::Lesson,
    studio::lessons::{lesson_file, read_text},
    text::Message,
    ui::storage,
};

const PREFIX: &str = "tidemark.lesson.";

/// Ids sort by when they were made.
pub fn new_id() -> String {
    format!("{:011x}{:04x}", js_sys::Date::now() as u64, random_below(1 << 16))
}

pub fn ids() -> Vec<String> {
    storage::names(PREFIX)
}

pub fn text(id: &str) -> Option<String> {
    storage::get(&format!("{PREFIX}{id}"))
}

pub fn read(id: &str) -> Option<Result<Lesson, Message>> {
    Some(read_text(&text(id)?).map(|mut lessons| lessons.swap_remove(0)))
}

pub fn write(id: &str, lesson: &Lesson) {
    storage::set(&format!("{PREFIX}{id}"), &lesson_file(lesson).to_string());
}

pub fn delete(id: &str) {
    storage::remove(&format!("{PREFIX}{id}"));
}
