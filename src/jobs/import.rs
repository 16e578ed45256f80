//! Reads a file of events.

use serde::{Deserialize, Serialize};

use super::job::{Done, Given, Job};
use crate::{
    import::{Options, Refusal, Report, decode, import},
    reader::Columns,
    scenario::Error,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub encoding: String,
    pub options: Options,
    /// The fields that the code of a job names, if these are its events.
    pub named: Option<Columns>,
}

/// Reads a made-up file while the user looks for theirs. A browser optimises wasm only once it has run for a while, and
/// every later worker gets the optimised code.
#[derive(Serialize, Deserialize)]
pub struct WarmUpImport;

impl Job for WarmUpImport {
    const NAME: &'static str = "warm-up";
    type Answer = ();

    fn work(self, _: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<()>, Error> {
        let table = (
            "arrival,time,key,value\n",
            "1700000000900,1700000000000,a,1\n1700000000900,1700000000800,b,2.5\n",
            75_000,
        );
        let records = ("", "{\"time\": \"2026-03-15T09:00:01Z\", \"key\": \"a\", \"value\": 1}\n", 20_000);
        for (header, rows, copies) in [table, records] {
            let job = Import { encoding: "utf-8".to_owned(), options: Options::default(), named: None };
            job.work(
                Given { bytes: (header.to_owned() + &rows.repeat(copies)).into_bytes(), scenario: None },
                progress,
            )?;
        }
        Ok(Done { answer: (), scenario: None })
    }
}

impl Job for Import {
    const NAME: &'static str = "import";
    /// A refusal comes with the report, whose columns are what fixes it.
    type Answer = (Report, Option<Refusal>);

    fn work(self, given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Self::Answer>, Error> {
        let (report, scenario) = match decode(&given.bytes, &self.encoding) {
            Ok(text) => {
                let proposed = self.named.map(|named| named.proposed(&text, self.options.clone()));
                import(&text, &proposed.unwrap_or(self.options), progress)
            }
            Err(refusal) => (Report::default(), Err(refusal)),
        };
        Ok(Done { answer: (report, scenario.as_ref().err().cloned()), scenario: scenario.ok() })
    }
}
