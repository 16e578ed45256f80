use super::*;
use crate::explain::cases::{assert_whole, english, example, of_each_family};

fn captions(name: &str) -> Vec<String> {
    let run = example(name);
    let said = |caption: Caption| format!("{} {}", english(&run, &caption.lead), english(&run, &caption.body));
    (0..=run.last_step()).map(|step| said(caption(&run, step))).collect()
}

#[test]
fn every_step_of_every_recorded_case_has_a_whole_caption() {
    for (name, run) in of_each_family(usize::MAX) {
        for step in 0..=run.last_step() {
            let Caption { lead, body, .. } = caption(&run, step);
            assert_whole(&run, &lead, &name);
            assert_whole(&run, &body, &name);
        }
    }
}

#[test]
fn captions_give_the_reason_with_the_numbers_of_the_run() {
    for (name, sentence) in [(
        "sketch",
        "Dropped. alice’s event at 2 s belongs to window [0 s, 5 s), which closed for good when the watermark reached \
         7.999 s. The watermark is now 8.999 s.",
    )] {
        let captions = captions(name);
        assert!(captions.iter().any(|caption| caption == sentence), "{name}: {captions:#?}");
    }
}
