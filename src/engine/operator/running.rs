//! A running aggregate: a global window that fires on each record, and that Flink's state TTL clears.
//!
//! State written at `t` has expired from `t + retention` on, by processing time. Each record writes it again.

use super::{Operator, Slot};
use crate::{
    engine::steps::Steps,
    scenario::{Clock, Error, Windows},
};

impl Operator {
    /// Expiry is judged when the state is read, so unlike a window's timer it comes before an arrival at its instant.
    #[inline]
    pub(super) fn expire_before_record(&mut self, steps: &mut Steps) -> Result<(), Error> {
        if self.stage.windows.is_running() { self.run_timers(steps, Clock::Processing, steps.now_ms) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn renew_retention(&mut self, slot: Slot, now_ms: i64) {
        if let Windows::Running { retention_ms: Some(retention_ms) } = self.stage.windows {
            self.timers.orphan(&mut self.open[slot as usize].timers);
            self.context(slot, now_ms).set_timer(Clock::Processing, now_ms + retention_ms);
        }
    }
}
