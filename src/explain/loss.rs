//! A record that missed a window: what that did to the result, and the smallest changes that keep it.

use super::{
    names,
    offer::{Offer, late_records},
    phrases::{self, then},
    subject::Subject,
};
use crate::{
    run::{Bounds, Fate, Missed, RecordId, Run, SignalCause, StageRun, StepIndex, simulate},
    scenario::{Edit, Setting, Trigger},
    text::{Arg, Message, SECOND_MS, msg},
};

#[derive(Clone, Copy)]
pub struct Loss<'a> {
    stage: StageRun<'a>,
    id: RecordId,
    /// The latest of the windows that it missed. Empty for a row that is kept by itself.
    missed: Bounds,
    /// How far the watermark was past the last time at which the record would have been kept.
    excess_ms: i64,
}

impl<'a> Loss<'a> {
    /// `None` unless the subject is a record that has come too late for a window by this step.
    pub fn of(run: &'a Run, subject: Subject, step: StepIndex) -> Option<Self> {
        let (stage, id) = subject.as_record(run)?;
        let verdict = (stage.arrival_step(id) <= step).then(|| stage.verdict(id))?;
        if stage.settings.windows.is_by_row() {
            let excess_ms = stage.row_excess_ms(id).filter(|&it| it > 0 && verdict.fate == Fate::Late)?;
            return Some(Self { stage, id, missed: Bounds::through(0, -1), excess_ms });
        }
        let missed = *verdict.missed.first()?;
        Some(Self { stage, id, missed, excess_ms: stage.excess_ms(&verdict)? })
    }

    /// Empty for anything that is not lost by the end of the run.
    pub fn offers_for(run: &Run, subject: Subject) -> Vec<Offer> {
        Loss::of(run, subject, run.last_step()).map(Loss::offers).unwrap_or_default()
    }

    /// The window's result without the record, and with it.
    pub fn difference(self) -> Message {
        if self.stage.settings.join.is_some() || self.stage.settings.windows.is_by_row() {
            return if self.stage.settings.join.is_some() { msg!("loss-no-pairs") } else { msg!("loss-no-frames") };
        }
        let (stage, key) = (self.stage, self.stage.record(self.id).key);
        let Missed { bounds, existing, without, with } = stage.missed(self.id, self.missed);
        let whole = phrases::keyed_window(stage, key, bounds);
        let difference = match (&existing[..], without) {
            (&[only], Some(without)) => {
                let window = phrases::keyed_window(stage, key, only);
                msg!("loss-difference", window = window, without = phrases::amount(stage, without), with = with)
            }
            ([_, _, ..], _) => {
                msg!("loss-no-merge", count = existing.len(), window = whole, with = phrases::amount(stage, with))
            }
            _ => msg!("loss-no-result", window = whole, with = phrases::amount(stage, with)),
        };
        let gives_all = stage.trigger() == Trigger::default() && stage.evictor().is_none();
        then(difference, (!gives_all).then(|| msg!("loss-over-all-elements")))
    }

    /// Runs the scenario again: twice for each setting as a rule, and a few dozen times at worst.
    pub fn offers(self) -> Vec<Offer> {
        let (scenario, lateness) = (self.stage.run.scenario(), Setting::Lateness(self.stage.position));
        let by_excess =
            |setting| self.smallest(setting, scenario.get(setting)?.saturating_add(self.excess_ms), self.unit_ms());
        let mut offers = vec![by_excess(lateness)];
        // Other watermarks would change the results that are a later stage's records.
        if self.stage.position == 0 {
            let delay = if scenario.has_own_watermarks() { self.longer_own_delay() } else { by_excess(Setting::Delay) };
            offers.extend([delay, self.longer_idle_timeout()]);
        }
        offers.into_iter().flatten().collect()
    }

    /// Where all is in whole seconds, so is the offer.
    fn unit_ms(self) -> i64 {
        let watermark_ms = self.stage.watermark_ms(self.stage.arrival_step(self.id));
        let times_ms = [watermark_ms, self.missed.end_ms, self.stage.position_ms(self.id)];
        if times_ms.iter().all(|time_ms| time_ms % SECOND_MS == 0) { SECOND_MS } else { 1 }
    }

    /// It is the record's own source that is out of order, though another may hold the watermark.
    fn longer_own_delay(self) -> Option<Offer> {
        let (run, step) = (self.stage.run, self.stage.arrival_step(self.id));
        let source = run.scenario().events.source(self.id).into();
        let lead_ms = run.source_at(source, step).watermark_ms.saturating_sub(self.stage.watermark_ms(step)).max(0);
        let present_ms = run.scenario().get(Setting::DelayOf(source))?;
        self.smallest(
            Setting::DelayOf(source),
            present_ms.saturating_add(self.excess_ms).saturating_add(lead_ms),
            self.unit_ms(),
        )
    }

    /// Idleness is judged at ticks, so only whole ticks of timeout make a difference.
    fn longer_idle_timeout(self) -> Option<Offer> {
        let (run, step) = (self.stage.run, self.stage.arrival_step(self.id));
        let every_ms = run.scenario().watermarks?.every_ms?;
        let latest_idleness = |source| {
            run.signals(source, step).iter().rev().find_map(|signal| match signal.cause {
                SignalCause::Idleness { quiet_since_ms } => Some(quiet_since_ms),
                _ => None,
            })
        };
        (0..run.scenario().sources).find_map(latest_idleness)?;
        let own = latest_idleness(run.scenario().events.source(self.id).into());
        let outlasting = |since_ms: i64| (run.clock_ms(step) - 1 - since_ms).div_euclid(every_ms) * every_ms;
        let mut guesses = own.into_iter().chain([run.clock_ms(0) - every_ms]);
        let source = run.scenario().events.source(self.id).into();
        let setting =
            if run.scenario().has_own_watermarks() { Setting::IdleAfterOf(source) } else { Setting::IdleAfter };
        guesses.find_map(|since_ms| self.smallest(setting, outlasting(since_ms), every_ms))
    }

