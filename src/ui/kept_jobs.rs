//! The jobs that are kept in this browser. Code is stored under its hash and never changed, so no tab can overwrite it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::storage;
use crate::{
    app::{Model, SHOWN},
    reader::{Columns, MAX_CODE_BYTES, Request},
    scenario::Events,
    text::{Message, msg},
};

const CODE: &str = "tidemark.job.";
const TYPED: &str = "tidemark.job-typed.";
const CHOICES: &str = "tidemark.job-choices.";
const COLUMNS: &str = "tidemark.job-columns.";
const EVENTS: &str = "tidemark.job-events.";
const DRAFT: &str = "tidemark.job-draft.";
const JOB_OF_DRAFT: &str = "tidemark.draft-job.";

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn check_size(bytes: u64) -> Result<(), Message> {
    let too_large = || msg!("reader-too-large", megabytes = MAX_CODE_BYTES / 1_000_000);
    if bytes > MAX_CODE_BYTES as u64 { Err(too_large()) } else { Ok(()) }
}

/// Gives the job's id.
pub fn add(code: &str) -> Result<String, Message> {
    check_size(code.len() as u64)?;
    let id = hash(code);
    storage::set(&format!("{CODE}{id}"), code);
    Ok(id)
}

pub fn keep_choices(id: &str, request: &Request) {
    let choices = serde_json::to_string(&(&request.answers, request.pipeline)).expect("they are plain data");
    storage::set(&format!("{CHOICES}{id}"), &choices);
}

/// Each stream that was read from a file for the job, with the columns that its code named then. The latest is last.
fn streams(id: &str) -> Vec<(u32, Columns)> {
    storage::get(&format!("{EVENTS}{id}")).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// Those that the code named when these events were read. Undo can bring back earlier events, and a fix changes them.
pub fn columns(id: &str, events: &Events) -> Option<Columns> {
    let mark = events.fingerprint();
    let own = streams(id).into_iter().rfind(|&(read, _)| read == mark).map(|(_, columns)| columns);
    own.or_else(|| serde_json::from_str(&storage::get(&format!("{COLUMNS}{id}"))?).ok())
}

/// Says that these events are what the code gets from its file.
pub fn keep_columns(id: &str, events: &Events, columns: &Columns) {
    const MOST_STREAMS: usize = 20;
    let mut all = streams(id);
    all.push((events.fingerprint(), columns.clone()));
    let latest = &all[all.len().saturating_sub(MOST_STREAMS)..];
    storage::set(&format!("{EVENTS}{id}"), &serde_json::to_string(latest).expect("they are plain data"));
    storage::set(&format!("{COLUMNS}{id}"), &serde_json::to_string(columns).expect("they are plain data"));
}

/// Edited code takes over the events of the code before it.
pub fn copy_columns(old_id: &str, id: &str) {
    for prefix in [COLUMNS, EVENTS] {
        storage::get(&format!("{prefix}{old_id}")).iter().for_each(|json| storage::set(&format!("{prefix}{id}"), json));
    }
}

pub fn are_events_changed(id: &str, events: &Events) -> bool {
    let (all, mark) = (streams(id), events.fingerprint());
    !all.is_empty() && all.iter().all(|&(read, _)| read != mark)
}

/// Tells the readings of a job apart.
pub fn reading_name(id: &str, request: &Request) -> String {
    hash((id, &request.answers, request.pipeline))
}

/// The id of the draft that has the job's latest events and tuning.
pub fn draft(id: &str) -> Option<String> {
    storage::get(&format!("{DRAFT}{id}"))
}

/// A job can have several drafts: its code may be pasted again, or changed in two tabs.
pub fn keep_draft(id: &str, latest: &str) {
    draft(id).iter().for_each(|earlier| storage::set(&format!("{JOB_OF_DRAFT}{earlier}"), id));
    storage::set(&format!("{DRAFT}{id}"), latest);
}

/// Opens the job with the events and the tuning of its draft. That goes through the address, as after a reload.
pub fn reopen(id: &str, draft: &str) {
    let reading = reading_name(id, &request(id));
    _ = gloo::utils::window()
        .location()
        .set_hash(&format!("page=studio&tool=job&own={id}&{SHOWN}={reading}&draft={draft}&at=end"));
}

/// The job that a draft belongs to, if any.
pub fn of_draft(draft_id: &str) -> Option<String> {
    let earlier_of = storage::get(&format!("{JOB_OF_DRAFT}{draft_id}"));
    ids().into_iter().find(|id| earlier_of.as_ref() == Some(id) || draft(id).as_deref() == Some(draft_id))
}

/// The job that the open document was read from, if any.
pub fn of_document(model: &Model) -> Option<Request> {
    let id = model.shown_job().filter(|id| has(id)).map(str::to_owned).or_else(|| of_draft(&model.document.id))?;
    Some(Request { are_events_changed: are_events_changed(&id, &model.scenario().events), ..request(&id) })
}

/// What is being typed in place of a job's code. A new job has the empty id.
pub fn typed(id: &str) -> Option<String> {
    storage::get(&format!("{TYPED}{id}"))
}

pub fn keep_typed(id: &str, text: Option<&str>) {
    match text.filter(|text| check_size(text.len() as u64).is_ok()) {
        Some(text) => storage::set(&format!("{TYPED}{id}"), text),
        None => storage::remove(&format!("{TYPED}{id}")),
    }
}

pub fn ids() -> Vec<String> {
    storage::names(CODE)
}

pub fn has(id: &str) -> bool {
    ids().iter().any(|kept| kept == id)
}

pub fn request(id: &str) -> Request {
    let choices = storage::get(&format!("{CHOICES}{id}")).and_then(|json| serde_json::from_str(&json).ok());
    let (answers, pipeline) = choices.unwrap_or_default();
    Request { code: storage::get(&format!("{CODE}{id}")).unwrap_or_default(), answers, pipeline, ..Request::default() }
}

pub fn delete(id: &str) {
    let keys = storage::names(JOB_OF_DRAFT).into_iter().map(|draft| format!("{JOB_OF_DRAFT}{draft}"));
    keys.filter(|key| storage::get(key).as_deref() == Some(id)).for_each(|key| storage::remove(&key));
    [CODE, CHOICES, COLUMNS, EVENTS, TYPED, DRAFT]
        .into_iter()
        .for_each(|prefix| storage::remove(&format!("{prefix}{id}")));
}

/// That of its class or table, or the one that it is run under, or else its first line of code.
pub fn name(id: &str) -> String {
    let code = request(id).code;
    let mut lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    let declared = lines.clone().find_map(|line| {
        let starts = ["public class ", "object ", "create table "];
        let start =
            starts.iter().find(|start| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start)))?;
        line[start.len()..].split(['{', '(']).next()
    });
    let run_as = || code.split_once(".execute(")?.1.strip_prefix(['"', '\''])?.split(['"', '\'']).next();
    let is_code = |line: &&str| !["import ", "from ", "package ", "#!"].iter().any(|start| line.starts_with(start));
    declared.or_else(run_as).or_else(|| lines.find(is_code)).unwrap_or_default().trim().chars().take(60).collect()
}
