//! `tidemark read-job`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{failure::Failure, import::reported, input, terminal::printable};
use crate::{
    import::{Options, decode, is_scenario},
    reader::{Columns, Mark, Reading, Request, read},
    scenario::Scenario,
    text::{Language, Message, Wording, msg},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Java, Scala, PyFlink or Flink SQL, whole or a fragment; - for standard input
    file: PathBuf,
    /// A scenario or a file of events, in place of a short made-up stream
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices,
}

/// What the code leaves open.
#[derive(clap::Args)]
pub struct Choices {
    /// A value that the job takes from its arguments or configuration. It may be repeated
    #[arg(long = "set", value_parser = answer, value_name = "NAME=VALUE")]
    answers: Vec<(String, String)>,
    /// Which of the file's pipelines to read, from 1
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..), value_name = "NUMBER")]
    pipeline: Option<u16>,
}

fn answer(text: &str) -> Result<(String, String), &'static str> {
    text.rsplit_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("use NAME=VALUE")
}

pub fn request(file: &Path, choices: &Choices) -> Result<Request, Failure> {
    // Only comments and names can be in another encoding, and they decide no setting.
    let code = encoding_rs::UTF_8.decode(&input::bytes(file)?).0.into_owned();
    let pipeline = choices.pipeline.map(|it| usize::from(it) - 1);
    Ok(Request { code, answers: choices.answers.clone(), pipeline, ..Request::default() })
}

pub fn run(arguments: &Arguments, language: Language, out: &mut impl Write) -> Result<(), Failure> {
    let request = request(&arguments.file, &arguments.choices)?;
    let (mut reading, mut scenario) = read_whole(&request, None, language)?;
    if let Some(file) = &arguments.events {
        (reading, scenario) = read_whole(&request, Some(&events(file, &reading.columns, language)?), language)?;
    }
    for remark in reading.remarks {
        let placed = request.placed(remark.at, remark.message);
        say(language, &msg!("reader-marked", mark = remark.mark.name(), remark = placed));
    }
    Ok(scenario.write_json(out)?)
}

/// Fails with each open question and the flag that answers it, or with why the job is declined.
pub fn read_whole(
    request: &Request,
    events: Option<&Scenario>,
    language: Language,
) -> Result<(Reading, Scenario), Failure> {
    let (reading, scenario) = read(request, events);
    if let Some(scenario) = scenario {
        return Ok((reading, scenario));
    }
    let mut faults = Vec::from_iter(reading.faults.into_iter().map(|fault| match fault.asks {
        Some(name) => {
            msg!("import-use-flag", cause = request.placed(fault.at, fault.message), flag = format!("--set '{name}=…'"))
        }
        None if fault.message.id == "reader-which" => {
            msg!("import-use-flag", cause = fault.message, flag = "--pipeline")
        }
        None => request.placed(fault.at, fault.message),
    }));
    for (number, (at, name)) in reading.pipelines.into_iter().enumerate() {
        say(language, &msg!("reader-numbered", number = number + 1, pipeline = request.placed(Some(at), name)));
    }
    let last = faults.pop().expect("no scenario means a fault");
    faults.iter().for_each(|fault| say(language, fault));
    Err(last.into())
}

fn say(language: Language, message: &Message) {
    eprintln!("{}", printable(&Wording { language, ..Wording::default() }.for_terminal().say(message)));
}

fn events(file: &Path, columns: &Columns, language: Language) -> Result<Scenario, Failure> {
    let bytes = input::bytes(file)?;
    let text = decode(&bytes, "utf-8").map_err(|refusal| refusal.cause)?;
    if is_scenario(&text) {
        if columns.keys().next().is_some() {
            let remark = msg!("reader-key-of-scenario", fields = Vec::from_iter(columns.keys()).join(", "));
            say(language, &msg!("reader-marked", mark = Mark::Assumed.name(), remark = remark));
        }
        return Ok(Scenario::from_json(&text)?);
    }
    let options = columns.proposed(&text, Options::default());
    reported(&text, &options, false, language).map_err(|cause| msg!("reader-import-first", cause = cause).into())
}
