//! Reads a file of events.

use serde::{Deserialize, Serialize};

use super::{Done, Given, Job};
use crate::{
    import::{Control, Options, Refusal, Report, import},
    scenario::Error,
    text::msg,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub encoding: String,
    pub options: Options,
}

impl Job for Import {
    const NAME: &'static str = "import";
    /// A refusal comes with the report, whose columns are what mends it.
    type Answer = (Report, Option<Refusal>);

    fn work(self, given: Given, progress: &mut dyn FnMut(f64)) -> Result<Done<Self::Answer>, Error> {
        let strict = web_sys::TextDecoderOptions::new();
        strict.set_fatal(true);
        let decoder = web_sys::TextDecoder::new_with_label_and_options(&self.encoding, &strict);
        let Ok(text) = decoder.and_then(|decoder| decoder.decode_with_u8_array(&given.bytes)) else {
            let refusal = Refusal::of(Control::Encoding, msg!("import-wrong-encoding", encoding = self.encoding));
            return Ok(Done { answer: (Report::default(), Some(refusal)), scenario: None });
        };
        drop(given);
        let (report, scenario) = import(&text, &self.options, progress);
        Ok(Done { answer: (report, scenario.as_ref().err().cloned()), scenario: scenario.ok() })
    }
}
