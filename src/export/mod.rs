//! A scenario as Flink code: the few lines that matter, a complete job for a real source, and that job with a replay.
//!
//! What a language cannot say is never approximated. It is a [`Refusal`].

mod code;
mod dialect;
mod inputs;
mod java;
mod job_change;
mod obstacles;
mod python;
mod replay;
mod sql;
mod tokens;

pub use code::{Code, Line, Note, Severity, in_whole_units};
pub use java::duration as java_duration;
pub use job_change::{JobChange, JobTerms};
pub use obstacles::Refusal;
pub use sql::interval as sql_interval;
pub use tokens::{Token, tokens};

use crate::{
    run::Run,
    scenario::{Formula, Scenario},
    text::{Wording, msg},
};
use dialect::Writer;
pub use dialect::{Dialect, Feed, REPLAY_MARKS};

/// The language that a scenario's job most likely has its watermarks in. Java would need a generator of its own for
/// SQL's formula.
pub fn likely_dialect(scenario: &Scenario) -> Dialect {
    let has_sql_formula = scenario.watermarks.is_some_and(|it| it.formula == Formula::Sql);
    let is_sql = scenario.stages[0].is_only_in_sql()
        || has_sql_formula && obstacles::can_express(scenario, Dialect::Sql, Feed::Replay);
    if is_sql { Dialect::Sql } else { Dialect::Java }
}

/// The watermarks and the stages.
pub fn snippet(scenario: &Scenario, dialect: Dialect) -> Result<Code, Refusal> {
    code_for(scenario, dialect, Feed::Replay)
}

pub fn code_for(scenario: &Scenario, dialect: Dialect, feed: Feed) -> Result<Code, Refusal> {
    if let Some(refusal) = Refusal::of(scenario, dialect, feed) {
        return Err(refusal);
    }
    let mut code = match dialect {
        Dialect::Java => java::snippet(scenario),
        Dialect::Python => python::snippet(scenario),
        Dialect::Sql => sql::snippet(scenario),
    };
    if replay::has_own_gaps(scenario, 0) {
        code.note(Severity::Remark, code::field(0, "gap"), msg!("export-own-gaps"));
    }
    if feed == Feed::Replay {
        replay::note_limits(&mut code, scenario, dialect);
    }
    Ok(code)
}

/// The text of a file that runs as it is, and its notes.
pub fn job(run: &Run, dialect: Dialect, feed: Feed, wording: &Wording) -> Result<(String, Vec<Note>), Refusal> {
    let mut notes = code_for(run.scenario(), dialect, feed)?.notes;
    if feed == Feed::Replay {
        notes.extend(replay::race(run, dialect));
    }
    let introduction = match dialect {
        Dialect::Java => msg!("export-file-java"),
        Dialect::Python => msg!("export-file-python"),
        Dialect::Sql => msg!("export-file-sql"),
    };
    let reads = if feed == Feed::Replay { msg!("export-file-replays") } else { msg!("export-file-reads") };
    let writer = Writer { dialect, feed, wording };
    let paragraphs = [introduction, reads].into_iter().chain(notes.iter().map(Note::labelled));
    let header: Vec<_> = paragraphs.map(|message| writer.comment("", &message)).collect();
    let body = match dialect {
        Dialect::Java => java::job(run, writer),
        Dialect::Python => python::job(run, writer),
        Dialect::Sql => sql::job(run, writer),
    };
    Ok((format!("{}\n{body}", header.join(&format!("{}\n", dialect.comment_mark()))), notes))
}

#[cfg(test)]
mod tests;
