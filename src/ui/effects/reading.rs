//! Reads a scenario from a user's file or from a draft, and lessons.

use gloo::file::{Blob, File, futures::read_as_bytes};

use super::database;
use crate::{
    app::{DraftHeader, FileHolds, Lessons},
    import::{is_lesson, is_scenario},
    jobs::ReadScenario,
    scenario::{
        Scenario,
        limits::MAX_FILE_BYTES,
        link::{Link, pack_any},
    },
    text::{Message, msg},
    ui::{
        parts::Part,
        site_files,
        worker::{Input, Worker},
    },
};

/// About 7,000 events, or 10 ms.
const MOST_BYTES_READ_IN_PAGE: u64 = 500_000;
const MOST_LESSON_BYTES: u64 = 2_000_000;
const PEEK_BYTES: u64 = 1 << 16;

pub async fn file(worker: &Worker, file: &File, may_hold_events: bool) -> Result<FileHolds, Message> {
    if file.size() > MAX_FILE_BYTES as u64 {
        return Err(msg!("limit-file-size", megabytes = MAX_FILE_BYTES / 1_000_000));
    }
    let (head, tail) = (file.slice(0, PEEK_BYTES), file.slice(file.size().saturating_sub(PEEK_BYTES), file.size()));
    // Both start at once, since each takes a trip to another process.
    let (head, tail) = (bytes(&head), bytes(&tail));
    let ends = String::from_utf8_lossy(&[head.await?, tail.await?].concat()).into_owned();
    // Even a broken lesson goes to the reader of lessons, which can say what is wrong with it.
    if file.size() <= MOST_LESSON_BYTES && is_lesson(&ends) {
        return Ok(FileHolds::Lessons(pack_any(&bytes(file).await?)));
    }
    if may_hold_events && !is_scenario(&ends) {
        return Ok(FileHolds::Events);
    }
    scenario(worker, file).await.map(|scenario| FileHolds::Scenario(scenario.into()))
}

/// The draft with this id, or else the one saved last.
pub async fn draft(worker: &Worker, id: Option<String>) -> Result<Option<(DraftHeader, Scenario)>, Message> {
    let drafts = database::all().await.unwrap_or_default().into_iter();
    let wanted = drafts.filter(|(header, _)| id.as_ref().is_none_or(|id| *id == header.id));
    let Some((header, file)) = wanted.max_by(|(a, _), (b, _)| a.saved_ms.total_cmp(&b.saved_ms)) else {
        return Ok(None);
    };
    header.check()?;
    Ok(Some((header, scenario(worker, &file.into()).await?)))
}

/// A teacher's packed lessons, or else the built-in ones.
pub async fn course(packed: Option<&str>) -> Result<Lessons, Message> {
    match packed {
        Some(packed) => (Part::Studio.load().await?.read_course)(packed),
        None => (Part::Rest.load().await?.read_course)(&site_files::lessons().await?),
    }
}

/// Only a later part of the page can read a named time zone.
async fn scenario(worker: &Worker, file: &Blob) -> Result<Scenario, Message> {
    let mut may_try_again = Part::Rest.code().is_none();
    loop {
        let read = read_scenario(worker, file).await;
        if read.is_ok() || !std::mem::take(&mut may_try_again) || Part::Rest.load().await.is_err() {
            return read;
        }
    }
}

/// For the same reason, a link that cannot be read may only have to wait.
pub fn needs_rest(link: &Link) -> bool {
    Part::Rest.code().is_none() && link.scenario().is_err()
}

async fn read_scenario(worker: &Worker, file: &Blob) -> Result<Scenario, Message> {
    if file.size() <= MOST_BYTES_READ_IN_PAGE {
        return Scenario::from_bytes(&bytes(file).await?).map_err(|error| error.message());
    }
    let input = Input { blob: Some(file.clone().into()), scenario: None };
    let done = worker.finish(ReadScenario, input, Default::default()).await.map_err(|error| error.message())?;
    Ok(done.scenario.expect("the job gives a scenario or an error"))
}

fn bytes(file: &Blob) -> impl Future<Output = Result<Vec<u8>, Message>> + use<> {
    let reading = read_as_bytes(file);
    async { reading.await.map_err(|error| msg!("file-unreadable", cause = error.to_string())) }
}
