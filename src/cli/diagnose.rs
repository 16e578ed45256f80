//! `tidemark diagnose` and `tidemark report`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::{failure::Failure, input, read_job, terminal::printable};
use crate::{
    diagnose::{self, Diagnosis, diagnose, diagnose_unit},
    explain::phrases::then,
    report::report,
    run::simulate,
    scenario::{Named, Scenario},
    text::{Language, Wording, msg},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
    /// Print JSON, with the whole scenario as each best fix leaves it
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(mut_group("Choices", |choices| choices.requires("code")))]
pub struct ReportArguments {
    /// A scenario file, or - for standard input
    file: PathBuf,
    /// Leave out keys, values, and the title and notes
    #[arg(long)]
    anonymous: bool,
    /// The job that the scenario was read from. The report then has a diff of its lines
    #[arg(long, value_name = "FILE", conflicts_with = "anonymous")]
    code: Option<PathBuf>,
    #[command(flatten)]
    choices: read_job::Choices,
}

/// Times in nanoseconds are too large to run, and can still be diagnosed.
fn diagnosed(file: &Path) -> Result<(Scenario, Vec<Diagnosis>), Failure> {
    let scenario = input::unchecked_scenario(file)?;

    let diagnoses =
        simulate(&scenario).map(|run| diagnose(&run)).or_else(|error| diagnose_unit(&scenario).ok_or(error))?;
    Ok((scenario, diagnoses))
}

pub fn run(arguments: &Arguments, language: Language, out: &mut impl Write) -> Result<(), Failure> {
    let (scenario, diagnoses) = diagnosed(&arguments.file)?;
    let wording = scenario.wording(language).for_terminal();
    if arguments.json {
        return Ok(write_json(&scenario, &diagnoses, &wording, out)?);
    }
    if diagnoses.is_empty() {
        writeln!(out, "{}", wording.say(&msg!("report-healthy")))?;
    }
    Ok(write_diagnoses(&diagnoses, &wording, out)?)
}

pub fn write_report(arguments: &ReportArguments, language: Language, out: &mut impl Write) -> Result<(), Failure> {
    let scenario = input::scenario(&arguments.file)?;
    let code = arguments.code.as_ref().map(|file| read_job::request(file, &arguments.choices)).transpose()?;
    if let Some(code) = &code {
        read_job::read_whole(code, Some(&scenario), language)?;
    }
    Ok(out.write_all(report(&scenario, code.as_ref(), language, arguments.anonymous)?.as_bytes())?)
}

pub fn write_diagnoses(diagnoses: &[Diagnosis], wording: &Wording, out: &mut impl Write) -> io::Result<()> {
    let say = |message| printable(&wording.say(&message)).into_owned();
    for Diagnosis { title, evidence, advice, fixes, .. } in diagnoses.iter().cloned() {
        writeln!(out, "{}\n  {}\n  {}", say(msg!("diagnosis-heading", title = title)), say(evidence), say(advice))?;
        for fix in fixes {
            writeln!(out, "  {}", say(msg!("diagnosis-fix", label = fix.label, price = fix.price)))?;
            fix.flink.lines().try_for_each(|line| writeln!(out, "      {}", printable(line)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn as_json(diagnosis: &Diagnosis, wording: &Wording) -> Value {
    let fix = |fix: &diagnose::Fix| json!({"text": wording.say(&fix.label), "price": wording.say(&fix.price), "flink": fix.flink});
    let text = then(
        then(msg!("diagnosis-sentence", title = diagnosis.title.clone()), diagnosis.evidence.clone()),
        diagnosis.advice.clone(),
    );
    json!({
        "kind": diagnosis.kind.name(), "text": wording.say(&text), "harm": diagnosis.harm,
        "sources": diagnosis.sources, "events": diagnosis.events, "fixes": diagnosis.fixes.iter().map(fix).collect::<Value>(),
    })
}

/// A fixed scenario can have a million rows, so it is written as it is, and never held as a tree.
fn write_json(scenario: &Scenario, diagnoses: &[Diagnosis], wording: &Wording, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\"diagnoses\": [")?;
    for (position, diagnosis) in diagnoses.iter().enumerate() {
        let fields = as_json(diagnosis, wording).to_string();
        let fixed = diagnose::fixed(scenario, diagnosis).map_or("null".to_owned(), |fixed| fixed.to_compact_json());
        write!(out, "{}\n{},\"fixed\":{fixed}}}", if position > 0 { "," } else { "" }, &fields[..fields.len() - 1])?;
    }
    writeln!(out, "]}}")
}