    /// The least multiple of `unit` that keeps the record. `enough` is tried first, and is nearly always the answer.
    fn smallest(self, setting: Setting, enough: i64, unit: i64) -> Option<Offer> {
        let present = self.stage.run.scenario().get(setting)?;
        let (mut loses, mut keeps) = (present / unit, enough.saturating_add(unit - 1) / unit);
        let mut best = self.offer_if_kept(setting, keeps * unit, present)?;
        let mut next = keeps - 1;
        while next > loses {
            match self.offer_if_kept(setting, next * unit, present) {
                Some(offer) => (best, keeps) = (offer, next),
                None => loses = next,
            }
            next = loses.midpoint(keeps);
        }
        Some(best)
    }

    fn offer_if_kept(self, setting: Setting, value: i64, present: i64) -> Option<Offer> {
        let edit = Edit::Set(setting, value);
        let run = simulate(&self.stage.run.scenario().with(setting, value)).ok()?;
        let verdict = run.stage(self.stage.position).verdict(self.id);
        let was_late = self.stage.fate(self.id) == Fate::Late;
        let is_kept = verdict.fate == Fate::Accepted && (was_late || verdict.missed.is_empty());
        let more_ms = value - present;
        let (value, more) = (names::setting_value(setting, value), Arg::Duration(more_ms));
        let (label, price) = match setting {
            Setting::Delay | Setting::DelayOf(_) => {
                (msg!("offer-delay", value = value), phrases::delay_price(self.stage.settings, more_ms))
            }
            Setting::IdleAfter | Setting::IdleAfterOf(_) => {
                (msg!("offer-idle", value = value), msg!("offer-idle-price", more = more))
            }
            _ => (msg!("offer-lateness", value = value), msg!("offer-lateness-price", more = more)),
        };
        is_kept.then(|| Offer { label, effect: then(price, late_records(self.stage.run, &run)), edit })
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::explain::cases::{self, assert_whole, english, example, of_each_family};

    fn said(run: &Run, id: RecordId) -> (String, Vec<String>) {
        let loss = Loss::of(run, Subject::Row(id), run.last_step()).unwrap();
        (english(run, &loss.difference()), loss.offers().iter().map(|offer| english(run, &offer.label)).collect())
    }

    #[test]
    fn a_dropped_event_has_its_result_and_the_smallest_offers() {
        let (difference, offers) = said(&example("sketch"), 9);
        assert_eq!(difference, "Without it, alice’s window [0 s, 5 s) has a sum of 10. With it, that would be 17.");
        assert_eq!(offers, ["Keep it: allowed lateness 4.001 s", "Keep it: delay 3.001 s"]);
    }

    #[test]
    fn an_event_of_a_source_that_went_idle_is_kept_by_a_longer_timeout() {
        let (_, offers) = said(&example("idle-source-returns-late"), 5);
        assert_eq!(offers.last().unwrap(), "Keep it: idle timeout 4.8 s");
    }

    #[test]
    fn a_session_needs_only_the_lateness_that_keeps_its_neighbour() {
        let run = cases::run(&json!({
            "events": [{"time": 2000}, {"time": 9000}, {"time": 0, "value": 5}],
            "watermarks": {"every_events": 1},
            "windows": [{"type": "session", "gap": 3000}]
        }));
        let (difference, offers) = said(&run, 2);
        assert_eq!(difference, "Without it, session [2 s, 5 s) has a sum of 1. With it, that would be 6.");
        assert_eq!(offers, ["Keep it: allowed lateness 4.001 s", "Keep it: delay 4.001 s"]);
    }

    #[test]
    fn every_offer_keeps_its_record_and_one_unit_less_does_not() {
        let mut checked = 0;
        for (name, run) in of_each_family(40) {
            for (stage, &id) in run.stages().flat_map(|stage| stage.late().iter().take(3).map(move |id| (stage, id))) {
                let Some(loss) = Loss::of(&run, Subject::record(stage.position, id), run.last_step()) else { continue };
                assert_whole(&run, &loss.difference(), &name);
                let offers = loss.offers();
                let has_ended = stage.watermark_ms(stage.arrival_step(id)) == crate::text::END_OF_TIME;
                let is_ranked = run
                    .scenario()
                    .stages
                    .get(stage.position + 1)
                    .is_some_and(|next| next.kind() == crate::scenario::Kind::Top);
                if stage.settings.takes().lateness && !is_ranked {
                    assert_eq!(
                        offers.is_empty(),
                        has_ended,
                        "{name}: lateness keeps any record before the final watermark"
                    );
                }
                for Offer { edit, .. } in offers {
                    let (scenario, _) = edit.apply(run.scenario()).unwrap();
                    let Edit::Set(changed, _) = edit else { panic!("{edit:?}") };
                    let unit_ms = if matches!(changed, Setting::IdleAfter | Setting::IdleAfterOf(_)) {
                        1
                    } else {
                        loss.unit_ms()
                    };
                    let less = scenario.with(
                        changed,
                        (scenario.get(changed).unwrap() - unit_ms).max(run.scenario().get(changed).unwrap()),
                    );
                    let fates = [scenario, less].map(|it| simulate(&it).unwrap().stage(stage.position).fate(id));
                    assert_eq!(fates, [Fate::Accepted, Fate::Late], "{name}: {changed:?} for record {id}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 200, "{checked}");
    }
}
