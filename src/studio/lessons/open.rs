//! Opens a teacher's lesson or course of any version, and refuses one that the engine does not confirm.

use serde_json::Value;

use super::{
    check::{Fault, faults},
    migrate::migrated,
    write::lesson_file,
};
use crate::{
    course::{Chapter, LESSON_VERSION, Lesson, Translated, read_lesson},
    scenario::{
        Error,
        fields::{Fields, integer},
        fingerprint,
        link::unpack_text,
    },
    text::{Message, msg},
};

const MOST_LESSONS: usize = 100;

pub fn read_packed(packed: &str) -> Result<Vec<Lesson>, Message> {
    let lessons = read_text(&unpack_text("course", packed).map_err(|error| error.cause)?)?;
    for (position, lesson) in lessons.iter().enumerate() {
        if let Some(fault) = faults(lesson).first() {
            return Err(refusal(fault, Some(position).filter(|_| lessons.len() > 1)));
        }
    }
    Ok(lessons)
}

/// It does not ask the engine, so a draft with a false number opens in the builder.
pub fn read_text(text: &str) -> Result<Vec<Lesson>, Message> {
    let json = serde_json::from_str::<Value>(text.trim_start_matches('\u{FEFF}'));
    let file =
        json.map_err(|error| msg!("lesson-broken", cause = msg!("scenario-not-json", cause = error.to_string())))?;
    let is_course = file.get("lessons").is_some();
    let (title, files) = match is_course {
        true => course(file).map_err(|error| refusal(&Fault::of(error), None))?,
        false => (Translated::default(), vec![file]),
    };
    let read = |(position, file)| {
        let lesson = migrated(file)
            .and_then(read_lesson)
            .map_err(|error| refusal(&Fault::of(error), is_course.then_some(position)))?;
        let lesson = Lesson { chapter: Chapter::Own(title.clone()), ..lesson };
        Ok(Lesson { id: id_of(&lesson, position), ..lesson })
    };
    files.into_iter().enumerate().map(read).collect()
}

fn course(file: Value) -> Result<(Translated, Vec<Value>), Error> {
    Fields::new("", file)?.read_all(|top| match (top.required("version", integer)?, top.take("lessons")) {
        (LESSON_VERSION, Some(Value::Array(files))) if (1..=MOST_LESSONS).contains(&files.len()) => {
            Ok((top.or_default("title", Translated::read)?, files))
        }
        (LESSON_VERSION, _) => Err(Error::at("lessons", msg!("lesson-course-size", most = MOST_LESSONS))),
        _ => Err(Error::at("version", msg!("lesson-too-new"))),
    })
}

/// The same wherever it is opened, so that a student's progress finds it again.
pub fn id_of(lesson: &Lesson, position: usize) -> String {
    format!("{}-{:08x}", position + 1, fingerprint(lesson_file(lesson).to_string().into_bytes()))
}

fn refusal(fault: &Fault, lesson: Option<usize>) -> Message {
    let cause = fault.with_place();
    msg!(
        "lesson-broken",
        cause = lesson.map_or(cause.clone(), |it| msg!("lesson-in-lesson", number = it + 1, cause = cause))
    )
}
