//! Work that the page hands to a worker. What only a job calls is not in the page's own download.

mod diagnose;
mod export;
mod import;
mod job;
mod offers;
mod read;
mod settings;
mod tune;
mod your_job;

pub use diagnose::{Diagnose, WriteReport};
pub use export::{WriteJob, WriteSnippets};
pub use import::{Import, WarmUpImport};
pub use job::{Done, Given, Job};
pub use offers::FindOffers;
pub use read::ReadScenario;
use serde::{Serialize, de::DeserializeOwned};
pub use settings::Settings;
pub use tune::{CompareWithLossless, Generate, MeasureDisorder, MeasureWaits, MeetTarget, Recommend, SweepKnob};
pub use your_job::{ChangeCode, ReadCode};

use crate::scenario::Error;

/// Does the job of that name, whose settings and answer are packed.
pub fn work(name: &str, job: &[u8], given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Vec<u8>>, Error> {
    let work = match name {
        ReadScenario::NAME => work_packed::<ReadScenario>,
        FindOffers::NAME => work_packed::<FindOffers>,
        Diagnose::NAME => work_packed::<Diagnose>,
        WriteReport::NAME => work_packed::<WriteReport>,
        MeasureWaits::NAME => work_packed::<MeasureWaits>,
        Recommend::NAME => work_packed::<Recommend>,
        Import::NAME => work_packed::<Import>,
        WarmUpImport::NAME => work_packed::<WarmUpImport>,
        Generate::NAME => work_packed::<Generate>,
        MeasureDisorder::NAME => work_packed::<MeasureDisorder>,
        SweepKnob::NAME => work_packed::<SweepKnob>,
        MeetTarget::NAME => work_packed::<MeetTarget>,
        CompareWithLossless::NAME => work_packed::<CompareWithLossless>,
        WriteSnippets::NAME => work_packed::<WriteSnippets>,
        WriteJob::NAME => work_packed::<WriteJob>,
        ReadCode::NAME => work_packed::<ReadCode>,
        ChangeCode::NAME => work_packed::<ChangeCode>,
        _ => unreachable!("every job is listed here"),
    };
    work(job, given, progress)
}

fn work_packed<J: Job>(job: &[u8], given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Vec<u8>>, Error> {
    let Done { answer, scenario } = unpack::<J>(job).work(given, progress)?;
    Ok(Done { answer: pack(&answer), scenario })
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("jobs and answers are plain data")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its worker are one build")
}
